"""Enlarging a coarse grid of colours, with a quadratic spline in x and linearly in y.

The rows and columns of the result are called *fine*, and a *tile* is sixteen fine columns.
Neighbouring fine rows are made from the same rows of the grid. So each thread has a ring buffer of
the last few grid rows that it used, already stretched to the full width.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.kernels.arrays import Floats, Indices, aligned_zeros
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import WIDTH, Color, Lanes, rgb, splat
from fireworks_render.kernels.memory import load, load_rgb, splat_rgb, store_rgb

Coordinates = NDArray[np.float64]  # In units.

SPLINE_REACH = 1.5  # The spline gives weight to the cells that are nearer than this many cells.
COLOR_FLOATS = 3 * WIDTH  # One tile of one row holds this many floats.


class Grid(NamedTuple):
    """A grid whose cells have a fixed size in units. Its colours are [row, channel, column]."""

    cell_width: float
    cell_height: float
    margin: int  # The number of cells to the left of the frame, and above it.
    rows: int
    columns: int  # A multiple of sixteen.

    @classmethod
    def covering(cls, size: tuple[float, float], cell: tuple[float, float], margin: int) -> Grid:
        """Return a grid that covers an area. `size` and `cell` are each a width and a height."""
        columns = math.ceil(size[0] / cell[0]) + 2 * margin
        rows = math.ceil(size[1] / cell[1]) + 2 * margin
        return cls(*cell, margin, rows, math.ceil(columns / WIDTH) * WIDTH)

    def colors(self) -> Floats:
        """Return a new black array for the colours of the cells."""
        return aligned_zeros((self.rows, 3, self.columns), np.float32)

    def centers(self) -> tuple[Coordinates, Coordinates]:
        """Return the x of each column and the y of each row."""
        columns = np.arange(self.columns, dtype=np.float64) + 0.5 - self.margin
        rows = np.arange(self.rows, dtype=np.float64) + 0.5 - self.margin
        return columns * self.cell_width, rows * self.cell_height


class Upsampler(NamedTuple):
    """The weights that make fine rows and columns from a grid."""

    first_columns: Indices  # [tile]: the first grid column that it uses.
    column_weights: Floats  # [tile, grid column from the first, fine column]
    rows_above: Indices  # [fine row]: the grid row above it.
    row_shares: Floats  # [fine row]: how far it is from that grid row to the next.


class WideRows(NamedTuple):
    """A ring buffer of the grid rows that one thread used last, stretched to the full width."""

    grid_rows: Indices  # [slot]: the grid row that it holds.
    colors: Floats  # Each row is one channel of one tile of one slot.


class CoarseColors(NamedTuple):
    """Colours on a coarse grid, and all that one thread needs to enlarge them."""

    colors: Floats
    weights: Upsampler
    kept: WideRows


class FineRow(NamedTuple):
    """The offsets in `WideRows.colors` of the two grid rows that are mixed into a fine row."""

    above: int
    below: int
    share_below: Lanes


def upsampler(grid: Grid, x: Coordinates, y: Coordinates) -> Upsampler:
    """Make the weights for fine columns and rows that are centred on these coordinates."""
    # Positions are in cells, and are clamped so that the spline reads no cell outside the grid.
    across = x / grid.cell_width + (grid.margin - 0.5)
    across = np.clip(across, SPLINE_REACH - 1, grid.columns - SPLINE_REACH - 0.01)
    across = across.reshape(-1, 1, WIDTH)
    first_columns = np.floor(across[:, 0, 0] - (SPLINE_REACH - 1)).astype(np.int32)
    last_columns = np.floor(across[:, 0, -1] + SPLINE_REACH)
    taps = int((last_columns - first_columns).max()) + 1  # Each tile reads this many grid columns.
    first_columns = np.minimum(first_columns, grid.columns - taps).astype(np.int32)
    # The axes of the distances are the tile, the tap and the fine column.
    distances = np.abs(across - first_columns[:, None, None] - np.arange(taps)[:, None])

    # The position stays just above the last row, so that there is always a row below it.
    down = np.clip(y / grid.cell_height + (grid.margin - 0.5), 0, grid.rows - 1.001)
    rows_above, row_shares = np.divmod(down, 1)
    return Upsampler(
        first_columns=first_columns,
        column_weights=_quadratic_spline(distances).astype(np.float32),
        rows_above=rows_above.astype(np.int32),
        row_shares=row_shares.astype(np.float32),
    )


def _quadratic_spline(distances: Coordinates) -> Coordinates:
    """Return the weights of a quadratic B-spline at some distances, which are in cells."""
    to_edge = np.maximum(SPLINE_REACH - distances, 0)
    return np.where(distances < 0.5, 0.75 - distances * distances, to_edge * to_edge / 2)


def wide_rows(weights: Upsampler) -> WideRows:
    """Make a ring buffer with room for all the grid rows that two fine rows can need."""
    largest_step = int(np.abs(np.diff(weights.rows_above)).max(initial=0))
    slots = 1 << (largest_step + 1).bit_length()  # A power of 2 lets `&` find a row's slot.
    colors = aligned_zeros((slots * len(weights.first_columns) * 3, WIDTH), np.float32)
    return WideRows(np.zeros(slots, np.int32), colors)


@helper
def forget(kept: WideRows) -> None:
    """Empty the ring. Call this whenever the grid's colours have changed."""
    for slot in range(len(kept.grid_rows)):
        kept.grid_rows[slot] = -1


@helper
def fine_row(grid: Floats, row: int, weights: Upsampler, kept: WideRows) -> FineRow:
    """Stretch the two grid rows that a fine row is made from, unless the ring has them already."""
    tiles = len(weights.first_columns)
    above = weights.rows_above[row]
    slot_mask = len(kept.grid_rows) - 1
    for grid_row in range(above, above + 2):
        slot = grid_row & slot_mask
        if kept.grid_rows[slot] == grid_row:
            continue
        kept.grid_rows[slot] = grid_row
        for tile in range(tiles):
            first_column = weights.first_columns[tile]
            total = rgb(0, 0, 0)
            for tap in range(weights.column_weights.shape[1]):
                cell = splat_rgb(grid, (grid_row, 0, first_column + tap))
                total += cell * load(weights.column_weights, (tile, tap, 0))
            store_rgb(kept.colors, (0, (slot * tiles + tile) * COLOR_FLOATS), total)
    slot_floats = tiles * COLOR_FLOATS
    return FineRow(
        (above & slot_mask) * slot_floats,
        ((above + 1) & slot_mask) * slot_floats,
        splat(weights.row_shares[row]),
    )


@helper
def upsampled(row: FineRow, tile: int, kept: WideRows) -> Color:
    """Return the colours of one tile of a fine row."""
    above = load_rgb(kept.colors, (0, row.above + tile * COLOR_FLOATS))
    below = load_rgb(kept.colors, (0, row.below + tile * COLOR_FLOATS))
    return above + (below - above) * row.share_below
