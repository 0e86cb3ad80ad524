"""Drawing each frame's scenery: first its layers in the bursts' light, and then its water.

A frame is divided into square tiles, and a *band* is one row of tiles.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from fireworks_render.grids.backdrop import Backdrop, TileFlags, tiles_in_use
from fireworks_render.grids.layout import TILE, Layout
from fireworks_render.grids.upsample import CoarseColors, Grid, WideRows, upsampler, wide_rows
from fireworks_render.kernels.arrays import Floats, Indices, aligned_zeros
from fireworks_render.scenery.land_light import Land, draw_land
from fireworks_render.scenery.still import Stills
from fireworks_render.scenery.water.reflection import Reflection, WaterLight
from fireworks_render.scenery.water.ripples import phases_at
from fireworks_render.scenery.water.surface import draw_water
from fireworks_render.show.plan import Plan
from fireworks_render.simulate.records import Records


class LightGrids(NamedTuple):
    """The coarse grids that hold the bursts' light on the land and in the air."""

    land: Grid
    air: Grid


class SceneryFrame(NamedTuple):
    """All that is needed to draw any band of one frame's scenery."""

    background: Backdrop
    land: Land
    wanted: TileFlags  # The tiles to redraw, which may have changed since the last frame.
    land_light: Floats
    reflection: Indices | None
    wave_phases: Floats


class LitScenery:
    """Draws every frame into one picture. Each band must always be drawn by the same thread."""

    def __init__(self, plan: Plan, layout: Layout, grids: LightGrids, queue_length: int) -> None:
        """At most `queue_length` frames may be prepared and not yet drawn."""
        self._stills = Stills(plan, layout)
        self._current = self._stills.fixed
        self.cover = self._current.cover
        self._loop_seconds = float(plan.duration) if plan.scene.loop else 0.0
        self._upsampler = upsampler(grids.land, *layout.centers())
        self._everywhere = np.ones((layout.bands, layout.tiles), bool)
        self._changing_tiles: TileFlags | None = None
        self._last_background: Backdrop | None = None
        self._out = Backdrop(
            sky=np.zeros((layout.bands * TILE, 3), np.float32),
            picture=aligned_zeros((3, self._current.layers.alpha.size), np.uint8),
            pictured=self._everywhere,
        )
        self.reflection: Reflection | None = None
        if self._current.water:
            self.reflection = Reflection(
                self._current.water.table, grids.air, self.cover, queue_length
            )

    def scratch(self) -> WideRows:
        """Make the buffer that one drawing thread needs."""
        return wide_rows(self._upsampler)

    def prepare(
        self,
        time: float,
        background: Backdrop,
        *,
        land_light: Floats,
        air: Floats,
        sparks: Floats | None,
        dimmed_boxes: Records,
    ) -> SceneryFrame:
        """Do the work common to all of a frame's bands. Frames come in order, on one thread.

        `land_light` and `air` are on the `LightGrids`, and `sparks` is on the reflection's grid.
        """
        wanted = self._tiles_to_draw(background)
        reflection = None
        if self.reflection and sparks is not None:
            water_light = WaterLight(sparks, air, dimmed_boxes)
            reflection = self.reflection.table_of(water_light, self._current.mirror)
        return SceneryFrame(
            background=background,
            land=Land.of(self._current.layers),
            wanted=wanted,
            land_light=land_light,
            reflection=reflection,
            wave_phases=phases_at(time, self._loop_seconds),
        )

    def draw(self, frame: SceneryFrame, bands: Indices, scratch: WideRows) -> Backdrop:
        """Draw some bands, and return the backdrop that they are a part of."""
        picture = self._out.picture
        light = CoarseColors(frame.land_light, self._upsampler, scratch)
        draw_land(bands, frame.wanted, frame.background, frame.land, light, picture)
        water = self._stills.fixed.water
        if water and frame.reflection is not None:
            mask = frame.land.water
            draw_water(bands, water.surface, mask, frame.wave_phases, frame.reflection, picture)
        return self._out

    def _tiles_to_draw(self, background: Backdrop) -> TileFlags:
        """Return every tile for a new background, or else only the tiles of lit land and water."""
        if background is not self._last_background:
            self._last_background = background
            self._current = self._stills.over(background)
            self._changing_tiles = None
            return self._everywhere
        if self._changing_tiles is None:
            layers = self._current.layers
            self._changing_tiles = tiles_in_use(np.maximum(layers.albedo.max(axis=0), layers.water))
        return self._changing_tiles
