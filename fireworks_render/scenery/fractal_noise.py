"""Fractal noise: the shapes of clouds, shores, hills and leaves."""

import math
from functools import cache

import numpy as np

from fireworks_render.kernels.helpers import smooth
from fireworks_render.kernels.jit import kernel
from fireworks_render.randomness import Rng
from fireworks_render.scenery.profiles import Array, Values
from fireworks_render.scenery.randoms import Randoms

SIDE = 256  # Of the table of random numbers. A power of two, so that a mask wraps an index.


@cache
def random_table() -> Array:
    return Randoms(Rng(), SIDE * SIDE).between(0, 1, "table").astype(np.float32).reshape(SIDE, SIDE)


def noise(
    x: Values, y: Values, rng: Rng, octaves: int, *, gain: float = 0.5, ridged: bool = False
) -> Array:
    """About -1 to 1, with features one apart. Each octave is `gain` times the last.

    Ridged noise is about 0 to 1, with sharp crests and smooth valleys.
    """
    shape = np.broadcast_shapes(np.shape(x), np.shape(y))
    places = np.empty((2, *shape), np.float32)
    places[0], places[1] = x + rng.between(0, 64, "x"), y + rng.between(0, 64, "y")
    values = np.empty(shape, np.float32)
    _sum_octaves(places.reshape(2, -1), random_table(), octaves, gain, ridged, values.reshape(-1))
    return values


@kernel
def _sum_octaves(
    places: Array, table: Array, octaves: int, gain: float, ridged: bool, values: Array
) -> None:
    for index in range(len(values)):
        x, y = places[0, index] * 1.0, places[1, index] * 1.0
        total, weight, crest = 0.0, 1.0, 1.0
        for _ in range(octaves):
            column, row = math.floor(x), math.floor(y)
            u, v = x - column, y - row
            left, right = column & (SIDE - 1), (column + 1) & (SIDE - 1)
            upper, lower = row & (SIDE - 1), (row + 1) & (SIDE - 1)
            # Gradient noise. A corner's slope is its own number and its transpose's.
            a = (table[upper, left] - 0.5) * u + (table[left, upper ^ 85] - 0.5) * v
            b = (table[upper, right] - 0.5) * (u - 1) + (table[right, upper ^ 85] - 0.5) * v
            c = (table[lower, left] - 0.5) * u + (table[left, lower ^ 85] - 0.5) * (v - 1)
            d = (table[lower, right] - 0.5) * (u - 1) + (table[right, lower ^ 85] - 0.5) * (v - 1)
            u, v = smooth(u), smooth(v)
            a, c = a + (b - a) * u, c + (d - c) * u
            value = (a + (c - a) * v) * 4
            if ridged:  # Crests are rougher than the valleys between them.
                value = 1 - abs(value)
                value *= abs(value) * crest
                crest = min(0.35 + 1.2 * abs(value), 1.0)
                value *= 1 - gain
            total += value * weight
            weight *= gain
            x, y = 1.6 * x - 1.2 * y + 17.3, 1.2 * x + 1.6 * y + 5.7  # Turned, to hide the grid.
        values[index] = total
