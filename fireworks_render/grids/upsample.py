"""From a coarse grid of colours to a finer one: a quadratic spline across, straight lines down.

Neighbouring fine rows share rows of the grid, so each thread keeps the last few at full width.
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

Places = NDArray[np.float64]


class Grid(NamedTuple):
    """Cells that are fixed in units. Colours on it are [row, channel, column]."""

    cell_width: float
    cell_height: float
    margin: int  # Cells before the frame's left and top.
    rows: int
    columns: int  # A whole number of lanes.

    @classmethod
    def covering(cls, size: tuple[float, float], cell: tuple[float, float], margin: int) -> Grid:
        columns, rows = (math.ceil(a / b) + 2 * margin for a, b in zip(size, cell, strict=True))
        return cls(*cell, margin, rows, math.ceil(columns / WIDTH) * WIDTH)

    def colors(self) -> Floats:
        return aligned_zeros((self.rows, 3, self.columns), np.float32)

    def centers(self) -> tuple[Places, Places]:
        """The x of each column and the y of each row."""
        columns, rows = (
            np.arange(count) + 0.5 - self.margin for count in (self.columns, self.rows)
        )
        return columns * self.cell_width, rows * self.cell_height


class Upsampler(NamedTuple):
    first_columns: Indices  # [tile], where a tile is sixteen fine columns
    column_weights: Floats  # [tile, grid column from the first, fine column]
    rows_above: Indices  # [fine row]: the grid row above it
    row_shares: Floats  # [fine row]: how far it is from that grid row to the next


class WideRows(NamedTuple):
    """One thread's latest rows of a grid, at every fine column."""

    numbers: Indices  # [slot]
    colors: Floats  # [slot, tile and channel; fine column]


class CoarseColors(NamedTuple):
    """Colours on a grid, with what one thread needs to read them at a finer one."""

    colors: Floats
    weights: Upsampler
    kept: WideRows


class FineRow(NamedTuple):
    above: int  # Where the two grid rows start in `WideRows.colors`.
    below: int
    share_below: Lanes


def upsampler(grid: Grid, x: Places, y: Places) -> Upsampler:
    """To fine columns and rows that are centred on these coordinates, in units."""
    across = np.clip(x / grid.cell_width + (grid.margin - 0.5), 0.5, grid.columns - 1.51)
    across = across.reshape(-1, 1, WIDTH)
    first_columns = np.floor(across[:, 0, 0] - 0.5).astype(np.int32)
    taps = int((np.floor(across[:, 0, -1] + 1.5) - first_columns).max()) + 1
    first_columns = np.minimum(first_columns, grid.columns - taps).astype(np.int32)
    distance = np.abs(across - first_columns[:, None, None] - np.arange(taps)[:, None])
    edge = np.maximum(1.5 - distance, 0)
    weights = np.where(distance < 0.5, 0.75 - distance * distance, edge * edge / 2)
    down = np.clip(y / grid.cell_height + (grid.margin - 0.5), 0, grid.rows - 1.001)
    rows, shares = np.divmod(down, 1)
    return Upsampler(
        first_columns, weights.astype(np.float32), rows.astype(np.int32), shares.astype(np.float32)
    )


def wide_rows(weights: Upsampler) -> WideRows:
    """A ring, a power of two long, for all the grid's rows that two fine rows can need."""
    slots = 1 << int(np.abs(np.diff(weights.rows_above)).max(initial=0) + 1).bit_length()
    colors = aligned_zeros((slots * len(weights.first_columns) * 3, WIDTH), np.float32)
    return WideRows(np.zeros(slots, np.int32), colors)


@helper
def forget(kept: WideRows) -> None:
    """For when the grid has changed."""
    for slot in range(len(kept.numbers)):
        kept.numbers[slot] = -1


@helper
def fine_row(grid: Floats, row: int, weights: Upsampler, kept: WideRows) -> FineRow:
    """Have at hand what a fine row is made from."""
    tiles, above = len(weights.first_columns), weights.rows_above[row]
    last_slot = len(kept.numbers) - 1
    for number in range(above, above + 2):
        if kept.numbers[number & last_slot] == number:
            continue
        kept.numbers[number & last_slot] = number
        for tile in range(tiles):
            total, first = rgb(0, 0, 0), weights.first_columns[tile]
            for tap in range(weights.column_weights.shape[1]):
                cell = splat_rgb(grid, (number, 0, first + tap))
                total += cell * load(weights.column_weights, (tile, tap, 0))
            store_rgb(kept.colors, (0, ((number & last_slot) * tiles + tile) * (3 * WIDTH)), total)
    step, share = tiles * (3 * WIDTH), splat(weights.row_shares[row])
    return FineRow((above & last_slot) * step, ((above + 1) & last_slot) * step, share)


@helper
def upsampled(row: FineRow, tile: int, kept: WideRows) -> Color:
    above = load_rgb(kept.colors, (0, row.above + tile * (3 * WIDTH)))
    below = load_rgb(kept.colors, (0, row.below + tile * (3 * WIDTH)))
    return above + (below - above) * row.share_below
