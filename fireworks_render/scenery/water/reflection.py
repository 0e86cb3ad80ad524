"""What the water would show without its ripples: the place, the fireworks and their smoke.

The result is a table of the mirrored and smeared light below the horizon. Each entry packs the
square roots of the linear red, green and blue into ten bits each, so one lookup reads a colour.
"""

from __future__ import annotations

import math
from itertools import cycle, product
from typing import NamedTuple

import numpy as np

from fireworks_render.grids.dimming import dimming_at
from fireworks_render.grids.layout import TILE, Layout
from fireworks_render.grids.upsample import (
    CoarseColors,
    Coordinates,
    Grid,
    fine_row,
    forget,
    upsampled,
    upsampler,
    wide_rows,
)
from fireworks_render.kernels.arrays import Bytes, Floats, Indices, aligned_zeros
from fireworks_render.kernels.helpers import largest
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import WIDTH, Color, Lanes, as_index, least, rgb, splat
from fireworks_render.kernels.memory import load, load_rgb, store
from fireworks_render.scenery.layers import MIRROR_DEPTH
from fireworks_render.scenery.water.ripples import Wind
from fireworks_render.scenery.water.smear import smear_between, smear_rows, widened
from fireworks_render.simulate.records import Records


class ByRoughness(NamedTuple):
    """A setting's values for mirror-smooth water (roughness 0) and a harbour (roughness 1)."""

    mirror: float
    harbour: float

    def at(self, roughness: float) -> float:
        return self.mirror + (self.harbour - self.mirror) * roughness


# The size in units of the table's entries, and of the cells that gather the fireworks' light.
ENTRY_WIDTH = ByRoughness(mirror=1.3, harbour=2.1)
ENTRY_HEIGHT = ByRoughness(mirror=1.0, harbour=3.5)
CELL_WIDTH = ByRoughness(mirror=3.0, harbour=6.0)
CELL_HEIGHT = ByRoughness(mirror=3.0, harbour=16.0)

CHANNEL_BITS = 10
CHANNEL_MAX = (1 << CHANNEL_BITS) - 1
STEPS_PER_ROOT = 512.0  # A channel stores 512 * sqrt(light), so the light can reach 4.

# The frame seldom has enough water to reflect high bursts, so their image is squashed toward
# the horizon until this share of the sky shows.
SHOWN_SKY = 0.62
MOST_SQUASH = 1.8
FIREWORKS_GAIN = 1.2
AIR_GAIN = 0.4
# This share of any yellow light is added as white. Gold sparks would otherwise look like lemon.
GOLD_SPILL = 0.25
FAINT_LIGHT = 0.04  # Light below this fades faster, so water between bursts stays dark.
# A cell is tested for being hidden at these offsets from its centre, in shares of its size.
COVER_SAMPLES = (-1 / 3, 0.0, 1 / 3)


class TableShape(NamedTuple):
    """The water that a table is for, and where the table's entries lie in it."""

    layout: Layout
    roughness: float
    wind: Wind
    x: Coordinates  # [column], in units.
    depths: Coordinates  # [row], in units below the horizon.
    pixels_per_column: int
    rows_per_unit: float


class WaterLight(NamedTuple):
    """The light that the water reflects in one frame."""

    sparks: Floats  # Linear light on `Reflection.grid`. It is overwritten.
    air: Floats  # The display brightness of glow and smoke.
    dimmed_boxes: Records


class Entries(NamedTuple):
    """The properties of the table's entries that are the same in every frame."""

    x: Floats  # [column], in units.
    y: Floats  # [row], in units.
    air_gain: Floats  # [row, column]. It is 0 where land hides the air that would be reflected.


def table_shape(layout: Layout, roughness: float, wind: Wind) -> TableShape:
    pixel_size = 1 / layout.pixels_per_unit
    pixels_per_column = max(round(ENTRY_WIDTH.at(roughness) / pixel_size), 1)
    columns = math.ceil(layout.tiles / pixels_per_column) * TILE
    row_height = max(ENTRY_HEIGHT.at(roughness), pixel_size)
    rows = math.ceil((layout.sky.height - layout.sky.horizon) * MIRROR_DEPTH / row_height) + 1
    return TableShape(
        layout=layout,
        roughness=roughness,
        wind=wind,
        x=(np.arange(columns) + 0.5) * pixels_per_column * pixel_size,
        depths=(np.arange(rows) + 0.5) * row_height,
        pixels_per_column=pixels_per_column,
        rows_per_unit=1 / row_height,
    )


def smeared_mirror(mirror: Floats, shape: TableShape) -> Floats:
    """Smear a still image, from [channel, pixel row, pixel column] to the table's shape."""
    rows = mirror.shape[1]
    step = shape.pixels_per_column
    padding = len(shape.x) * step - mirror.shape[2]
    pixels = np.pad(mirror.transpose(1, 0, 2), [(0, 0), (0, 0), (0, padding)], mode="edge")
    source = aligned_zeros((rows, 3, len(shape.x)), np.float32)
    for offset in range(step):
        source += pixels[..., offset::step] / np.float32(step)
    depths = (np.arange(rows) + 0.5) / shape.layout.pixels_per_unit
    ruffling = shape.wind.ruffling(shape.x, shape.depths)
    out = _no_light(shape)
    smear_rows(source, smear_between(depths, shape.depths, shape.roughness, ruffling), out)
    return out


def widened_mirror(smeared: Floats, shape: TableShape) -> Floats:
    return widened(smeared, shape.depths, shape.roughness, shape.x[1] - shape.x[0])


def _no_light(shape: TableShape) -> Floats:
    return aligned_zeros((len(shape.depths), 3, len(shape.x)), np.float32)


class Reflection:
    """Makes each moment's table. Only the latest `table_count` tables stay valid."""

    def __init__(self, shape: TableShape, air_grid: Grid, cover: Bytes, table_count: int) -> None:
        """`cover` is the alpha of the layers that hide the fireworks."""
        sky = shape.layout.sky
        roughness = shape.roughness
        pixel_size = 1 / shape.layout.pixels_per_unit
        cell = max(CELL_WIDTH.at(roughness), pixel_size), max(CELL_HEIGHT.at(roughness), pixel_size)
        grid = Grid.covering((sky.width, sky.horizon), cell, margin=2)
        self.grid = grid
        self._open_sky = _open_sky(grid, cover, shape.layout)

        needed_squash = SHOWN_SKY * sky.horizon / (sky.height - sky.horizon)
        squash = min(max(needed_squash, 1), MOST_SQUASH)
        cell_x, cell_y = grid.centers()
        depths = (sky.horizon - cell_y) / squash
        self._smear = smear_between(depths, depths, roughness, shape.wind.ruffling(cell_x, depths))

        mirrored_y = sky.horizon - shape.depths * squash
        weights = upsampler(grid, shape.x, mirrored_y)
        self._fireworks = CoarseColors(grid.colors(), weights, wide_rows(weights))
        weights = upsampler(air_grid, shape.x, mirrored_y)
        self._air = CoarseColors(air_grid.colors(), weights, wide_rows(weights))
        self._entries = Entries(
            x=shape.x.astype(np.float32),
            y=(sky.horizon + shape.depths).astype(np.float32),
            air_gain=self._smeared_open_sky(shape.x, mirrored_y) * np.float32(AIR_GAIN),
        )
        self._no_mirror = _no_light(shape)
        size = (len(shape.depths), len(shape.x))
        self._tables = cycle([aligned_zeros(size, np.int32) for _ in range(table_count)])

    def _smeared_open_sky(self, x: Coordinates, y: Coordinates) -> Floats:
        """Return [y, x]: how much of the sky around some points is open, as the water sees it."""
        grid = self.grid
        hidden = grid.colors()
        smear_rows(np.repeat(1 - self._open_sky, 3, axis=1), self._smear, hidden)
        columns = (x / grid.cell_width + grid.margin).clip(0, grid.columns - 1).astype(int)
        rows = (y / grid.cell_height + grid.margin).clip(0, grid.rows - 1).astype(int)
        return np.ascontiguousarray(np.maximum(1 - hidden[rows, 0][:, columns], 0))

    def table_of(self, light: WaterLight, mirror: Floats | None) -> Indices:
        """Fill and return the next table. `mirror` is the land's image, from `smeared_mirror`."""
        table = next(self._tables)
        np.multiply(light.sparks, self._open_sky, out=light.sparks)
        smear_rows(light.sparks, self._smear, self._fireworks.colors)
        still = self._no_mirror if mirror is None else mirror
        air = self._air._replace(colors=light.air)
        fill_table(still, self._fireworks, air, light.dimmed_boxes, self._entries, table)
        return table


def _open_sky(grid: Grid, cover: Bytes, layout: Layout) -> Floats:
    """Return the share of each cell that no layer hides, as [row, 1, column]."""
    x, y = grid.centers()
    hidden = np.zeros((grid.rows, grid.columns), np.float32)
    for across, down in product(COVER_SAMPLES, repeat=2):
        pixel_x = (x + across * grid.cell_width) * layout.pixels_per_unit
        pixel_y = (y + down * grid.cell_height) * layout.pixels_per_unit
        columns = pixel_x.clip(0, layout.width - 1).astype(int)
        rows = pixel_y.clip(0, layout.height - 1).astype(int)
        hidden += cover[np.ix_(rows, columns)]
    return 1 - hidden[:, None] / np.float32(255 * len(COVER_SAMPLES) ** 2)


@kernel
def fill_table(
    still: Floats,
    fireworks: CoarseColors,
    air: CoarseColors,
    dimmed_boxes: Records,
    entries: Entries,
    table: Indices,
) -> None:
    """Add up the images of the land, the fireworks and the air. Fireworks dim around words."""
    forget(fireworks.kept)
    forget(air.kept)
    for row in range(len(table)):
        fireworks_row = fine_row(fireworks.colors, row, fireworks.weights, fireworks.kept)
        air_row = fine_row(air.colors, row, air.weights, air.kept)
        for tile in range(table.shape[1] // WIDTH):
            column = tile * WIDTH
            light = upsampled(fireworks_row, tile, fireworks.kept)
            strongest = largest(light)
            light *= strongest * FIREWORKS_GAIN / (strongest + FAINT_LIGHT)
            light += least(light.r, light.g) * GOLD_SPILL
            light *= dimming_at(dimmed_boxes, (load(entries.x, (column,)), splat(entries.y[row])))
            air_level = upsampled(air_row, tile, air.kept)
            light += air_level * air_level * load(entries.air_gain, (row, column))
            light += load_rgb(still, (row, 0, column))
            store(table, (row, column), _packed(light))


@helper
def _packed(light: Color) -> Lanes:
    squares = light * (STEPS_PER_ROOT * STEPS_PER_ROOT)
    # With a quarter added, a rounding error cannot make a value negative before its square root.
    red, green, blue = least(squares, float(CHANNEL_MAX * CHANNEL_MAX)) + 0.25
    entry = as_index(math.sqrt(red)) + as_index(math.sqrt(green)) * (1 << CHANNEL_BITS)
    return entry + as_index(math.sqrt(blue)) * (1 << (2 * CHANNEL_BITS))


@helper
def unpacked(entry: Lanes) -> Color:
    """Return the square root of an entry's light, times `STEPS_PER_ROOT`."""
    green = (entry >> CHANNEL_BITS) & CHANNEL_MAX
    return rgb(entry & CHANNEL_MAX, green, entry >> (2 * CHANNEL_BITS))
