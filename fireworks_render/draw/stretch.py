"""From the glow grid to pixels: first across a band, then down each of its blocks.

Neighbouring bands share rows of the grid, so an easel keeps the last few in a ring.
"""

from fireworks_render.draw.blocks import (
    BLOCK,
    CHANNEL_FLOATS,
    Rgb,
    grey,
    place_of_cell,
    plus,
    times,
    write,
)
from fireworks_render.draw.records import TILE, Floats, Glow, Shorts
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Numbers, splat
from fireworks_render.kernels.moves import load, quad_at, splat_at


@helper
def rows_end(glow: Glow, band: int) -> Numbers:
    """The first row of the grid that is too low to matter to a band."""
    return glow.rows_above[band, TILE - 1] + 2


@helper
def slot_of(row: int, ring: Floats | Shorts) -> int:
    return row & (len(ring) - 1)


@helper
def stretch_across(glow: Glow, row: int, across: Floats) -> None:
    """Put a row of the grid in the ring, at each pixel across."""
    for tile, first_column in enumerate(glow.first_columns):
        total = grey(splat(0))
        for tap in range(glow.column_weights.shape[1]):
            cell = (
                splat_at(glow.grid, (row, 0, first_column + tap)),
                splat_at(glow.grid, (row, 1, first_column + tap)),
                splat_at(glow.grid, (row, 2, first_column + tap)),
            )
            total = plus(total, times(cell, grey(load(glow.column_weights, (tile, tap, 0)))))
        write(across[slot_of(row, across)], place_of_cell(tile), total)


@helper
def stretch_down(across: Floats, glow: Glow, band: int, cell: int) -> Rgb:
    """The glow at the pixels of a block."""
    row, at = band * BLOCK + (cell & 3), place_of_cell(cell >> 4) + (cell & 12)
    total = plus(_tap(across, glow, row, at, 0), _tap(across, glow, row, at, 1))
    for tap in range(2, glow.block_weights.shape[1]):  # Only where a block straddles grid rows.
        total = plus(total, _tap(across, glow, row, at, tap))
    return total


@helper
def _tap(across: Floats, glow: Glow, row: int, at: int, tap: int) -> Rgb:
    slot = slot_of(glow.block_rows[row] + tap, across)
    red, green = quad_at(across, (slot, at)), quad_at(across, (slot, at + CHANNEL_FLOATS))
    level = red, green, quad_at(across, (slot, at + 2 * CHANNEL_FLOATS))
    return times(level, grey(load(glow.block_weights, (row, tap, 0))))
