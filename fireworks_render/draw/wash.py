"""The sky and its glow, straight to YUV.

Most tiles show nothing else. Both YUV and stretching are linear, so the few cells of the glow grid
can be converted in place of the many pixels. Tiles with more in them are then printed over this.
"""

from fireworks_render.draw.blocks import Rgb, grey, plus, read, times
from fireworks_render.draw.grid import read_grid, write_grid
from fireworks_render.draw.packing import BLUENESS, LUMA, REDNESS, print_yuv, weighed, yuv_of
from fireworks_render.draw.records import TILE, Backdrop, Easel, Floats, Glow, Print
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import WIDTH, Lanes, least, splat
from fireworks_render.kernels.moves import load, pair_sums, splat_at, store

LUMA_ROW, CHROMA_ROW = range(2)


@helper
def sky_darkness(backdrop: Backdrop, row: int) -> Rgb:
    sky = backdrop.sky
    return splat(255 - sky[row, 0]), splat(255 - sky[row, 1]), splat(255 - sky[row, 2])


@helper
def stretched(grid: Floats, row: int, glow: Glow, tile: int) -> Rgb:
    """A row of a grid, at each pixel across a tile."""
    total, first_column = grey(splat(0)), glow.first_columns[tile]
    for tap in range(glow.column_weights.shape[1]):
        column = first_column + tap
        cell = (
            splat_at(grid, (row, 0, column)),
            splat_at(grid, (row, 1, column)),
            splat_at(grid, (row, 2, column)),
        )
        total = plus(total, times(cell, grey(load(glow.column_weights, (tile, tap, 0)))))
    return total


@helper
def wash(band: int, easel: Easel, glow: Glow, backdrop: Backdrop, out: Print) -> None:
    """Print a band as if it had no marks and no picture. The easel's `sky` must be ready."""
    tiles, top = len(glow.first_columns), band * TILE
    for below in range(glow.rows_below[band, TILE - 1] + 2):
        _stretch_as_yuv(glow.first_rows[band] + below, easel, glow, backdrop, below)
    for row in range(0, least(TILE, out.height - top), 2):
        upper, lower, chroma = yuv_of(read(easel.sky, row), read(easel.sky, row + 1), out, row)
        first = glow.rows_below[band, row], splat_at(glow.row_shares, (band, row))
        second = glow.rows_below[band, row + 1], splat_at(glow.row_shares, (band, row + 1))
        for left in range(0, tiles * TILE, TILE):
            tint = _between(easel.washes, first, CHROMA_ROW, left)
            tint += _between(easel.washes, second, CHROMA_ROW, left)
            levels = (
                upper + _between(easel.washes, first, LUMA_ROW, left),
                lower + _between(easel.washes, second, LUMA_ROW, left),
                chroma + tint,
            )
            print_yuv(levels, out, left, top + row)


@helper
def _stretch_as_yuv(
    grid_row: int, easel: Easel, glow: Glow, backdrop: Backdrop, below: int
) -> None:
    """What one row of the grid adds to the sky's levels, at every pixel across."""
    room = sky_darkness(backdrop, glow.pixel_rows[grid_row])
    for column in range(0, glow.grid.shape[2], WIDTH):
        added = times(room, read_grid(glow.grid, grid_row, 0, column))
        yuv = weighed(added, LUMA), weighed(added, BLUENESS), weighed(added, REDNESS)
        write_grid(easel.grid_row, 0, 0, column, yuv)
    for tile in range(len(glow.first_columns)):
        luma, blueness, redness = stretched(easel.grid_row, 0, glow, tile)
        store(easel.washes, (below, LUMA_ROW, tile * TILE), luma)
        store(easel.washes, (below, CHROMA_ROW, tile * TILE), pair_sums(blueness, redness))


@helper
def _between(washes: Floats, place: tuple[int, Lanes], kind: int, left: int) -> Lanes:
    below, share = place
    above = load(washes, (below, kind, left))
    return above + (load(washes, (below + 1, kind, left)) - above) * share
