from contextlib import closing
from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from decoding import ffmpeg
from PIL import Image

from fireworks_render.errors import MediaError
from fireworks_render.media.video import Framing, video_frames, video_size


def make(path, source, *options):
    ffmpeg("-f", "lavfi", "-i", source, "-pix_fmt", "yuv420p", *options, path)
    return path


def take(path, count, first=0, size=(32, 18), fit="cover", fps=Fraction(10)):
    with closing(video_frames(path, Framing(*size, fit), fps, first)) as frames:
        return np.stack(list(islice(frames, count)))


@pytest.mark.parametrize("suffix", ["mp4", "mkv", "ts"])
def test_a_part_has_the_frames_of_the_whole_and_the_video_loops(tmp_path, suffix):
    path = make(tmp_path / f"a.{suffix}", "testsrc=s=64x36:r=24:d=5", "-c:v", "libx264", "-g", "17")
    whole = take(path, 110)
    assert np.array_equal(whole[:50], whole[50:100])
    assert len({frame.tobytes() for frame in whole}) == 50
    for first in (7, 47, 93):
        assert np.array_equal(take(path, 6, first), whole[first : first + 6])


def test_without_repeat_the_video_plays_once(tmp_path):
    path = make(tmp_path / "a.mp4", "testsrc=s=64x36:r=24:d=1")
    frames = video_frames(path, Framing(32, 18, "cover"), Fraction(10), 0, repeat=False)
    assert np.array_equal(list(islice(frames, 30)), take(path, 10))


@pytest.mark.parametrize(
    ("size", "matrix", "tag"),
    [
        ("64x36", "bt709", "bt709"),
        ("64x36", "bt601", "unknown"),
        ("1024x720", "bt709", "unknown"),
        ("1280x536", "bt709", "unknown"),
    ],
)
def test_colours_are_as_a_player_shows_them(tmp_path, size, matrix, tag):
    convert = f"scale=out_color_matrix={matrix},format=yuv420p,setparams=colorspace={tag}"
    path = make(tmp_path / "a.mp4", f"color=0x20c060:s={size}:d=0.1,format=rgb24", "-vf", convert)
    assert np.abs(take(path, 1)[0, :, 9, 16] - np.array([0x20, 0xC0, 0x60])).max() <= 3


def test_hdr_is_tone_mapped(tmp_path):
    tagged = "format=gbrp,setparams=color_primaries=bt709:color_trc=bt709"
    to_hlg = "zscale=p=bt2020:t=arib-std-b67:m=bt2020nc:r=tv:npl=203,format=yuv420p"
    path = make(tmp_path / "a.mp4", f"color=0x20a060:s=64x36:d=0.1,{tagged}", "-vf", to_hlg)
    assert np.abs(take(path, 1)[0, :, 9, 16] - np.array([0x20, 0xA0, 0x60])).max() <= 14


def test_contain_has_black_bars_and_cover_has_none(tmp_path):
    path = make(tmp_path / "a.mp4", "color=white:s=32x32:d=0.2")
    contained = take(path, 1, size=(33, 17), fit="contain")[0]
    assert contained[:, :, :8].max() == contained[:, :, 25:].max() == 0
    assert contained[:, :, 8:25].min() >= 254
    assert take(path, 1, size=(33, 17)).min() >= 254


def test_size_is_as_displayed(tmp_path):
    flat = make(tmp_path / "flat.mp4", "testsrc=s=64x36:d=0.2")
    ffmpeg("-display_rotation", "90", "-i", flat, "-c", "copy", tmp_path / "-phone:1%d.mp4")
    assert video_size(tmp_path / "-phone:1%d.mp4") == (36, 64)
    assert video_size(make(tmp_path / "wide.mp4", "testsrc=s=64x36:d=0.2,setsar=2")) == (128, 36)


def test_what_is_not_a_video_is_refused(tmp_path):
    (tmp_path / "junk.mp4").write_bytes(b"junk" * 100)
    ffmpeg("-f", "lavfi", "-i", "sine=d=0.1", tmp_path / "song.mp4")
    ffmpeg("-f", "lavfi", "-i", "testsrc", "-frames:v", "1", tmp_path / "still.png")
    for name, cause in [
        ("junk.mp4", "not a video"),
        ("song.mp4", "not a video"),
        ("still.png", "use `image`"),
        ("gone.mp4", "check its path"),
    ]:
        with pytest.raises(MediaError, match=cause):
            video_size(tmp_path / name)


def test_a_part_of_a_held_frame_is_that_frame(tmp_path):
    red_then_blue = "color=red:s=64x36:r=30:d=1[a];color=blue:s=64x36:r=30:d=3[b];[a][b]concat"
    hold = ["-vf", "setpts='PTS+gte(N,30)*5/TB'", "-fps_mode", "vfr", "-force_key_frames", "6"]
    path = make(tmp_path / "a.mp4", red_then_blue, *hold)
    whole = take(path, 80)
    assert (whole[:, 0, 0, 0] > 200).tolist() == [True] * 60 + [False] * 20
    for first in (50, 75):
        assert np.array_equal(take(path, 3, first), whole[first : first + 3])


def test_a_video_that_changes_size_keeps_its_time_and_shape(tmp_path):
    for name, size, first in (("a", "64x36", 0), ("b", "36x36", 30)):
        make(
            tmp_path / f"{name}.h264",
            f"color=s={size}:r=30:d=1,geq='20+3*(N+{first})':128:128",
            "-bf",
            "0",
        )
    both = f"concat:{tmp_path / 'a.h264'}|{tmp_path / 'b.h264'}"
    ffmpeg("-r", "30", "-i", both, "-c", "copy", "-bsf:v", "setts=ts=N/30/TB", tmp_path / "a.mkv")
    frames = take(tmp_path / "a.mkv", 61, fit="contain", fps=Fraction(30))
    numbers = np.rint((frames[:, 0, 9, 16] * (219 / 255) - 4) / 3)
    assert np.abs(numbers[:60] - np.arange(60)).max() <= 1
    assert numbers[59:].tolist() == [59, 0]
    assert frames[10, 0, 9, 0] > frames[50, 0, 9, 0] == 0
    assert np.array_equal(take(tmp_path / "a.mkv", 5, 40, fit="contain", fps=30), frames[40:45])


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.gif", "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse"),
        ("a.apng", ""),
        ("a.webp", "-lossless 1"),
        ("a.webm", "-pix_fmt yuva420p"),
        ("a.mov", "-c:v prores -pix_fmt yuva444p10le"),
    ],
)
def test_the_clear_parts_of_a_video_show_the_sky(tmp_path, name, options):
    source = "color=s=32x18:d=0.2,format=rgba,geq=r=255:g=255:b=255:a='255*gt(X,16+N)'"
    ffmpeg("-f", "lavfi", "-i", source, *options.split(), tmp_path / name)
    framing = Framing(32, 18, "cover", dim=0.5, bars=(0, 0, 128))
    with closing(video_frames(tmp_path / name, framing, Fraction(10), 0)) as frames:
        frame = next(frames)
    assert frame[:, 9, 4].tolist() == pytest.approx([0, 0, 128], abs=2)
    assert frame[:, 9, 28].tolist() == pytest.approx([128, 128, 128], abs=2)


@pytest.mark.parametrize("suffix", ["mp4", "mov", "mkv", "webm", "ts"])
@pytest.mark.parametrize(
    ("primaries", "stored"), [("smpte432", "0xb94732"), ("bt2020", "0xa65033")]
)
def test_wide_primaries_are_converted_in_every_container(tmp_path, suffix, primaries, stored):
    tags = f"setparams=colorspace=bt709:color_primaries={primaries}:color_trc=bt709"
    convert = f"scale=out_color_matrix=bt709,format=yuv420p,{tags}"
    path = make(tmp_path / f"a.{suffix}", f"color={stored}:s=64x36:d=1,format=rgb24,{convert}")
    assert take(path, 1)[0, :, 9, 16].tolist() == pytest.approx([200, 60, 40], abs=5)


def test_hdr_with_only_its_curve_tagged_is_taken_for_bt2020(tmp_path):
    def shown(tags):
        source = f"color=0x806050:s=64x36:d=0.2,setparams=color_trc=arib-std-b67{tags}"
        return take(make(tmp_path / f"{len(tags)}.mp4", source), 1)

    assert np.array_equal(shown(""), shown(":colorspace=bt2020nc:color_primaries=bt2020"))


def test_interlaced_video_is_not_combed(tmp_path):
    moving_edge = "color=s=64x36:r=50:d=0.4,geq='16+200*lt(X,8+2*N)':128:128,interlace"
    path = make(tmp_path / "a.mp4", moving_edge, "-flags", "+ildct+ilme", "-crf", "5")
    frame = take(path, 3, size=(64, 36))[2, 0].astype(int)
    assert np.abs(np.diff(frame, axis=0)).max() < 40


def test_an_animated_avif_plays_and_not_its_cover(tmp_path):
    red, blue = (Image.new("RGB", (32, 18), color) for color in ("red", "blue"))
    red.save(tmp_path / "a.avif", save_all=True, append_images=[blue], duration=100)
    assert take(tmp_path / "a.avif", 2)[:, :, 9, 16].argmax(axis=1).tolist() == [0, 2]
