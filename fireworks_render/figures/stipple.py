"""Spreading points evenly over a shape, with a crisp outline and no visible rows.

The pixels are tried one by one, and each is taken unless it is too near a point already taken.
The edges are tried first, so that their points are evenly spaced. The inside is then tried from
the top down, in a slightly random order, which packs the points closely but never in rows.
"""

from __future__ import annotations

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.figures.figure import MAX_POINTS
from fireworks_render.figures.masks import Bitmap, dilate, erode, rim

SPACING_PX = 6  # Points are this far apart. More is slower, and less shows the pixel grid.
_MAX_MASK_PIXELS = 6_000_000
_POINTS_ACROSS_STROKE = 3.5  # Strokes that are too thin for this many points get a finer spacing.
_FINEST_SHARE = 0.55  # The finest spacing, as a share of `SPACING_PX`.
_THICKNESS_REACH = 3  # A stroke's thickness is averaged over this many spacings each way.
_SHUFFLED_ROWS = 5  # A pixel is tried up to this many rows late, at random.
_NOISE_STEPS = 256  # The number of different values that `_noise` returns.
# If there are too many points, the spacing is widened by this factor more than the area suggests,
# because edges lose points more slowly than the inside does.
_WIDENING_MARGIN = 1.1
_CHUNK = 1024  # This many pixels are checked at once by NumPy, before the slow loop sees them.


class Stipple(NamedTuple):
    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    spacings_px: NDArray[np.float64]


def mask_scale(width: float, height: float, spacing: float) -> float:
    """Return the pixels per unit of a figure's mask, if its points are `spacing` units apart."""
    return min(SPACING_PX / spacing, math.sqrt(_MAX_MASK_PIXELS / (width * height)))


def stipple(shape: Bitmap, inner_edges: Bitmap | None = None) -> Stipple:
    """Spread points over `shape`. No point lies on `inner_edges`, so those edges stay crisp."""
    mask = _inset(shape) if inner_edges is None else _inset(shape) & ~inner_edges
    edges = rim(mask)
    rows, columns = np.nonzero(mask)
    spacings = _local_spacing(mask, edges)[rows // SPACING_PX, columns // SPACING_PX]
    sort_keys = rows * _NOISE_STEPS + _noise(rows, columns) * _SHUFFLED_ROWS
    sort_keys[edges[rows, columns]] = -1  # The edges are tried first.
    order = np.argsort(sort_keys, kind="stable")
    rows, columns, spacings = rows[order], columns[order], spacings[order]
    taken = _take_spaced(rows, columns, spacings)
    while len(taken) > MAX_POINTS:
        spacings *= math.sqrt(len(taken) / MAX_POINTS) * _WIDENING_MARGIN
        taken = _take_spaced(rows, columns, spacings)
    return Stipple(rows[taken], columns[taken], spacings[taken])


def _inset(mask: Bitmap) -> Bitmap:
    """Remove the mask's rim, since sparks have a radius. Thin lines are kept."""
    core = erode(mask)
    return core | (mask & ~dilate(dilate(core)))


def _local_spacing(mask: Bitmap, edges: Bitmap) -> NDArray[np.float64]:
    """Return the point spacing for each square of a grid. The squares are `SPACING_PX` wide."""
    # A stroke has two edges, so its thickness is twice its area divided by the length of its edges.
    thickness = 2 * _neighborhood_counts(mask) / np.maximum(_neighborhood_counts(edges), 1)
    return np.clip(thickness / _POINTS_ACROSS_STROKE, _FINEST_SHARE * SPACING_PX, SPACING_PX)


def _neighborhood_counts(mask: Bitmap) -> NDArray[np.int64]:
    """Return the number of set pixels near each square, found with a summed-area table."""
    rows, columns = np.nonzero(mask)
    reach = _THICKNESS_REACH
    side = 2 * reach + 1
    # The grid is padded by `reach` on each side. The table needs one more row and column of zeros.
    height, width = (length // SPACING_PX + 1 + side for length in mask.shape)
    square_rows = rows // SPACING_PX + reach + 1
    square_columns = columns // SPACING_PX + reach + 1
    squares = square_rows * width + square_columns
    counts = np.bincount(squares, minlength=height * width).reshape(height, width)
    sums: NDArray[np.int64] = counts.cumsum(axis=0).cumsum(axis=1)
    return sums[side:, side:] - sums[:-side, side:] - sums[side:, :-side] + sums[:-side, :-side]


def _noise(rows: NDArray[np.intp], columns: NDArray[np.intp]) -> NDArray[np.intp]:
    """Hash each pixel's position to a number from 0 to 255. The constants only mix the bits."""
    bits = (rows * 65_537 + columns).astype(np.uint32)
    for multiplier in (0x9E3779B1, 0x85EBCA6B):
        bits *= np.uint32(multiplier)
        bits ^= bits >> 15
    return (bits >> 24).astype(np.intp)


def _take_spaced(
    rows: NDArray[np.intp], columns: NDArray[np.intp], spacings: NDArray[np.float64]
) -> list[int]:
    """Return the indices of the pixels that are far enough from all pixels taken earlier."""
    squared_spacings = np.rint(spacings * spacings).astype(np.intp)
    # `blocked` is a flattened picture, with a margin wide enough for any disc to fit.
    # A pixel's *position* is its index in that flattened picture.
    margin = math.isqrt(squared_spacings.max(initial=0)) + 1
    stride = int(columns.max(initial=0)) + 2 * margin + 1
    positions = (rows + margin) * stride + columns + margin
    blocked = np.zeros(positions.max(initial=0) + (margin + 1) * stride, np.bool_)
    is_blocked = blocked.data  # A memoryview reads single items faster than an array does.

    @cache
    def disc(squared_radius: int) -> NDArray[np.intp]:
        """Return the offsets in `blocked` of the pixels in a disc."""
        down, across = np.mgrid[-margin : margin + 1, -margin : margin + 1]
        return np.asarray((down * stride + across)[down * down + across * across < squared_radius])

    taken = []
    for start in range(0, len(positions), _CHUNK):
        free_indices = start + np.flatnonzero(~blocked[positions[start : start + _CHUNK]])
        free_positions = positions[free_indices].tolist()
        for index, position in zip(free_indices.tolist(), free_positions, strict=True):
            if not is_blocked[position]:
                taken.append(index)
                blocked[position + disc(squared_spacings.item(index))] = True
    return taken
