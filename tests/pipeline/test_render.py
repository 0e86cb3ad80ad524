"""Real scenes to real files, decoded."""

import os
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from decoding import frame_times, over_black, rgba_frames, samples, streams
from PIL import Image
from pipeline.scenes import loud, names, tiny

import fireworks_render as fw
from fireworks_render.pipeline.plans import plan_each_size
from fireworks_render.pipeline.request import cpu_count, read_request
from fireworks_render.pipeline.targets import choose_targets


def targets(scene, *outputs, **options):
    request = read_request(scene, outputs, options)
    return choose_targets(plan_each_size(scene, request), request)


def test_every_format_holds_the_same_show_from_one_pass(folder):
    scene, passes = tiny(size="128x72"), []
    files = [f"a.{kind}" for kind in ("mp4", "gif", "webm", "mov", "webp", "apng", "y4m")]
    results = fw.render(scene, *files, progress=lambda p: p.frames_done or passes.append(p))
    assert len(passes) == 1
    assert names(folder) == sorted(files)
    drawn = np.stack(list(fw.frames(scene))).astype(int)
    for result in results:
        decoded = rgba_frames(Path(result.path))[..., :3]
        assert decoded.shape == drawn.shape == (10, 72, 128, 3)
        error = np.abs(decoded - drawn).mean()
        assert error < np.abs(decoded[1:] - drawn[:-1]).mean(), result.path
        assert error < (0.001 if result.format == "apng" else 9), result.path
        assert result.bytes == Path(result.path).stat().st_size


def test_transparent_files_over_black_equal_the_render_on_black():
    on_black = np.stack(list(fw.frames(tiny(background="black")))).astype(int)
    assert on_black.max() > 200
    fw.render(tiny(background="transparent"), "a.apng", "a.mov", "a.webm", "a.webp", "%d.png")
    sequence = np.concatenate([rgba_frames(Path(f"{n}.png")) for n in range(10)])
    assert sequence[0, 0, 0, 3] == 0
    assert np.abs(over_black(sequence) - on_black).max() <= 1
    assert np.array_equal(rgba_frames(Path("a.apng")), sequence)
    for name, mean_error in (("a.mov", 1), ("a.webm", 5), ("a.webp", 5)):
        decoded = rgba_frames(Path(name))
        assert np.abs(decoded[..., 3] - sequence[..., 3].astype(int)).mean() < mean_error
        assert np.abs(over_black(decoded) - on_black).mean() < mean_error


@pytest.mark.parametrize(("duration", "count"), [(4.1, 123), (8.3, 249), ("1.01", 31)])
def test_frame_counts_are_exact(duration, count):
    (target,) = targets(tiny(duration=duration, fps=30), "a.mp4")
    assert target.frames == range(count)


def test_sound_is_as_long_as_the_pictures_and_starts_with_the_burst():
    fps = Fraction(30000, 1001)
    fw.render(loud(fps=29.97), "a.mp4")
    assert frame_times(Path("a.mp4")) == [n / fps for n in range(30)]
    assert "aac" in streams(Path("a.mp4"))["Audio"]
    sound = np.abs(samples(Path("a.mp4"))).max(axis=1)
    assert len(sound) == 48_048
    assert abs((sound > 0.1 * sound.max()).argmax() / 48_000 - 0.3) < 1 / fps


def test_no_sound_means_no_track():
    fw.render(tiny(), "a.mp4")
    assert streams(Path("a.mp4")).keys() == {"Video"}


def test_stills_and_parts_are_frames_of_the_whole(folder):
    scene = tiny()
    whole = np.stack(list(fw.frames(scene))).astype(int)
    fw.render(scene, "still.png", "still.jpg", "whole.y4m", at="500ms")
    fw.render(scene, "part/%04d.png", start=0.3, end="0:00.6")
    assert names(folder / "part") == ["0003.png", "0004.png", "0005.png"]
    assert len(rgba_frames(Path("whole.y4m"))) == 10
    for name in ("still.png", "part/0005.png"):
        assert np.abs(rgba_frames(Path(name))[0, ..., :3] - whole[5]).max() <= 1
    assert np.abs(rgba_frames(Path("still.jpg"))[0, ..., :3] - whole[5]).mean() < 4
    assert np.abs(fw.still(scene, at=0.5) - whole[5]).max() <= 1
    assert fw.still(tiny(background="transparent"), at=1).shape == (36, 64, 4)


def test_a_contact_sheet_has_a_tile_for_each_of_its_times():
    scene = tiny(duration=1.6, fps=20)
    fw.render(scene, contact_sheet=True)
    sheet = rgba_frames(Path("scene.png"))[0, ..., :3].astype(int)
    assert sheet.shape == (4 * 64 + 6, 4 * 70 + 6, 3)
    assert np.abs(sheet[70:106, 76:140] - fw.still(scene, at=0.55)).max() <= 1
    assert sheet[108:128, 76:140].max() > 150  # Its label.


@pytest.mark.parametrize(
    ("size", "output", "pixels"),
    [
        ("landscape", "a.mp4", (1920, 1080)),
        ("portrait", "a.gif", (360, 640)),
        ("4:5", "a.webp", (360, 450)),
        ("7:3", "a.png", (2520, 1080)),
        ("33x17", "a.gif", (33, 17)),
    ],
)
def test_shapes_take_the_formats_size(size, output, pixels):
    (target,) = targets(tiny(size=size), output)
    assert (target.encoding.width, target.encoding.height) == pixels


def test_size_background_is_the_pictures_own_unless_that_is_larger():
    Image.new("RGB", (801, 600)).save("photo.png")
    chosen = targets(tiny(size="background", background="photo.png"), "a.png", "a.mp4", "a.gif")
    sizes = [(target.encoding.width, target.encoding.height) for target in chosen]
    assert sizes == [(801, 600), (800, 600), (480, 360)]


def test_a_gif_is_at_most_50_fps_and_says_so(caplog):
    assert [t.encoding.fps for t in targets(tiny(fps=60), "a.mp4", "a.gif")] == [60, 50]
    assert "a.gif: the frame rate was changed from 60 to 50 fps" in caplog.text


def test_awkward_names_work(folder):
    files = ["-a.mp4", "100%.mp4", "50%done.png", "OUT.GIF", "花火 é/a.y4m", "x" * 250 + ".apng"]
    files += ["eve:2027.mp4"] * (os.name != "nt")
    fw.render(tiny(duration=0.2), *files)
    assert names(folder) == sorted([*files, "花火 é"])


@pytest.mark.parametrize(
    ("keys", "outputs", "options", "message"),
    [
        ({"size": "65x36"}, ["a.mp4"], {}, "even width and height.*66x36"),
        ({"background": "transparent"}, ["a.mp4"], {}, r"\.webm, \.mov, \.webp"),
        ({}, ["a.avi"], {}, r"one of \.mp4"),
        ({}, ["frames/"], {}, "folder"),
        ({}, ["a.mp4", "./a.mp4"], {}, "same file"),
        ({}, ["%d.png", "3.png"], {}, "same file"),
        ({}, ["a.png"], {"at": 5}, "lasts 1 s"),
        ({}, ["a.png"], {"at": -1}, "before the start"),
        ({}, ["a.png"], {"at": "1,5"}, "--at"),
        ({}, ["a.mp4"], {"at": 0.5}, "makes a still"),
        ({}, ["a.mp4"], {"start": 0.5, "end": 0.5}, "end after it starts"),
        ({}, ["a.mp4"], {"start": 0.51, "end": 0.52}, "holds no frame"),
        ({}, ["a.mp4"], {"contact_sheet": True}, "sheet.png"),
        ({}, ["a.mp4"], {"quality": "best", "threads": 0}, "(?s)draft.*--threads"),
        ({}, ["a.mp4"], {"max_size": "5"}, "with its unit"),
        ({}, ["%d.png"], {"max_size": "5MB"}, "single file"),
        ({}, ["a.mp4"], {"destination": "whatsap"}, "did you mean 'whatsapp'"),
        ({}, ["a.gif"], {"destination": "whatsapp"}, r"takes \.mp4"),
    ],
)
def test_wrong_requests_are_refused_before_any_work(folder, keys, outputs, options, message):
    with pytest.raises(fw.SceneError, match=message):
        fw.render(tiny(**keys), *outputs, **options)
    assert names(folder) == []


@pytest.mark.parametrize("output", ["sky0003.png", "other/../sky0003.png", "sky%04d.png"])
def test_an_output_may_not_be_an_input(output):
    Image.new("RGB", (8, 8)).save("sky0003.png")
    with pytest.raises(fw.SceneError, match="which the scene uses"):
        fw.render(tiny(background="sky0003.png"), output)


def test_a_misspelled_option_is_not_ignored():
    with pytest.raises(TypeError, match="did you mean 'quality'"):
        fw.render(tiny(), "a.mp4", qualty="high")


@pytest.mark.parametrize(
    ("files", "limited"),
    [
        ({"cpu.max": "50000 100000\n"}, True),
        ({"cpu.max": "max 100000\n"}, False),
        ({"cpu/cpu.cfs_quota_us": "100000\n", "cpu/cpu.cfs_period_us": "100000\n"}, True),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, False),
    ],
)
def test_cpus_are_counted_by_the_quota(folder, monkeypatch, files, limited):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(8), raising=False)
    (folder / "cpu").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    assert cpu_count(folder) == (1 if limited else 8)


def test_outputs_are_made_in_a_folder_as_open_as_any_other():
    """On Windows they inherit its permissions, and keep them when they are moved."""
    modes = set()

    def look(progress):
        modes.update(folder.stat().st_mode for folder in Path().glob(".fwrender-*"))

    fw.render(tiny(), "a.mp4", progress=look)
    Path("ordinary").mkdir()
    assert modes == {Path("ordinary").stat().st_mode}


def test_frames_takes_its_times_by_position():
    whole = np.stack(list(fw.frames(tiny()))).astype(int)
    assert np.abs(np.stack(list(fw.frames(tiny(), 0.2, 0.5))) - whole[2:5]).max() <= 1


def test_a_sequence_is_not_written_before_the_end_of_a_longer_one(folder):
    fw.render(tiny(), "%d.png")
    fw.render(tiny(), "%d.png", end=0.5)  # A part of the same clip replaces only its own frames.
    with pytest.raises(fw.SceneError, match=r"5\.png is left from a longer sequence"):
        fw.render(tiny(duration=0.5), "%d.png")
    assert len(names(folder)) == 10
