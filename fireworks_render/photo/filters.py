"""Filters for float32 pictures whose last two axes are rows and columns.

They use only +, -, *, / and the square root, in a fixed order, so they give the same bits
on every processor.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Planes = NDArray[Any]  # The values are float32, but NumPy's type hints cannot track that.

# A wide blur is computed on a smaller grid, on which its radius is this many cells.
_CELLS_PER_RADIUS = 2
_PASS_VARIANCE = 0.5  # One pass of the binomial filter adds this variance, in cells squared.
# When filling, a cell with a weight of 1 / _TRUST_GAIN or more keeps its colour entirely.
_TRUST_GAIN = 4
_LEAST_WEIGHT = 1e-12  # This prevents a division by zero.


def rgb(red: float, green: float, blue: float) -> Planes:
    """Return a colour that can be combined with a picture of [channel, row, column]."""
    return np.array([red, green, blue], np.float32).reshape(3, 1, 1)


def planes_of(pixels: NDArray[np.uint8]) -> Planes:
    """Turn 8-bit [row, column, channel] pixels into [channel, row, column] values from 0 to 1."""
    return np.ascontiguousarray(pixels[..., :3].transpose(2, 0, 1)).astype(np.float32) / 255


def luminance(colors: Planes) -> Planes:
    """Weigh the channels as Rec. 709 does."""
    return np.asarray(colors[0] * 0.2126 + colors[1] * 0.7152 + colors[2] * 0.0722)


def dot(first: Planes, second: Planes) -> Planes:
    """Return the dot product of two colours at each pixel."""
    return np.asarray(first[0] * second[0] + first[1] * second[1] + first[2] * second[2])


def mix(start: Planes | float, end: Planes | float, share: Planes | float) -> Planes:
    return np.asarray(start + (end - start) * share, np.float32)


def smoothstep(start: float, end: float, values: Planes | float) -> Planes:
    """Map `start` to 0 and `end` to 1 along an S-curve. `start` may be greater than `end`."""
    share = np.clip((values - start) / (end - start), 0, 1)
    return np.asarray(share * share * (3 - 2 * share), np.float32)


def resized(
    picture: Planes, shape: tuple[int, ...], method: Image.Resampling = Image.Resampling.BILINEAR
) -> Planes:
    """Resize a picture. The last two items of `shape` are its new height and width."""
    rows, columns = shape[-2:]
    if picture.shape[-2:] == (rows, columns):
        return picture
    if picture.ndim > 2:
        return np.stack([resized(plane, shape, method) for plane in picture])
    return np.asarray(Image.fromarray(picture).resize((columns, rows), method))


def reduced(picture: Planes, factor: float) -> Planes:
    """Shrink a picture's width and height by `factor`."""
    shape = tuple(math.ceil(side / factor) for side in picture.shape[-2:])
    return resized(picture, shape, Image.Resampling.BOX)


def blurred(picture: Planes, radius: float) -> Planes:
    """Approximate a Gaussian blur whose standard deviation is `radius` pixels."""
    factor = max(radius / _CELLS_PER_RADIUS, 1)
    grid = reduced(picture, factor)
    radius_in_cells = radius / factor
    variance = radius_in_cells * radius_in_cells
    pass_count = max(round(variance / _PASS_VARIANCE), 1)
    for _ in range(pass_count):
        grid = _binomial(grid)
    return resized(grid, picture.shape)


def _binomial(grid: Planes) -> Planes:
    """Blur with the kernel [1, 2, 1] along both axes. Its weights add up to 16."""
    padded = _padded(grid)
    rows = padded[..., :-1, :] + padded[..., 1:, :]
    rows = rows[..., :-1, :] + rows[..., 1:, :]
    cells = rows[..., :-1] + rows[..., 1:]
    return np.asarray((cells[..., :-1] + cells[..., 1:]) / 16)


def _padded(grid: NDArray[Any]) -> NDArray[Any]:
    return np.pad(grid, [(0, 0)] * (grid.ndim - 2) + [(1, 1), (1, 1)], "edge")


def dilated(picture: NDArray[Any], steps: int = 1) -> NDArray[Any]:
    """Return the greatest value within `steps` pixels of each pixel."""
    for _ in range(steps):
        padded = _padded(picture)
        rows = np.maximum(padded[..., :-2, :], padded[..., 2:, :])
        rows = np.maximum(rows, padded[..., 1:-1, :])
        picture = np.maximum(np.maximum(rows[..., :-2], rows[..., 2:]), rows[..., 1:-1])
    return picture


def eroded(picture: Planes, steps: int = 1) -> Planes:
    """Return the least value within `steps` pixels of each pixel."""
    return -dilated(-picture, steps)


def filled(colors: Planes, trust: Planes, cell: float) -> Planes:
    """Spread the trusted colours over the whole picture, by the push-pull method.

    The result is smooth within `cell` pixels. `trust` runs from 0 to 1.
    """
    return resized(_pulled(reduced(colors * trust, cell), reduced(trust, cell)), colors.shape)


def _pulled(sums: Planes, weights: Planes) -> Planes:
    """Return the weighted mean colours. Cells with little weight use a coarser grid's colours."""
    means = sums / np.maximum(weights, _LEAST_WEIGHT)
    if max(weights.shape) == 1:
        return means
    coarse = _pulled(reduced(_binomial(sums), 2), reduced(_binomial(weights), 2))
    return mix(resized(coarse, sums.shape), means, np.minimum(weights * _TRUST_GAIN, 1))


def guided(values: Planes, guide: Planes, radius: float, flatness: float) -> Planes:
    """Smooth the values but keep the guide's edges, with the guided filter of He, Sun and Tang.

    A variance of the guide that is well under `flatness` does not count as an edge.
    """
    mean_guide = blurred(guide, radius)
    mean_value = blurred(values, radius)
    variance = np.maximum(blurred(guide * guide, radius) - mean_guide * mean_guide, 0)
    covariance = blurred(guide * values, radius) - mean_guide * mean_value
    slope = covariance / (variance + flatness)
    return np.asarray(
        blurred(slope, radius) * guide + blurred(mean_value - slope * mean_guide, radius)
    )


def quantile(values: NDArray[Any], share: float) -> float:
    """Return the quantile at `share`, from 0 to 1. An empty array gives 0."""
    if not values.size:
        return 0.0
    index = min(int(values.size * share), values.size - 1)
    return float(np.partition(values.ravel(), index)[index])


def distance(first: Planes, second: Planes) -> Planes:
    """Return the distance between two colours at each pixel."""
    difference = first - second
    return np.asarray(np.sqrt(dot(difference, difference)))
