"""From the glow grid to the pixels of a tile: first across it, then down."""

from fireworks_render.draw.blocks import Rgb, grey, minus, plus, times, write
from fireworks_render.draw.records import TILE, Floats, Glow
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import splat
from fireworks_render.kernels.moves import load, splat_at


@helper
def grid_rows(glow: Glow, band: int) -> int:
    """How many rows of the grid a band lies among."""
    return int(glow.rows_below[band, -1] + 2)


@helper
def stretch_across(grid: Floats, row: int, glow: Glow, tile: int) -> Rgb:
    """A row of a grid, at each pixel across a tile."""
    total, first_column = grey(splat(0)), glow.first_columns[tile]
    for tap in range(glow.column_weights.shape[1]):
        cell = (
            splat_at(grid, (row, 0, first_column + tap)),
            splat_at(grid, (row, 1, first_column + tap)),
            splat_at(grid, (row, 2, first_column + tap)),
        )
        total = plus(total, times(cell, grey(load(glow.column_weights, (tile, tap, 0)))))
    return total


@helper
def stretch_glow(glow: Glow, band: int, tile: int, out: Floats) -> None:
    """The glow at each row of a tile."""
    below, lower = -2, grey(splat(0))
    upper = change = lower
    for row in range(TILE):
        while below < glow.rows_below[band, row]:
            below += 1
            upper = lower
            lower = stretch_across(glow.grid, glow.first_rows[band] + below + 1, glow, tile)
            change = minus(lower, upper)
        write(out, row, plus(upper, times(change, grey(splat_at(glow.row_shares, (band, row))))))
