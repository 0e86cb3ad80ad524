"""Turning composited pixels into the bytes of YUV and RGBA frames.

A *level* is a value from 0 to 255, and pixels arrive as *darkness*, which is 255 minus the level.
A *tile* is sixteen pixels wide and high. Two rows at a time are packed into `PackedRows`, which is
a whole number of tiles wide, and are then copied to the frame.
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

# These convert levels to limited-range BT.709. Chroma has a range of 224, and is computed from the
# sum of four pixels, which gives the factor 224 / 4 = 56.
LUMA_WEIGHTS = (0.2126, 0.7152, 0.0722)
LUMA_SCALE = 219 / 255
CB_SCALE = 56 / 255 / 1.8556  # 1.8556 is 2 * (1 - the luma weight of blue).
CR_SCALE = 56 / 255 / 1.5748  # 1.5748 is 2 * (1 - the luma weight of red).
BLACK_LUMA = 16
NO_CHROMA = 128
# Four pixels share their chroma. In their mean, a pixel has the weight 1 + SPARK_WEIGHT * spark^2,
# so that the sky beside a spark does not turn the spark pale.
SPARK_WEIGHT = 60.0
UNDER_HALF_A_LEVEL = 127 / 255  # A level that changes by this much still rounds to the same byte.


class TileRow(NamedTuple):
    """Sixteen composited pixels."""

    dark: Color
    painted: Lanes  # Where there is paint, a pixel is opaque even if it is dark.
    spark: Lanes  # The display brightness of the sharp light.


class OutputPlanes(NamedTuple):
    """Where finished pixels go. The arrays of a format that is not needed have no rows."""

    luma: Bytes
    chroma: Bytes  # [plane, row, column]
    rgba: Bytes  # [row, byte]
    transparent: bool
    opacity: float  # It is less than 1 while the scene fades in or out.
    # This matrix is added to a tile's pixels before they are rounded down. Its first eight rows are
    # also used for the chroma: the left half for Cb, and the right half for Cr.
    rounding: Floats


class PackedRows(NamedTuple):
    """One thread's two latest pixel rows. The two rows of `chroma` are Cb and Cr."""

    luma: Bytes
    chroma: Bytes
    rgba: Bytes


def packed_rows(layout: Layout) -> PackedRows:
    width = layout.tiles * TILE
    return PackedRows(
        luma=aligned_zeros((2, width), np.uint8),
        chroma=aligned_zeros((2, width // 2), np.uint8),
        rgba=aligned_zeros((2, width * 4), np.uint8),
    )


def rounding(is_dithered: bool) -> Floats:
    """Return what to add before rounding down: a Bayer matrix from 0 to 1, or else all 0.5."""
    matrix = np.zeros((1, 1), np.float32)
    while len(matrix) < TILE:
        matrix = np.block([[4 * matrix, 4 * matrix + 2], [4 * matrix + 3, 4 * matrix + 1]])
    return (matrix + 0.5) / matrix.size if is_dithered else np.full_like(matrix, 0.5)


@helper
def _luma(color: Color) -> Lanes:
    return color.r * LUMA_WEIGHTS[0] + color.g * LUMA_WEIGHTS[1] + color.b * LUMA_WEIGHTS[2]


@helper
def pack_yuv(
    upper: TileRow, lower: TileRow, tile: int, row: int, rows: PackedRows, out: OutputPlanes
) -> None:
    """Pack two rows of a tile as YUV. `row` is the number of the upper row in the tile."""
    upper_luma, lower_luma = _luma(upper.dark), _luma(lower.dark)
    gain = LUMA_SCALE * out.opacity
    white = BLACK_LUMA + 255 * LUMA_SCALE * out.opacity
    store(rows.luma, (0, tile * TILE), load(out.rounding, (row, 0)) + white - upper_luma * gain)
    store(rows.luma, (1, tile * TILE), load(out.rounding, (row + 1, 0)) + white - lower_luma * gain)
    # The colour differences are those of darkness, so they are subtracted from NO_CHROMA below.
    upper_difference = upper.dark - upper_luma
    lower_difference = lower.dark - lower_luma
    any_pixel_has_spark = bool(upper.spark + lower.spark > 0)
    if any_pixel_has_spark:
        upper_weight = upper.spark * upper.spark * SPARK_WEIGHT + 1
        lower_weight = lower.spark * lower.spark * SPARK_WEIGHT + 1
        weighted = upper_difference * upper_weight + lower_difference * lower_weight
        total_weight = upper_weight + lower_weight
        weighted_sums = pair_sums(weighted.b * CB_SCALE, weighted.r * CR_SCALE)
        # The weighted mean is multiplied by 4, to match the plain sum of four pixels.
        tint = weighted_sums * 4 / pair_sums(total_weight, total_weight)
    else:
        blue_difference = upper_difference.b + lower_difference.b
        red_difference = upper_difference.r + lower_difference.r
        tint = pair_sums(blue_difference * CB_SCALE, red_difference * CR_SCALE)
    chroma = load(out.rounding, (row >> 1, 0)) + NO_CHROMA - tint * out.opacity
    store_halves(rows.chroma, (0, tile * (TILE // 2)), chroma)


@helper
def pack_rgba(pixels: TileRow, tile: int, row: int, rows: PackedRows, out: OutputPlanes) -> None:
    exact = (255 - pixels.dark) * out.opacity
    color = exact + load(out.rounding, (row, 0))
    alpha = splat(255)
    if out.transparent:
        levels = rgb(as_index(color.r), as_index(color.g), as_index(color.b))
        color, alpha = _unpremultiplied(levels, exact, pixels.painted * (255 * out.opacity))
    store_pixels(rows.rgba, (row & 1, tile * TILE * 4), color, alpha)


@helper
def _unpremultiplied(levels: Color, exact: Color, least_alpha: Lanes) -> tuple[Color, Lanes]:
    """Return the most transparent colour and alpha that give these integer levels over black.

    Under a faint alpha, many colours round to the same levels. The colour nearest to the `exact`
    hue is chosen, because it changes smoothly from pixel to pixel and so compresses well.
    """
    alpha = most(largest(levels), as_index(least_alpha + 0.5))
    per_level = 255 / most(alpha, 1)
    # Every colour within `leeway` of `middle` gives the same levels once it is multiplied by alpha.
    middle = levels * per_level
    # The 0.5 allows for the rounding of the colour itself to a byte.
    leeway = where(alpha > 0, most(per_level * UNDER_HALF_A_LEVEL - 0.5, 0), 0.0)
    exact_alpha = most(most(largest(exact), least_alpha), 0.5)
    exact_color = exact * (255 / exact_alpha)
    return least(most(exact_color, middle - leeway), middle + leeway) + 0.5, alpha


@helper
def copy_out(rows: PackedRows, y: int, out: OutputPlanes) -> None:
    """Copy the two packed rows to rows `y` and `y + 1` of the frame, without their padding."""
    for row in range(2):
        if y + row < len(out.luma):
            copy_row(out.luma, (y + row, 0), rows.luma, (row, 0))
            copy_row(out.chroma, (row, y >> 1, 0), rows.chroma, (row, 0))
        if y + row < len(out.rgba):
            copy_row(out.rgba, (y + row, 0), rows.rgba, (row, 0))
