"""Finding the connected regions of a boolean picture.

A *run* is an unbroken horizontal line of true pixels.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.geometry import PixelBox


class Regions(NamedTuple):
    numbers: NDArray[np.int32]  # Each pixel's region, counted from 1. It is 0 outside them all.
    boxes: list[PixelBox]  # The box around region 1 comes first.

    def sums(self, values: NDArray[Any] | None = None) -> NDArray[Any]:
        """Sum `values` over each region, or count its pixels if `values` is None.

        The result is indexed by region number. Index 0 is for the pixels outside all regions.
        """
        weights = None if values is None else values.ravel()
        return np.bincount(self.numbers.ravel(), weights, len(self.boxes) + 1)

    def where(self, is_chosen: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Return a mask of the chosen regions. `is_chosen` is indexed by region number."""
        return np.asarray(is_chosen[self.numbers] & (self.numbers > 0))


def find_regions(is_inside: NDArray[np.bool_]) -> Regions:
    """Label the connected regions. Pixels are connected if they share a side."""
    height, width = is_inside.shape
    # Runs are found in the flattened picture. An empty column ends every run at the end of its row.
    stride = width + 1
    flat = np.pad(is_inside, ((0, 0), (0, 1))).ravel()
    changes = np.flatnonzero(np.diff(flat, prepend=False))
    starts = changes[0::2]
    ends = changes[1::2]
    # Each run touches the runs in range(first_above, stop_above), which lie in the row above it.
    first_above = np.searchsorted(ends, starts - stride, side="right")
    stop_above = np.searchsorted(starts, ends - stride, side="left")
    roots = _find_roots(first_above.tolist(), stop_above.tolist())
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


def _find_roots(first_above: list[int], stop_above: list[int]) -> list[int]:
    """Merge touching runs by union-find, and return the index of each one's root."""
    parents = list(range(len(first_above)))

    def root_of(run: int) -> int:
        while parents[run] != run:
            parents[run] = parents[parents[run]]
            run = parents[run]
        return run

    for run, runs_above in enumerate(map(range, first_above, stop_above)):
        for other in runs_above:
            earlier, later = sorted((root_of(run), root_of(other)))
            parents[later] = earlier
    return [root_of(run) for run in range(len(parents))]


def _extents(
    regions: NDArray[Any], starts: NDArray[Any], ends: NDArray[Any]
) -> tuple[list[int], list[int]]:
    """Return the least start and the greatest end in each region."""
    count = int(regions.max(initial=-1)) + 1
    least = np.full(count, np.iinfo(np.int64).max)
    greatest = np.zeros(count, np.int64)
    np.minimum.at(least, regions, starts)
    np.maximum.at(greatest, regions, ends)
    return least.tolist(), greatest.tolist()
