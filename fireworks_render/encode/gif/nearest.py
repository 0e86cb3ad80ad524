"""Finding a colour's nearest palette entry. It is all integers, so every CPU agrees."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from fireworks_render.kernels.jit import helper

# Rows of red, green and blue with a column for each colour, so that a search runs in vector lanes.
Planes = NDArray[np.int32]


@helper
def nearest(planes: Planes, red: int, green: int, blue: int) -> int:
    """The column of `planes` that is closest to a colour."""
    best = np.int32(0x7FFFFFFF)
    for column in range(planes.shape[1]):
        r = np.int32(planes[0, column] - red)
        g = np.int32(planes[1, column] - green)
        b = np.int32(planes[2, column] - blue)
        # With the column in the low byte, one minimum finds the distance and whose it is.
        best = min(best, np.int32((r * r + g * g + b * b) << 8 | column))
    return int(best & 0xFF)
