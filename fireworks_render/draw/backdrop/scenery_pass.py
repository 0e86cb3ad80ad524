"""Scenery over the background: the passes that make each frame's backdrop, band by band."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from fireworks_render.draw.backdrop.background import Backdrop
from fireworks_render.draw.backdrop.land_light import draw_land, lit_tiles
from fireworks_render.draw.backdrop.photo_ground import without_sky
from fireworks_render.draw.backdrop.reflection import Reflection, smeared_mirror, table_shape
from fireworks_render.draw.backdrop.ripples import phases_at
from fireworks_render.draw.backdrop.still_scenery import StillScenery, wind_of
from fireworks_render.draw.backdrop.water import Water, draw_water
from fireworks_render.draw.light.air import Air, AirLight
from fireworks_render.draw.marks.records import Marks
from fireworks_render.grids.layout import TILE, Layout
from fireworks_render.grids.upsample import upsampler, wide_rows
from fireworks_render.kernels.arithmetic import linear
from fireworks_render.kernels.arrays import Floats, Indices, aligned_zeros
from fireworks_render.show.plan import Plan

# Draws some bands on the painter with a number, and returns the backdrop that they are part of.
BandPass = Callable[[Indices, int], Backdrop]


class SceneryPass:
    def __init__(
        self, plan: Plan, layout: Layout, still: StillScenery, air: Air, painters: int
    ) -> None:
        self._layout, self._still, self._land = layout, still, still.land
        self._period = float(plan.duration) if plan.scene.loop else 0.0
        self._everywhere = np.ones((layout.bands, layout.tiles), bool)
        self._changing = lit_tiles(still.land, layout)
        self._upsampler = upsampler(air.glow.grid, *layout.centers())
        self._kept = [wide_rows(self._upsampler) for _ in range(painters)]
        black = np.zeros((layout.bands * TILE, 3), np.float32)
        self._out = Backdrop(
            black, aligned_zeros(still.land.color.shape, np.uint8), self._everywhere
        )
        self._sky = None if still.sky is None else self._out._replace(picture=still.sky)
        self._last_behind: Backdrop | None = None
        self.reflection: Reflection | None = None
        if water := still.water:
            self._changing[water.first_row // TILE :] = True
            assert plan.scene.scenery
            self._wind = wind_of(plan.scene.scenery, layout)
            self.reflection = Reflection(
                layout, water.roughness, self._wind, air.grid, air.fading, air.depth
            )
            shape = table_shape(layout, water.roughness)
            self._mirror = aligned_zeros((len(shape.depths), 3, len(shape.x)), np.float32)

    def prepare(self, marks: Marks, light: AirLight, background: Backdrop) -> BandPass:
        """Do what a moment's bands share. Moments come in order, on one thread."""
        behind, reflection, water = self._sky or background, self.reflection, self._still.water
        is_new = marks.visible and behind is not self._last_behind
        if is_new:
            self._last_behind = behind
            if self._land.is_photo:
                self._land = without_sky(self._still.land, behind, self._layout)
            if reflection and water and self._still.reflected is not None:
                self._mirror = self._still.reflected + self._reflected(behind, water)
        table = reflection.of(marks, light.levels, self._mirror) if reflection else None
        land, phases = self._land, phases_at(marks.time, self._period)

        def draw(bands: Indices, painter: int) -> Backdrop:
            if marks.visible:
                wide = light.wide, self._upsampler, self._kept[painter]
                tiles = self._everywhere if is_new else self._changing
                draw_land(bands, tiles, (behind, land), wide, self._out.picture)
                if water and table is not None:
                    draw_water(bands, water, phases, table, self._out.picture)
            return self._out

        return draw

    def _reflected(self, background: Backdrop, water: Water) -> Floats | float:
        """The light in the water of a background that replaces the place's sky."""
        layout, open_sky = self._layout, self._still.open_sky
        if open_sky is None:
            return 0.0
        above = np.maximum(water.first_row - 1 - np.arange(len(open_sky)), 0)
        levels = background.sky[above].T[..., None]
        if background.picture.size:
            planes = background.picture.reshape(3, -1, layout.tiles * TILE)
            levels = levels + planes[:, above, : layout.width]
        light = linear(levels / np.float32(255))
        return smeared_mirror(light * open_sky, layout, water.roughness, self._wind)
