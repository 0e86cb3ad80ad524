"""Timecode and frame numbers, wherever a time is taken."""

import pytest

import fireworks_render as fw
from fireworks_render.scene import read, read_time


@pytest.mark.parametrize(
    ("fps", "text", "frame"),
    [
        (25, "frame 100", 100),
        (25, "00:00:03:10", 85),
        (25, "01:00:00:00", 90_000),
        (25, "-00:00:01:05", -30),
        (25, "Frame 100 + 12 frames", 112),
        (25, "00:00:03:10 - 1s", 60),
        (23.976, "00:01:00:00", 1440),
        (29.97, "00:01:00:00", 1800),
        (29.97, "00:00:59;29", 1799),
        (29.97, "00:01:00;02", 1800),
        (29.97, "00:10:00;00", 17_982),
        (29.97, "01;00;00;00", 107_892),
        (59.94, "00:01:00;04", 3600),
        (12.5, "frame 25", 25),
    ],
)
def test_a_time_falls_exactly_on_its_frame(desk, fps, text, frame):
    scene = desk.scene(f"fps: {fps}")
    assert read_time(text, "--at", scene) * scene.fps == frame


def test_every_kind_of_time_takes_frames(desk):
    scene = desk.scene("""\
fps: 25
duration: 00:00:08:00
fade_in: 5 frames
highlight: frame 25..75
timeline:
  - {at: frame 25..50, text: a, hold: 25..50 frames, until: end - 25 frames}
  - {at: "00:00:01:00..00:00:02:00", effect: peony}
""")
    words, shell = scene.timeline
    assert (scene.duration, scene.fade_in, scene.highlight) == (8, 0.2, (1, 3))
    assert words.at[:2] == words.hold[:2] == shell.at[:2] == (1, 2)
    assert words.until == 7


def test_the_option_fps_moves_no_cue(desk):
    scene = desk.scene("fps: 25\ntimeline: [{at: frame 50, effect: peony}]", fps=60)
    assert scene.timeline[0].at.low == read_time("frame 50", "--at", scene) == 2


def test_without_a_written_rate_only_options_count_in_that_of_the_option(desk):
    assert desk.scene("", fps=50, duration="frame 100").duration == 2
    assert "has no `fps`" in desk.problem("timeline: [{at: frame 5, text: a}]", fps=50).message
    with pytest.raises(fw.SceneError, match=r"--at: .* as in --fps 25"):
        read_time("frame 5", "--at", desk.scene(""))


def test_each_row_counts_in_its_own_rate(desk):
    document = read(desk.write("a.yaml", "fps: $fps\ntimeline: [{at: frame 50, effect: peony}]"))
    assert [document.bind({"fps": fps}).timeline[0].at.low for fps in (25, 50)] == [2, 1]


@pytest.mark.parametrize(
    ("fps", "text", "message"),
    [
        (25, "00:00:03:25", "run from 00 to 24"),
        (25, "00:00:60:00", "run from 00 to 59"),
        (25, "00:00:03;10", "exists only at 29.97"),
        (29.97, "00:01:00;01", "the first frame of this minute is 00:01:00;02"),
        (12.5, "00:00:03:10", "no timecode at 12.5 fps"),
        (25, "frame 1.5", "not a whole frame"),
        (25, "frame -1", "numbered from 0"),
        (25, "00:03;10", "expected a timecode"),
    ],
)
def test_an_impossible_time_is_refused_in_its_place(desk, fps, text, message):
    problem = desk.problem(f'fps: {fps}\ntimeline: [{{at: "{text}", effect: peony}}]')
    assert message in problem.message
    assert (problem.place.line, problem.place.column) == (2, 17)


def test_a_wrong_rate_is_reported_once(desk):
    assert desk.problem("fps: fast\ntimeline: [{at: frame 5, text: a}]").place.line == 1


@pytest.mark.parametrize("first", [7, 45, 101])
def test_a_caption_shows_on_exactly_its_frames(desk, first):
    cue = f"{{at: frame {first}, until: frame {first + 2}, caption: HH, fade: 0, height: 300}}"
    scene = desk.scene(f"fps: 29.97\nsize: 64x36\nduration: 4\ntimeline: [{cue}]")
    frames = fw.frames(scene, start=f"frame {first - 1}", end=f"frame {first + 3}")
    assert [frame.max() > 100 for frame in frames] == [False, True, True, False]
