"""A figure is the set of points at which sparks gather to show words or a picture."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

MAX_POINTS = 40_000  # This many points, about 7 units apart, fill a whole frame.


@dataclass(frozen=True)
class Figure:
    """Points for sparks. Lengths are in units, measured from the centre of the ink."""

    points: NDArray[np.float32]  # (n, 2)
    colors: NDArray[np.float32]  # (n, 3) sRGB, 0 to 1. NaN means: use the shot's colour.
    letters: NDArray[np.int32]  # (n,) The index of each point's letter, not counting spaces.
    letter_centers: NDArray[np.float32]  # (letters, 2)
    sizes: NDArray[np.float32]  # (n,) The spacing at each point, as a share of `spacing`.
    spacing: float  # The usual distance between neighbouring points.
    width: float
    height: float
