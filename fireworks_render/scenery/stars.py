"""Stars in the night sky, for both a place and a plain background."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from fireworks_render.kernels.arrays import Bytes
from fireworks_render.scenery.profiles import Array


class SkyStars(NamedTuple):
    """Each array has a value for every star. Lengths are in pixels."""

    x: Array
    y: Array
    radius: Array
    peak: Array  # The levels that a star adds at its centre: [star], or [channel, star].


def add_stars(levels: Bytes, stars: SkyStars) -> None:
    """Add stars to a picture that is stored as [channel, row, column]."""
    _, height, width = levels.shape
    reach = math.ceil(stars.radius.max(initial=0))
    for step_y, step_x in np.ndindex(2 * reach + 1, 2 * reach + 1):
        columns = stars.x.astype(int) + step_x - reach
        rows = stars.y.astype(int) + step_y - reach
        across = (columns + 0.5 - stars.x) / stars.radius
        down = (rows + 0.5 - stars.y) / stars.radius
        added = stars.peak * np.maximum(1 - across * across - down * down, 0)
        is_in_frame = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
        pixels = (slice(None), rows[is_in_frame], columns[is_in_frame])
        levels[pixels] = np.minimum(levels[pixels] + added[..., is_in_frame], 255)
