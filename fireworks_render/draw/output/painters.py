"""The threads that turn marks into frames.

             +--> binning ------------------+
    marks ---+                              +--> painters --> frame
             +--> lighting --> reflecting --+

Each painter owns some bands of every frame and works through the moments in order, so none waits
for another, and the thread count cannot change a pixel.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from fractions import Fraction
from itertools import cycle
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np

from fireworks_render.draw.backdrop.background import Backdrop
from fireworks_render.draw.fading import Fading
from fireworks_render.draw.light.air import Air
from fireworks_render.draw.marks.records import Marks
from fireworks_render.draw.output.composite import Layers, Scratch, draw_bands
from fireworks_render.draw.output.packing import OutputPlanes, packed_rows, rounding
from fireworks_render.draw.raster.binning import Binner
from fireworks_render.draw.raster.blocks import band_buffers, fade_buffer
from fireworks_render.draw.timing import opacity_at
from fireworks_render.grids.layout import Layout
from fireworks_render.grids.upsample import upsampler, wide_rows
from fireworks_render.kernels.arrays import Bytes, Recycler
from fireworks_render.show.plan import Plan

if TYPE_CHECKING:
    from fireworks_render.draw.backdrop.still_scenery import StillScenery

Result = TypeVar("Result")

# Neighbouring bands share work on the glow, but sparks cluster. So a painter's come in short runs.
RUNS_EACH = 8
# With fewer threads, the stages before painting follow marking, while marks are in the cache.
THREADS_FOR_STAGES = 4
STAGES = 3


@dataclass(frozen=True)
class FrameFormat:
    width: int
    height: int
    fps: Fraction
    yuv: bool
    rgba: bool


class Frame(NamedTuple):
    yuv: Bytes | None  # Flat I420, in limited-range BT.709.
    rgba: Bytes | None  # (height, width, 4), with straight alpha.


class Painters:
    def __init__(
        self,
        plan: Plan,
        form: FrameFormat,
        scenery: StillScenery | None,
        fading: Fading,
        threads: int,
    ) -> None:
        scene, layout = plan.scene, Layout(form.width, form.height, plan.sky)
        self._has_stages = threads >= THREADS_FOR_STAGES
        self.depth = 3 if self._has_stages else 2  # Moments under way. More would only take memory.
        self._binners = cycle([Binner(layout) for _ in range(self.depth)])
        self._air = Air(scene, layout, fading, self.depth)
        self._upsampler = upsampler(self._air.grid, *layout.centers())
        self._fade = fade_buffer(layout, fading)

        count, bands = min(threads, layout.bands), np.arange(layout.bands, dtype=np.int32)
        owners = bands // max(layout.bands // (count * RUNS_EACH), 1) % count
        self._bands = [bands[owners == index] for index in range(count)]
        self._scratch = [
            Scratch(band_buffers(layout), wide_rows(self._upsampler), packed_rows(layout))
            for _ in range(count)
        ]
        self._scenery = None
        if scenery:
            from fireworks_render.draw.backdrop.scenery_pass import SceneryPass

            self._scenery = SceneryPass(plan, layout, scenery, self._air, count)
        self._threads = [ThreadPoolExecutor(1, "fwrender-painter") for _ in range(STAGES + count)]
        self._under_way: deque[tuple[Callable[[], list[Future[None]]], Frame | None]] = deque()

        self._form, self._plan, pixels = form, plan, form.width * form.height
        self._yuv, self._rgba = Recycler(pixels * 3 // 2), Recycler(pixels * 4)
        # Whole levels of RGB survive a dither. Those of YUV are not whole, so a flat sky has none.
        is_shaded = scene.background.gradient or (scene.scenery and scene.scenery.place)
        self._yuv_rounding = rounding(is_dithered=bool(is_shaded))
        self._rgb_rounding = rounding(is_dithered=True)

    def start(self, marks: Marks, background: Backdrop) -> None:
        """Start on a moment. Its marks must stay as they are until it is finished."""
        (binning, lighting, reflecting), painting = self._threads[:STAGES], self._threads[STAGES:]
        scenery, binner = self._scenery, next(self._binners)
        air = self._stage(lighting, lambda: self._air.of(marks))
        bins = self._stage(binning, lambda: binner.bin(marks))
        frame, out = self._blank_frame(marks)

        def start_painting() -> list[Future[None]]:
            """The last stage wakes the painters, so that none wakes only to wait."""
            draw_scenery = scenery.prepare(marks, air(), background) if scenery else None
            layers = Layers(background, air().levels, self._upsampler, marks, bins(), self._fade)

            def paint(painter: int) -> None:
                bands = self._bands[painter]
                backdrop = draw_scenery(bands, painter) if draw_scenery else background
                draw_bands(bands, layers._replace(backdrop=backdrop), self._scratch[painter], out)

            return [thread.submit(paint, painter) for painter, thread in enumerate(painting)]

        tasks = self._stage(reflecting, start_painting)
        self._under_way.append((tasks, frame if marks.visible else None))

    def finished(self, leaving: int) -> Iterator[Frame]:
        """Wait for all but the last few moments, and hand over those that are frames."""
        while len(self._under_way) > leaving:
            tasks, frame = self._under_way.popleft()
            for task in reversed(tasks()):  # The last to start is likely the last to end.
                task.result()
            if frame:
                yield frame

    def forget_trails(self) -> None:
        """No moment may be under way."""
        tiles = self._fade.light.reshape(*self._fade.lit.shape, -1)
        tiles[self._fade.lit != 0] = 0
        self._fade.lit[:] = 0
        self._air.glow.deposits.cells.fill(0)
        if self._scenery and self._scenery.reflection:
            self._scenery.reflection.deposits.cells.fill(0)

    def close(self) -> None:
        for thread in self._threads:  # The stages first, since they start the painters.
            thread.shutdown(cancel_futures=True)

    def _stage(
        self, thread: ThreadPoolExecutor, work: Callable[[], Result]
    ) -> Callable[[], Result]:
        """Start some work, and return a function that waits for its result."""
        if self._has_stages:
            return thread.submit(work).result
        result = work()
        return lambda: result

    def _blank_frame(self, marks: Marks) -> tuple[Frame, OutputPlanes]:
        """A frame's arrays, and the views of them that painters fill."""
        form, visible, nothing = self._form, marks.visible, np.empty(0, np.uint8)
        width, height = form.width, form.height
        yuv = self._yuv.take() if visible and form.yuv else nothing
        rgba = (self._rgba.take() if visible and form.rgba else nothing).reshape(-1, width * 4)
        luma = yuv[: height * width].reshape(-1, width)
        frame = Frame(yuv if form.yuv else None, rgba.reshape(-1, width, 4) if form.rgba else None)
        return frame, OutputPlanes(
            luma=luma,
            chroma=yuv[luma.size :].reshape(2, len(luma) // 2, width // 2),
            rgba=rgba,
            transparent=self._plan.scene.background.transparent,
            opacity=opacity_at(self._plan, marks.time, form.fps),
            yuv_rounding=self._yuv_rounding,
            rgb_rounding=self._rgb_rounding,
        )
