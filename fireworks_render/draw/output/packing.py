"""Composited pixels to bytes. They come as darkness: 255 minus each channel's level.

Two rows at a time are packed into `PackedRows`, a whole number of tiles wide, and then copied out.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from fireworks_render.grids.layout import TILE, Layout
from fireworks_render.kernels.arrays import Bytes, Floats, aligned_zeros
from fireworks_render.kernels.helpers import largest
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Color, Lanes, as_index, most, pair_sums, rgb, splat
from fireworks_render.kernels.memory import copy_row, load, store, store_halves, store_pixels

# Limited-range BT.709 from levels of 0 to 255. Chroma is taken from the sum of four pixels.
BRIGHTNESS = (0.2126, 0.7152, 0.0722)
LUMA, BLUENESS, REDNESS = 219 / 255, 56 / 255 / 1.8556, 56 / 255 / 1.5748
# Four pixels share their chroma. A spark has this many times the say of the sky beside it, or it
# would pale.
SPARK_WEIGHT = 60.0
BLACK_LUMA, NO_CHROMA = 16, 128


class Pixels(NamedTuple):
    """A row of a tile."""

    dark: Color
    painted: Lanes  # There a pixel is opaque even if it is dark.
    spark: Lanes  # The display brightness of its sharp light.


class OutputPlanes(NamedTuple):
    """Where finished pixels go. An array with no rows is not wanted."""

    luma: Bytes
    chroma: Bytes  # [plane, row, column]
    rgba: Bytes  # [row, byte]
    transparent: bool
    opacity: float  # Less than 1 while the scene fades in or out.
    # What is added to a tile's pixels before they are rounded down. The first eight rows serve
    # chroma too: blueness on the left, redness on the right.
    yuv_rounding: Floats
    rgb_rounding: Floats


class PackedRows(NamedTuple):
    """One thread's two latest rows. Those of chroma are blueness and redness."""

    luma: Bytes
    chroma: Bytes
    rgba: Bytes


def packed_rows(layout: Layout) -> PackedRows:
    lengths = (TILE, TILE // 2, TILE * 4)
    return PackedRows(*(aligned_zeros((2, layout.tiles * n), np.uint8) for n in lengths))


def rounding(is_dithered: bool) -> Floats:
    """To the nearest level, or by a Bayer matrix, whose values lie strictly between 0 and 1."""
    matrix = np.zeros((1, 1), np.float32)
    while len(matrix) < TILE:
        matrix = np.block([[4 * matrix, 4 * matrix + 2], [4 * matrix + 3, 4 * matrix + 1]])
    return (matrix + 0.5) / matrix.size if is_dithered else np.full_like(matrix, 0.5)


@helper
def _brightness(color: Color) -> Lanes:
    return color.r * BRIGHTNESS[0] + color.g * BRIGHTNESS[1] + color.b * BRIGHTNESS[2]


@helper
def pack_yuv(
    upper: Pixels, lower: Pixels, at: tuple[int, int], rows: PackedRows, out: OutputPlanes
) -> None:
    """`at` is the tile, and the upper row's number in it."""
    (tile, row), rounding = at, out.yuv_rounding
    first, second = _brightness(upper.dark), _brightness(lower.dark)
    gain, white = LUMA * out.opacity, BLACK_LUMA + 255 * LUMA * out.opacity
    store(rows.luma, (0, tile * TILE), load(rounding, (row, 0)) + white - first * gain)
    store(rows.luma, (1, tile * TILE), load(rounding, (row + 1, 0)) + white - second * gain)
    above, below = upper.dark - first, lower.dark - second
    if upper.spark + lower.spark > 0:
        weight = upper.spark * upper.spark * SPARK_WEIGHT + 1
        other = lower.spark * lower.spark * SPARK_WEIGHT + 1
        both, total = above * weight + below * other, weight + other
        tint = pair_sums(both.b * BLUENESS, both.r * REDNESS) * 4 / pair_sums(total, total)
    else:
        tint = pair_sums((above.b + below.b) * BLUENESS, (above.r + below.r) * REDNESS)
    chroma = load(rounding, (row >> 1, 0)) + NO_CHROMA - tint * out.opacity
    store_halves(rows.chroma, (0, tile * (TILE // 2)), chroma)


@helper
def pack_rgba(pixels: Pixels, at: tuple[int, int], rows: PackedRows, out: OutputPlanes) -> None:
    tile, row = at
    color, alpha = (255 - pixels.dark) * out.opacity + load(out.rgb_rounding, (row, 0)), splat(255)
    if out.transparent:
        # The most transparent pixel that gives these whole levels over black.
        color = rgb(as_index(color.r), as_index(color.g), as_index(color.b))
        alpha = most(largest(color), as_index(pixels.painted * (255 * out.opacity) + 0.5))
        color = color * (255 / most(alpha, 1)) + 0.5
    store_pixels(rows.rgba, (row & 1, tile * TILE * 4), color, alpha)


@helper
def copy_out(rows: PackedRows, y: int, out: OutputPlanes) -> None:
    """Copy what lies in the frame, from pixel row `y` on."""
    for row in range(2):
        if y + row < len(out.luma):
            copy_row(out.luma, (y + row, 0), rows.luma, (row, 0))
            copy_row(out.chroma, (row, y >> 1, 0), rows.chroma, (row, 0))
        if y + row < len(out.rgba):
            copy_row(out.rgba, (y + row, 0), rows.rgba, (row, 0))
