"""Developed blocks to bytes. They come as darkness: 255 minus each channel's level.

Bytes are gathered on the easel, which is a whole number of tiles wide, and then copied out.
"""

from fireworks_render.draw.blocks import BLOCK, Rgb, grey, largest, minus
from fireworks_render.draw.records import TILE, Easel, Print
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Lanes, as_index, least, most, splat
from fireworks_render.kernels.moves import (
    copy_row,
    load,
    pair_sums,
    row_pair_sums,
    store_block,
    store_half_block,
)

# Limited-range BT.709 from levels of 0 to 255. Chroma is taken from the sum of four pixels.
LUMA = tuple(weight * 219 / 255 for weight in (0.2126, 0.7152, 0.0722))
BLUENESS = tuple(weight * 56 / 255 for weight in (-0.114572, -0.385428, 0.5))
REDNESS = tuple(weight * 56 / 255 for weight in (0.5, -0.454153, -0.045847))
WHITE_LUMA, NO_CHROMA = 235, 128


@helper
def weighed(color: Rgb, weights: tuple[float, ...]) -> Lanes:
    return color[0] * weights[0] + color[1] * weights[1] + color[2] * weights[2]


@helper
def chroma_of_pairs(color: Rgb) -> Lanes:
    """The blueness of eight pairs of neighbours, and then their redness."""
    return pair_sums(weighed(color, BLUENESS), weighed(color, REDNESS))


@helper
def pack_yuv(dark: Rgb, cell: int, easel: Easel, out: Print) -> None:
    left, top, rounding = cell & -BLOCK, (cell & 3) * BLOCK, out.yuv_rounding
    luma = load(rounding.blocks, (cell & 15, 0)) + WHITE_LUMA - weighed(dark, LUMA)
    store_block(easel.luma, (top, left), luma)
    chroma = load(rounding.chroma_blocks, (cell & 15, 0)) + NO_CHROMA
    store_half_block(easel.chroma, (top, left >> 1), chroma - row_pair_sums(chroma_of_pairs(dark)))


@helper
def pack_rgba(dark: Rgb, hidden: Rgb, cell: int, easel: Easel, out: Print) -> None:
    """`hidden` is how much of the backdrop is covered by paint, which is opaque even if dark."""
    white = grey(load(out.rgb_rounding.blocks, (cell & 15, 0)) + 255)
    (red, green, blue), alpha = minus(white, dark), splat(255)
    if out.transparent:
        # The most transparent pixel that gives these whole levels over black.
        red, green, blue = as_index(red), as_index(green), as_index(blue)
        alpha = most(largest((red, green, blue)), as_index(largest(hidden) * 255 + 0.5))
        gain = 255 / most(alpha, 1)
        red, green, blue = red * gain + 0.5, green * gain + 0.5, blue * gain + 0.5
    corner = ((cell & 3) * BLOCK, (cell & -BLOCK) * 4)
    store_block(easel.rgba, corner, (red, green, blue, alpha))


@helper
def copy_out(easel: Easel, top: int, out: Print) -> None:
    """Copy the part of a band that lies in the frame."""
    for row in range(least(TILE, len(out.luma) - top)):
        copy_row(out.luma, (top + row, 0), easel.luma, (row, 0))
        copy_row(out.chroma, (row & 1, (top + row) >> 1, 0), easel.chroma, (row, 0))
    for row in range(least(TILE, len(out.rgba) - top)):
        copy_row(out.rgba, (top + row, 0), easel.rgba, (row, 0))
