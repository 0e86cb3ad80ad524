"""Small operations on two-dimensional masks."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Bitmap = NDArray[np.bool_]  # One flag for each pixel.
HALF_COVERED = 128  # A level of alpha.


def erode(mask: Bitmap, depth_px: int = 1) -> Bitmap:
    """The mask without its outer layers of pixels."""
    for _ in range(depth_px):
        wide = np.pad(mask, 1)
        mask = mask & wide[:-2, 1:-1] & wide[2:, 1:-1] & wide[1:-1, :-2] & wide[1:-1, 2:]
    return mask


def depths(mask: Bitmap) -> NDArray[np.int32]:
    """How many pixels deep in the mask each pixel is. It is 1 on the rim and 0 outside."""
    depth = np.zeros(mask.shape, np.int32)
    while mask.any():
        depth += mask
        wide = np.pad(mask, 1)
        rows = wide[:-2] & wide[1:-1] & wide[2:]
        mask = rows[:, :-2] & rows[:, 1:-1] & rows[:, 2:]
    return depth


def dilate(mask: Bitmap) -> Bitmap:
    """The pixels that are set or have a set neighbour."""
    wide = np.pad(mask, 1)
    return mask | wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]


def flood(seeds: Bitmap, mask: Bitmap) -> Bitmap:
    """The connected pieces of the mask that hold a seed."""
    runs = _run_numbers(mask), _run_numbers(mask.T).T
    filled = seeds & mask
    count_before = 0
    while np.count_nonzero(filled) > count_before:
        count_before = int(np.count_nonzero(filled))
        # Whole rows and columns fill at once, so this takes one round for each bend in a piece.
        for run_numbers in runs:
            is_reached = np.zeros(run_numbers.max() + 1, np.bool_)
            is_reached[run_numbers[filled]] = True
            filled = is_reached[run_numbers] & mask
    return filled


def _run_numbers(mask: Bitmap) -> NDArray[np.int32]:
    """A number that is the same along each unbroken stretch of a row, and nowhere else."""
    gaps = ~np.pad(mask, ((0, 0), (1, 0)))
    return np.cumsum(gaps, dtype=np.int32).reshape(gaps.shape)[:, 1:]


def rim(mask: Bitmap) -> Bitmap:
    """The outermost pixels of the mask."""
    return mask & ~erode(mask)
