"""Deciding what each pixel of a frame should show, and how far from that it may be."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.encode.gif.color_table import Table, channels, error, lay_out
from fireworks_render.encode.gif.dither import (
    Blends,
    blend_for,
    dithered_entry,
    no_blends,
    plain_entry,
    slot_for,
)
from fireworks_render.encode.gif.masking import UNMASKED, contrast_at, light, masking
from fireworks_render.encode.gif.palette import OPAQUE_FROM, Palette
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.memory import prefetch

# A pixel is at rest when it is as dark as it has ever been, which light can only add to, or has not
# changed for this many frames. It then shows exactly its own entry, so nothing leaves a residue.
RESTING_FRAMES = 12
EXACT = -1
# Leaving a pixel alone gets an eighth of the slack: errors that linger make smears and rings.
LINGER_SHIFT = 3
# Above this contrast a pixel is part of a spark or an edge, which has no bands to dither.
SMOOTH_CONTRAST = 12
# A pixel is judged against a colour this many sixteenths of the way from its own to its dithered
# entry. At 0 the slack would undo the dither; at 16 the dither would use up the slack.
DITHER_PULL = 6
# Given this much slack, a lit pixel drops the last bit of each channel before it is looked up.
# Working out blends is the slowest step, and that leaves an eighth as many.
COARSE_FROM_SLACK = 6
COARSE_MASK = 0xFEFEFE
PREFETCH = 16  # Pixels. Their blends lie all over a store that is larger than the nearer caches.


class Screen(NamedTuple):
    """What a player shows, and what is remembered of each pixel. Arrays are (height, width)."""

    table: Table
    blends: Blends
    transparent: bool
    slack: int  # The squared distance that a dark sky's pixel may have beyond its best entry's.
    shown: NDArray[np.uint8]
    source: NDArray[np.uint32]
    still_frames: NDArray[np.uint8]
    darkest: NDArray[np.uint16]
    # The orders for this frame: show `wanted`, or anything within `most_error` of `aim`.
    wanted: NDArray[np.uint8]
    aim: NDArray[np.uint32]
    most_error: NDArray[np.int32]


def blank_screen(width: int, height: int, palette: Palette, tolerance: float) -> Screen:
    """The screen before the first frame."""
    shape = (height, width)
    table = lay_out(palette.colors)
    return Screen(
        table=table,
        blends=no_blends(),
        transparent=bool(palette.transparent),
        slack=round(tolerance * tolerance * palette.typical_error),
        shown=np.full(shape, table.clear, np.uint8),
        source=np.zeros(shape, np.uint32),
        # Every pixel of the first frame is then either changed or newly at rest.
        still_frames=np.full(shape, RESTING_FRAMES - 1, np.uint8),
        darkest=np.full(shape, 3 * 255, np.uint16),
        wanted=np.empty(shape, np.uint8),
        aim=np.empty(shape, np.uint32),
        most_error=np.empty(shape, np.int32),
    )


def find_changes(screen: Screen, before: NDArray[np.uint32], rows: slice) -> None:
    """Write the orders for some rows, of a screen whose `source` has just replaced `before`."""
    still = screen.still_frames[rows]
    still += still <= RESTING_FRAMES
    still *= screen.source[rows] == before[rows]
    screen.wanted[rows] = screen.shown[rows]
    _order_pixels(screen, rows.start, np.flatnonzero((still == 0) | (still == RESTING_FRAMES)))
    if screen.transparent:
        # A player erases each frame, so what has not changed must be painted again, just as it was.
        screen.shown[rows] = screen.table.clear
        screen.most_error[rows][still > 0] = EXACT


@kernel
def _order_pixels(screen: Screen, top: int, places: NDArray[np.intp]) -> None:
    """Places count pixels from the start of the row `top`, and must be in rising order."""
    y, row_start, width = top, 0, screen.source.shape[1]
    lit_mask = COARSE_MASK if screen.slack >= COARSE_FROM_SLACK else 0xFFFFFF
    for turn, place in enumerate(places):
        soon = screen.source[top, places[min(turn + PREFETCH, len(places) - 1)]]
        prefetch(screen.blends, (slot_for(soon & lit_mask),))
        while place >= row_start + width:
            y, row_start = y + 1, row_start + width
        x = place - row_start
        screen.wanted[y, x] = _order_pixel(screen, y, x, lit_mask)


@helper
def _order_pixel(screen: Screen, y: int, x: int, lit_mask: int) -> int:
    """Set the slack of a pixel that has changed or just come to rest, and return its entry."""
    pixel = screen.source[y, x]
    screen.most_error[y, x] = EXACT
    if screen.transparent and pixel >> 24 < OPAQUE_FROM:
        return screen.table.clear
    darkest = screen.darkest[y, x] = min(screen.darkest[y, x], light(pixel))
    is_resting = light(pixel) == darkest or screen.still_frames[y, x] == RESTING_FRAMES
    blend = blend_for(screen.table, screen.blends, pixel if is_resting else pixel & lit_mask)
    if is_resting:
        return dithered_entry(blend, y, x)
    return _order_loosely(screen, blend, contrast_at(screen.source, y, x), y, x)


@helper
def _order_loosely(screen: Screen, blend: int, contrast: int, y: int, x: int) -> int:
    """The entry for a lit pixel: the one on show, if that is still close enough."""
    table, shown, aim = screen.table, screen.shown[y, x], channels(screen.source[y, x])
    best = plain_entry(blend)
    if contrast <= SMOOTH_CONTRAST:
        best = dithered_entry(blend, y, x)
        aim = (
            _pull(aim[0], table.rgb[best, 0]),
            _pull(aim[1], table.rgb[best, 1]),
            _pull(aim[2], table.rgb[best, 2]),
        )
    least = error(table, best, aim)
    slack = screen.slack * masking(screen.source[y, x], contrast) // UNMASKED
    screen.aim[y, x] = aim[0] | aim[1] << 8 | aim[2] << 16
    screen.most_error[y, x] = least + slack
    return int(shown) if error(table, shown, aim) <= least + (slack >> LINGER_SHIFT) else best


@helper
def _pull(level: int, towards: int) -> int:
    return level + ((towards - level) * DITHER_PULL + 8 >> 4)
