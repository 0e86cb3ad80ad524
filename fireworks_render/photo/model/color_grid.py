"""Sums over the pixels that are near a pixel and have a similar colour: a bilateral grid."""

from __future__ import annotations

import itertools

import numpy as np

from fireworks_render.photo.filters import Planes, luminance

_BRIGHTNESS_BINS = 16
_BLUENESS_BINS = 11
_BLUENESS_RANGE = 0.4  # Blueness is blue minus red, clipped to plus or minus this.
_NEIGHBOR_WEIGHTS = (0.7, 0.7, 0.2, 0.2)  # The grid is blurred by this much along each axis.


class ColorGrid:
    """The grid's axes are the row, the column, the brightness and the blueness."""

    def __init__(self, colors: Planes, cell: float) -> None:
        """`cell` is the distance in pixels within which pixels count as near."""
        self.cell = cell
        self._picture_shape = colors.shape[1:]
        cell_coordinates: Planes = np.indices(self._picture_shape, np.float32) / cell
        blueness = np.clip((colors[2] - colors[0]) / _BLUENESS_RANGE, -1, 1)
        positions: list[Planes] = [
            *cell_coordinates,
            luminance(colors) * (_BRIGHTNESS_BINS - 1),
            (blueness + 1) / 2 * (_BLUENESS_BINS - 1),
        ]
        self._shape = tuple(int(position.max()) + 2 for position in positions)
        self._nearest_cells = self._index([position + 0.5 for position in positions])
        self._floor_cells = self._index(positions)
        self._fractions = [(position - np.floor(position)).ravel() for position in positions]

    def similar_sums(self, weights: Planes) -> Planes:
        """For each pixel, sum the weights of the nearby pixels that have a similar colour."""
        size = int(np.prod(self._shape))
        sums = np.bincount(self._nearest_cells, weights.ravel(), size).astype(np.float32)
        sums = sums.reshape(self._shape)
        for axis, weight in enumerate(_NEIGHBOR_WEIGHTS):
            sums = _spread(sums, axis, weight)
        return self._interpolated(sums.ravel()).reshape(self._picture_shape)

    def _index(self, positions: list[Planes]) -> np.ndarray:
        cells = [position.astype(np.intp).ravel() for position in positions]
        return np.asarray(np.ravel_multi_index(cells, self._shape))

    def _interpolated(self, sums: Planes) -> Planes:
        """Read the flattened grid at each pixel, interpolating linearly along all four axes."""
        # Slicing from a corner's offset shifts every index by that offset.
        corners = [
            sums[np.ravel_multi_index(corner, self._shape) :].take(self._floor_cells)
            for corner in itertools.product((0, 1), repeat=len(self._shape))
        ]
        for fraction in reversed(self._fractions):
            pairs = zip(corners[0::2], corners[1::2], strict=True)
            corners = [low + (high - low) * fraction for low, high in pairs]
        return corners[0]


def _spread(sums: Planes, axis: int, share: float) -> Planes:
    """Add a share of each cell to both of its neighbours along an axis."""
    source = np.moveaxis(sums, axis, 0)
    result = source.copy()
    result[1:] += share * source[:-1]
    result[:-1] += share * source[1:]
    return np.moveaxis(result, 0, axis)
