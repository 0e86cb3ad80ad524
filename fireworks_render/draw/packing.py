"""A developed tile to bytes. It comes as rows of darkness: 255 minus each channel's level."""

from fireworks_render.draw.blocks import Rgb, grey, largest, minus, plus
from fireworks_render.draw.records import TILE, Print
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Lanes, as_index, most, splat
from fireworks_render.kernels.moves import (
    load,
    pair_sums,
    store_bytes,
    store_first_half,
    store_rgba,
    store_second_half,
)

# Limited-range BT.709 from levels of 0 to 255. Chroma is taken from the sum of four pixels.
LUMA = tuple(weight * 219 / 255 for weight in (0.2126, 0.7152, 0.0722))
BLUENESS = tuple(weight * 56 / 255 for weight in (-0.114572, -0.385428, 0.5))
REDNESS = tuple(weight * 56 / 255 for weight in (0.5, -0.454153, -0.045847))
WHITE_LUMA, NO_CHROMA = 235, 128

# Two rows of luma, then their eight levels of blueness and eight of redness.
Yuv = tuple[Lanes, Lanes, Lanes]


@helper
def yuv_of(upper: Rgb, lower: Rgb, out: Print, row: int) -> Yuv:
    """The levels of two rows of a tile, ready to be rounded down."""
    both, rounding = plus(upper, lower), out.yuv_rounding
    chroma = pair_sums(weighed(both, BLUENESS), weighed(both, REDNESS))
    return (
        load(rounding, (row * TILE,)) + WHITE_LUMA - weighed(upper, LUMA),
        load(rounding, (row * TILE + TILE,)) + WHITE_LUMA - weighed(lower, LUMA),
        load(rounding, (row * TILE >> 1,)) + NO_CHROMA - chroma,
    )


@helper
def print_yuv(levels: Yuv, out: Print, left: int, y: int) -> None:
    (upper, lower, chroma), room = levels, out.width - left
    store_bytes(out.luma, (y, left), upper, room)
    store_bytes(out.luma, (y + 1, left), lower, room)
    store_first_half(out.chroma, (0, y >> 1, left >> 1), chroma, room >> 1)
    store_second_half(out.chroma, (1, y >> 1, left >> 1), chroma, room >> 1)


@helper
def weighed(color: Rgb, weights: tuple[float, ...]) -> Lanes:
    return color[0] * weights[0] + color[1] * weights[1] + color[2] * weights[2]


@helper
def print_rgba(dark: Rgb, hidden: Rgb, out: Print, corner: tuple[int, int], row: int) -> None:
    """`hidden` is how much of the backdrop is covered by paint, which is opaque even if dark."""
    (left, top), white = corner, grey(load(out.rgb_rounding, (row * TILE,)) + 255)
    (red, green, blue), alpha = minus(white, dark), splat(255)
    if out.transparent:
        # The most transparent pixel that gives these whole levels over black.
        red, green, blue = as_index(red), as_index(green), as_index(blue)
        alpha = most(largest((red, green, blue)), as_index(largest(hidden) * 255 + 0.5))
        gain = 255 / most(alpha, 1)
        red, green, blue = red * gain + 0.5, green * gain + 0.5, blue * gain + 0.5
    store_rgba(out.rgba, (top + row, left, 0), (red, green, blue, alpha), out.width - left)
