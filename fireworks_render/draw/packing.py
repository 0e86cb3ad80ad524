"""Developed blocks to bytes. They come as darkness: 255 minus each channel's level.

Bytes are gathered on the easel, which is a whole number of tiles wide, and then copied out.
"""

from fireworks_render.draw.blocks import BLOCK, Rgb, grey, largest, minus
from fireworks_render.draw.records import TILE, Easel, Print
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import WIDTH, Lanes, as_index, least, most, ramp, splat, where
from fireworks_render.kernels.moves import (
    copy_row,
    load,
    square_sums,
    store_block,
    store_half_block,
)

# Limited-range BT.709 from levels of 0 to 255. Chroma is taken from the sum of four pixels.
BRIGHTNESS = (0.2126, 0.7152, 0.0722)
LUMA, BLUENESS, REDNESS = 219 / 255, 56 / 255 / 1.8556, 56 / 255 / 1.5748
WHITE_LUMA, NO_CHROMA = 235, 128


@helper
def differences(color: Rgb) -> tuple[Lanes, Lanes, Lanes]:
    """Brightness, and how far blue and red are above it: YUV, but for their scales."""
    brightness = color[0] * BRIGHTNESS[0] + color[1] * BRIGHTNESS[1] + color[2] * BRIGHTNESS[2]
    return brightness, color[2] - brightness, color[0] - brightness


@helper
def pack_yuv(dark: Rgb, cell: int, easel: Easel, out: Print) -> None:
    left, top, at = cell & -BLOCK, (cell & 3) * BLOCK, (cell & 15) * WIDTH
    (brightness, blue, red), rounding = differences(dark), out.yuv_rounding
    luma = load(rounding.blocks, (at,)) + WHITE_LUMA - brightness * LUMA
    store_block(easel.luma, (top, left), luma)
    tint = square_sums(blue, red) * where(ramp() & 2 == 0, BLUENESS, REDNESS)
    chroma = load(rounding.chroma_blocks, (at,)) + NO_CHROMA - tint
    store_half_block(easel.chroma, (top, left >> 1), chroma)


@helper
def pack_rgba(dark: Rgb, hidden: Rgb, cell: int, easel: Easel, out: Print) -> None:
    """`hidden` is how much of the backdrop is covered by paint, which is opaque even if dark."""
    white = grey(load(out.rgb_rounding.blocks, ((cell & 15) * WIDTH,)) + 255)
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
