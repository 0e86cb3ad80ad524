"""The *air*, which is one coarse layer that holds the glow and the smoke that the glow lights."""

from __future__ import annotations

import math
from itertools import cycle
from typing import NamedTuple

import numpy as np

from fireworks_render.draw.fading import Fading
from fireworks_render.draw.light.glow import GLOW_CELL, Glow, SpreadLight
from fireworks_render.draw.light.smoke import BORDER, add_smoke, billows, densities_for
from fireworks_render.draw.marks.records import Marks
from fireworks_render.grids.dimming import DIMMED_BOX, dimming_at
from fireworks_render.grids.layout import Layout
from fireworks_render.grids.upsample import (
    Grid,
    Upsampler,
    WideRows,
    fine_row,
    forget,
    upsampled,
    upsampler,
    wide_rows,
)
from fireworks_render.kernels.arrays import Floats
from fireworks_render.kernels.helpers import clamp
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import WIDTH, Color, Lanes, ramp, rgb, splat
from fireworks_render.kernels.memory import load, store_rgb
from fireworks_render.kernels.tone import darkness_left
from fireworks_render.scene import Scene
from fireworks_render.simulate.records import Records

# A cell of the air's grid is at least this large, in units and in pixels. Smoke looks blurred in
# cells of 6 units, and the thin tracks of stars are lost in cells of 12.
FINEST_CELL = 4.0
FINEST_CELL_PIXELS = 3.0
GRID_MARGIN = 2  # Cells.
SMOKE_LIGHT = 3.8  # Thick smoke reflects this multiple of the light around it.
# Smoke that is much thinner than this density hardly shows, which leaves dark sky between clouds.
THIN_DENSITY = 0.5
# Smoke shades itself over this many units. The shading multiplies its light, within two limits.
RELIEF_UNITS = 13.0
DARKEST_SIDE = 0.25
BRIGHTEST_SIDE = 2.1
UNSHADED_DENSITY = 0.2  # Smoke that is thinner than this has little shading.
TOWN_LIGHT = (0.005, 0.0045, 0.006)  # The lamps and sky of a landscape give smoke this light.
# Near words, smoke keeps at least this share of its light, or a black box would surround them.
LEAST_NEAR_WORDS = 0.15
GROUND_EDGE = 8.0  # Smoke fades out over this many units below the ground.


class AirLight(NamedTuple):
    levels: Floats  # Display brightness, on `Air.grid`.
    wide: Floats  # Linear light that falls on land, on `Air.glow.grid`.


class SmokeLayer(NamedTuple):
    grid: Grid
    density: Floats  # This is indexed by [row, column], and has a BORDER.
    strengths: Floats  # A factor on the density of each row.
    ambient: tuple[float, float, float]
    dimmed_boxes: Records
    is_present: bool


class _RowBuffers(NamedTuple):
    """The buffers for enlarging three of the grids of `SpreadLight`."""

    glow: WideRows
    near: WideRows
    source: WideRows


class Air:
    """Lights the air. It reuses the arrays of each result after `moments_in_flight` calls."""

    def __init__(
        self, scene: Scene, layout: Layout, fading: Fading, moments_in_flight: int
    ) -> None:
        sky = layout.sky
        scenery = scene.scenery
        self.glow = Glow(scene, sky, fading, moments_in_flight)
        cell = GLOW_CELL
        if scene.look.smoke:  # Smoke needs finer cells than the glow does.
            finest = max(FINEST_CELL_PIXELS / layout.pixels_per_unit, FINEST_CELL)
            cell = min(finest, GLOW_CELL)
        grid = Grid.covering((sky.width, sky.height), (cell, cell), GRID_MARGIN)
        self.grid = grid
        x, y = grid.centers()
        self._upsampler = upsampler(self.glow.grid, x, y)
        self._buffers = _RowBuffers(
            glow=wide_rows(self._upsampler),
            near=wide_rows(self._upsampler),
            source=wide_rows(self._upsampler),
        )
        self._results = cycle([grid.colors() for _ in range(moments_in_flight)])
        self._densities = densities_for(grid)
        above_ground = np.ones_like(y)
        if scenery:
            above_ground = np.clip(1 - (y - sky.ground) / GROUND_EDGE, 0, 1)
        self._smoke = SmokeLayer(
            grid=grid,
            density=self._densities.fine,
            strengths=(above_ground * scene.look.smoke).astype(np.float32),
            ambient=TOWN_LIGHT if scenery and scenery.has_own_land else (0.0, 0.0, 0.0),
            dimmed_boxes=np.empty(0, DIMMED_BOX),
            is_present=False,
        )

    def light_of(self, marks: Marks) -> AirLight:
        light = self.glow.light_of(marks)
        out = next(self._results)
        if marks.visible:
            if self._smoke.is_present:
                for density in self._densities:
                    density.fill(0)
            smoke = self._smoke._replace(
                dimmed_boxes=marks.dimmed_boxes, is_present=len(marks.smoke) > 0
            )
            self._smoke = smoke
            if smoke.is_present:
                add_smoke(marks.smoke, self.grid, billows(), self._densities)
            light_air(light, smoke, self._upsampler, self._buffers, out)
        return AirLight(out, light.wide)

    def forget_trails(self) -> None:
        self.glow.deposits.forget_trails()


@kernel
def light_air(
    light: SpreadLight,
    smoke: SmokeLayer,
    weights: Upsampler,
    buffers: _RowBuffers,
    out: Floats,
) -> None:
    """Enlarge the glow to the air's grid, add the lit smoke, and write display brightness."""
    for rows in buffers:
        forget(rows)
    for row in range(len(out)):
        glow = fine_row(light.glow, row, weights, buffers.glow)
        near = source = glow  # Without smoke these are never read, but Numba needs a value.
        if smoke.is_present:
            near = fine_row(light.near, row, weights, buffers.near)
            source = fine_row(light.source, row, weights, buffers.source)
        for tile in range(len(weights.first_columns)):
            total = upsampled(glow, tile, buffers.glow)
            at = (row + BORDER, tile * WIDTH + BORDER)
            density = load(smoke.density, at) * smoke.strengths[row]
            if density > 0:
                incident = upsampled(near, tile, buffers.near)
                toward_light = upsampled(source, tile, buffers.source)
                incident *= _shading(smoke, at, toward_light) * SMOKE_LIGHT
                incident *= _share_near_words(smoke, row, tile)
                incident += rgb(smoke.ambient[0], smoke.ambient[1], smoke.ambient[2])
                total += incident * _opacity(density)
            store_rgb(out, (row, 0, tile * WIDTH), 1 - darkness_left(total))


@helper
def _opacity(density: Lanes) -> Lanes:
    """Return a share that starts slowly from 0 for thin smoke, and nears 1 for thick smoke."""
    return density * density / ((THIN_DENSITY + density) * math.sqrt(1 + density * density))


@helper
def _shading(smoke: SmokeLayer, at: tuple[int, int], toward_light: Color) -> Lanes:
    """Return a factor on smoke's light. It is brighter on the side that faces the light."""
    row, column = at
    density = smoke.density
    across = load(density, (row, column + 1)) - load(density, (row, column - 1))
    down = load(density, (row + 1, column)) - load(density, (row - 1, column))
    # The red and green of `toward_light` are its x and y. The differences above span two cells.
    slope = across * toward_light.r + down * toward_light.g
    thickening = slope * (0.5 * RELIEF_UNITS / smoke.grid.cell_width)
    shading = 1 - thickening / (UNSHADED_DENSITY + load(density, at))
    return clamp(shading, DARKEST_SIDE, BRIGHTEST_SIDE)


@helper
def _share_near_words(smoke: SmokeLayer, row: int, tile: int) -> Lanes:
    """Return the share of smoke's light that is kept in sixteen cells. Words dim it."""
    cell = smoke.grid.cell_width
    first_center = 0.5 - smoke.grid.margin
    x = (ramp() + (tile * WIDTH + first_center)) * cell
    y = splat((row + first_center) * cell)
    return LEAST_NEAR_WORDS + (1 - LEAST_NEAR_WORDS) * dimming_at(smoke.dimmed_boxes, (x, y))
