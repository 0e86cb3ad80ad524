"""Putting a cue on the music: its `snap`, and repeats that are counted in beats or bars."""

import math
from dataclasses import replace

from fireworks_render.errors import blaming
from fireworks_render.music.rulers import exact
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.times import counted_length
from fireworks_render.scene.model.cues import Cue
from fireworks_render.scene.syntax.nodes import Scalar, Table
from fireworks_render.scene.uses import Use
from fireworks_render.scene.values import exactly


def on_the_beat(cue: Cue, table: Table, context: Context) -> Cue:
    """The cue with its times moved onto the music. Without music, it is unchanged."""
    playback = context.clock.playback
    if playback is None or cue.at.low != cue.at.high:
        return cue
    if cue.snap:
        # Snapping must not move the cue out of the clip, or past its own end.
        earliest = 0 if cue.at.low >= 0 else -math.inf
        latest = min(cue.until or math.inf, float(context.clock.duration or math.inf))
        with blaming(context.clock.location):
            cue = cue.changed(at=exactly(playback.snapped(cue.at.low, cue.snap, earliest, latest)))
    repeat = table.get("repeat")
    every = repeat.get("every") if isinstance(repeat, Table) else None
    if isinstance(every, Scalar) and not playback.bpm:
        cue = _with_repeats_on_beats(cue, every, context)
    return cue


def _with_repeats_on_beats(cue: Cue, every: Scalar, context: Context) -> Cue:
    """A song's real beats are unevenly spaced, so shots at a fixed interval would drift away."""
    length = counted_length(context.text(every, "a time", Use.TIME))
    if length is None:
        return cue
    step, unit = length
    ruler = context.clock.ruler(unit, every)
    first = ruler.number_at(exact(cue.at.low))
    times = tuple(float(ruler.time_of(first + shot * step)) for shot in range(cue.repeat.count))
    return cue.changed(repeat=replace(cue.repeat, times=times))
