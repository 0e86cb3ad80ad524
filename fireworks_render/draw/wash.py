"""The sky and its glow, straight to YUV.

Most blocks show nothing else. Both stretching and YUV are linear, so a band's few rows of the glow
grid can be converted in place of its sixteen rows of pixels. Other blocks are printed over this.

The rows are mixed as int16, which is twice as quick as float32. No glow is still exactly zero.
"""

from fireworks_render.draw.blocks import Rgb, grey, place_of_cell, read, times
from fireworks_render.draw.packing import (
    BLUENESS,
    LUMA,
    NO_CHROMA,
    REDNESS,
    WHITE_LUMA,
    differences,
)
from fireworks_render.draw.records import TILE, Backdrop, Easel, Glow, Print, Shorts
from fireworks_render.draw.stretch import slot_of
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import WIDTH, Lanes, as_short, high_product, splat
from fireworks_render.kernels.moves import (
    load,
    pair_sums,
    prefetch,
    splat_at,
    store,
    store_bytes,
    store_halves,
)

LUMA_LANES, CHROMA_LANES = 0, WIDTH
FRACTION_BITS = 6
LEVEL = 1 << FRACTION_BITS
WHOLE_SHARE = 32767  # `high_product` takes this for a half, so mixed rows are kept doubled.
# Glow is screened over the sky of the grid's rows, which must then be near that of the pixels'.
STEEPEST_WASH = 3  # Levels from one row of the grid to the next.

Between = tuple[int, Lanes, Lanes]  # A row of the grid, its share, and the share of the next.


@helper
def mix_wash(row: int, easel: Easel, glow: Glow, backdrop: Backdrop) -> None:
    """Convert a row of the grid that has been stretched across."""
    room = times(_sky_darkness(backdrop, glow.pixel_rows[row]), grey(splat(2 * LEVEL)))
    slot = slot_of(row, easel.washes)
    for tile in range(easel.washes.shape[1]):
        luma, chroma = _yuv(times(room, read(easel.across[slot], place_of_cell(tile))))
        store(easel.washes, (slot, tile, LUMA_LANES), luma + 0.5)
        store(easel.washes, (slot, tile, CHROMA_LANES), chroma)


@helper
def wash(band: int, easel: Easel, glow: Glow, backdrop: Backdrop, out: Print) -> None:
    """Print a band as if it had no marks and no picture. Its rows of the grid must be mixed."""
    washes, rounding = easel.washes, out.yuv_rounding.rows
    for row in range(0, TILE, 2):
        upper, upper_tint = _yuv(_sky_darkness(backdrop, band * TILE + row))
        lower, lower_tint = _yuv(_sky_darkness(backdrop, band * TILE + row + 1))
        upper = as_short((load(rounding, (row, 0)) + WHITE_LUMA - upper) * LEVEL)
        lower = as_short((load(rounding, (row + 1, 0)) + WHITE_LUMA - lower) * LEVEL)
        chroma = load(rounding, (row >> 1, 0)) + NO_CHROMA - (upper_tint + lower_tint)
        chroma = as_short(chroma * LEVEL)
        first, second = _between(glow, band, row), _between(glow, band, row + 1)
        for tile in range(washes.shape[1]):
            at, left = 2 * WIDTH * tile, tile * TILE
            # The finished rows will be copied to these, which are not in the cache.
            prefetch(out.luma, (band * TILE + row, 2 * left))
            prefetch(out.chroma, (tile & 1, (band * TILE + row) >> 1, left >> 1))
            luma = upper + _glow(washes, first, at + LUMA_LANES)
            store_bytes(easel.luma, (row, left), luma >> FRACTION_BITS)
            luma = lower + _glow(washes, second, at + LUMA_LANES)
            store_bytes(easel.luma, (row + 1, left), luma >> FRACTION_BITS)
            tint = _glow(washes, first, at + CHROMA_LANES)
            tint += _glow(washes, second, at + CHROMA_LANES)
            store_halves(easel.chroma, (row, left >> 1), (chroma + tint) >> FRACTION_BITS)


@helper
def _yuv(color: Rgb) -> tuple[Lanes, Lanes]:
    """A row's luma, and its part in the blueness of eight pairs and then in their redness."""
    brightness, blue, red = differences(color)
    return brightness * LUMA, pair_sums(blue * BLUENESS, red * REDNESS)


@helper
def _sky_darkness(backdrop: Backdrop, row: int) -> Rgb:
    sky = backdrop.sky
    return splat(255 - sky[row, 0]), splat(255 - sky[row, 1]), splat(255 - sky[row, 2])


@helper
def _between(glow: Glow, band: int, row: int) -> Between:
    share = as_short(splat_at(glow.row_shares, (band, row)) * WHOLE_SHARE)
    return glow.rows_above[band, row], WHOLE_SHARE - share, share


@helper
def _glow(washes: Shorts, between: Between, at: int) -> Lanes:
    row, upper_share, lower_share = between
    upper = high_product(load(washes, (slot_of(row, washes), 0, at)), upper_share)
    return upper + high_product(load(washes, (slot_of(row + 1, washes), 0, at)), lower_share)
