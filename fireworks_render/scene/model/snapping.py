"""Aligning a cue with the music, for `snap` and for repeats that are counted in beats or bars."""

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
    """Return the cue with its times aligned. With no music or a random `at`, it is unchanged."""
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
    # With `bpm` the beats are evenly spaced, so a fixed interval already stays on them.
    if isinstance(every, Scalar) and not playback.bpm:
        cue = _with_repeats_on_beats(cue, every, context)
    return cue


def _with_repeats_on_beats(cue: Cue, every: Scalar, context: Context) -> Cue:
    """Time each shot by the song's uneven beats, from which a fixed interval would drift."""
    length = counted_length(context.text(every, "a time", Use.TIME))
    if length is None:
        return cue
    step, unit = length
    ruler = context.clock.ruler(unit, every)
    first_number = ruler.number_at(exact(cue.at.low))
    times = tuple(
        float(ruler.time_of(first_number + shot * step)) for shot in range(cue.repeat.count)
    )
    return cue.changed(repeat=replace(cue.repeat, times=times))
