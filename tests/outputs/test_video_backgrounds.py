from contextlib import closing
from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from outputs.decoding import ffmpeg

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


@pytest.mark.parametrize(
    ("size", "matrix", "tag"),
    [("64x36", "bt709", "bt709"), ("64x36", "bt601", "unknown"), ("1024x720", "bt709", "unknown")],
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
        ("gone.mp4", "does not exist"),
    ]:
        with pytest.raises(MediaError, match=cause):
            video_size(tmp_path / name)
