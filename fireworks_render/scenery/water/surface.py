"""Drawing water. Each pixel looks up the reflection, at an offset that depends on its ripple.

The reflection is a table of the light that level water would show, stored as square roots.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from fireworks_render.grids.layout import TILE, Layout
from fireworks_render.kernels.arrays import Bytes, Floats, Indices
from fireworks_render.kernels.helpers import clamp
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import Lanes, as_index, least, most, ramp, splat
from fireworks_render.kernels.memory import gather, load, load_rgb, store_rgb
from fireworks_render.kernels.tone import SLOPE, TOE
from fireworks_render.scenery.water.reflection import (
    STEPS_PER_ROOT,
    TableShape,
    table_shape,
    unpacked,
)
from fireworks_render.scenery.water.ripples import BAND_COUNT, LEVEL_WATER, Wind, ripple_pictures

# In rough water, a slope of 1 moves the reflection by these numbers of units at the shore, and by
# more for each unit of depth. The *throw* is toward the camera, and the *sway* is sideways.
THROW_AT_SHORE = 9.0
THROW_PER_DEPTH = 0.12
SWAY_AT_SHORE = 1.0
SWAY_PER_DEPTH = 0.016
SHADING = 0.11  # A slope of 1 brightens rough water by this share.
REFLECTANCE = 0.85  # At the horizon, where water is seen at a grazing angle.
STEEP_DEPTH = 1700.0  # Units below the horizon, where water would reflect nothing.
# The display curve's dark end is approximated by r * r / (r + SOFT_TOE), to avoid a square root.
SOFT_TOE = 1.5 * TOE * SLOPE


class WaterRows(NamedTuple):
    """How each pixel row of the water reads the reflection's table."""

    table_row: Floats  # The row that level water shows.
    throw: Floats  # A slope of 1 moves the lookup by this many rows of the table.
    sway: Floats  # A slope of 1 moves the lookup by this many columns of the table.
    gain: Floats  # A factor on the square root of the light.


class Surface(NamedTuple):
    """What the kernel needs to draw the water."""

    first_row: int
    columns_per_pixel: float  # Columns of the reflection's table.
    shading: float
    rows: WaterRows
    ripples: Bytes


class Water(NamedTuple):
    surface: Surface
    table: TableShape

    @property
    def first_row(self) -> int:
        return self.surface.first_row


def make_water(layout: Layout, first_row: int, roughness: float, wind: Wind) -> Water:
    shape = table_shape(layout, roughness, wind)
    columns_per_pixel = 1 / shape.pixels_per_column
    depths = (np.arange(layout.height - first_row) + 0.5) / layout.pixels_per_unit
    throw = roughness * (THROW_AT_SHORE + THROW_PER_DEPTH * depths)
    sway = math.sqrt(roughness) * (SWAY_AT_SHORE + SWAY_PER_DEPTH * depths)
    grazing = np.maximum(1 - depths / STEEP_DEPTH, 0)
    # The reflected light is REFLECTANCE * grazing**5. The table holds square roots, so the gain is
    # the square root of that, scaled from the table's integers to the display curve's input.
    gain = np.sqrt(grazing * REFLECTANCE) * grazing * grazing * (SLOPE / STEPS_PER_ROOT)
    rows = WaterRows(
        table_row=(depths * shape.rows_per_unit).astype(np.float32),
        throw=(throw * shape.rows_per_unit).astype(np.float32),
        sway=(sway * layout.pixels_per_unit * columns_per_pixel).astype(np.float32),
        gain=gain.astype(np.float32),
    )
    ripples = ripple_pictures(layout, first_row, wind)
    return Water(Surface(first_row, columns_per_pixel, SHADING * roughness, rows, ripples), shape)


@kernel
def draw_water(
    bands: Indices, water: Surface, masks: Bytes, phases: Floats, table: Indices, out: Bytes
) -> None:
    """Add the reflection to some bands of rows by a screen blend, where `masks` marks water."""
    table_rows, table_columns = table.shape
    width = water.ripples.shape[2]
    rows = water.rows
    for band in bands:
        end = least(band * TILE + TILE, water.first_row + len(water.ripples))
        for y in range(most(band * TILE, water.first_row), end):
            row = y - water.first_row
            for left in range(0, width, TILE):
                pixel_index = (0, y * width + left)
                mask = load(masks, pixel_index)
                if not mask > 0:  # None of the pixels in this group is water.
                    continue
                toward, sideways = _slopes(water.ripples, row, left, phases)
                down = abs(toward * rows.throw[row] + rows.table_row[row])
                across = (ramp() + (left + 0.5)) * water.columns_per_pixel
                across += sideways * rows.sway[row]
                index = as_index(least(down, table_rows - 1)) * table_columns
                index += as_index(clamp(across, 0.0, table_columns - 1))
                roots = unpacked(gather(table, (0, 0), index))
                roots *= (1 + toward * water.shading) * rows.gain[row]
                # These two lines apply the display curve to each channel separately.
                root_of_darkness = most(1 - roots * roots / (roots + SOFT_TOE), 0)
                brightness = (1 - root_of_darkness * root_of_darkness) * (mask * (1 / 255))
                # This is the screen blend. The extra 0.5 rounds to the nearest level.
                store_rgb(
                    out, pixel_index, 255.5 - (255 - load_rgb(out, pixel_index)) * (1 - brightness)
                )


@helper
def _slopes(ripples: Bytes, row: int, left: int, phases: Floats) -> tuple[Lanes, Lanes]:
    """Return the slope toward the camera, and the sideways slope, which lags a quarter cycle."""
    toward = sideways = splat(0)
    for band in range(BAND_COUNT):
        # A band of waves has the slope a * cos(wt) + b * sin(wt).
        a = load(ripples, (row, 2 * band, left)) - LEVEL_WATER
        b = load(ripples, (row, 2 * band + 1, left)) - LEVEL_WATER
        cosine, sine = phases[band, 0], phases[band, 1]
        toward += a * cosine + b * sine
        sideways += b * cosine - a * sine
    return toward, sideways
