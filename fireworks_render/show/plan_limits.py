"""The limits that only a whole plan can break. Each is blamed on the cue that does most to it."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate

from fireworks_render.errors import Problem
from fireworks_render.scene import Cue, limits
from fireworks_render.show.cues.planned import PlannedCue
from fireworks_render.show.systems.particle_system import all_emissions


def broken_limits(
    cues: Sequence[PlannedCue[Cue]], duration: Fraction, *, loops: bool
) -> Iterator[Problem]:
    if duration > limits.SECONDS:
        latest = max(
            cues,
            key=lambda planned: (
                planned.light_ends if planned.light_ends < math.inf else planned.last
            ),
        )
        yield Problem("this cue ends after 24 hours, which is the limit", latest.cue.place)

    # In a loop, a cue's earlier turns may still be in the air.
    turns = {planned: planned.turns(float(duration)) if loops else 1 for planned in cues}
    shots = {planned: planned.shot_count * turns[planned] for planned in cues}
    if (total := sum(shots.values())) > limits.SHOTS:
        message = f"the scene has {total:,} shots, most of them here; the limit is {limits.SHOTS:,}"
        yield Problem(message, max(cues, key=shots.__getitem__).cue.place)

    alive = (
        sum(planned.most_alive * turns[planned] for planned in cues) if loops else _peak_alive(cues)
    )
    if alive > limits.ALIVE:
        message = (
            f"up to {alive:,.0f} particles would be alive at once, most of them from this cue; the "
            f"limit is {limits.ALIVE:,}. Lower its `burst`, `rate`, `life`, `repeat` or children"
        )
        yield Problem(
            message, max(cues, key=lambda planned: planned.most_alive * turns[planned]).cue.place
        )
    elif alive * _trail_points(longest := max(cues, key=_trail_points)) > limits.TRAIL_POINTS:
        message = (
            f"with this cue's trails, each of up to {alive:,.0f} particles may need "
            f"{_trail_points(longest):,} points; the limit is {limits.TRAIL_POINTS:,} in all. "
            "Lower `trails.points`"
        )
        yield Problem(message, longest.cue.place)


def _peak_alive(cues: Sequence[PlannedCue[Cue]]) -> float:
    changes = [(planned.first - planned.lead, planned.most_alive) for planned in cues]
    changes += [(planned.last + planned.reach, -planned.most_alive) for planned in cues]
    return max(accumulate(change for _, change in sorted(changes)))


def _trail_points(planned: PlannedCue[Cue]) -> int:
    emissions = all_emissions(*planned.systems)
    return max((emission.history.points for emission in emissions if emission.history), default=0)
