"""The loop that draws frames.

A *moment* is a frame, or a time between frames at which only the trails are updated. For each
moment, the loop advances the particles, turns them into *marks* (the shapes to draw), computes the
light that the marks spread, and paints the result.
"""

from __future__ import annotations

import threading
from collections.abc import Generator, Iterable
from concurrent.futures import CancelledError
from contextlib import ExitStack, closing

from fireworks_render.draw.fading import fading_over
from fireworks_render.draw.lighting import FrameLighting
from fireworks_render.draw.marks.atlas import Atlas
from fireworks_render.draw.marks.collector import MarkCollector
from fireworks_render.draw.output.frame_buffers import Frame, FrameFormat
from fireworks_render.draw.output.painters import Painters
from fireworks_render.draw.precompile import compiling_in_background
from fireworks_render.draw.stages import concurrent_moments
from fireworks_render.draw.timing import moments_for, timing_of
from fireworks_render.grids.layout import Layout
from fireworks_render.scenery.background import BackgroundFrames
from fireworks_render.show.plan import Plan
from fireworks_render.simulate.simulator import Simulator

__all__ = ["Frame", "FrameFormat", "draw_frames"]


def draw_frames(
    plan: Plan,
    frame_format: FrameFormat,
    frame_numbers: Iterable[int],
    threads: int,
    cancelled: threading.Event | None = None,
) -> Generator[Frame]:
    """Draw the frames with the given numbers, which must increase.

    If frames are skipped, an 8-bit value may differ by 1 from that of a whole render. Once
    `cancelled` is set, CancelledError is raised, even before the first frame.
    """
    layout = Layout(frame_format.width, frame_format.height, plan.sky)
    timing = timing_of(plan, frame_format.fps)
    fading = fading_over(
        float(1 / timing.moments_per_second), plan.fade_length, plan.scene.trails.tint
    )
    moments_in_flight = concurrent_moments(threads)

    with ExitStack() as stack:
        await_compiler = stack.enter_context(compiling_in_background(threads))
        backgrounds = stack.enter_context(
            closing(BackgroundFrames(plan.scene, layout, frame_format.fps))
        )
        lighting = stack.enter_context(closing(FrameLighting(plan, layout, fading, threads)))
        painters = stack.enter_context(
            closing(Painters(plan, frame_format, lighting, fading, threads))
        )
        collector = MarkCollector(Atlas(layout), moments_in_flight)

        for moment in moments_for(plan, timing, frame_numbers):
            if cancelled and cancelled.is_set():
                raise CancelledError
            if moment.starts_afresh:
                yield from painters.finished(still_running=0)
                lighting.forget_trails()
                painters.forget_trails()
                simulator = Simulator(plan, moment.since)
            simulator.advance(moment.time)
            marks = collector.collect(simulator, moment)
            simulator.settle(moment.time)
            await_compiler()
            light = lighting.start(marks, backgrounds.at(moment.frame_number))
            painters.start(marks, light)
            yield from painters.finished(still_running=moments_in_flight - 1)
        yield from painters.finished(still_running=0)
