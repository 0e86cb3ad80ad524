"""The slope of the water at each of its pixels.

Waves come in a few bands of wavelength. All of a band's waves have one frequency, so its slope is
A cos(wt) + B sin(wt), where A and B are pictures that are made once.
"""

from __future__ import annotations

import math

import numpy as np

from fireworks_render.draw.layout import TILE, Layout
from fireworks_render.draw.upsample import Places
from fireworks_render.kernels import arithmetic
from fireworks_render.kernels.arrays import Bytes, Floats
from fireworks_render.kernels.helpers import clamp, direction
from fireworks_render.kernels.jit import kernel
from fireworks_render.kernels.lanes import Lanes, ramp, splat
from fireworks_render.kernels.memory import store
from fireworks_render.randomness import Rng
from fireworks_render.scenery.fractal_noise import noise

# Wavelength, slope and Hz. The shortest is 18 units across and 5 down at the reference depth.
BANDS = ((1.15, 0.62, 1.4), (3.0, 0.62, 0.87), (8.5, 0.44, 0.5))
WAVES = 20  # In each band: with fewer, the eye finds their pattern.
REFERENCE_DEPTH, FAR_SHORE = 294.0, 40.0  # Units below the true horizon, which is above the shore.
ACROSS, DOWN = 19.0, 135.0  # Turns of a wave of length 1, over that depth.
# The wind leaves patches of calm and of chop: how deeply, how many units across, and how many deep.
GUSTINESS, GUST_WIDTH, GUST_ROWS = 0.8, 900.0, 6.5
BREEZE, CALMEST = 0.45, 0.12  # Of the waves' slopes: between gusts, and at least.
STEPS_PER_SLOPE = 64.0  # In the pictures, whose 128 is level.


def ripple_pictures(layout: Layout, first_row: int, rng: Rng) -> Bytes:
    """[row, A and B of each band, column], for the pixel rows from one on."""
    waves = np.array([[_wave(rng.of(band, n), *band[:2]) for n in range(WAVES)] for band in BANDS])
    depths = layout.centers()[1][first_row : layout.height] - layout.sky.horizon + FAR_SHORE
    out = np.empty((len(depths), 2 * len(BANDS), layout.tiles * TILE), np.uint8)
    across = layout.centers()[0][::TILE] - layout.sky.width / 2
    distances = REFERENCE_DEPTH / depths[:, None]
    gusts = noise(across * distances / GUST_WIDTH, np.sqrt(distances) * GUST_ROWS, rng, 3)
    strengths = np.pad((BREEZE + GUSTINESS * gusts).clip(CALMEST, 1.3), ((0, 0), (0, 1)), "edge")
    pixel, middle = 1 / layout.pixels_per_unit, layout.sky.width / 2
    _sum_waves(waves, (depths, strengths), pixel, middle, out)
    return out


def phases_at(time: float, period: float) -> Floats:
    """The cosine and sine of each band. In a loop, each makes a whole number of turns."""
    rates = [max(round(hertz * period), 1) / period if period else hertz for *_, hertz in BANDS]
    phases = [arithmetic.direction(360 * rate * time) for rate in rates]
    return np.array(phases, np.float32).ravel() / np.float32(STEPS_PER_SLOPE)


def _wave(rng: Rng, length: float, slope: float) -> tuple[float, float, float, float]:
    """Degrees across and down, a phase and a slope. Most waves run toward the camera."""
    scatter = rng.between(0.7, 1.3, "length")
    heading = 90 + rng.between(-45, 45, "heading") + rng.between(-35, 35, "spread")
    across, down = (
        360 * part / (length * scatter * scatter) for part in arithmetic.direction(heading)
    )
    return across * ACROSS, down * DOWN, rng.between(0, 360, "phase"), slope * math.sqrt(2 / WAVES)


@kernel
def _sum_waves(
    waves: Floats, rows: tuple[Places, Places], pixel: float, middle: float, out: Bytes
) -> None:
    """Each row has a depth, and the wind's strength at the start of each tile."""
    depths, strengths = rows
    for row in range(len(depths)):
        depth = depths[row]
        distance = math.sqrt(REFERENCE_DEPTH / depth)
        for band in range(len(waves)):
            for column in range(0, out.shape[2], TILE):
                bearing: Lanes = ((ramp() + (column + 0.5)) * pixel - middle) * (1 / depth)
                a = b = splat(0)
                for wave in range(WAVES):
                    across, down = waves[band, wave, 0], waves[band, wave, 1]
                    # A wave that is too fine for the pixels would alias, so it is mostly left out.
                    fineness = abs(down) * distance * 0.5 / depth * pixel * (1 / 150)
                    slope = waves[band, wave, 3] / math.sqrt(1 + fineness * fineness * fineness)
                    phase = (down * distance + waves[band, wave, 2]) % 360
                    cosine, sine = direction(bearing * across + phase)
                    a, b = a + cosine * slope, b + sine * slope
                left, right = strengths[row, column // TILE], strengths[row, column // TILE + 1]
                steps = (left + (right - left) * ramp() * (1 / TILE)) * STEPS_PER_SLOPE
                store(out, (row, 2 * band, column), clamp(a * steps + 128.5, 0.0, 255.0))
                store(out, (row, 2 * band + 1, column), clamp(b * steps + 128.5, 0.0, 255.0))
