"""A plan's frames: simulate and sketch each moment, then paint it."""

from __future__ import annotations

import math
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from itertools import cycle

from fireworks_render.draw.atlas import Atlas
from fireworks_render.draw.backdrop import Backdrops
from fireworks_render.draw.fading import fading_over
from fireworks_render.draw.layout import Layout
from fireworks_render.draw.second_compiler import compiling_aside
from fireworks_render.draw.sketch import Pad, Sketcher
from fireworks_render.draw.studio import Film, Frame, Studio
from fireworks_render.show.cues.planned import AFTERGLOW_LENGTHS
from fireworks_render.show.plan import Plan

__all__ = ["Film", "Frame", "expose"]

MOMENTS_AHEAD = 1  # One is sketched while another is painted. More would only take memory.
# Trails are swept at least this often a second, or a low frame rate would show their corners.
SLOWEST_SWEEP = 20
# Past this many seconds with no frame wanted, starting afresh is quicker than running on.
LONGEST_IDLE = 0.5


def expose(plan: Plan, film: Film, frame_numbers: Sequence[int]) -> Generator[Frame]:
    """The frames with these numbers, which increase. Each is within a level of a whole render's."""
    layout = Layout(film.width, film.height, plan.sky)
    atlas = Atlas(plan.scene, layout)
    sweeps = math.ceil(SLOWEST_SWEEP / film.fps) if plan.fade_length else 1
    rate = film.fps * sweeps  # Of moments: the frames, and the sweeps between them.
    fading = fading_over(float(1 / rate), plan.fade_length, plan.scene.trails.tint)
    warm_up = math.ceil(AFTERGLOW_LENGTHS * plan.fade_length * rate) + 1
    longest_run_on = warm_up + math.floor(LONGEST_IDLE * rate)
    pads = cycle([Pad(layout) for _ in range(MOMENTS_AHEAD + 1)])

    with ExitStack() as stack:
        await_compiler = stack.enter_context(compiling_aside(film.threads))
        behind = stack.enter_context(closing(Backdrops(plan.scene, layout, film.fps)))
        studio = stack.enter_context(closing(Studio(film, layout, fading, plan.scene.background)))
        moment, sketcher = 0, None
        for number in frame_numbers:
            wanted = number * sweeps
            if sketcher is None or wanted - moment > longest_run_on:
                yield from studio.finished(leaving=0)
                studio.wipe()
                moment = wanted - warm_up
                sketcher = Sketcher(plan, layout, atlas, fading, float(moment / rate))
            while moment < wanted:
                moment += 1
                sketch = sketcher.sketch(float(moment / rate), moment == wanted, next(pads))
                await_compiler()
                studio.paint(sketch, behind.at(number), visible=moment == wanted)
                yield from studio.finished(leaving=MOMENTS_AHEAD)
        yield from studio.finished(leaving=0)
