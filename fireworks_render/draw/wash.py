"""The sky and its glow, straight to YUV.

Most tiles show nothing else. Both stretching and YUV are linear, so the few cells of the glow grid
can be converted in place of the many pixels. Tiles with more in them are then printed over this.
"""

from fireworks_render.draw.blocks import Rgb, read, times
from fireworks_render.draw.grid import read_grid, write_grid
from fireworks_render.draw.packing import BLUENESS, LUMA, REDNESS, print_yuv, weighed, yuv_of
from fireworks_render.draw.records import TILE, Backdrop, Easel, Floats, Glow, Print
from fireworks_render.draw.stretch import grid_rows, stretch_across
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import WIDTH, Lanes, least, splat
from fireworks_render.kernels.moves import load, pair_sums, splat_at, store

LUMA_LANES, CHROMA_LANES = 0, WIDTH


@helper
def sky_darkness(backdrop: Backdrop, row: int) -> Rgb:
    sky = backdrop.sky
    return splat(255 - sky[row, 0]), splat(255 - sky[row, 1]), splat(255 - sky[row, 2])


@helper
def wash(band: int, easel: Easel, glow: Glow, backdrop: Backdrop, out: Print) -> None:
    """Print a band as if it had no marks and no picture. Its sky must be on the easel."""
    top, washes = band * TILE, easel.washes
    for below in range(grid_rows(glow, band)):
        _stretch_as_yuv(glow.first_rows[band] + below, easel, glow, backdrop, below)
    for row in range(0, least(TILE, out.height - top), 2):
        upper, lower, chroma = yuv_of(read(easel.sky, row), read(easel.sky, row + 1), out, row)
        first = glow.rows_below[band, row], splat_at(glow.row_shares, (band, row))
        second = glow.rows_below[band, row + 1], splat_at(glow.row_shares, (band, row + 1))
        for tile in range(washes.shape[1]):
            at = 2 * WIDTH * tile
            tint = _between(washes, first, at + CHROMA_LANES)
            levels = (
                upper + _between(washes, first, at + LUMA_LANES),
                lower + _between(washes, second, at + LUMA_LANES),
                chroma + (tint + _between(washes, second, at + CHROMA_LANES)),
            )
            print_yuv(levels, out, tile * TILE, top + row)


@helper
def _stretch_as_yuv(row: int, easel: Easel, glow: Glow, backdrop: Backdrop, below: int) -> None:
    """What one row of the grid adds to the sky's levels, at every pixel across."""
    room = sky_darkness(backdrop, glow.pixel_rows[row])
    for column in range(0, glow.grid.shape[2], WIDTH):
        added = times(room, read_grid(glow.grid, row, 0, column))
        yuv = weighed(added, LUMA), weighed(added, BLUENESS), weighed(added, REDNESS)
        write_grid(easel.grid_row, 0, 0, column, yuv)
    for tile in range(easel.washes.shape[1]):
        luma, blueness, redness = stretch_across(easel.grid_row, 0, glow, tile)
        store(easel.washes, (below, tile, LUMA_LANES), luma)
        store(easel.washes, (below, tile, CHROMA_LANES), pair_sums(blueness, redness))


@helper
def _between(washes: Floats, place: tuple[int, Lanes], at: int) -> Lanes:
    below, share = place
    above = load(washes, (below, 0, at))
    return above + (load(washes, (below + 1, 0, at)) - above) * share
