"""What flat water would show: the place, the fireworks and their smoke, upside down and smeared.

The result is a table with a column for each pixel, and a row for every few units of depth below the
horizon. Each entry is the square root of linear light, as three numbers of ten bits.
"""

from __future__ import annotations

import math
from itertools import cycle
from typing import NamedTuple

import numpy as np

from fireworks_render.draw.fading import Fading
from fireworks_render.draw.layout import TILE, Layout
from fireworks_render.draw.light.deposits import Deposits
from fireworks_render.draw.marks.appearance import dimming_at
from fireworks_render.draw.marks.records import Marks
from fireworks_render.draw.upsample import (
    Grid,
    Places,
    Upsampler,
    WideRows,
    fine_row,
    forget,
    upsampled,
    upsampler,
    wide_rows,
)
from fireworks_render.kernels.arithmetic import decay
from fireworks_render.kernels.arrays import Floats, Indices, aligned_zeros
from fireworks_render.kernels.helpers import largest
from fireworks_render.kernels.jit import kernel
from fireworks_render.kernels.lanes import WIDTH, as_index, least, rgb, splat
from fireworks_render.kernels.memory import load, load_rgb, store, store_rgb
from fireworks_render.randomness import Rng
from fireworks_render.scenery.fractal_noise import noise
from fireworks_render.scenery.place import MIRROR_DEPTH
from fireworks_render.simulate.records import Records

STEPS_PER_ROOT, MOST_LIGHT = 512.0, 4.0  # The table reaches that light, which is past white.
COLUMN_UNITS = 3.0  # Wider cells lose the glittering columns.
ROW_UNITS = (1.0, 3.5)  # Of the table, for a mirror and for a harbour.
SOURCE_ROW_UNITS = (3.0, 12.0)  # The same for the fireworks' light.
# Waves too small to see smear light toward the camera: a share and a deviation in units, twice.
SMEARS = ((0.55, 14.0), (0.45, 60.0))
WIDENING = 1.2  # Units, by which they smear it sideways.
# Water is seldom deep enough in the frame to show high bursts, so they are reflected nearer.
SHOWN_SKY, MOST_SQUASH = 0.5, 1.45
FIREWORKS_GAIN, AIR_GAIN = 1.35, 0.5
GOLD_SPILL = 0.25  # Gold sparks burn white at the core. Without that, their image is lemon yellow.
# Slicks reflect little of the fireworks, and facets break the rest into glitter: units across and
# down of each, and how far they move its brightness in rough water.
SLICKS, FACETS = (420.0, 34.0, 1.1), (11.0, 4.0, 1.5)
FAINT_SOURCE = 0.03  # Below this light falls off as its square, which leaves dark water between.
DIMMING_DEPTH = 300.0  # Units, over which rough water's image of them falls by e.
BRIGHTEST_SOURCE = 60.0

Field = tuple[Floats, Upsampler, WideRows]


class Smear(NamedTuple):
    """Row n of a result is the sum of `weights[n]` times the source's rows from `first_rows[n]`."""

    first_rows: Indices
    weights: Floats


class Reflection:
    """Only the latest `depth` tables stay valid."""

    def __init__(
        self,
        layout: Layout,
        roughness: float,
        glitter: Floats,
        air: Grid,
        fading: Fading,
        depth: int,
    ) -> None:
        sky = layout.sky
        pixel, water = 1 / layout.pixels_per_unit, sky.height - sky.horizon
        depths = _depths(layout, roughness)
        squash = min(max(SHOWN_SKY * sky.horizon / water, 1), MOST_SQUASH)
        cell = max(COLUMN_UNITS, pixel), max(_by_roughness(SOURCE_ROW_UNITS, roughness), pixel)
        grid = Grid.covering((sky.width, sky.horizon), cell, 2)
        self.deposits = Deposits(grid, fading, limit=BRIGHTEST_SOURCE, has_flash=False)
        self._light, heights = grid.colors(), (sky.horizon - grid.centers()[1]) / squash
        self._smear = _smear(heights, heights, roughness)
        x, y = layout.centers()[0], sky.horizon - depths * squash
        weights = upsampler(grid, x, y), upsampler(air, x, y)
        self._fireworks = grid.colors(), weights[0], wide_rows(weights[0])
        self._glitter = glitter
        self._places = x.astype(np.float32), (sky.horizon + depths).astype(np.float32)
        self._air = weights[1], wide_rows(weights[1])
        shape = (len(depths), layout.tiles * TILE)
        self._tables = cycle([aligned_zeros(shape, np.int32) for _ in range(depth)])
        self.still = aligned_zeros((shape[0], 3, shape[1]), np.float32)  # See `smeared`.

    def of(self, marks: Marks, air: Floats) -> Indices:
        table = next(self._tables)
        self.deposits.take(marks, self._light, 0)
        if marks.visible:
            smear_rows(self._light, self._smear, self._fireworks[0])
            fixed, words = (self.still, self._glitter), (marks.dimmed_boxes, *self._places)
            fill_table(fixed, self._fireworks, (air, *self._air), words, table)
        return table


def row_units(layout: Layout, roughness: float) -> float:
    return max(_by_roughness(ROW_UNITS, roughness), 1 / layout.pixels_per_unit)


def smeared(mirror: Floats, layout: Layout, roughness: float) -> Floats:
    """Light in flat water, as [channel, pixel row, column], to [table row, channel, column]."""
    rows, columns, depths = mirror.shape[1], layout.tiles * TILE, _depths(layout, roughness)
    source = aligned_zeros((rows, 3, columns), np.float32)
    source[..., : mirror.shape[2]] = mirror.transpose(1, 0, 2)
    out = aligned_zeros((len(depths), 3, columns), np.float32)
    smear_rows(
        source, _smear((np.arange(rows) + 0.5) / layout.pixels_per_unit, depths, roughness), out
    )
    return out


def widened(light: Floats, layout: Layout, roughness: float) -> Floats:
    """What has been `smeared`, blurred sideways too, or each lamp's column would be a hairline."""
    step = round(WIDENING * math.sqrt(roughness) * layout.pixels_per_unit)
    for _ in range(2):
        padded = np.pad(light, [(0, 0), (0, 0), (step, step)], mode="edge")
        light = padded[..., : light.shape[2]] + light + padded[..., 2 * step :]
        light /= 3
    return light


def glitter_table(layout: Layout, roughness: float, rng: Rng) -> Floats:
    """A factor on the fireworks' light, for each entry. Ripples move it about, so it sparkles."""
    x, depths = layout.centers()[0], _depths(layout, roughness)[:, None]
    slicks, facets = (
        noise(x / across, depths / down, rng.of(across), 2) * (contrast * math.sqrt(roughness))
        for across, down, contrast in (SLICKS, FACETS)
    )
    steepness = depths * (math.sqrt(roughness) / DIMMING_DEPTH)
    return np.asarray(decay(slicks + facets + steepness.clip(0, 2)) * FIREWORKS_GAIN, np.float32)


def _depths(layout: Layout, roughness: float) -> Places:
    """Of the table's rows."""
    step, water = row_units(layout, roughness), layout.sky.height - layout.sky.horizon
    return (np.arange(math.ceil(water * MIRROR_DEPTH / step) + 1) + 0.5) * step


def _by_roughness(ends: tuple[float, float], roughness: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * roughness


def _smear(sources: Places, results: Places, roughness: float) -> Smear:
    """From and to evenly spaced rows at these depths. What is above the water adds nothing."""
    step = max(abs(sources[1] - sources[0]), abs(results[1] - results[0])) / 2
    distances, weights = sources - results[:, None], np.zeros((len(results), len(sources)))
    for share, deviation in SMEARS:
        spread = distances / math.sqrt(deviation * deviation * roughness * roughness + step * step)
        bell = np.where(np.abs(spread) < 2.5, decay(np.minimum(spread * spread / 2, 9)), 0)
        totals = np.cumsum(bell, axis=1)[:, -1:]  # Unlike `sum`, it adds in one order on any CPU.
        weights += share * bell / np.maximum(totals, 1e-9)
    taps = max(int(np.count_nonzero(weights, axis=1).max()), 1)
    first_rows = np.minimum((weights > 0).argmax(axis=1), len(sources) - taps).astype(np.int32)
    band = np.take_along_axis(weights, first_rows[:, None] + np.arange(taps), axis=1)
    return Smear(first_rows, band.astype(np.float32))


@kernel
def smear_rows(source: Floats, smear: Smear, out: Floats) -> None:
    for column in range(0, source.shape[2], WIDTH):
        for row in range(len(out)):
            total, first = rgb(0, 0, 0), smear.first_rows[row]
            for tap in range(smear.weights.shape[1]):
                total += load_rgb(source, (first + tap, 0, column)) * smear.weights[row, tap]
            store_rgb(out, (row, 0, column), total)


@kernel
def fill_table(
    fixed: tuple[Floats, Floats],
    fireworks: Field,
    air: Field,
    words: tuple[Records, Floats, Floats],
    table: Indices,
) -> None:
    """`words` is the boxes in which the fireworks' image dims, and the table's x and y."""
    (spark_grid, spark_weights, spark_rows), (air_grid, air_weights, air_rows) = fireworks, air
    (still, glitter), (boxes, x, y) = fixed, words
    forget(spark_rows)
    forget(air_rows)
    for row in range(len(table)):
        sparks = fine_row(spark_grid, row, spark_weights, spark_rows)
        smoke = fine_row(air_grid, row, air_weights, air_rows)
        for tile in range(table.shape[1] // WIDTH):
            level, column = upsampled(smoke, tile, air_rows), tile * WIDTH
            light = upsampled(sparks, tile, spark_rows)
            strongest = largest(light)
            light *= load(glitter, (row, column)) * strongest / (strongest + FAINT_SOURCE)
            light = least(light + least(light.r, light.g) * GOLD_SPILL, MOST_LIGHT)
            light *= dimming_at(boxes, (load(x, (column,)), splat(y[row])))
            light += level * level * AIR_GAIN + load_rgb(still, (row, 0, column))
            red, green, blue = (
                least(light * (STEPS_PER_ROOT * STEPS_PER_ROOT), 1023.0 * 1023.0) + 0.25
            )
            entry = as_index(math.sqrt(red)) + as_index(math.sqrt(green)) * (1 << 10)
            store(table, (row, column), entry + as_index(math.sqrt(blue)) * (1 << 20))
