"""Listening to a song: its time against a render's, and its memory."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from pathlib import Path

from measuring import (
    FFMPEG,
    FWRENDER,
    Command,
    Row,
    at_most,
    fwrender,
    peak_megabytes,
    race,
    seconds,
    write_scene,
)

# Four seconds at 120 bpm: a kick on each beat, a hi-hat between, and a new note on each bar line.
TWO_BARS = (
    "0.5*sin(2*PI*55*t)*exp(-14*mod(t,0.5))"
    "+0.2*(random(0)-0.5)*exp(-40*mod(t+0.25,0.5))"
    "+0.2*sin(2*PI*(220+73*floor(t/2))*t)*exp(-mod(t,2))"
)
SHOW = {"size": "1080p", "duration": 2, "timeline": [{"at": -3, "show": "celebration"}]}
MOST_MEGABYTES = 500


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        song, hour = folder / "song.mp3", folder / "hour.mp3"
        source = f"aevalsrc='{TWO_BARS}':s=44100:d=4,aloop=44:176400"
        seconds(
            [FFMPEG, "-v", "error", "-f", "lavfi", "-i", source, "-ac", 2, "-b:a", "192k", song]
        )
        seconds([FFMPEG, "-v", "error", "-stream_loop", 19, "-i", song, "-c", "copy", hour])
        render = fwrender(write_scene(folder, "show", SHOW), folder / "show.mp4")
        times = race(_beats(song), render)
        yield at_most("analysing a 3-minute MP3 (s)", "2 s of 1080p show to MP4", *times, 1)
        megabytes = peak_megabytes(_beats(hour))
        yield at_most("analysing an hour (MB)", "the limit", megabytes, MOST_MEGABYTES, 1)


def _beats(song: Path) -> Command:
    return [FWRENDER, "beats", song]
