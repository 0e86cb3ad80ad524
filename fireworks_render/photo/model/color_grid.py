"""Sums over the pixels that are near a pixel and have a similar colour: a bilateral grid."""

from __future__ import annotations

import itertools

import numpy as np

from fireworks_render.photo.filters import Planes, luminance

_BRIGHTNESS_BINS = 16
_BLUENESS_BINS = 11
_BLUENESS_RANGE = 0.4  # Of blue minus red, to either side of grey.


class ColorGrid:
    """The grid's axes are the row, the column, the brightness and the blueness."""

    def __init__(self, colors: Planes, cell: float) -> None:
        """`cell` is the distance in pixels within which pixels count as near."""
        self.cell = cell
        self._picture_shape = colors.shape[1:]
        places: Planes = np.indices(self._picture_shape, np.float32) / cell
        blueness = np.clip((colors[2] - colors[0]) / _BLUENESS_RANGE, -1, 1)
        positions: list[Planes] = [
            *places,
            luminance(colors) * (_BRIGHTNESS_BINS - 1),
            (blueness + 1) / 2 * (_BLUENESS_BINS - 1),
        ]
        self._shape = tuple(int(position.max()) + 2 for position in positions)
        self._nearest = self._index([position + 0.5 for position in positions])
        self._lowest = self._index(positions)
        self._fractions = [(position - np.floor(position)).ravel() for position in positions]

    def similar_sums(self, weights: Planes) -> Planes:
        """For each pixel, the sum of the weights of the pixels that are near and similar."""
        size = int(np.prod(self._shape))
        sums = np.bincount(self._nearest, weights.ravel(), size).astype(np.float32)
        sums = sums.reshape(self._shape)
        for axis, spread in enumerate((0.7, 0.7, 0.2, 0.2)):
            sums = _spread(sums, axis, spread)
        return self._interpolated(sums.ravel()).reshape(self._picture_shape)

    def _index(self, positions: list[Planes]) -> np.ndarray:
        cells = [position.astype(np.intp).ravel() for position in positions]
        return np.asarray(np.ravel_multi_index(cells, self._shape))

    def _interpolated(self, sums: Planes) -> Planes:
        corners = [
            sums[np.ravel_multi_index(corner, self._shape) :].take(self._lowest)
            for corner in itertools.product((0, 1), repeat=len(self._shape))
        ]
        for fraction in reversed(self._fractions):
            pairs = zip(corners[0::2], corners[1::2], strict=True)
            corners = [low + (high - low) * fraction for low, high in pairs]
        return corners[0]


def _spread(sums: Planes, axis: int, share: float) -> Planes:
    """Adds a share of each cell to both of its neighbours along an axis."""
    source = np.moveaxis(sums, axis, 0)
    result = source.copy()
    result[1:] += share * source[:-1]
    result[:-1] += share * source[1:]
    return np.moveaxis(result, 0, axis)
