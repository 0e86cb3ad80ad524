"""The connected regions of a picture of booleans."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.geometry import PixelBox


class Regions(NamedTuple):
    numbers: NDArray[np.int32]  # Each pixel's region, counted from 1. It is 0 outside them all.
    boxes: list[PixelBox]  # The box around region 1 comes first.

    def sums(self, values: NDArray[Any] | None = None) -> NDArray[Any]:
        """The sum of the values, or else the area, for each number from 0 up."""
        weights = None if values is None else values.ravel()
        return np.bincount(self.numbers.ravel(), weights, len(self.boxes) + 1)

    def where(self, is_chosen: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """The pixels of the regions that are chosen by their numbers."""
        return np.asarray(is_chosen[self.numbers] & (self.numbers > 0))


def find_regions(is_inside: NDArray[np.bool_]) -> Regions:
    """Pixels are connected if they share a side."""
    height, width = is_inside.shape
    # A run is a row's unbroken stretch of pixels. Its ends are indices into the flattened picture,
    # which has an empty column so that no run continues on the next row.
    stride = width + 1
    flat = np.pad(is_inside, ((0, 0), (0, 1))).ravel()
    changes = np.flatnonzero(np.diff(flat, prepend=False))
    starts = changes[0::2]
    ends = changes[1::2]
    first_above = np.searchsorted(ends, starts - stride, side="right")
    last_above = np.searchsorted(starts, ends - stride, side="left")
    roots = _joined(first_above.tolist(), last_above.tolist())
    _, run_regions = np.unique(roots, return_inverse=True)

    numbers = np.zeros(flat.size, np.int32)
    numbers[flat] = np.repeat(run_regions + 1, ends - starts)
    rows = starts // stride
    lefts, rights = _extents(run_regions, starts % stride, ends - rows * stride)
    tops, bottoms = _extents(run_regions, rows, rows + 1)
    boxes = [
        PixelBox(left, top, right - left, bottom - top)
        for left, top, right, bottom in zip(lefts, tops, rights, bottoms, strict=True)
    ]
    return Regions(numbers.reshape(height, stride)[:, :width], boxes)


def _joined(first_above: list[int], last_above: list[int]) -> list[int]:
    """The first run of each run's region, by union-find. Each run touches a range of runs above."""
    parents = list(range(len(first_above)))

    def root_of(run: int) -> int:
        while parents[run] != run:
            parents[run] = parents[parents[run]]
            run = parents[run]
        return run

    for run, touched in enumerate(map(range, first_above, last_above)):
        for other in touched:
            earlier, later = sorted((root_of(run), root_of(other)))
            parents[later] = earlier
    return [root_of(run) for run in range(len(parents))]


def _extents(
    regions: NDArray[Any], starts: NDArray[Any], ends: NDArray[Any]
) -> tuple[list[int], list[int]]:
    """The least start and the greatest end in each region."""
    count = int(regions.max(initial=-1)) + 1
    least = np.full(count, np.iinfo(np.int64).max)
    greatest = np.zeros(count, np.int64)
    np.minimum.at(least, regions, starts)
    np.maximum.at(greatest, regions, ends)
    return least.tolist(), greatest.tolist()
