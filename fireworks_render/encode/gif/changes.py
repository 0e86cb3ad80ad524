"""Deciding which pixels of a frame to repaint, and with which palette entry."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.encode.gif.nearest import Planes, nearest
from fireworks_render.encode.gif.palette import OPAQUE_FROM, Palette
from fireworks_render.kernels.jit import helper, kernel

SETTLED_FRAMES = 4


class Screen(NamedTuple):
    """What a player shows now, and what is remembered about each pixel."""

    planes: Planes
    known: NDArray[np.uint8]
    shown: NDArray[np.uint8]
    source: NDArray[np.uint32]
    still_frames: NDArray[np.uint8]
    darkest: NDArray[np.uint16]
    transparent: bool
    slack: int


def blank_screen(width: int, height: int, palette: Palette, tolerance: float) -> Screen:
    """The screen before the first frame."""
    shape = (height, width)
    return Screen(
        planes=palette.colors.T.astype(np.int32, order="C"),
        known=np.zeros(1 << 24, np.uint8),
        shown=np.full(shape, len(palette.colors), np.uint8),
        source=np.zeros(shape, np.uint32),
        still_frames=np.zeros(shape, np.uint8),
        darkest=np.full(shape, 3 * 255, np.uint16),
        transparent=palette.transparent,
        slack=round(3 * tolerance * tolerance),
    )


@helper
def _error(planes: Planes, index: int, r: int, g: int, b: int) -> int:
    r, g, b = planes[0, index] - r, planes[1, index] - g, planes[2, index] - b
    return r * r + g * g + b * b


@kernel
def find_changes(screen: Screen, frame: NDArray[np.uint32], indices: NDArray[np.uint8]) -> None:
    """Fill `indices` with the entries to paint, and with the clear index elsewhere."""
    planes = screen.planes
    clear = planes.shape[1]
    for y in range(frame.shape[0]):
        for x in range(frame.shape[1]):
            pixel = frame[y, x]
            shown = screen.shown[y, x]
            if screen.transparent and pixel >> 24 < OPAQUE_FROM:
                screen.shown[y, x] = indices[y, x] = clear
                continue
            r, g, b = pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255
            still = screen.still_frames[y, x] + 1 if pixel == screen.source[y, x] else 0
            screen.still_frames[y, x] = min(still, SETTLED_FRAMES)
            screen.source[y, x] = pixel
            screen.darkest[y, x] = min(screen.darkest[y, x], r + g + b)
            if not screen.known[pixel & 0xFFFFFF]:
                screen.known[pixel & 0xFFFFFF] = nearest(planes, r, g, b) + 1
            best = screen.known[pixel & 0xFFFFFF] - 1
            exact = shown == clear or still >= SETTLED_FRAMES or r + g + b == screen.darkest[y, x]
            if (
                exact
                or _error(planes, shown, r, g, b) > _error(planes, best, r, g, b) + screen.slack
            ):
                screen.shown[y, x] = best
            keep = screen.shown[y, x] == shown and not screen.transparent
            indices[y, x] = clear if keep else screen.shown[y, x]
