"""Small operations on two-dimensional masks."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Bitmap = NDArray[np.bool_]  # One flag for each pixel.
HALF_COVERED = 128  # The alpha, out of 255, of a pixel that is half covered.


def erode(mask: Bitmap, depth_px: int = 1) -> Bitmap:
    """The mask without its outer layers of pixels."""
    for _ in range(depth_px):
        padded = np.pad(mask, 1)
        mask = mask & padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:]
    return mask


def depths(mask: Bitmap) -> NDArray[np.int32]:
    """How many pixels deep in the mask each pixel is. It is 1 on the rim and 0 outside."""
    depth = np.zeros(mask.shape, np.int32)
    while mask.any():
        depth += mask
        padded = np.pad(mask, 1)
        # A pixel stays only if the whole 3 by 3 square around it is set.
        columns = padded[:-2] & padded[1:-1] & padded[2:]
        mask = columns[:, :-2] & columns[:, 1:-1] & columns[:, 2:]
    return depth


def dilate(mask: Bitmap) -> Bitmap:
    """The pixels that are set or have a set neighbour."""
    padded = np.pad(mask, 1)
    return mask | padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]


def flood(seeds: Bitmap, mask: Bitmap) -> Bitmap:
    """The connected pieces of the mask that hold a seed."""
    row_runs = _run_numbers(mask)
    column_runs = _run_numbers(mask.T).T
    filled = seeds & mask
    count_before = 0
    while np.count_nonzero(filled) > count_before:
        count_before = int(np.count_nonzero(filled))
        # A whole run fills at once, so this takes one round for each bend in a piece.
        for run_numbers in (row_runs, column_runs):
            is_reached = np.zeros(run_numbers.max() + 1, np.bool_)
            is_reached[run_numbers[filled]] = True
            filled = is_reached[run_numbers] & mask
    return filled


def _run_numbers(mask: Bitmap) -> NDArray[np.int32]:
    """Give each run its own number. A run is an unbroken stretch of set pixels in a row."""
    gaps = ~np.pad(mask, ((0, 0), (1, 0)))
    return np.cumsum(gaps, dtype=np.int32).reshape(gaps.shape)[:, 1:]


def rim(mask: Bitmap) -> Bitmap:
    """The outermost pixels of the mask."""
    return mask & ~erode(mask)
