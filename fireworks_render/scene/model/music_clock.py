"""Reading the music and the duration before the other keys, since any time may refer to them."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import TypeGuard

from fireworks_render.errors import AlreadyReportedError, Report, blaming, log
from fireworks_render.music import Playback
from fireworks_render.music.beats_file import read_beats
from fireworks_render.music.rulers import exact
from fireworks_render.scene.kinds import frame, times
from fireworks_render.scene.kinds.clock import Clock
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import or_none, word_in
from fireworks_render.scene.kinds.mappings import build, mapping
from fireworks_render.scene.model.cues import Cue, ShowCue, SlideshowCue
from fireworks_render.scene.model.settings import KEYS_OF_ONE_SONG, NO_FILE_WORDS, Music
from fireworks_render.scene.syntax.nodes import Node, Scalar, Table, as_table, literal

TIMING_KEYS = ("file", "loop", "sync", *KEYS_OF_ONE_SONG)
NO_LATE_MOMENT = (
    "%s plays from its beginning. This scene puts a big moment of the song at %g s, "
    "but the song has no big moment that late; to get one there, choose a longer song"
)
_WRITTEN_MUSIC = or_none(mapping(Music, short_for="file"))


def _read_music(node: Node, context: Context) -> Music | None:
    """Read the `music` key. Its start comes from the clock, which resolved `best` and `peak_at`."""
    music = _WRITTEN_MUSIC.read(node, context)
    if music is None or not music.file:
        return None
    playback = context.clock.playback
    return replace(music, start=float(playback.start)) if playback else music


MUSIC = replace(_WRITTEN_MUSIC, read=_read_music)


def is_song(music: Node | None, context: Context) -> TypeGuard[Node]:
    """Whether the `music` key names a file."""
    if not isinstance(music, Table):
        return music is not None and word_in(music, context) not in NO_FILE_WORDS
    if file := music.get("file"):
        return word_in(file, context) not in NO_FILE_WORDS
    # An unknown key may be a misspelling of `file`. It is reported with the rest of the mapping.
    return bool(music.without(*Music.keys).entries)


def with_song(written: Node | None, file: Scalar, root: Table, context: Context) -> Table:
    """Return the scene's `music` mapping with its song replaced by `file`.

    The new song starts at `best`, if the scene has a fixed length and no `peak_at`.
    """
    music = Table.holding("file", file)
    if isinstance(written, Table):
        music = written.without(*KEYS_OF_ONE_SONG).updated(music)
    if _is_fixed_length(root.get("duration"), context) and not music.get("peak_at"):
        music = music.updated(Table.holding("start", literal("best", file.location)))
    return music


def read_clock(
    music: Node | None,
    duration: Node | None,
    context: Context,
    report: Report,
    *,
    suits_any_song: bool,
) -> Clock:
    """Read the clock, and add its problems to the report.

    A time that depends on a wrong key later fails without a second message. `suits_any_song` says
    that the scene names no song itself, so it must accept whichever song an option gives.
    """
    # `with report` swallows an error, so this value and the last line apply only after a failure.
    clock = Clock(music_is_wrong=True)
    with report:
        if is_song(music, context):
            clock = _music_clock(music, duration, context, suits_any_song=suits_any_song)
        else:
            clock = Clock()
    with report:
        return _with_duration(duration, replace(context, clock=clock))
    return replace(clock, duration_is_wrong=True)


def playback_for_shows(clock: Clock, timeline: tuple[Cue, ...]) -> Playback | None:
    """Return the scene's song, already analysed if a show or slideshow follows it.

    Analysing it now gives any error a location, and lets the worker processes share the result.
    """
    playback = clock.playback
    shows = [cue for cue in timeline if isinstance(cue, ShowCue | SlideshowCue)]
    follows_song = any(isinstance(cue, ShowCue) and cue.show == "music" for cue in shows)
    if playback and shows and (playback.sync or follows_song):
        if playback.loops and not clock.duration:
            ends = (cue.until for cue in shows if cue.until and cue.until < math.inf)
            playback = replace(playback, until=max(ends, default=0.0))
        with blaming(clock.location):
            _ = playback.song  # Reading this property runs the analysis and caches it.
    return playback


def _music_clock(
    node: Node, duration: Node | None, context: Context, *, suits_any_song: bool
) -> Clock:
    table = Table.holding("file", node) if isinstance(node, Scalar) else as_table(node)
    file = table.get("file")
    if not file:  # `file` must be misspelled, which is reported as an unknown key.
        raise AlreadyReportedError
    start = table.get("start")
    starts_at_best = start is not None and word_in(start, context) == "best"
    playback = _read_playback(table.without("start") if starts_at_best else table, context)
    # This context can convert lengths such as `8 bars`, which do not depend on the start.
    context = replace(context, clock=Clock(playback, location=file.location))
    peak_at = table.get("peak_at")
    length = _fixed_length(duration, context) if starts_at_best or peak_at else None
    with blaming(file.location):
        if start and starts_at_best:
            if length is None:
                raise start.refusal(
                    "`best` needs the scene's length; add one, as in `duration: 20`"
                )
            playback = replace(playback, start=playback.best_start(float(length)))
        elif peak_at and not start:
            time = _read_peak_at(peak_at, length, context)
            if suits_any_song:
                playback = _with_nearest_peak(playback, time, length)
            else:
                playback = _with_peak_at(playback, time, length, peak_at)
    return Clock(playback, location=file.location)


def _read_playback(table: Table, context: Context) -> Playback:
    music = build(Music, table.only(*TIMING_KEYS), context)
    if music.beats:
        with blaming(table.entries["beats"].value.location):
            read_beats(music.beats)  # This reports a wrong file even if no cue counts beats.
    return Playback(
        file=music.file,
        start=exact(music.start),
        bpm=exact(music.bpm) if music.bpm else None,
        first_beat=exact(music.first_beat),
        beats_file=music.beats,
        loops=music.loop,
        sync=music.sync,
    )


def _read_peak_at(node: Node, length: Fraction | None, context: Context) -> Fraction:
    word = word_in(node, context) or ""
    if any(name in word for name in ("beat", "bar", "peak")):
        raise node.refusal(
            "`peak_at` moves the song, so it cannot count from the song's own beats or peak; "
            "write seconds, or count back from the end, as in `end - 10`"
        )
    return exact(times.INSTANT.read(node, replace(context, clock=Clock(duration=length))))


def _with_nearest_peak(playback: Playback, time: Fraction, length: Fraction | None) -> Playback:
    """Start the song so that some big moment falls at `time`, and warn if none can."""
    playback = playback.with_nearest_peak(time, length)
    is_within_scene = 0 <= time < (length or math.inf)
    if is_within_scene and playback.peak_at is None:
        log.warning(NO_LATE_MOMENT, playback.file.name, time)
    return playback


def _with_peak_at(
    playback: Playback, time: Fraction, length: Fraction | None, node: Node
) -> Playback:
    """Start the song so that its biggest moment falls at `time`, or explain why it cannot."""
    if time < 0:
        raise node.refusal(f"`peak_at` is {float(time):g} s, which is negative; make it later")
    if length is not None and time >= length:
        raise node.refusal(
            f"`peak_at` is {float(time):g} s, but the scene ends at {float(length):g} s; "
            "make it earlier, as in `end - 5`"
        )
    name = playback.file.name
    peak = playback.whole_song().peak()
    if peak is None:
        raise node.refusal(f"nothing stands out in {name}; use `start` in place of `peak_at`")
    if exact(peak) < time:
        raise node.refusal(
            f"the biggest moment of {name} comes only {peak:g} s into the song, so it cannot fall "
            f"at {float(time):g} s; make `peak_at` {peak:g} or earlier, or use `start` instead"
        )
    return replace(playback, start=exact(peak) - time, peak_at=time)


def _with_duration(node: Node | None, context: Context) -> Clock:
    """Return the context's clock with the scene's duration. A looped song repeats for that long."""
    clock = context.clock
    duration = frame.DURATION.read(node, context) if node else None
    if duration and clock.playback and clock.playback.loops:
        clock = replace(clock, playback=replace(clock.playback, until=float(duration)))
    return replace(clock, duration=duration)


def _fixed_length(duration: Node | None, context: Context) -> Fraction | None:
    return frame.DURATION.read(duration, context) if _is_fixed_length(duration, context) else None


def _is_fixed_length(duration: Node | None, context: Context) -> TypeGuard[Node]:
    """Whether the duration is known without the song's start. `auto` and `beat 33` are not."""
    word = word_in(duration, context) if duration else None
    return word is not None and not word.startswith(("auto", "beat", "bar", "peak", "end"))
