"""From a coarse grid to pixels: a quadratic spline across, and then straight lines down.

Neighbouring pixel rows share rows of the grid, so each thread keeps the last few at full width.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.draw.layout import TILE, Layout
from fireworks_render.kernels.arrays import Floats, Indices, aligned_zeros
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import rgb
from fireworks_render.kernels.memory import load, splat_rgb, store_rgb


class Upsampler(NamedTuple):
    first_columns: Indices  # [tile]
    column_weights: Floats  # [tile, grid column from the first, pixel]
    rows_above: Indices  # [pixel row]: the grid row above it
    row_shares: Floats  # [pixel row]: how far it is from that grid row to the next


class WideRows(NamedTuple):
    """One thread's latest rows of the grid, at every pixel across."""

    numbers: Indices  # [slot]
    levels: Floats  # [slot, tile and channel; pixel]


def upsampler(layout: Layout, cell: float, margin: int, columns: int) -> Upsampler:
    """For a grid of so many columns, whose cells are `cell` units wide and start `margin` early."""

    def places(count: int, side: int) -> NDArray[np.float64]:
        """Where on the grid the centre of each pixel is. Those past the edge repeat the last."""
        centers = np.minimum(np.arange(count), side - 1) + 0.5
        return np.asarray(centers / (layout.pixels_per_unit * cell) + (margin - 0.5))

    across = places(layout.tiles * TILE, layout.width).reshape(layout.tiles, 1, TILE)
    first_columns = np.floor(across[:, 0, 0] - 0.5).astype(np.int32)
    taps = int((np.floor(across[:, 0, -1] + 1.5) - first_columns).max()) + 1
    first_columns = np.minimum(first_columns, columns - taps).astype(np.int32)
    distance = np.abs(across - first_columns[:, None, None] - np.arange(taps)[:, None])
    edge = np.maximum(1.5 - distance, 0)
    weights = np.where(distance < 0.5, 0.75 - distance * distance, edge * edge / 2)
    rows, shares = np.divmod(places(layout.bands * TILE, layout.height), 1)
    return Upsampler(
        first_columns, weights.astype(np.float32), rows.astype(np.int32), shares.astype(np.float32)
    )


def wide_rows(weights: Upsampler) -> WideRows:
    """A ring, a power of two long, for all the grid's rows that a pair of pixel rows can need."""
    slots = 1 << int(np.diff(weights.rows_above).max() + 1).bit_length()
    levels = aligned_zeros((slots * len(weights.first_columns) * 3, TILE), np.float32)
    return WideRows(np.zeros(slots, np.int32), levels)


@helper
def widen(grid: Floats, row: int, weights: Upsampler, kept: WideRows) -> int:
    """Have a row of the grid at hand, as one minus its levels. Returns its first tile's index."""
    slot, tiles = row & (len(kept.numbers) - 1), len(weights.first_columns)
    if kept.numbers[slot] != row:
        kept.numbers[slot] = row
        for tile in range(tiles):
            total, first = rgb(1, 1, 1), weights.first_columns[tile]
            for tap in range(weights.column_weights.shape[1]):
                cell = splat_rgb(grid, (row, 0, first + tap))
                total -= cell * load(weights.column_weights, (tile, tap, 0))
            store_rgb(kept.levels, (0, (slot * tiles + tile) * (3 * TILE)), total)
    return slot * tiles
