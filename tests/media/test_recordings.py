"""Videos and songs that are cut short, are only lists, or have other than two channels."""

import numpy as np
import pytest
from decoding import ffmpeg

from fireworks_render.errors import MediaError
from fireworks_render.media.audio import check_audio, read_audio
from fireworks_render.media.video import video_size

SONG = ("-f", "lavfi", "-i", "sine=d=4")
VIDEO = ("-f", "lavfi", "-i", "testsrc=s=64x36:d=4:r=10")


@pytest.mark.parametrize(
    ("source", "check", "suffix"),
    [
        *((SONG, check_audio, s) for s in ("mp3", "m4a", "wav", "flac", "ogg", "opus", "aiff")),
        *((VIDEO, video_size, s) for s in ("mp4", "mov", "mkv", "avi", "flv", "gif", "apng")),
    ],
)
def test_a_file_that_is_cut_short_is_refused_by_name(tmp_path, source, check, suffix):
    path = tmp_path / f"party.{suffix}"
    ffmpeg(*source, *(["-movflags", "+faststart"] if suffix == "mp4" else []), path)
    check(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 4 // 5])
    with pytest.raises(MediaError, match=f"party.{suffix} is cut short"):
        check(path)


@pytest.mark.parametrize("container", ["wav", "webm", "mp3", "flac"])
def test_a_recording_that_never_stated_its_length_plays(tmp_path, container):
    (tmp_path / "live").write_bytes(ffmpeg(*SONG, "-f", container, "-").stdout)
    assert len(b"".join(read_audio(tmp_path / "live", 3, 0.5))) == 24_000 * 8


@pytest.mark.parametrize("check", [check_audio, video_size])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("live.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\nother.ts\n"),
        ("hidden.mp4", "#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\nother.ts\n"),
        ("list.mp4", "ffconcat version 1.0\nfile other.ts\n"),
    ],
)
def test_a_playlist_is_refused(tmp_path, check, name, text):
    ffmpeg(*SONG, *VIDEO, tmp_path / "other.ts")
    (tmp_path / name).write_text(text)
    with pytest.raises(MediaError, match=f"{name} is a playlist"):
        check(tmp_path / name)


@pytest.mark.parametrize(
    "layout",
    [
        "mono|c0=c0",
        "stereo|c0=c0|c1=c0",
        "5.1|FL=c0|FR=c0|FC=c0|LFE=c0|BL=c0|BR=c0",
        "5.1|FL=c0|FR=c0|LFE=4*c0",
        "7.1|FC=c0",
        "quad|FL=c0|FR=c0|BL=c0|BR=c0",
    ],
)
def test_every_layout_is_as_loud_as_stereo(tmp_path, layout):
    ffmpeg(*SONG, "-af", f"pan={layout}", tmp_path / "a.wav")
    samples = np.frombuffer(b"".join(read_audio(tmp_path / "a.wav", 0, 1)), "<f4").reshape(-1, 2)
    assert samples.max(axis=0) == pytest.approx([1 / 8, 1 / 8], rel=0.02)  # The sine's own peak.


def left_channel(path, start_s=0):
    return np.frombuffer(b"".join(read_audio(path, start_s, 1)), "<f4")[::2]


def test_sound_that_starts_after_its_picture_keeps_its_time(tmp_path):
    path = tmp_path / "late.mkv"
    ffmpeg(*VIDEO, "-itsoffset", "0.25", *SONG, "-c:a", "flac", path)
    check_audio(path)
    assert np.flatnonzero(left_channel(path))[0] == pytest.approx(12_000, abs=50)
    assert np.flatnonzero(left_channel(path, 0.125))[0] == pytest.approx(6_000, abs=50)


def test_the_default_track_is_played(tmp_path):
    tracks = ["-f", "lavfi", "-i", "anullsrc=d=1", *SONG, "-map", "0", "-map", "1", "-c:a", "flac"]
    ffmpeg(*tracks, "-disposition:0", "0", "-disposition:1", "default", tmp_path / "two.mkv")
    assert left_channel(tmp_path / "two.mkv").max() == pytest.approx(1 / 8, rel=0.02)


def test_midi_is_refused_whatever_its_name(tmp_path):
    (tmp_path / "tune.mp3").write_bytes(b"MThd" + bytes(10))
    with pytest.raises(MediaError, match=r"MIDI.*export it as sound"):
        check_audio(tmp_path / "tune.mp3")
