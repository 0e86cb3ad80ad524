"""Each format, from frames whose contents are known."""

import tracemalloc
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from decoding import (
    ffmpeg,
    frame_times,
    over_black,
    picture_types,
    raw_video,
    rgba_frames,
    samples,
    streams,
)
from PIL import Image, ImageSequence

from fireworks_render.encode.contact_sheet import label
from fireworks_render.encode.ffmpeg_writer import Segment, encode_sound, join
from fireworks_render.encode.formats import APNG, GIF, MOV, MP4, WEBM, WEBP, Y4M, Encoding
from fireworks_render.encode.gif.quality import GIF_LADDER, gif_settings
from fireworks_render.encode.writers import clip_writer

WIDTH, HEIGHT = 68, 38  # Not multiples of a macroblock.
NTSC = Fraction(30000, 1001)


def small(format, **changes):
    return replace(Encoding(format, WIDTH, HEIGHT, Fraction(30)), **changes)


def write(path, encoding, frames):
    with clip_writer(path, encoding, 1, lambda count: frames) as send:
        for frame in frames:
            send(frame)
    return path


def flat_yuv(luma, blue=128, red=128):
    area = WIDTH * HEIGHT
    return np.repeat(np.array([luma, blue, red], np.uint8), [area, area // 4, area // 4])


def moving_square(step):
    rgba = np.zeros((HEIGHT, WIDTH, 4), np.uint8)
    rgba[8:24, 16 * step : 16 * step + 16] = (250, 120, 20, 160)
    return rgba


@pytest.mark.parametrize("format", [MP4, WEBM, MOV], ids=lambda format: format.name)
def test_green_is_tagged_limited_bt709(tmp_path, format):
    encoding = small(format)
    green = np.full((HEIGHT, WIDTH, 4), (0, 255, 0, 255), np.uint8)
    frame = flat_yuv(173, 42, 26) if encoding.takes_yuv else green
    path = write(tmp_path / f"a.{format.name}", encoding, [frame] * 2)
    assert "(tv, bt709" in streams(path)["Video"]
    assert "bt709/" not in streams(path)["Video"]  # ffmpeg lists the three only if they differ.
    yuv, width, height = raw_video(path, "yuv420p")
    assert (width, height) == (WIDTH, HEIGHT)
    assert abs(int(yuv[0]) - 173) <= 1
    assert np.abs(rgba_frames(path) - green.astype(int)).max() <= 3


@pytest.mark.parametrize("quality", ["draft", "standard", "high"])
def test_mp4_plays_everywhere(tmp_path, quality):
    encoding = small(MP4, quality=quality, fps=NTSC, simple_h264=True)
    path = write(tmp_path / "a.mp4", encoding, [flat_yuv(20 + n) for n in range(12)])
    assert "h264 (Main)" in streams(path)["Video"]
    assert "yuv420p" in streams(path)["Video"]
    assert "B" not in picture_types(path)
    assert frame_times(path) == [n / NTSC for n in range(12)]
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")


@pytest.mark.parametrize("format", [WEBM, MOV, WEBP, APNG], ids=lambda format: format.name)
def test_alpha_is_straight_and_leaves_no_ghosts(tmp_path, format):
    frames = [moving_square(step) for step in range(4)]
    decoded = rgba_frames(
        write(tmp_path / f"a.{format.name}", small(format, transparent=True), frames)
    )
    assert np.abs(decoded[..., 3] - np.stack(frames)[..., 3].astype(int)).max() <= 12
    assert np.abs(decoded[3, 16, 56] - np.array([250, 120, 20, 160])).max() <= 6
    assert np.abs(over_black(decoded) - over_black(np.stack(frames))).mean() < 1


@pytest.mark.parametrize("quality", ["draft", "standard", "high"])
@pytest.mark.parametrize("transparent", [False, True])
def test_apng_is_exact_wherever_a_frame_changes(tmp_path, quality, transparent):
    random = np.random.default_rng(1)
    frames = [random.integers(256, size=(HEIGHT, WIDTH, 4), dtype=np.uint8)]
    for box in (np.s_[3:9, 5:40], np.s_[:0], np.s_[-1, -1], np.s_[:, 0], np.s_[:]):
        frames.append(frames[-1].copy())
        frames[-1][box] += 77
    encoding = small(APNG, quality=quality, transparent=transparent)
    path = write(tmp_path / "a.apng", encoding, frames)
    expected = np.array(frames) | np.uint8([0, 0, 0, 0 if transparent else 255])
    assert np.array_equal(rgba_frames(path), expected)
    assert np.array_equal(raw_video(path, "rgba")[0], expected.ravel())


def test_apng_stores_only_what_changed(tmp_path):
    noise = np.random.default_rng(1).integers(256, size=(HEIGHT, WIDTH, 4), dtype=np.uint8)
    one, many = (write(tmp_path / f"{n}.apng", small(APNG), [noise] * n) for n in (1, 20))
    assert many.stat().st_size < 1.5 * one.stat().st_size


@pytest.mark.parametrize("fps", [NTSC, Fraction(1, 90), Fraction(8_999_999, 100_000)], ids=str)
def test_apng_keeps_time_and_loops(tmp_path, fps):
    path = write(tmp_path / "a.apng", small(APNG, fps=fps), map(moving_square, range(3)))
    with Image.open(path) as picture:
        assert (picture.n_frames, picture.info["loop"]) == (3, 0)
        assert picture.info["duration"] == pytest.approx(float(1000 / fps))


def test_webp_delays_add_up_and_it_loops(tmp_path):
    path = write(tmp_path / "a.webp", small(WEBP), [moving_square(n % 4) for n in range(30)])
    with Image.open(path) as picture:
        delays = [(f.load(), f.info["duration"])[1] for f in ImageSequence.Iterator(picture)]
        assert picture.info["loop"] == 0
    assert (len(delays), sum(delays), set(delays)) == (30, 1000, {33, 34})


def test_webp_does_not_hold_the_file_in_memory(tmp_path):
    noise = np.random.default_rng(1).integers(256, size=(HEIGHT, WIDTH, 4), dtype=np.uint8)
    write(tmp_path / "warm.webp", small(WEBP), [noise])
    tracemalloc.start()
    path = write(tmp_path / "a.webp", small(WEBP), [noise] * 300)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < path.stat().st_size / 3


def test_y4m_is_exact(tmp_path):
    frames = [flat_yuv(n, 2 * n, 3 * n) for n in (20, 30)]
    path = write(tmp_path / "a.y4m", small(Y4M, fps=NTSC), frames)
    assert path.read_bytes().startswith(b"YUV4MPEG2 W68 H38 F30000:1001 ")
    assert np.array_equal(raw_video(path, "yuv420p")[0], np.concatenate(frames))


@pytest.mark.parametrize("format", [MP4, WEBM, MOV], ids=lambda format: format.name)
def test_joined_sound_keeps_its_place_and_length(tmp_path, format):
    encoding = small(format, sound_kbps=format.sound_kbps)
    click = np.zeros((48_000, 2), np.float32)
    click[24_000] = 0.9
    frame = flat_yuv(50) if encoding.takes_yuv else moving_square(0)
    pictures = Segment(write(tmp_path / "pictures", encoding, [frame] * 30), 30)
    encode_sound(tmp_path / "sound", encoding, np.split(click, 2))
    path = tmp_path / f"a.{format.name}"
    join(path, encoding, [pictures], tmp_path / "sound")
    assert abs(samples(path)[:, 0].argmax() - 24_000) <= 1
    assert len(samples(path)) == 48_000
    if format == WEBM and b"Lavf59." in path.read_bytes():
        pytest.xfail("ffmpeg 5 delays the pictures by the lead-in of Opus")
    assert frame_times(path)[0] == 0


def test_stretches_join_exactly(tmp_path):
    folder = tmp_path / "it's #1 100%"
    folder.mkdir()
    encoding = small(MP4, fps=NTSC, sound_kbps=160)
    frames = [flat_yuv(20 + 4 * n) for n in range(40)]
    stretches = [
        Segment(write(folder / f"{part.start}", encoding, frames[part]), len(frames[part]))
        for part in (slice(0, 13), slice(13, 14), slice(14, 16), slice(16, 40))
    ]
    encode_sound(folder / "sound", encoding, [np.zeros((64_064, 2), np.float32)])
    join(folder / "a.mp4", encoding, stretches, folder / "sound")
    apart = np.concatenate([raw_video(stretch.path, "yuv420p")[0] for stretch in stretches])
    assert np.array_equal(raw_video(folder / "a.mp4", "yuv420p")[0], apart)
    assert frame_times(folder / "a.mp4") == [n / NTSC for n in range(40)]
    assert len(samples(folder / "a.mp4")) == 64_064


def test_gif_loss_runs_from_the_standard_rung_to_the_last():
    assert gif_settings(small(GIF)) == GIF_LADDER[1]
    assert gif_settings(small(GIF, loss=1)) == GIF_LADDER[-1]


def test_labels_are_times_as_typed():
    assert [label(t, None) for t in (0, 4.2, 59.999, 61.5)] == [
        "0.00s",
        "4.20s",
        "1:00.00",
        "1:01.50",
    ]


@pytest.mark.parametrize("quality", ["draft", "standard"])
def test_no_second_of_an_mp4_passes_its_peak(tmp_path, quality):
    noise = np.random.default_rng(0).integers(0, 256, (90, WIDTH * HEIGHT * 3 // 2), np.uint8)

    def peak_mbps(**changes):
        path = write(tmp_path / "a.mp4", small(MP4, quality=quality, **changes), noise)
        packets = ffmpeg("-i", path, "-c", "copy", "-f", "framecrc", "-").stdout.splitlines()
        sizes = [int(line.split(b",")[4]) for line in packets if line[:1] != b"#"]
        return np.convolve(sizes[1:], np.ones(30)).max() * 8e-6  # The first names the encoder.

    assert peak_mbps(peak_mbps=0.25) <= 0.25 < peak_mbps()


@pytest.mark.parametrize("quality", ["draft", "standard", "high"])
def test_an_mp4_names_a_level_that_holds_its_peak(tmp_path, quality):
    data = write(tmp_path / "a.mp4", small(MP4, quality=quality), [flat_yuv(80)]).read_bytes()
    assert data[data.index(b"avcC") + 7] == 41  # 50 Mbps or more, in every profile.


def test_an_mp4_without_edit_lists_keeps_sound_and_pictures_in_step(tmp_path):
    encoding = small(MP4, sound_kbps=128, edit_lists=False)
    click = np.zeros((48_000, 2), np.float32)
    click[24_000] = 0.9
    encode_sound(tmp_path / "sound", encoding, [click])
    half = Segment(write(tmp_path / "half", encoding, [flat_yuv(80)] * 15), 15)
    join(path := tmp_path / "a.mp4", encoding, [half, half], tmp_path / "sound")
    assert b"elst" not in path.read_bytes()
    assert frame_times(path) == [Fraction(n, 30) for n in range(30)]
    assert samples(path)[:, 0].argmax() == 24_000
