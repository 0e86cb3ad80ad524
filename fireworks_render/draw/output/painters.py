"""The threads that turn marks into frames.

                 /--> binning --\\
        marks --<                >--> painters --> frame
                 \\--> lighting -/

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
from typing import NamedTuple, TypeVar

import numpy as np

from fireworks_render.draw.backdrop.background import Backdrop
from fireworks_render.draw.fading import Fading
from fireworks_render.draw.layout import Layout
from fireworks_render.draw.light.glow import Glow
from fireworks_render.draw.marks.records import Marks
from fireworks_render.draw.output.composite import Layers, Scratch, draw_bands
from fireworks_render.draw.output.packing import OutputPlanes, packed_rows, rounding
from fireworks_render.draw.output.upsample import upsampler, wide_rows
from fireworks_render.draw.raster.binning import Binner
from fireworks_render.draw.raster.blocks import band_buffers, fade_buffer
from fireworks_render.kernels.arrays import Bytes, Indices, Recycler
from fireworks_render.scene import Scene

Result = TypeVar("Result")

# Neighbouring bands share work on the glow, but sparks cluster. So a painter's come in short runs.
RUNS_EACH = 8
# With fewer threads than this, binning and lighting follow marking, while marks are in the cache.
THREADS_FOR_STAGES = 4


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
        self, scene: Scene, form: FrameFormat, layout: Layout, fading: Fading, threads: int
    ) -> None:
        self._has_stages = threads >= THREADS_FOR_STAGES
        self.depth = 3 if self._has_stages else 2  # Moments under way. More would only take memory.
        self._binners = cycle([Binner(layout) for _ in range(self.depth)])
        self._glow = Glow(layout.sky, scene.look, fading, self.depth)
        self._upsampler = upsampler(layout, *self._glow.geometry)
        self._fade = fade_buffer(layout, fading)

        count, bands = min(threads, layout.bands), np.arange(layout.bands, dtype=np.int32)
        owners = bands // max(layout.bands // (count * RUNS_EACH), 1) % count
        self._bands = [bands[owners == index] for index in range(count)]
        self._scratch = [
            Scratch(band_buffers(layout), wide_rows(self._upsampler), packed_rows(layout))
            for _ in range(count)
        ]
        self._threads = [ThreadPoolExecutor(1, "fwrender-painter") for _ in range(count + 2)]
        self._under_way: deque[tuple[list[Future[None]], Frame | None]] = deque()

        self._form, self._background, pixels = form, scene.background, form.width * form.height
        self._yuv, self._rgba = Recycler(pixels * 3 // 2), Recycler(pixels * 4)
        # Whole levels of RGB survive a dither. Those of YUV are not whole, so a flat sky has none.
        self._yuv_rounding = rounding(is_dithered=bool(scene.background.gradient))
        self._rgb_rounding = rounding(is_dithered=True)

    def start(self, marks: Marks, backdrop: Backdrop) -> None:
        """Start on a moment. Its marks must stay as they are until it is finished."""
        binning, lighting, *painting = self._threads
        glow = self._stage(lighting, self._glow.of, marks)
        bins = self._stage(binning, next(self._binners).bin, marks)
        frame, out = self._blank_frame(marks.visible)

        def paint(bands: Indices, scratch: Scratch) -> None:
            layers = Layers(backdrop, glow(), self._upsampler, marks, bins(), self._fade)
            draw_bands(bands, layers, scratch, out)

        shares = zip(painting, self._bands, self._scratch, strict=True)
        tasks = [thread.submit(paint, bands, scratch) for thread, bands, scratch in shares]
        self._under_way.append((tasks, frame if marks.visible else None))

    def finished(self, leaving: int) -> Iterator[Frame]:
        """Wait for all but the last few moments, and hand over those that are frames."""
        while len(self._under_way) > leaving:
            tasks, frame = self._under_way.popleft()
            for task in tasks:
                task.result()
            if frame:
                yield frame

    def forget_trails(self) -> None:
        """No moment may be under way."""
        tiles = self._fade.light.reshape(*self._fade.lit.shape, -1)
        tiles[self._fade.lit != 0] = 0
        self._fade.lit[:] = 0
        self._glow.forget_trails()

    def close(self) -> None:
        for thread in reversed(self._threads):  # Painters wait for the stages.
            thread.shutdown(cancel_futures=True)

    def _stage(
        self, thread: ThreadPoolExecutor, work: Callable[[Marks], Result], marks: Marks
    ) -> Callable[[], Result]:
        """Start some work, and return a function that waits for its result."""
        if self._has_stages:
            return thread.submit(work, marks).result
        result = work(marks)
        return lambda: result

    def _blank_frame(self, visible: bool) -> tuple[Frame, OutputPlanes]:
        """A frame's arrays, and the views of them that painters fill."""
        form, nothing = self._form, np.empty(0, np.uint8)
        width, height = form.width, form.height
        yuv = self._yuv.take() if visible and form.yuv else nothing
        rgba = (self._rgba.take() if visible and form.rgba else nothing).reshape(-1, width * 4)
        luma = yuv[: height * width].reshape(-1, width)
        frame = Frame(yuv if form.yuv else None, rgba.reshape(-1, width, 4) if form.rgba else None)
        return frame, OutputPlanes(
            luma=luma,
            chroma=yuv[luma.size :].reshape(2, len(luma) // 2, width // 2),
            rgba=rgba,
            transparent=self._background.transparent,
            yuv_rounding=self._yuv_rounding,
            rgb_rounding=self._rgb_rounding,
        )
