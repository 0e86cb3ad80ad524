"""The limits that only a whole plan can break. Each is blamed on the cue that does most to it."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate

from fireworks_render.errors import Problem
from fireworks_render.scene import Cue, limits
from fireworks_render.show.rigs import all_trains
from fireworks_render.show.runs import Run


def excesses(runs: Sequence[Run[Cue]], duration: Fraction, *, loops: bool) -> Iterator[Problem]:
    if duration > limits.SECONDS:
        latest = max(
            runs, key=lambda run: run.light_ends if run.light_ends < math.inf else run.last
        )
        yield Problem("this cue ends after 24 hours, which is the limit", latest.cue.place)

    # In a loop, a cue's earlier turns may still be in the air.
    turns = {run: run.turns(float(duration)) if loops else 1 for run in runs}
    shots = {run: run.shot_count * turns[run] for run in runs}
    if (total := sum(shots.values())) > limits.SHOTS:
        message = f"the scene has {total:,} shots, most of them here; the limit is {limits.SHOTS:,}"
        yield Problem(message, max(runs, key=shots.__getitem__).cue.place)

    alive = sum(run.most_alive * turns[run] for run in runs) if loops else _peak_alive(runs)
    if alive > limits.ALIVE:
        message = (
            f"up to {alive:,.0f} particles would be alive at once, most of them from this cue; the "
            f"limit is {limits.ALIVE:,}. Lower its `burst`, `rate`, `life`, `repeat` or children"
        )
        yield Problem(message, max(runs, key=lambda run: run.most_alive * turns[run]).cue.place)
    elif alive * _trail_points(longest := max(runs, key=_trail_points)) > limits.TRAIL_POINTS:
        message = (
            f"with this cue's trails, each of up to {alive:,.0f} particles may need "
            f"{_trail_points(longest):,} points; the limit is {limits.TRAIL_POINTS:,} in all. "
            "Lower `trails.points`"
        )
        yield Problem(message, longest.cue.place)


def _peak_alive(runs: Sequence[Run[Cue]]) -> float:
    changes = [(run.first - run.lead, run.most_alive) for run in runs]
    changes += [(run.last + run.reach, -run.most_alive) for run in runs]
    return max(accumulate(change for _, change in sorted(changes)))


def _trail_points(run: Run[Cue]) -> int:
    trains = all_trains(*run.rigs)
    return max((train.history.points for train in trains if train.history), default=0)
