"""The vertical blur of reflections.

Waves that are too small to see stretch each reflected light into a long, soft *streak*.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from fireworks_render.grids.upsample import Coordinates
from fireworks_render.kernels.arithmetic import decay
from fireworks_render.kernels.arrays import Floats, Indices
from fireworks_render.kernels.jit import kernel
from fireworks_render.kernels.lanes import WIDTH, rgb
from fireworks_render.kernels.memory import load, load_rgb, store_rgb


class Bell(NamedTuple):
    """One of the Gaussian curves that add up to the shape of a streak."""

    length: float  # Its standard deviation, as a multiple of the streak's length.
    calm_share: float  # Its share of the light in calm water.
    ruffled_share: float


# Ruffled water reflects less light in total, so its patches show even under a plain sky.
BELLS = (
    Bell(length=0.13, calm_share=0.45, ruffled_share=0.05),
    Bell(length=0.5, calm_share=0.45, ruffled_share=0.25),
    Bell(length=1.3, calm_share=0.12, ruffled_share=0.45),
)
BELL_REACH = 2.5  # A bell is cut off at this many standard deviations.
# In rough water a streak has this size in units at the shore, and grows with each unit of depth.
LENGTH_AT_SHORE = 24.0
LENGTH_PER_DEPTH = 0.36
WIDTH_AT_SHORE = 1.1
WIDTH_PER_DEPTH = 0.012


class Smear(NamedTuple):
    """Each row of a result is a weighted sum of consecutive rows of the source."""

    first_rows: Indices  # [row]: the first of the source's rows.
    calm: Floats  # [row, tap]: the weights in calm water. Tap 0 is the first source row.
    ruffled: Floats
    ruffling: Floats  # [row, column]: from 0 in calm water to 1 in ruffled water.


def smear_between(
    source_depths: Coordinates, result_depths: Coordinates, roughness: float, ruffling: Floats
) -> Smear:
    """Work out the smear between two sets of evenly spaced rows, given by their depths in units."""
    half_step = (
        max(abs(source_depths[1] - source_depths[0]), abs(result_depths[1] - result_depths[0])) / 2
    )
    distances = source_depths - result_depths[:, None]
    stretch = (roughness + math.sqrt(roughness)) / 2  # Even slight roughness gives long streaks.
    lengths = stretch * (LENGTH_AT_SHORE + LENGTH_PER_DEPTH * np.maximum(result_depths, 0))[:, None]
    calm = np.zeros(distances.shape)
    ruffled = np.zeros(distances.shape)
    for bell in BELLS:
        deviations = np.sqrt(np.square(bell.length * lengths) + half_step * half_step)
        weights = _bell_curves(distances / deviations)
        calm += bell.calm_share * weights
        ruffled += bell.ruffled_share * weights
    tap_count = max(int(np.count_nonzero(ruffled, axis=1).max()), 1)
    first_rows = np.minimum((ruffled > 0).argmax(axis=1), len(source_depths) - tap_count).astype(
        np.int32
    )
    tap_rows = first_rows[:, None] + np.arange(tap_count)
    return Smear(
        first_rows=first_rows,
        calm=np.take_along_axis(calm, tap_rows, axis=1).astype(np.float32),
        ruffled=np.take_along_axis(ruffled, tap_rows, axis=1).astype(np.float32),
        ruffling=ruffling,
    )


def _bell_curves(deviations: Coordinates) -> Coordinates:
    """Return Gaussian weights that add up to 1 in each row."""
    distances = np.minimum(np.abs(deviations), BELL_REACH)
    weights = np.where(distances < BELL_REACH, decay(distances * distances / 2), 0)
    totals = np.cumsum(weights, axis=1)[:, -1:]  # Unlike `sum`, this adds in one order on any CPU.
    return np.asarray(weights / np.maximum(totals, 1e-9))


@kernel
def smear_rows(source: Floats, smear: Smear, out: Floats) -> None:
    """Smear light that is stored as [row, channel, column]."""
    for column in range(0, source.shape[2], WIDTH):
        for row in range(len(out)):
            ruffling = load(smear.ruffling, (row, column))
            first_row = smear.first_rows[row]
            total = rgb(0, 0, 0)
            for tap in range(smear.calm.shape[1]):
                calm = smear.calm[row, tap]
                weight = ruffling * (smear.ruffled[row, tap] - calm) + calm
                total += load_rgb(source, (first_row + tap, 0, column)) * weight
            store_rgb(out, (row, 0, column), total)


def widened(light: Floats, depths: Coordinates, roughness: float, column_units: float) -> Floats:
    """Blur smeared light sideways, or the streak under each lamp would be a hairline."""
    deviations = (WIDTH_AT_SHORE + WIDTH_PER_DEPTH * depths) / column_units
    variances = (roughness * deviations * deviations).astype(np.float32)[:, None, None]
    while variances.max() > 0:
        # Each pass adds a variance of at most 0.5, which is that of the weights 1, 2, 1.
        pass_variance = np.minimum(variances, np.float32(0.5))
        padded = np.pad(light, [(0, 0), (0, 0), (1, 1)], mode="edge")
        light = light * (1 - pass_variance) + (padded[..., :-2] + padded[..., 2:]) * (
            pass_variance / 2
        )
        variances -= pass_variance
    return light
