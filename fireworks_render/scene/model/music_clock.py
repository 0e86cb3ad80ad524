"""Reading the music and the duration ahead of the rest, since any time may refer to them."""

import math
from dataclasses import replace
from typing import TypeGuard

from fireworks_render.errors import SceneError
from fireworks_render.music import Playback
from fireworks_render.music.beats_file import read_beats
from fireworks_render.music.rulers import exact
from fireworks_render.scene.kinds import frame
from fireworks_render.scene.kinds.clock import Clock
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import OFF_WORDS, word_in
from fireworks_render.scene.kinds.mappings import build
from fireworks_render.scene.model.cues import Cue, ShowCue
from fireworks_render.scene.model.settings import Music
from fireworks_render.scene.problems import Report, blaming
from fireworks_render.scene.syntax.nodes import Node, Scalar, Table, as_table, literal

# These keys describe one song, and so they go when another replaces it.
OF_ONE_SONG = ("start", "bpm", "first_beat", "beats")
TIMING_KEYS = ("file", "loop", "sync", *OF_ONE_SONG)


def is_song(music: Node | None, context: Context) -> TypeGuard[Node]:
    """Whether the `music` key is there, and not switched off."""
    return music is not None and word_in(music, context) not in OFF_WORDS


def with_song(own: Node | None, file: Scalar, root: Table, context: Context) -> Table:
    """The scene's music with another file. If the scene has a set length, it starts at `best`."""
    music = Table.holding("file", file)
    if isinstance(own, Table):
        music = own.without(*OF_ONE_SONG).updated(music)
    if (duration := root.get("duration")) and _is_length(duration, context):
        music = music.updated(Table.holding("start", literal("best", file.place)))
    return music


def read_clock(
    music: Node | None, duration: Node | None, context: Context, report: Report
) -> Clock:
    """Problems go to the report, and a time that depends on one then fails without another."""
    clock = Clock(music_is_wrong=True)
    with report:
        clock = _music_clock(music, duration, context) if is_song(music, context) else Clock()
    with report:
        return _with_duration(duration, replace(context, clock=clock))
    return replace(clock, duration_is_wrong=True)


def hear_for_shows(clock: Clock, timeline: tuple[Cue, ...]) -> Playback | None:
    """Listen now if a show will need it: errors then have a place, and workers need not listen."""
    playback = clock.playback
    shows = [cue for cue in timeline if isinstance(cue, ShowCue)]
    if playback and any(playback.sync or cue.show == "music" for cue in shows):
        if playback.loops and not clock.duration:
            ends = (cue.until for cue in shows if cue.until and cue.until < math.inf)
            playback = replace(playback, until=max(ends, default=0.0))
        with blaming(clock.place):
            _ = playback.song
    return playback


def _music_clock(node: Node, duration: Node | None, context: Context) -> Clock:
    table = Table.holding("file", node) if isinstance(node, Scalar) else as_table(node)
    start = table.get("start")
    best = start if start and word_in(start, context) == "best" else None
    timing = table.only(*TIMING_KEYS)
    if not timing.get("file"):
        raise SceneError  # It may be misspelled, which only the whole mapping can tell.
    music = build(Music, timing.without("start") if best else timing, context)
    playback = Playback(
        file=music.file,
        start=exact(music.start),
        bpm=exact(music.bpm) if music.bpm else None,
        first_beat=exact(music.first_beat),
        beats_file=music.beats,
        loops=music.loop,
        sync=music.sync,
    )
    place = table.entries["file"][1].place
    if music.beats:
        with blaming(table.entries["beats"][1].place):
            read_beats(music.beats)
    if best:
        if not (duration and _is_length(duration, context)):
            raise best.refusal("`best` needs to know how long a passage; add, say, `duration: 20`")
        length = frame.DURATION.read(duration, replace(context, clock=Clock(playback, place=place)))
        with blaming(place):
            playback = replace(playback, start=playback.best_start(float(length or 0)))
    return Clock(playback, place=place)


def _with_duration(node: Node | None, context: Context) -> Clock:
    clock = context.clock
    duration = frame.DURATION.read(node, context) if node else None
    if duration and clock.playback and clock.playback.loops:
        clock = replace(clock, playback=replace(clock.playback, until=float(duration)))
    return replace(clock, duration=duration)


def _is_length(duration: Node, context: Context) -> bool:
    """Not `auto`, nor an instant such as `beat 33`, which would depend on the start."""
    word = word_in(duration, context)
    return word is not None and not word.startswith(("auto", "beat", "bar", "peak", "end"))
