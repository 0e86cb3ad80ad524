"""Painter threads.

Each painter owns some bands of every frame and works through the frames in order, so none waits
for another, and the thread count cannot change a pixel.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from fireworks_render.draw.bands import draw_bands
from fireworks_render.draw.blocks import BLOCK, CELL_FLOATS
from fireworks_render.draw.fading import Fading
from fireworks_render.draw.layout import Layout
from fireworks_render.draw.records import (
    TILE,
    Backdrop,
    Bytes,
    Easel,
    Fade,
    Floats,
    Glow,
    Indices,
    Print,
)
from fireworks_render.draw.rounding import rounding
from fireworks_render.draw.sketch import Sketch
from fireworks_render.kernels.arrays import Recycler, aligned_zeros
from fireworks_render.scene import Background

# Neighbouring bands share work on the glow, but sparks cluster. So a painter's come in short runs.
RUNS_EACH = 8


@dataclass(frozen=True)
class Film:
    width: int
    height: int
    fps: Fraction
    yuv: bool
    rgba: bool
    threads: int


class Frame(NamedTuple):
    yuv: Bytes | None  # Flat I420, in limited-range BT.709.
    rgba: Bytes | None  # (height, width, 4), with straight alpha.


class Painter(NamedTuple):
    thread: ThreadPoolExecutor
    bands: Indices
    easel: Easel


class Studio:
    def __init__(self, film: Film, layout: Layout, fading: Fading, background: Background) -> None:
        self._film = film
        self._glow = layout.glow_stretch(np.empty(layout.glow_shape, np.float32))
        lit = np.zeros((layout.bands, layout.tiles), np.uint16)
        self._fade = Fade(_floats(lit.size * TILE * CELL_FLOATS), lit, fading)
        count = min(film.threads, layout.bands)
        bands = np.arange(layout.bands, dtype=np.int32)
        owners = bands // max(layout.bands // (count * RUNS_EACH), 1) % count
        self._painters = [
            Painter(
                ThreadPoolExecutor(1, "fwrender-painter"),
                bands[owners == index],
                _easel(layout, self._glow),
            )
            for index in range(count)
        ]
        # Whole levels of RGB survive a dither. Those of YUV are not whole, so a flat sky has none.
        self._finish = (background.transparent, rounding(bool(background.gradient)), rounding(True))
        pixels = film.width * film.height
        self._yuv, self._rgba = Recycler(pixels * 3 // 2), Recycler(pixels * 4)
        self._under_way: deque[tuple[list[Future[None]], Frame | None]] = deque()

    def paint(self, sketch: Sketch, backdrop: Backdrop, *, visible: bool) -> None:
        """Start on a moment. Its sketch must stay as it is until the moment is finished."""
        frame, out = self._blank(visible)
        scenery = (self._glow._replace(grid=sketch.glow_grid), backdrop)
        tasks = [
            thread.submit(draw_bands, bands, sketch.drawing, easel, self._fade, scenery, out)
            for thread, bands, easel in self._painters
        ]
        self._under_way.append((tasks, frame if visible else None))

    def finished(self, leaving: int) -> Iterator[Frame]:
        """Wait for all but the last few moments, and hand over those that are frames."""
        while len(self._under_way) > leaving:
            tasks, frame = self._under_way.popleft()
            for task in tasks:
                task.result()
            if frame:
                yield frame

    def wipe(self) -> None:
        """Forget all trails. No moment may be under way."""
        tiles = self._fade.light.reshape(*self._fade.lit.shape, -1)
        tiles[self._fade.lit != 0] = 0
        self._fade.lit[:] = 0

    def close(self) -> None:
        for painter in self._painters:
            painter.thread.shutdown(cancel_futures=True)

    def _blank(self, visible: bool) -> tuple[Frame, Print]:
        """A frame's arrays, and the views of them that painters fill."""
        film, nothing = self._film, np.empty(0, np.uint8)
        width, height = film.width, film.height
        yuv = self._yuv.take() if visible and film.yuv else nothing
        rgba = (self._rgba.take() if visible and film.rgba else nothing).reshape(-1, width * 4)
        luma = yuv[: height * width].reshape(-1, width)
        chroma = yuv[luma.size :].reshape(2, len(luma) // 2, width // 2)
        frame = Frame(yuv if film.yuv else None, rgba.reshape(-1, width, 4) if film.rgba else None)
        return frame, Print(luma, chroma, rgba, *self._finish)


def _easel(layout: Layout, glow: Glow) -> Easel:
    width = layout.tiles * TILE
    grid_rows = 1 << int(np.ptp(glow.rows_above, axis=1).max() + 1).bit_length()
    return Easel(
        lit=np.zeros((2, layout.tiles), np.uint16),
        fresh=_floats(width * CELL_FLOATS),
        paint=_floats(width * CELL_FLOATS),
        hidden=_floats(width * CELL_FLOATS),
        shade=_floats(width * CELL_FLOATS),
        dark=_floats(TILE * CELL_FLOATS),
        across=_floats(grid_rows, math.ceil(layout.tiles / BLOCK) * BLOCK * CELL_FLOATS),
        washes=aligned_zeros((grid_rows, layout.tiles, 2 * TILE), np.int16),
        luma=aligned_zeros((TILE, width), np.uint8),
        chroma=aligned_zeros((TILE, width // 2), np.uint8),
        rgba=aligned_zeros((TILE, width * 4), np.uint8),
    )


def _floats(*shape: int) -> Floats:
    return aligned_zeros(shape, np.float32)
