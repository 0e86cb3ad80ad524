"""Fractal noise: the shapes of clouds, shores, hills and leaves."""

import math
from functools import cache

import numpy as np

from fireworks_render.kernels.helpers import smooth
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.randomness import Rng
from fireworks_render.scenery.profiles import Array, Values
from fireworks_render.scenery.randoms import Randoms

SIDE = 256  # The table of random numbers has this many rows and columns.
WRAP = SIDE - 1  # The side is a power of two, so this mask wraps an index.
SCRAMBLE = 85  # Flipping these bits of an index finds a second, unrelated number for a corner.
LARGEST_OFFSET = 64  # The seed shifts x and y by up to this much.
AMPLITUDE = 4  # This scales one octave to about -1 to 1.

# Each octave is rotated and shifted, which hides the grid. The cosine (0.8) and the sine (0.6) of
# the rotation are doubled here, which makes each octave twice as fine as the one before.
OCTAVE_COSINE = 1.6
OCTAVE_SINE = 1.2
OCTAVE_SHIFT_X = 17.3
OCTAVE_SHIFT_Y = 5.7

# In ridged noise, crests get more of the finer octaves than valleys do.
VALLEY_DETAIL = 0.35
CREST_DETAIL = 1.2


@cache
def random_table() -> Array:
    """Return a square table of random numbers from 0 to 1, which is the same for every seed."""
    numbers = Randoms(Rng(), SIDE * SIDE).between(0, 1, "table")
    return numbers.astype(np.float32).reshape(SIDE, SIDE)


def noise(
    x: Values, y: Values, rng: Rng, octaves: int, *, gain: float = 0.5, ridged: bool = False
) -> Array:
    """Return noise from about -1 to 1, whose largest features are about 1 apart in x and y.

    Each octave's amplitude is `gain` times that of the octave before it.
    Ridged noise runs from about 0 to 1, with sharp crests and smooth valleys.
    """
    shape = np.broadcast_shapes(np.shape(x), np.shape(y))
    points = np.empty((2, *shape), np.float32)
    points[0] = x + rng.between(0, LARGEST_OFFSET, "x")
    points[1] = y + rng.between(0, LARGEST_OFFSET, "y")
    values = np.empty(shape, np.float32)
    _sum_octaves(points.reshape(2, -1), random_table(), octaves, gain, ridged, values.reshape(-1))
    return values


@kernel
def _sum_octaves(
    points: Array, table: Array, octaves: int, gain: float, ridged: bool, values: Array
) -> None:
    for index in range(len(values)):
        x = np.float64(points[0, index])
        y = np.float64(points[1, index])
        total = 0.0
        weight = 1.0
        detail = 1.0
        for _ in range(octaves):
            value = _gradient_noise(table, x, y)
            if ridged:
                value = 1 - abs(value)
                value *= abs(value) * detail
                detail = min(VALLEY_DETAIL + CREST_DETAIL * abs(value), 1.0)
                value *= 1 - gain  # The octaves then add up to at most 1.
            total += value * weight
            weight *= gain
            x, y = (
                OCTAVE_COSINE * x - OCTAVE_SINE * y + OCTAVE_SHIFT_X,
                OCTAVE_SINE * x + OCTAVE_COSINE * y + OCTAVE_SHIFT_Y,
            )
        values[index] = total


@helper
def _gradient_noise(table: Array, x: float, y: float) -> float:
    """Return Perlin noise, which blends the random slopes at the four corners of a cell."""
    column = math.floor(x)
    row = math.floor(y)
    across = x - column
    down = y - row
    top_left = _on_slope(table, column, row, across, down)
    top_right = _on_slope(table, column + 1, row, across - 1, down)
    bottom_left = _on_slope(table, column, row + 1, across, down - 1)
    bottom_right = _on_slope(table, column + 1, row + 1, across - 1, down - 1)
    top = top_left + (top_right - top_left) * smooth(across)
    bottom = bottom_left + (bottom_right - bottom_left) * smooth(across)
    return (top + (bottom - top) * smooth(down)) * AMPLITUDE


@helper
def _on_slope(table: Array, column: int, row: int, across: float, down: float) -> float:
    """Return the height of a corner's random slope, at an offset from the corner."""
    column &= WRAP
    row &= WRAP
    slope_x = table[row, column] - 0.5
    slope_y = table[column, row ^ SCRAMBLE] - 0.5
    return float(slope_x * across + slope_y * down)
