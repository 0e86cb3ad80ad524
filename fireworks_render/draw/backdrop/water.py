"""Water: each pixel looks up the reflection as far off as its ripple's slope turns it."""

from __future__ import annotations

import math
from typing import NamedTuple

from fireworks_render.draw.backdrop.reflection import STEPS_PER_ROOT
from fireworks_render.draw.backdrop.ripples import BANDS
from fireworks_render.draw.layout import TILE
from fireworks_render.kernels.arrays import Bytes, Floats, Indices
from fireworks_render.kernels.helpers import clamp, smooth
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import Lanes, as_index, least, most, ramp, rgb, splat
from fireworks_render.kernels.memory import gather, load, load_rgb, store_rgb
from fireworks_render.kernels.tone import SLOPE, TOE

# How far a slope of 1 moves the reflection in rough water: units on the horizon, and per unit of
# depth. Slopes move it much further toward the camera than sideways, which makes the columns.
THROW, SWAY = (26.0, 0.2), (1.6, 0.024)
# Reflectance is greatest at a grazing angle, and gone at this depth in units.
REFLECTANCE, STEEP_DEPTH = 0.85, 1500.0
GLINT_DEPTH = 160.0  # Units, over which single ripples come to be told apart.


class Water(NamedTuple):
    first_row: int
    roughness: float
    pixels_per_unit: float
    rows_per_unit: float  # Of the reflection's table.
    ripples: Bytes
    glitter: Floats  # See `glitter_table`.
    uncovered: Bytes  # How much of each pixel is water; see `flattened`.


@kernel
def draw_water(bands: Indices, water: Water, phases: Floats, table: Indices, out: Bytes) -> None:
    """Screen the reflection over some bands of a picture."""
    roughness, (last_row, width) = water.roughness, (len(table) - 1, table.shape[1])
    for band in bands:
        end = least(band * TILE + TILE, water.first_row + len(water.ripples))
        for y in range(most(band * TILE, water.first_row), end):
            depth = (y - water.first_row + 0.5) / water.pixels_per_unit
            throw = roughness * (THROW[0] + THROW[1] * depth)
            sway = math.sqrt(roughness) * (SWAY[0] + SWAY[1] * depth) * water.pixels_per_unit
            glint = roughness * roughness * (0.35 + 0.65 * smooth(least(depth / GLINT_DEPTH, 1.0)))
            for left in range(0, width, TILE):
                at = (0, y * width + left)
                uncovered = load(water.uncovered, at)
                if not uncovered > 0:
                    continue
                slope, sideways = _slopes(water.ripples, y - water.first_row, left, phases)
                seen = abs(slope * throw + depth)
                row = as_index(least(seen * water.rows_per_unit, last_row))
                column = as_index(clamp(ramp() + (left + 0.5) + sideways * sway, 0.0, width - 1))
                entry = gather(table, (0, 0), row * width + column)
                roots = rgb(entry & 1023, entry >> 10 & 1023, entry >> 20)
                # The display curve, as it runs for light of one colour.
                roots *= _root_of_reflectance(seen, slope, glint) * (SLOPE / STEPS_PER_ROOT)
                roots *= roots / (roots + 1.5 * TOE * SLOPE)
                left_dark = most(1 - roots, 0)
                dark = 1 - (1 - left_dark * left_dark) * (uncovered * (1 / 255))
                store_rgb(out, at, 255.5 - (255 - load_rgb(out, at)) * dark)


@helper
def _slopes(ripples: Bytes, row: int, left: int, phases: Floats) -> tuple[Lanes, Lanes]:
    """Toward the camera, and sideways, which is the same a quarter of a turn on."""
    toward = sideways = splat(0)
    for band in range(len(BANDS)):
        a = load(ripples, (row, 2 * band, left)) - 128
        b = load(ripples, (row, 2 * band + 1, left)) - 128
        cosine, sine = phases[2 * band], phases[2 * band + 1]
        toward, sideways = toward + a * cosine + b * sine, sideways + b * cosine - a * sine
    return toward, sideways


@helper
def _root_of_reflectance(seen: Lanes, slope: Lanes, glint: float) -> Lanes:
    """Faces that lean a little toward the camera glint, and those that lean far are dark."""
    grazing = most(1 - seen * (1 / STEEP_DEPTH), 0)
    facing = most(1 - 1.3 * (slope - 0.35) * (slope - 0.35), 0)
    shine = (1 - 0.5 * glint) + facing * facing * (1.25 * glint)
    return math.sqrt(shine * grazing * REFLECTANCE) * grazing * grazing
