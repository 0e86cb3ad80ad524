"""Names in columns and pages."""

import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from stage import dressed, picture, refusal, shells, shots, staged

import fireworks_render as fw
from fireworks_render.figures.lettering import set_text
from fireworks_render.geometry import Box, enclose
from fireworks_render.media.text.characters import count_letters
from fireworks_render.show.plan import plan
from fireworks_render.show.shots import Caption
from fireworks_render.show.word_warnings import word_warnings

MIXED = ["Ada Lovelace", "山田 太郎", "محمد علي", "Zoë O'Brien-Smith", "प्रिया शर्मा", "bot_42"]
CREDITS = "credits: names.txt"


def write_names(names):
    Path("names.txt").write_text("\n".join(names), encoding="utf-8")


def pages(planned):
    return [
        shot for shot in shots(planned) if isinstance(shot, Caption) and shot.subject.lettering.rows
    ]


def names_on(page):
    return page.subject.content.splitlines()


@pytest.mark.parametrize("size", ["192x108", "108x192", "108x108"])
def test_every_name_is_shown_once_at_full_size_on_a_line_of_its_own(size):
    names = [f"{name} {number}" for number in range(12) for name in MIXED]
    write_names(names)
    planned = staged(CREDITS, top=f"size: {size}")
    assert [name for page in pages(planned) for name in names_on(page)] == names
    assert np.ptp([len(names_on(page)) for page in pages(planned)]) < len(pages(planned))
    for page in pages(planned):
        assert set_text(page.subject.content, page.subject.lettering)[0].shrink == 1
        letters = page.subject.boxes(page.center, None)
        assert Box(0, 0, planned.sky.width, planned.sky.height).contains(enclose(letters))


def test_names_fill_columns_that_do_not_touch():
    names = [f"{'Nam' * (1 + number % 3)}{number}" for number in range(24)]
    write_names(names)
    (page,) = pages(staged(f"{CREDITS}, align: left", top="size: 192x108"))
    letters = iter(page.subject.boxes(page.center, None))
    boxes = [enclose([next(letters) for _ in range(count_letters(name))]) for name in names]
    assert len({round(box.left) for box in boxes}) == 3
    assert max(box.height for box in boxes) < 64
    assert not any(one.padded(5).overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it_equals_a_list(encoding):
    Path("names.txt").write_bytes(" Zoë \r\n\r\nAda\tKing\r\n".encode(encoding))
    listed = staged("credits: [Zoë, Ada King], color: lime")
    frame = picture(staged(f"{CREDITS}, color: lime"), 1)
    assert (frame == picture(listed, 1)).all()
    assert frame[..., 1].max() > 100
    assert frame[..., 0].max() == 0


def test_too_little_time_is_an_error_that_gives_enough():
    write_names(MIXED * 10)
    needed = re.search(r"60 names need at least ([\d.]+) s", refusal(f"{CREDITS}, until: 5"))[1]
    assert pages(staged(f"{CREDITS}, until: {needed}"))[-1].stop == float(needed)
    assert refusal(f"{CREDITS}, until: {float(needed) - 0.2}")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n \n", "has no names"),
        ("Zoë".encode("cp1252"), "not UTF-8"),
        (b"Ada Lovelace, " * 9, "too long to be read"),
        ("Ada\nBo \U00010450".encode(), "in the name 'Bo .*no font has"),
    ],
)
def test_a_bad_file_is_refused(content, message):
    Path("names.txt").write_bytes(content)
    assert re.search(message, refusal(CREDITS))


def test_shows_burst_beside_the_names():
    write_names(MIXED)
    planned = dressed(f"at: 0, until: 20, {CREDITS}", "at: 0, until: 15, show: celebration")
    (page,) = pages(planned)
    names = Box.around(page.center, *page.subject.size).padded(-60)
    bursts = [Box.around(shell.route[0][1:3], 1, 1) for shell in shells(planned)]
    assert len(bursts) > 20
    assert not any(map(names.contains, bursts))


@pytest.mark.parametrize("size", ["landscape", "portrait", "square"])
def test_a_release_is_as_long_as_its_contributors_need(size):
    durations = []
    for count in (1, 5, 30):
        write_names(MIXED * count)
        given = {"project": "Widget", "version": "v3.0.1", "contributors": "names.txt"}
        planned = plan(fw.load("release", given, size=size))
        assert sum(len(names_on(page)) for page in pages(planned)) == 6 * count
        assert word_warnings(planned.cues) == []
        durations.append(planned.duration)
    assert 12 < durations[0] < durations[1] < durations[2]
