"""Turning composited pixels into bytes. They come as darkness: 255 minus each level.

Two rows at a time are packed into `PackedRows`, a whole number of tiles wide, and then copied out.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from fireworks_render.grids.layout import TILE, Layout
from fireworks_render.kernels.arrays import Bytes, Floats, aligned_zeros
from fireworks_render.kernels.helpers import largest
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import (
    Color,
    Lanes,
    as_index,
    least,
    most,
    pair_sums,
    rgb,
    splat,
    where,
)
from fireworks_render.kernels.memory import copy_row, load, store, store_halves, store_pixels

# Limited-range BT.709, from levels of 0 to 255. Chroma is taken from the sum of four pixels.
BRIGHTNESS = (0.2126, 0.7152, 0.0722)
LUMA = 219 / 255
BLUENESS = 56 / 255 / 1.8556
REDNESS = 56 / 255 / 1.5748
BLACK_LUMA = 16
NO_CHROMA = 128
# Four pixels share their chroma. A spark counts this many times as much as the sky beside it, or
# it would turn pale.
SPARK_WEIGHT = 60.0


class TileRow(NamedTuple):
    """Sixteen composited pixels."""

    dark: Color
    painted: Lanes  # Where there is paint, a pixel is opaque even if it is dark.
    spark: Lanes  # The display brightness of the sharp light.


class OutputPlanes(NamedTuple):
    """Where finished pixels go. An array with no rows is not wanted."""

    luma: Bytes
    chroma: Bytes  # [plane, row, column]
    rgba: Bytes  # [row, byte]
    transparent: bool
    opacity: float  # It is less than 1 while the scene fades in or out.
    # This is added to a tile's pixels before they are rounded down. Its first eight rows also
    # serve the chroma: blueness on the left, and redness on the right.
    rounding: Floats


class PackedRows(NamedTuple):
    """One thread's two latest pixel rows. The two rows of `chroma` are blueness and redness."""

    luma: Bytes
    chroma: Bytes
    rgba: Bytes


def packed_rows(layout: Layout) -> PackedRows:
    lengths = (TILE, TILE // 2, TILE * 4)
    return PackedRows(*(aligned_zeros((2, layout.tiles * n), np.uint8) for n in lengths))


def rounding(is_dithered: bool) -> Floats:
    """Return halves, which round to the nearest level, or a Bayer matrix between 0 and 1."""
    matrix = np.zeros((1, 1), np.float32)
    while len(matrix) < TILE:
        matrix = np.block([[4 * matrix, 4 * matrix + 2], [4 * matrix + 3, 4 * matrix + 1]])
    return (matrix + 0.5) / matrix.size if is_dithered else np.full_like(matrix, 0.5)


@helper
def _brightness(color: Color) -> Lanes:
    return color.r * BRIGHTNESS[0] + color.g * BRIGHTNESS[1] + color.b * BRIGHTNESS[2]


@helper
def pack_yuv(
    upper: TileRow, lower: TileRow, tile: int, row: int, rows: PackedRows, out: OutputPlanes
) -> None:
    """`row` is the number of the upper row in its tile."""
    first, second = _brightness(upper.dark), _brightness(lower.dark)
    gain = LUMA * out.opacity
    white = BLACK_LUMA + 255 * LUMA * out.opacity
    store(rows.luma, (0, tile * TILE), load(out.rounding, (row, 0)) + white - first * gain)
    store(rows.luma, (1, tile * TILE), load(out.rounding, (row + 1, 0)) + white - second * gain)
    above, below = upper.dark - first, lower.dark - second
    if upper.spark + lower.spark > 0:
        upper_weight = upper.spark * upper.spark * SPARK_WEIGHT + 1
        lower_weight = lower.spark * lower.spark * SPARK_WEIGHT + 1
        both = above * upper_weight + below * lower_weight
        total = upper_weight + lower_weight
        tint = pair_sums(both.b * BLUENESS, both.r * REDNESS) * 4 / pair_sums(total, total)
    else:
        tint = pair_sums((above.b + below.b) * BLUENESS, (above.r + below.r) * REDNESS)
    chroma = load(out.rounding, (row >> 1, 0)) + NO_CHROMA - tint * out.opacity
    store_halves(rows.chroma, (0, tile * (TILE // 2)), chroma)


@helper
def pack_rgba(pixels: TileRow, tile: int, row: int, rows: PackedRows, out: OutputPlanes) -> None:
    exact = (255 - pixels.dark) * out.opacity
    color = exact + load(out.rounding, (row, 0))
    alpha = splat(255)
    if out.transparent:
        levels = rgb(as_index(color.r), as_index(color.g), as_index(color.b))
        color, alpha = _straight(levels, exact, pixels.painted * (255 * out.opacity))
    store_pixels(rows.rgba, (row & 1, tile * TILE * 4), color, alpha)


@helper
def _straight(levels: Color, exact: Color, least_alpha: Lanes) -> tuple[Color, Lanes]:
    """Find the most transparent pixel that gives these whole levels over black.

    Under a faint alpha, many colours round to the same levels. The one nearest to the `exact` hue
    is taken, because it changes smoothly from pixel to pixel and so compresses well.
    """
    alpha = most(largest(levels), as_index(least_alpha + 0.5))
    per_level = 255 / most(alpha, 1)
    middle = levels * per_level
    leeway = where(alpha > 0, most(per_level * (127 / 255) - 0.5, 0), 0.0)
    hue = exact * (255 / most(most(largest(exact), least_alpha), 0.5))
    return least(most(hue, middle - leeway), middle + leeway) + 0.5, alpha


@helper
def copy_out(rows: PackedRows, y: int, out: OutputPlanes) -> None:
    """Copy what lies in the frame, from pixel row `y` on."""
    for row in range(2):
        if y + row < len(out.luma):
            copy_row(out.luma, (y + row, 0), rows.luma, (row, 0))
            copy_row(out.chroma, (row, y >> 1, 0), rows.chroma, (row, 0))
        if y + row < len(out.rgba):
            copy_row(out.rgba, (y + row, 0), rows.rgba, (row, 0))
