"""The *painters*, which are the threads that draw and composite the pixels of frames.

A *band* is sixteen rows of pixels, and a *moment* is a frame or an update of the trails. Each
painter owns some bands of every frame, and works through the moments in order. So no painter waits
for another, and the number of threads cannot change a pixel.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import cycle
from typing import NamedTuple

import numpy as np

from fireworks_render.draw.fading import Fading
from fireworks_render.draw.lighting import FrameLighting, MomentLight
from fireworks_render.draw.marks.records import Marks
from fireworks_render.draw.output.composite import Ingredients, Scratch, draw_bands
from fireworks_render.draw.output.frame_buffers import Frame, FrameBuffers, FrameFormat
from fireworks_render.draw.output.packing import OutputPlanes, packed_rows
from fireworks_render.draw.raster.binning import Binner, Bins
from fireworks_render.draw.raster.blocks import band_buffers, clear_trails, fade_buffer
from fireworks_render.draw.raster.cover import cover_of
from fireworks_render.draw.stages import DrawingStage, concurrent_moments
from fireworks_render.grids.layout import Layout
from fireworks_render.grids.upsample import WideRows, upsampler, wide_rows
from fireworks_render.kernels.arrays import Indices
from fireworks_render.show.plan import Plan

# Each painter gets this many runs of consecutive bands. Long runs reuse the enlarged rows of the
# glow, while short runs spread a dense burst evenly over the painters.
RUNS_PER_PAINTER = 8


class _Painter(NamedTuple):
    thread: ThreadPoolExecutor
    bands: Indices
    scratch: Scratch
    scenery_scratch: WideRows | None


class _Job(NamedTuple):
    """The inputs and the output that all painters share for one moment."""

    marks: Marks
    light: Future[MomentLight]
    bins: Future[Bins]
    out: OutputPlanes


class _RunningMoment(NamedTuple):
    tasks: list[Future[None]]
    frame: Frame | None  # It is None for a moment that only updates the trails.


class Painters:
    def __init__(
        self,
        plan: Plan,
        frame_format: FrameFormat,
        lighting: FrameLighting,
        fading: Fading,
        threads: int,
    ) -> None:
        layout = Layout(frame_format.width, frame_format.height, plan.sky)
        self._scenery = lighting.scenery
        self._cover = cover_of(self._scenery.cover if self._scenery else None, layout)
        self._air_upsampler = upsampler(lighting.air_grid, *layout.centers())
        self._fade = fade_buffer(layout, fading)
        self._buffers = FrameBuffers(plan, frame_format)
        self._binners = cycle([Binner(layout) for _ in range(concurrent_moments(threads))])
        self._binning = DrawingStage("binning", threads)
        self._painters = [
            _Painter(
                thread=ThreadPoolExecutor(1, "fwrender-painter"),
                bands=bands,
                scratch=Scratch(
                    band_buffers(layout), wide_rows(self._air_upsampler), packed_rows(layout)
                ),
                scenery_scratch=self._scenery.scratch() if self._scenery else None,
            )
            for bands in _share_bands(layout.bands, threads)
        ]
        self._running: deque[_RunningMoment] = deque()

    def start(self, marks: Marks, light: Future[MomentLight]) -> None:
        """Start to paint a moment. Its marks must stay as they are until it is finished."""
        bins = self._binning.start(next(self._binners).bin, marks)
        frame, out = self._buffers.blank(marks.time, is_visible=marks.visible)
        job = _Job(marks, light, bins, out)
        tasks = [painter.thread.submit(self._paint, painter, job) for painter in self._painters]
        self._running.append(_RunningMoment(tasks, frame if marks.visible else None))

    def finished(self, still_running: int) -> Iterator[Frame]:
        """Wait until at most `still_running` moments are left, and yield the finished frames."""
        while len(self._running) > still_running:
            tasks, frame = self._running.popleft()
            for task in reversed(tasks):  # The last task probably ends last, so we wake only once.
                task.result()
            if frame:
                yield frame

    def forget_trails(self) -> None:
        """Clear the trails. Call this only when no moment is being drawn."""
        clear_trails(self._fade)

    def close(self) -> None:
        self._binning.close()
        for painter in self._painters:
            painter.thread.shutdown(cancel_futures=True)

    def _paint(self, painter: _Painter, job: _Job) -> None:
        light = job.light.result()
        backdrop = light.background
        if self._scenery and light.scenery and painter.scenery_scratch:
            backdrop = self._scenery.draw(light.scenery, painter.bands, painter.scenery_scratch)
        ingredients = Ingredients(
            backdrop=backdrop,
            cover=self._cover,
            air=light.air,
            air_upsampler=self._air_upsampler,
            marks=job.marks,
            bins=job.bins.result(),
            fade=self._fade,
        )
        draw_bands(painter.bands, ingredients, painter.scratch, job.out)


def _share_bands(band_count: int, threads: int) -> list[Indices]:
    """Return the bands of each painter."""
    painter_count = min(threads, band_count)
    run_length = max(band_count // (painter_count * RUNS_PER_PAINTER), 1)
    bands = np.arange(band_count, dtype=np.int32)
    owners = bands // run_length % painter_count
    return [bands[owners == painter] for painter in range(painter_count)]
