"""The sky and its glow, straight to YUV.

Most blocks show nothing else. Both stretching and YUV are linear, so a band's few rows of the glow
grid can be converted in place of its sixteen rows of pixels. Other blocks are printed over this.
"""

from fireworks_render.draw.blocks import Rgb, plus, times
from fireworks_render.draw.grid import read_grid
from fireworks_render.draw.packing import LUMA, NO_CHROMA, WHITE_LUMA, chroma_of_pairs, weighed
from fireworks_render.draw.records import TILE, Backdrop, Easel, Floats, Glow, Print
from fireworks_render.draw.stretch import slot_of
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import WIDTH, Lanes, splat
from fireworks_render.kernels.moves import (
    load,
    prefetch,
    splat_at,
    store,
    store_bytes,
    store_halves,
)

LUMA_LANES, CHROMA_LANES = 0, WIDTH
# Glow is screened over the sky of the grid's rows, which must then be near that of the pixels'.
STEEPEST_WASH = 3  # Levels from one row of the grid to the next.


@helper
def mix_wash(row: int, easel: Easel, glow: Glow, backdrop: Backdrop) -> None:
    """Convert a row of the grid that has been stretched across."""
    room, slot = _sky_darkness(backdrop, glow.pixel_rows[row]), slot_of(row, easel.washes)
    for tile in range(easel.washes.shape[1]):
        added = times(room, read_grid(easel.across, slot, 0, tile * TILE))
        store(easel.washes, (slot, tile, LUMA_LANES), weighed(added, LUMA))
        store(easel.washes, (slot, tile, CHROMA_LANES), chroma_of_pairs(added))


@helper
def wash(band: int, easel: Easel, glow: Glow, backdrop: Backdrop, out: Print) -> None:
    """Print a band as if it had no marks and no picture. Its rows of the grid must be mixed."""
    washes, rounding = easel.washes, out.yuv_rounding
    for row in range(0, TILE, 2):
        upper = _sky_darkness(backdrop, band * TILE + row)
        lower = _sky_darkness(backdrop, band * TILE + row + 1)
        upper_luma = load(rounding.rows, (row, 0)) + WHITE_LUMA - weighed(upper, LUMA)
        lower_luma = load(rounding.rows, (row + 1, 0)) + WHITE_LUMA - weighed(lower, LUMA)
        chroma = load(rounding.rows, (row >> 1, 0)) + NO_CHROMA
        chroma -= chroma_of_pairs(plus(upper, lower))
        first = glow.rows_above[band, row], splat_at(glow.row_shares, (band, row))
        second = glow.rows_above[band, row + 1], splat_at(glow.row_shares, (band, row + 1))
        for tile in range(washes.shape[1]):
            at, left = 2 * WIDTH * tile, tile * TILE
            # The finished rows will be copied to these, which are not in the cache.
            prefetch(out.luma, (band * TILE + row, 2 * left))
            prefetch(out.chroma, (tile & 1, (band * TILE + row) >> 1, left >> 1))
            luma = upper_luma + _between(washes, first, at + LUMA_LANES)
            store_bytes(easel.luma, (row, left), luma)
            luma = lower_luma + _between(washes, second, at + LUMA_LANES)
            store_bytes(easel.luma, (row + 1, left), luma)
            tint = _between(washes, first, at + CHROMA_LANES)
            tint += _between(washes, second, at + CHROMA_LANES)
            store_halves(easel.chroma, (row, left >> 1), chroma + tint)


@helper
def _sky_darkness(backdrop: Backdrop, row: int) -> Rgb:
    sky = backdrop.sky
    return splat(255 - sky[row, 0]), splat(255 - sky[row, 1]), splat(255 - sky[row, 2])


@helper
def _between(washes: Floats, place: tuple[int, Lanes], at: int) -> Lanes:
    row, share = place
    above = load(washes, (slot_of(row, washes), 0, at))
    return above + (load(washes, (slot_of(row + 1, washes), 0, at)) - above) * share
