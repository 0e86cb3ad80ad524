"""A plan's frames. Each moment is simulated and marked here, and drawn by `Painters`."""

from __future__ import annotations

import math
from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from fireworks_render.draw.backdrop.background import Backdrops
from fireworks_render.draw.fading import fading_over
from fireworks_render.draw.marks.atlas import Atlas
from fireworks_render.draw.marks.collector import MarkCollector
from fireworks_render.draw.output.painters import Frame, FrameFormat, Painters
from fireworks_render.draw.precompile import compiling_aside
from fireworks_render.draw.timing import timing_of
from fireworks_render.grids.layout import Layout
from fireworks_render.show.plan import Plan

if TYPE_CHECKING:
    from fireworks_render.draw.backdrop.still_scenery import StillScenery

__all__ = ["Frame", "FrameFormat", "draw_frames"]

# Past this many seconds with no frame wanted, starting afresh is quicker than running on.
LONGEST_IDLE = 0.5


def draw_frames(
    plan: Plan, form: FrameFormat, frame_numbers: Iterable[int], threads: int
) -> Generator[Frame]:
    """The frames with these numbers, which increase. Each is within a level of a whole render's."""
    scene, layout = plan.scene, Layout(form.width, form.height, plan.sky)
    per_frame, rate, warm_up = timing_of(plan, form.fps)
    fading = fading_over(float(1 / rate), plan.fade_length, scene.trails.tint)
    longest_run_on = warm_up + math.floor(LONGEST_IDLE * rate)

    with ExitStack() as stack:
        await_compilers = stack.enter_context(compiling_aside(threads))
        scenery = _scenery(plan, layout)
        atlas = Atlas(scene, layout, scenery.near if scenery else None)
        backdrops = stack.enter_context(closing(Backdrops(scene, layout, form.fps)))
        painters = stack.enter_context(closing(Painters(plan, form, scenery, fading, threads)))
        moment, collector = 0, None
        for number in frame_numbers:
            wanted = number * per_frame
            if collector is None or wanted - moment > longest_run_on:
                yield from painters.finished(leaving=0)
                painters.forget_trails()
                earlier = plan.shots(float((wanted - warm_up) / rate), float((wanted - 1) / rate))
                moment = wanted - (warm_up if next(earlier, None) else 1)
                collector = MarkCollector(plan, atlas, float(moment / rate), painters.depth)
            while moment < wanted:
                moment += 1
                marks = collector.collect(float(moment / rate), visible=moment == wanted)
                await_compilers()
                painters.start(marks, backdrops.at(number))
                yield from painters.finished(leaving=painters.depth - 1)
        yield from painters.finished(leaving=0)


def _scenery(plan: Plan, layout: Layout) -> StillScenery | None:
    if not plan.scene.scenery:
        return None
    from fireworks_render.draw.backdrop.still_scenery import still_scenery  # Not for an open sky.

    return still_scenery(plan.scene.scenery, layout)
