"""Small operations on two-dimensional masks."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Bitmap = NDArray[np.bool_]  # One flag for each pixel.
HALF_COVERED = 128  # The alpha, out of 255, of a pixel that is half covered.


def erode(mask: Bitmap, depth_px: int = 1) -> Bitmap:
    """Remove `depth_px` layers of pixels from the outside of the mask."""
    for _ in range(depth_px):
        padded = np.pad(mask, 1)
        mask = mask & padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:]
    return mask


def depths(mask: Bitmap) -> NDArray[np.int32]:
    """Return each pixel's distance from the outside of the mask. It is 1 on the rim."""
    depth = np.zeros(mask.shape, np.int32)
    while mask.any():
        depth += mask
        padded = np.pad(mask, 1)
        # A pixel stays only if the whole 3 by 3 square around it is set.
        columns = padded[:-2] & padded[1:-1] & padded[2:]
        mask = columns[:, :-2] & columns[:, 1:-1] & columns[:, 2:]
    return depth


def dilate(mask: Bitmap) -> Bitmap:
    """Return the pixels that are set or have a set neighbour."""
    padded = np.pad(mask, 1)
    return mask | padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]


def flood(seeds: Bitmap, mask: Bitmap) -> Bitmap:
    """Return the connected pieces of the mask that hold a seed."""
    row_runs = _run_numbers(mask)
    column_runs = _run_numbers(mask.T).T
    filled = seeds & mask
    count_before = 0
    while np.count_nonzero(filled) > count_before:
        count_before = int(np.count_nonzero(filled))
        # Each pass fills whole rows and columns, so a piece needs one pass for each bend.
        for run_numbers in (row_runs, column_runs):
            is_reached = np.zeros(run_numbers.max() + 1, np.bool_)
            is_reached[run_numbers[filled]] = True
            filled = is_reached[run_numbers] & mask
    return filled


def _run_numbers(mask: Bitmap) -> NDArray[np.int32]:
    """Number the *runs*, which are the unbroken horizontal lines of set pixels."""
    gaps = ~np.pad(mask, ((0, 0), (1, 0)))
    return np.cumsum(gaps, dtype=np.int32).reshape(gaps.shape)[:, 1:]


def rim(mask: Bitmap) -> Bitmap:
    """Return the outermost pixels of the mask."""
    return mask & ~erode(mask)
