"""`fwrender beats`."""

from __future__ import annotations

from bisect import bisect_right
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from fireworks_render.cli.new_files import write_new_file
from fireworks_render.cli.options import ReportFlags, argument
from fireworks_render.cli.session import Session
from fireworks_render.clock_text import clock_text
from fireworks_render.errors import MediaError, refusal

if TYPE_CHECKING:
    from fireworks_render.music import Song

OUTPUT_HELP = "Write the beats to a file, which you can correct and use as `music.beats`."
# The biggest moment is always printed as `peak`, which is its name in a scene.
MOMENT_NAMES = {"drop": "drop", "climax": "loudest part", "last_hit": "last hit"}


def beats(
    *,
    file: Annotated[Path, argument("SONG")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help=OUTPUT_HELP)
    ] = None,
    reporting: ReportFlags,
) -> None:
    """Print the tempo and the big moments of a song. An existing file is never replaced.

    SONG is any sound file that ffmpeg reads, such as an MP3.
    """
    with Session(reporting) as session:
        from fireworks_render.music import Playback

        try:
            song = Playback(file).song
        except MediaError as error:
            raise refusal(str(file), str(error)) from None
        session.facts |= _facts(song)
        if not (reporting.json or reporting.quiet):
            print(_summary(song))
        if output:
            _write(song, output)
            session.say(f"Wrote {output}. To use it, set `beats` under a scene's `music`.")


def _facts(song: Song) -> dict[str, Any]:
    return {
        "duration": song.end,
        "bpm": song.bpm and round(song.bpm, 2),
        "beats": [beat.time for beat in song.beats],
        "bars": song.bars,
        "peak": song.peak(),
        "moments": [moment._asdict() for moment in song.moments],
    }


def _summary(song: Song) -> str:
    if song.bpm:
        span = f"from {clock_text(song.beats[0].time)} to {clock_text(song.beats[-1].time)}"
        lines = [f"{song.bpm:.1f} bpm: {len(song.beats)} beats and {len(song.bars)} bars, {span}"]
    elif song.accents:
        lines = ["No steady beat; shows will follow its accents"]
    else:
        lines = ["No beat and no accents"]
    for time, kind, _ in song.moments:
        has_bar_number = song.bpm and song.bars and song.bars[0] <= time <= song.beats[-1].time
        bar = f"bar {bisect_right(song.bars, time)}" if has_bar_number else ""
        name = "peak" if time == song.peak() else MOMENT_NAMES[kind]
        lines.append(f"{clock_text(time):>9}  {name:<12}  {bar}".rstrip())
    return "\n".join(lines)


def _write(song: Song, path: Path) -> None:
    from fireworks_render.music.beats_file import beats_text

    if not song.beats:
        raise refusal(str(path), "there are no beats to write; give the scene's music a `bpm`")
    write_new_file(path, beats_text(song.beats).encode())
