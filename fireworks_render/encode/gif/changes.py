"""Deciding what each pixel of a frame should show, and how large an error it may have.

An *entry* is an index into the palette. A *blend* is the four entries that dither one colour.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.encode.gif.color_table import ColorTable, channels, error, lay_out
from fireworks_render.encode.gif.dither import (
    Blends,
    blend_for,
    dithered_entry,
    no_blends,
    plain_entry,
    slot_for,
)
from fireworks_render.encode.gif.masking import UNMASKED, contrast_at, light, masking
from fireworks_render.encode.gif.palette import OPAQUE_FROM, GifPalette
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.memory import prefetch

# A pixel is *at rest* when it has not changed for this many frames, or when it is at its darkest so
# far, since fireworks only add light. It then shows its exact entry, so no residue is left.
RESTING_FRAMES = 12
EXACT = -1  # A `most_error` of this value allows only the wanted entry.
# The slack is the extra error that a pixel may have. A pixel that keeps its old entry gets only an
# eighth of it, because errors that linger make smears and rings.
LINGER_SHIFT = 3
# Above this contrast a pixel is part of a spark or an edge, which has no bands to dither.
SMOOTH_CONTRAST = 12
# Errors are measured from an *aim*. That colour lies this many sixteenths of the way from the
# pixel's true colour to its dithered entry. At 0 the slack would undo the dither, and at 16 the
# dither would use up the slack.
DITHER_PULL = 6
# With at least this much slack, a lit pixel drops each channel's lowest bit before the lookup.
# Computing blends is the slowest step, and only an eighth as many are then needed.
COARSE_FROM_SLACK = 6
COARSE_MASK = 0xFEFEFE
# The table of blends is larger than the CPU's fast caches, so blends are fetched this far ahead.
PREFETCH_PIXELS = 16


class Screen(NamedTuple):
    """What a player shows, and what is remembered of each pixel. Arrays are (height, width)."""

    table: ColorTable
    blends: Blends
    transparent: bool
    slack: int  # The extra squared error that a pixel in a dark sky may have.
    shown: NDArray[np.uint8]
    source: NDArray[np.uint32]
    still_frames: NDArray[np.uint8]
    darkest: NDArray[np.uint16]
    # In this frame, a pixel must show `wanted`, or any entry within `most_error` of `aim`.
    wanted: NDArray[np.uint8]
    aim: NDArray[np.uint32]
    most_error: NDArray[np.int32]


def blank_screen(width: int, height: int, palette: GifPalette, tolerance: float) -> Screen:
    """Return the screen before the first frame."""
    shape = (height, width)
    table = lay_out(palette.colors)
    return Screen(
        table=table,
        blends=no_blends(),
        transparent=bool(palette.transparent),
        slack=round(tolerance * tolerance * palette.typical_error),
        shown=np.full(shape, table.transparent_entry, np.uint8),
        source=np.zeros(shape, np.uint32),
        # Every pixel of the first frame is then either changed or newly at rest.
        still_frames=np.full(shape, RESTING_FRAMES - 1, np.uint8),
        darkest=np.full(shape, 3 * 255, np.uint16),
        wanted=np.empty(shape, np.uint8),
        aim=np.empty(shape, np.uint32),
        most_error=np.empty(shape, np.int32),
    )


def find_changes(screen: Screen, before: NDArray[np.uint32], rows: slice) -> None:
    """Choose what some rows should show, now that the screen's `source` has replaced `before`."""
    still_counts = screen.still_frames[rows]
    np.minimum(still_counts + 1, RESTING_FRAMES + 1, out=still_counts)
    np.copyto(still_counts, 0, where=screen.source[rows] != before[rows])
    screen.wanted[rows] = screen.shown[rows]
    is_changed_or_newly_at_rest = (still_counts == 0) | (still_counts == RESTING_FRAMES)
    _choose_entries(screen, rows.start, np.flatnonzero(is_changed_or_newly_at_rest))
    if screen.transparent:
        # A player erases each frame, so what has not changed must be painted again, just as it was.
        screen.shown[rows] = screen.table.transparent_entry
        screen.most_error[rows][still_counts > 0] = EXACT


@kernel
def _choose_entries(screen: Screen, top: int, positions: NDArray[np.intp]) -> None:
    """Choose entries for some pixels, given as rising offsets from the start of the row `top`."""
    width = screen.source.shape[1]
    y = top
    row_start = 0
    lookup_mask = COARSE_MASK if screen.slack >= COARSE_FROM_SLACK else 0xFFFFFF
    for index, position in enumerate(positions):
        upcoming = screen.source[top, positions[min(index + PREFETCH_PIXELS, len(positions) - 1)]]
        prefetch(screen.blends, (slot_for(upcoming & lookup_mask),))
        while position >= row_start + width:
            y += 1
            row_start += width
        x = position - row_start
        screen.wanted[y, x] = _choose_entry(screen, y, x, lookup_mask)


@helper
def _choose_entry(screen: Screen, y: int, x: int, lookup_mask: int) -> int:
    """Set the slack of a pixel that has changed or just come to rest, and return its entry."""
    pixel = screen.source[y, x]
    screen.most_error[y, x] = EXACT
    if screen.transparent and pixel >> 24 < OPAQUE_FROM:
        return screen.table.transparent_entry
    darkest = screen.darkest[y, x] = min(screen.darkest[y, x], light(pixel))
    is_resting = light(pixel) == darkest or screen.still_frames[y, x] == RESTING_FRAMES
    blend = blend_for(screen.table, screen.blends, pixel if is_resting else pixel & lookup_mask)
    if is_resting:
        return dithered_entry(blend, y, x)
    return _choose_with_slack(screen, blend, contrast_at(screen.source, y, x), y, x)


@helper
def _choose_with_slack(screen: Screen, blend: int, contrast: int, y: int, x: int) -> int:
    """Choose the entry for a lit pixel. It keeps its entry if that is still close enough."""
    table = screen.table
    shown = screen.shown[y, x]
    aim = channels(screen.source[y, x])
    best = plain_entry(blend)
    if contrast <= SMOOTH_CONTRAST:
        best = dithered_entry(blend, y, x)
        aim = (
            _pull(aim[0], table.rgb[best, 0]),
            _pull(aim[1], table.rgb[best, 1]),
            _pull(aim[2], table.rgb[best, 2]),
        )
    least_error = error(table, best, aim)
    slack = screen.slack * masking(screen.source[y, x], contrast) // UNMASKED
    screen.aim[y, x] = aim[0] | aim[1] << 8 | aim[2] << 16
    screen.most_error[y, x] = least_error + slack
    may_stay = error(table, shown, aim) <= least_error + (slack >> LINGER_SHIFT)
    return int(shown) if may_stay else best


@helper
def _pull(level: int, towards: int) -> int:
    """Move a level by DITHER_PULL sixteenths of the way, rounded to the nearest integer."""
    return level + ((towards - level) * DITHER_PULL + 8) // 16
