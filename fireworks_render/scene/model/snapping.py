"""Putting a cue on the music: its `snap`, and repeats that are counted in beats or bars."""

import math
from dataclasses import replace

from fireworks_render.errors import blaming
from fireworks_render.music.rulers import exact
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.times import counted_length
from fireworks_render.scene.model.cues import Cue
from fireworks_render.scene.syntax.nodes import Scalar, Table
from fireworks_render.scene.values import exactly


def on_the_beat(cue: Cue, table: Table, context: Context) -> Cue:
    clock, at = context.clock, cue.at.low
    if clock.playback is None or at != cue.at.high:
        return cue
    if cue.snap:
        # It stays in the clip, and before its own end.
        earliest = 0 if at >= 0 else -math.inf
        latest = min(cue.until or math.inf, float(clock.duration or math.inf))
        with blaming(clock.location):
            at = clock.playback.snapped(at, cue.snap, earliest, latest)
        cue = cue.changed(at=exactly(at))
    repeat = table.get("repeat")
    every = repeat.get("every") if isinstance(repeat, Table) else None
    length = counted_length(context.text(every, "a time")) if isinstance(every, Scalar) else None
    if every and length and not clock.playback.bpm:
        # Found beats have no one gap, and any that stood for them all would drift off them.
        marks, ruler = length[0], clock.ruler(length[1], every)
        first = ruler.number_at(exact(at))
        times = (float(ruler.time_of(first + n * marks)) for n in range(cue.repeat.count))
        cue = cue.changed(repeat=replace(cue.repeat, times=tuple(times)))
    return cue
