"""When the model runs, what is kept of its work, and the errors of photos and masks."""

import os
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from streets import GROUND, street

from fireworks_render.batches.executors.assets import assets_of
from fireworks_render.photo import cache
from fireworks_render.photo.analysis import analysed_mask
from fireworks_render.scene import load
from fireworks_render.show.plan import plan

STILL = "--size 64x36 --at 0 -q"


def write_scene(scenery):
    Path("card.yaml").write_text(f"scenery: {scenery}\ntimeline: [{{at: 0, effect: peony}}]\n")


def test_a_photo_is_analysed_once_whatever_its_name(fwrender, analyses):
    street()
    Path("copy.png").write_bytes(Path("street.png").read_bytes())
    write_scene("street.png")
    assert fwrender(f"card.yaml -o a.png {STILL}").status == 0
    assert fwrender(f"card.yaml --scenery copy.png -o b.png {STILL}").status == 0
    assert len(analyses) == 1
    street([GROUND])
    assert fwrender(f"card.yaml -o c.png {STILL}").status == 0
    assert len(analyses) == 2


def test_threads_share_one_analysis(analyses):
    street()
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(analysed_mask, [Path("street.png")] * 4))) == 1
    assert len(analyses) == 1


def test_a_damaged_cached_mask_is_made_again(analyses):
    street()
    mask = analysed_mask(Path("street.png"))
    content = mask.read_bytes()
    mask.write_bytes(content[:50])
    assert analysed_mask(Path("street.png")).read_bytes() == content


def test_the_cache_deletes_what_was_used_least_recently(monkeypatch):
    monkeypatch.setattr(cache, "KEPT_BYTES", 25)
    entries = [cache.CacheEntry("things", ".bin", number) for number in range(6)]
    for entry in entries:
        entry.find_or_make(lambda: bytes(10))
    assert sum(entry.find() is not None for entry in entries) == 3
    assert entries[-1].find()


def test_the_written_mask_gives_the_same_picture_with_no_model(fwrender, analyses):
    street()
    assert fwrender("mask street.png -o found.png").status == 0
    assert Image.open("found.png").size == (320, 180)
    write_scene("street.png")
    fwrender(f"card.yaml -o a.png {STILL}")
    write_scene("{photo: street.png, mask: found.png}")
    fwrender(f"card.yaml -o b.png {STILL}")
    assert np.array_equal(Image.open("a.png"), Image.open("b.png"))
    assert len(analyses) == 1


def test_the_mask_command_prints_a_line_that_works_in_a_scene(fwrender, analyses):
    street()
    ran = fwrender("mask street.png -o a,$b.png")
    assert "refused" not in ran.err
    write_scene(ran.err.split("scenery: ")[1].strip())
    assert load("card.yaml").scenery.mask.name == "a,$b.png"


def test_the_mask_command_says_when_a_render_would_refuse_the_photo(fwrender, analyses):
    street([(GROUND[0], (0, 0, 1, 1))])
    ran = fwrender("mask street.png -o found.png")
    assert ran.status == 0 and "will be refused: street.png shows too little sky" in ran.err


@pytest.mark.parametrize("has_mask", [False, True])
def test_the_remedy_for_too_little_sky_depends_on_who_made_the_mask(fwrender, analyses, has_mask):
    street([(GROUND[0], (0, 0, 1, 1))])
    write_scene("{photo: street.png, mask: street-mask.png}" if has_mask else "street.png")
    error = fwrender(f"card.yaml -o a.png {STILL}").err
    assert ("must be pure blue" in error) == has_mask
    assert ("`fwrender mask` writes" in error) != has_mask


def test_the_mask_command_never_replaces_a_retouched_mask(fwrender, analyses):
    street()
    retouched = Path("street-mask.png").read_bytes()
    ran = fwrender("mask street.png")
    assert ran.status == 2 and "this file exists" in ran.err
    assert Path("street-mask.png").read_bytes() == retouched


@pytest.mark.parametrize("data", ["", "--seeds 1..2"])
def test_check_uses_a_cached_mask_but_never_runs_the_model(fwrender, analyses, data):
    street([(GROUND[0], (0, 0, 1, 1))])
    write_scene("street.png")
    ran = fwrender(f"check card.yaml {data}")
    assert ran.status == 0 and "street.png was not analysed" in ran.err
    assert not analyses
    analysed_mask(Path("street.png"))
    assert "too little sky" in fwrender(f"check card.yaml {data}").err


def test_a_batch_takes_each_photo_from_a_column_and_analyses_it_once(fwrender, analyses):
    street(name="town")
    street([GROUND], name="field")
    write_scene("$home")
    Path("rows.csv").write_text("home\ntown.png\nfield.png\ntown.png\n")
    assert fwrender(f"batch card.yaml --data rows.csv -o out/{{row}}.png {STILL}").status == 0
    first, second, third = (np.array(Image.open(it)) for it in sorted(Path("out").glob("*.png")))
    assert np.array_equal(first, third)
    assert not np.array_equal(first, second)
    assert len(analyses) == 2


def test_a_cluster_is_sent_the_mask_with_the_photo(analyses):
    street()
    write_scene("street.png")
    planned = plan(load("card.yaml"))
    photo = Path("street.png").resolve()
    assert set(assets_of(planned.scene)) == {photo, analysed_mask(photo)}
    assert pickle.loads(pickle.dumps(planned.photo)) == planned.photo


@pytest.mark.parametrize(
    ("scenery", "problem"),
    [
        ("missing.jpg", "1:10: there is no file 'missing.jpg'"),
        ("{photo: notes.jpg}", "1:18: notes.jpg is not a picture"),
        ("{photo: cut.png}", "1:18: the picture cut.png is damaged"),
        ("{photo: cut.png, mask: street-mask.png}", "1:18: the picture cut.png is damaged"),
        ("{photo: street.png, mask: notes.jpg}", "1:36: notes.jpg is not a picture"),
        ("{photo: street.png, mask: cut.png}", "1:36: the picture cut.png is damaged"),
        ("{photo: street.png, mask: tall-mask.png}", "1:36: the mask is 90x160 pixels"),
        ("{photo: street.png, place: lake}", "1:18: a `photo` is used in place of a `place`"),
        ("{place: lake, night: true}", "1:31: `night` is for a `photo`"),
    ],
)
def test_problems_are_located(fwrender, analyses, folder, scenery, problem):
    street()
    street(size=(90, 160), name="tall")
    Path("notes.jpg").write_text("Not a picture.")
    Path("cut.png").write_bytes(Path("street.png").read_bytes()[:200])
    write_scene(scenery)
    ran = fwrender(f"card.yaml -o a.png {STILL}")
    assert ran.status == 2
    assert f"card.yaml:{problem}" in ran.err.replace(f"{folder}{os.sep}", "")
