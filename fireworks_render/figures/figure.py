"""The places that sparks fly to, to show words or a picture."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fireworks_render.geometry import Box

MAX_POINTS = 40_000  # Fills a whole frame with sparks about 7 units apart.


@dataclass(frozen=True)
class Figure:
    """Lengths are in units, about the centre of the ink, with y down."""

    points: NDArray[np.float32]  # (n, 2)
    colors: NDArray[np.float32]  # (n, 3) sRGB from 0 to 1; a row of NaN is the shot's colour.
    letters: NDArray[np.int32]  # (n,) The visible letter that each point is part of.
    letter_centers: NDArray[np.float32]  # (letters, 2)
    sizes: NDArray[np.float32]  # (n,) The spacing at each point, as a share of `spacing`.
    spacing: float  # The usual distance between neighbouring points.
    width: float
    height: float


def fit_size(box: Box, height: float, max_width: float, max_height: float) -> tuple[float, float]:
    """The size of a box that is made `height` high, or smaller to fit the limits."""
    limits = ((min(height, max_height), box.height), (max_width, box.width))
    scale = min(limit / side for limit, side in limits if side)
    return box.width * scale, box.height * scale
