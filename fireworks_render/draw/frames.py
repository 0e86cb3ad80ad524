"""The frame loop. For each moment it advances the particles, marks them, lights and paints."""

from __future__ import annotations

import threading
from collections.abc import Generator, Iterable
from concurrent.futures import CancelledError
from contextlib import ExitStack, closing

from fireworks_render.draw.fading import fading_over
from fireworks_render.draw.lighting import Lighting
from fireworks_render.draw.marks.atlas import Atlas
from fireworks_render.draw.marks.collector import MarkCollector
from fireworks_render.draw.output.frame_buffers import Frame, FrameFormat
from fireworks_render.draw.output.painters import Painters
from fireworks_render.draw.precompile import compiling_aside
from fireworks_render.draw.stages import moments_under_way
from fireworks_render.draw.timing import moments_for, timing_of
from fireworks_render.grids.layout import Layout
from fireworks_render.scenery.background import BackgroundFrames
from fireworks_render.show.plan import Plan
from fireworks_render.simulate.simulator import Simulator

__all__ = ["Frame", "FrameFormat", "draw_frames"]


def draw_frames(
    plan: Plan,
    form: FrameFormat,
    frame_numbers: Iterable[int],
    threads: int,
    cancelled: threading.Event | None = None,
) -> Generator[Frame]:
    """Draw the frames with these increasing numbers, each within a level of a whole render's.

    Once `cancelled` is set, it raises CancelledError, even on the way to its first frame.
    """
    layout = Layout(form.width, form.height, plan.sky)
    timing = timing_of(plan, form.fps)
    fading = fading_over(float(1 / timing.rate), plan.fade_length, plan.scene.trails.tint)
    depth = moments_under_way(threads)

    with ExitStack() as stack:
        await_compiler = stack.enter_context(compiling_aside(threads))
        backgrounds = stack.enter_context(closing(BackgroundFrames(plan.scene, layout, form.fps)))
        lighting = stack.enter_context(closing(Lighting(plan, layout, fading, threads)))
        painters = stack.enter_context(closing(Painters(plan, form, lighting, fading, threads)))
        collector = MarkCollector(Atlas(layout), depth)

        for moment in moments_for(plan, timing, frame_numbers):
            if cancelled and cancelled.is_set():
                raise CancelledError
            if moment.starts_afresh:
                yield from painters.finished(leaving=0)
                lighting.forget_trails()
                painters.forget_trails()
                simulator = Simulator(plan, moment.since)
            simulator.advance(moment.time)
            marks = collector.collect(simulator, moment)
            simulator.settle(moment.time)
            await_compiler()
            lit = lighting.start(marks, backgrounds.at(moment.frame_number))
            painters.start(marks, lit)
            yield from painters.finished(leaving=depth - 1)
        yield from painters.finished(leaving=0)
