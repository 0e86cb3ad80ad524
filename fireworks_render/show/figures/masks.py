"""Small operations on two-dimensional masks."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
HALF_COVERED = 128


def erode(mask: Mask) -> Mask:
    """The pixels whose four neighbours are all set."""
    wide = np.pad(mask, 1)
    return mask & wide[:-2, 1:-1] & wide[2:, 1:-1] & wide[1:-1, :-2] & wide[1:-1, 2:]


def dilate(mask: Mask) -> Mask:
    """The pixels that are set or have a set neighbour."""
    wide = np.pad(mask, 1)
    return mask | wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]


def rim(mask: Mask) -> Mask:
    return mask & ~erode(mask)


def ink_area(mask: Mask) -> tuple[slice, slice]:
    """The rows and columns that hold every set pixel; the first pixel if none is set."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    if not len(rows):
        return slice(0, 1), slice(0, 1)
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)
