"""From the glow grid to pixels: first across a band, then down each of its blocks."""

from fireworks_render.draw.blocks import BLOCK, Rgb, grey, plus, times
from fireworks_render.draw.grid import write_grid
from fireworks_render.draw.records import TILE, Floats, Glow
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Numbers, as_unsigned, splat
from fireworks_render.kernels.moves import load, quad_at, splat_at


@helper
def grid_rows(glow: Glow, band: int) -> Numbers:
    """How many rows of the grid a band lies among."""
    return glow.rows_below[band, TILE - 1] + 2


@helper
def stretch_across(glow: Glow, band: int, across: Floats) -> None:
    """Write the band's rows of the grid, at each pixel across."""
    for below in range(grid_rows(glow, band)):
        row = glow.first_rows[band] + below
        for tile, first_column in enumerate(glow.first_columns):
            total = grey(splat(0))
            for tap in range(glow.column_weights.shape[1]):
                cell = (
                    splat_at(glow.grid, (row, 0, first_column + tap)),
                    splat_at(glow.grid, (row, 1, first_column + tap)),
                    splat_at(glow.grid, (row, 2, first_column + tap)),
                )
                total = plus(total, times(cell, grey(load(glow.column_weights, (tile, tap, 0)))))
            write_grid(across, below, 0, tile * TILE, total)


@helper
def stretch_down(across: Floats, glow: Glow, band: int, cell: int) -> Rgb:
    """The glow at the pixels of a block."""
    total, left, row = grey(splat(0)), cell & -BLOCK, band * BLOCK + (cell & 3)
    first = glow.block_rows[as_unsigned(row)]
    for tap in range(glow.block_weights.shape[1]):
        level = (
            quad_at(across, (first + tap, 0, left)),
            quad_at(across, (first + tap, 1, left)),
            quad_at(across, (first + tap, 2, left)),
        )
        total = plus(total, times(level, grey(load(glow.block_weights, (row, tap, 0)))))
    return total
