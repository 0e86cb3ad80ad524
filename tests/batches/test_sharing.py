"""Shared segments: made once, and never at the cost of a wrong frame."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import yaml
from batches.cards import CARD, leftovers, named, videos
from decoding import frame_times, picture_types, rgba_frames, samples
from PIL import Image

import fireworks_render as fw
from fireworks_render.batches.batch_request import read_batch
from fireworks_render.batches.executors import tasks
from fireworks_render.batches.sharing import segment_cache
from fireworks_render.batches.sharing.cuts import cut_at_personal_cues
from fireworks_render.batches.sharing.keys import segment_key
from fireworks_render.pipeline.passes import draw
from fireworks_render.pipeline.request import read_request
from fireworks_render.pipeline.targets import choose_targets
from fireworks_render.show.plan import plan

SHOW = {"at": 0, "show": "celebration", "until": 7, "rate": 1}
BRIEF = {"burst": 50, "speed": 400, "life": 0.5, "size": 20}


def scene(*cues, **keys):
    return {"size": "96x54", "fps": 10, "duration": 9, "timeline": [SHOW, *cues]} | keys


def frames_of(target):
    drawn = draw(target.plan, [target.encoding], target.frames, 1)
    return np.stack([yuv for (yuv,) in drawn]).astype(int)


@pytest.mark.parametrize(
    ("source", "values"),
    [
        (scene({"at": 5, "text": "$x"}, fps=29.97, duration=7), ("Ann", "Bob")),
        (scene({"at": 2, "caption": "$x", "until": 4, "position": [0.5, 0.3]}), ("I", "WWWWWWW")),
        (scene({"at": 5, "effect": BRIEF, "position": ["$x", 0.4]}, trails="history"), (0.3, 0.7)),
        (scene({"at": "$x", "effect": BRIEF}, duration="auto"), (14.1, 14.8)),
        (scene({"at": 5, "text": "$x"}, scenery="harbour"), ("Ann", "Bob")),
        (scene({"at": 8.8, "effect": BRIEF, "color": "$x"}, loop=True), ("red", "lime")),
        (
            scene(
                {"at": 4, "effect": "mine2"},
                palettes={"brand": ["$x"]},
                effects={"mine2": BRIEF | {"color": "brand"}},
            ),
            ("red", "lime"),
        ),
    ],
    ids=["text", "caption", "position", "time", "place", "loop", "palette"],
)
def test_each_row_equals_its_single_render_before_encoding(source, values):
    batch = read_batch(source, [{"x": value} for value in values], ["{row}.mp4"], {})
    made, used = {}, Counter()
    for row in batch.rows:
        bound = batch.bind(row).scene
        (target,) = choose_targets([plan(bound)], read_request(bound, ["a.mp4"], {}))
        keys = []
        for frames, _ in cut_at_personal_cues(target, batch.dependence.columns_by_cue({"x"})):
            segment = replace(target, frames=frames)
            keys.append(segment_key(segment))
            # Whichever row makes a shared segment, it has the very same pixels.
            pixels = frames_of(segment)
            assert np.array_equal(made.setdefault(keys[-1], pixels), pixels)
        used.update(keys)
        joined = np.concatenate([made[key] for key in keys])
        assert np.abs(joined - frames_of(target)).max() <= 1
    assert set(used.values()) == {1, 2}  # Some are shared, and some are not.


@pytest.mark.parametrize(
    "template", ["company-card", "new-year", "christmas", "diwali", "eid", "spring-festival"]
)
def test_a_greeting_shares_most_frames_and_shows_the_name_for_three_seconds(template):
    batch = read_batch(template, named("Jo", "Oluwaseun García"), ["{row}.mp4"], {})
    frames_by_key = []
    for row in batch.rows:
        bound = batch.bind(row)
        (target,) = choose_targets([plan(bound.scene)], bound.request)
        cuts = cut_at_personal_cues(target, batch.dependence.columns_by_cue({"name"}))
        frames_by_key.append({segment_key(replace(target, frames=f)): f for f, _ in cuts})
    first, second = frames_by_key
    own_frames = sum(len(frames) for key, frames in second.items() if key not in first)
    assert 0 < own_frames <= len(target.frames) / 4.5

    duration = float(target.plan.duration)
    showings = (shown for cue in target.plan.cues for shown in cue.shown(0, duration))
    (name,) = [shown for shown in showings if shown.subject.content == row.values["name"]]
    readable_until = min(name.leaving, duration - bound.scene.fade_out)
    assert round(readable_until - name.readable, 3) >= 3
    assert round(name.readable, 3) <= round(float(target.plan.highlight.start), 3) < readable_until


@pytest.mark.parametrize("fps", ["10", "30000/1001"])
def test_the_joined_file_is_whole(fps):
    fw.batch("card.yaml", named("Ann", "Bob"), "out/{name}.mp4", overrides={"fps": fps})
    for name in ("Ann", "Bob"):
        (single,) = fw.render(fw.load("card.yaml", {"name": name}, fps=fps), f"{name}.mp4")
        ours, theirs = Path(f"out/{name}.mp4"), Path(single.path)
        assert frame_times(ours) == [n / Fraction(fps) for n in range(single.frames)]
        assert np.abs(samples(theirs)).max() > 0.05
        assert np.array_equal(samples(ours), samples(theirs))
        ours, theirs = (rgba_frames(path).astype(int) for path in (ours, theirs))
        brightening = (ours - theirs).mean(axis=(1, 2, 3))
        assert np.abs(np.diff(brightening)).max() < 1  # No pulse, at a join or anywhere.
        assert np.abs(ours - theirs).mean() < 2


def test_only_the_name_is_made_again(segments, monkeypatch):
    recordings, record = [], tasks.write_sound
    monkeypatch.setattr(tasks, "write_sound", lambda *given: recordings.append(record(*given)))
    fw.batch("card.yaml", named("Ann", "Bob", "Cy"), "out/{name}.mp4")
    assert Counter(segments) == {range(20): 1, range(20, 40): 1, range(40, 60): 3}
    assert len(recordings) == 1
    assert len(set(videos().values())) == 3
    assert not leftovers()


def test_a_video_is_the_same_in_any_company():
    fw.batch("card.yaml", named("Ann", "World", "Bob"), "out/{name}.mp4", threads=1)
    fw.batch("card.yaml", named("Bob"), "alone/{name}.mp4", threads=1)
    assert videos("alone")["Bob.mp4"] == videos()["Bob.mp4"]


@pytest.mark.parametrize(
    ("rows", "seeds"), [(None, "1..2"), ([{"name": "A", "seed": n} for n in (1, 2)], None)]
)
def test_a_seed_for_each_row_is_plain_rendering(rows, seeds, segments):
    fw.batch("card.yaml", rows, "out/{seed}.mp4", seeds=seeds)
    assert segments == [range(60)] * 2
    assert videos()["1.mp4"] != videos()["2.mp4"]


def test_rows_that_differ_in_scenery_or_sound_do_not_share_it():
    source = yaml.safe_load(CARD) | {"background": "$sky", "sound": "$volume", "duration": 5}
    rows = [{"sky": "navy", "volume": 1}, {"sky": "maroon", "volume": 0.1}]
    fw.batch(source, rows, "out/{sky}.mp4")
    navy, maroon = Path("out/navy.mp4"), Path("out/maroon.mp4")
    assert rgba_frames(navy)[0, 0, 0, :3].argmax() == 2
    assert rgba_frames(maroon)[0, 0, 0, :3].argmax() == 0
    assert samples(navy).std() > 3 * samples(maroon).std()


def test_a_size_limit_keeps_the_sharing(segments):
    (whole,) = fw.render(fw.load("card.yaml", sound=False, size="192x108"), "whole.mp4")
    options = {"overrides": {"sound": False, "size": "192x108"}, "max_size": whole.bytes // 2}
    done = fw.batch("card.yaml", named("Worla", "Worlb", "Worlc"), "out/{name}.mp4", **options)
    assert all(row.bytes <= options["max_size"] for row in done.rows)
    assert picture_types(Path("out/Worla.mp4")).count("I") == 3
    starts = Counter(frames[0] == 0 for frames in segments)
    assert starts[True] < 2 * len(done.rows)  # Unshared, each row would make two tries or more.


def test_other_formats_and_options_are_as_in_a_single_render():
    outputs, part = ["{name}.gif", "{name}/%02d.png"], {"start": 4.5, "end": 5}
    fw.batch("card.yaml", named("Ann"), *(f"out/{o}" for o in ["{name}.mp4", *outputs]), **part)
    fw.render(
        fw.load("card.yaml", {"name": "Ann"}), *(o.format(name="Ann") for o in outputs), **part
    )
    assert Path("out/Ann.gif").read_bytes() == Path("Ann.gif").read_bytes()
    assert np.array_equal(Image.open("out/Ann/49.png"), Image.open("Ann/49.png"))
    assert len(frame_times(Path("out/Ann.mp4"))) == 5


def test_the_cache_stays_small_and_keeps_what_is_shared(segments, monkeypatch):
    monkeypatch.setattr(segment_cache, "MOST_SPARE_PIECES", 1)
    on_disk = []

    def count(done, total):
        on_disk.append(len(list(Path("out/.fwrender").glob("work-*/*/piece"))))

    fw.batch("card.yaml", named(*"ABCDEFGHIJ"), "out/{name}.mp4", jobs=1, progress=count)
    assert max(on_disk) <= 3 + 2 + 1  # The shared, those of two rows under way, and the spare.
    assert segments.count(range(20)) == 1
