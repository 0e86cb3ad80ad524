"""Scenery over the background: the passes that make each frame's backdrop, band by band."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from fireworks_render.draw.backdrop.background import Backdrop, flattened
from fireworks_render.draw.backdrop.land import draw_land, land_of_photo, land_of_place, lit_tiles
from fireworks_render.draw.backdrop.reflection import Reflection
from fireworks_render.draw.backdrop.ripples import phases_at, ripple_pictures
from fireworks_render.draw.backdrop.water import Water, draw_water
from fireworks_render.draw.layout import TILE, Layout
from fireworks_render.draw.light.air import Air, AirLight
from fireworks_render.draw.marks.records import Marks
from fireworks_render.draw.upsample import upsampler, wide_rows
from fireworks_render.kernels.arithmetic import linear
from fireworks_render.kernels.arrays import Floats, Indices, aligned_zeros
from fireworks_render.scenery.place import Place
from fireworks_render.show.plan import Plan
from fireworks_render.show.rng import Rng

# Draws some bands on the painter with a number, and returns the backdrop that they are part of.
BandPass = Callable[[Indices, int], Backdrop]


class SceneryPass:
    def __init__(
        self, plan: Plan, layout: Layout, place: Place | None, air: Air, painters: int
    ) -> None:
        scenery, sky = plan.scene.scenery, layout.sky
        assert scenery
        self._layout, self._place = layout, place
        self._period = float(plan.duration) if plan.scene.loop else 0.0
        horizon = min(round(sky.horizon / sky.height * layout.height), layout.height)
        water_from = layout.height if scenery.water is None else horizon
        uncovered = np.full((layout.height, layout.width), 255, np.uint8)
        if place:
            self._land, uncovered = land_of_place(place, layout, water_from)
        else:
            self._land = land_of_photo(layout, water_from)
        self._everywhere = np.ones((layout.bands, layout.tiles), bool)
        self._changing = lit_tiles(self._land, layout)
        self._upsampler = upsampler(air.glow.grid, *layout.centers())
        self._kept = [wide_rows(self._upsampler) for _ in range(painters)]
        picture = aligned_zeros(self._land.color.shape, np.uint8)
        self._out = Backdrop(
            np.zeros((layout.bands * TILE, 3), np.float32), picture, self._everywhere
        )
        self._sky = (
            self._out._replace(picture=flattened(place.sky))
            if place and place.sky is not None
            else None
        )
        self._last_behind: Backdrop | None = None

        self.reflection: Reflection | None = None
        if scenery.water is not None and water_from < layout.height:
            self._changing[water_from // TILE :] = True
            self.reflection = Reflection(layout, scenery.water, air.grid, air.fading, air.depth)
            self._water = Water(
                first_row=water_from,
                roughness=float(scenery.water),
                pixels_per_unit=layout.pixels_per_unit,
                rows_per_unit=1 / self.reflection.row_units,
                ripples=ripple_pictures(layout, water_from, Rng().of(scenery.seed, "water")),
                uncovered=flattened(uncovered[None]),
            )

    def prepare(self, marks: Marks, light: AirLight, background: Backdrop) -> BandPass:
        """Do what a moment's bands share. Moments come in order, on one thread."""
        behind, reflection = self._sky or background, self.reflection
        is_new = marks.visible and behind is not self._last_behind
        if is_new:
            self._last_behind = behind
            if reflection and self._place:
                reflection.show(self._mirrored(self._place, behind))
        table = reflection.of(marks, light.levels) if reflection else None
        phases = phases_at(marks.time, self._period)

        def draw(bands: Indices, painter: int) -> Backdrop:
            if marks.visible:
                wide = light.wide, self._upsampler, self._kept[painter]
                tiles = self._everywhere if is_new else self._changing
                draw_land(bands, tiles, (behind, self._land), wide, self._out.picture)
                if table is not None:
                    draw_water(bands, self._water, phases, table, self._out.picture)
            return self._out

        return draw

    def _mirrored(self, place: Place, behind: Backdrop) -> Floats:
        assert place.mirror is not None and place.mirror_sky is not None
        if self._sky:
            return place.mirror
        return place.mirror + place.mirror_sky * self._upside_down(behind, len(place.mirror_sky))

    def _upside_down(self, background: Backdrop, rows: int) -> Floats:
        """Its linear light, from the horizon upward."""
        layout, above = self._layout, np.maximum(self._water.first_row - 1 - np.arange(rows), 0)
        levels = background.sky[above].T[..., None]
        if background.picture.size:
            planes = background.picture.reshape(3, -1, layout.tiles * TILE)
            levels = levels + planes[:, above, : layout.width]
        return np.asarray(linear(levels / np.float32(255)))  # type: ignore[arg-type]
