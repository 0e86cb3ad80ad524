"""The light that fireworks cast into the air, onto the land and onto the water.

A *moment* is one time that is drawn, and its *marks* are the shapes to draw at that time.
"""

from __future__ import annotations

from concurrent.futures import Future
from typing import TYPE_CHECKING, NamedTuple

from fireworks_render.draw.fading import Fading
from fireworks_render.draw.light.air import Air, AirLight
from fireworks_render.draw.light.deposits import Deposits
from fireworks_render.draw.marks.records import Marks
from fireworks_render.draw.stages import DrawingStage, concurrent_moments
from fireworks_render.grids.backdrop import Backdrop
from fireworks_render.grids.layout import Layout
from fireworks_render.grids.upsample import Grid
from fireworks_render.kernels.arrays import Floats
from fireworks_render.show.plan import Plan

if TYPE_CHECKING:
    from fireworks_render.scenery.lit import LitScenery, SceneryFrame

BRIGHTEST_IN_WATER = 20.0  # One cell of the sky gives the water at most this much light.


class MomentLight(NamedTuple):
    """The background and the light of one moment, over which its marks are painted."""

    background: Backdrop
    air: Floats  # The display brightness of glow and smoke, on `FrameLighting.air_grid`.
    scenery: SceneryFrame | None


class FrameLighting:
    """Computes the light of each moment. Moments must come in order, since trails carry over."""

    def __init__(self, plan: Plan, layout: Layout, fading: Fading, threads: int) -> None:
        moments_in_flight = concurrent_moments(threads)
        self._air = Air(plan.scene, layout, fading, moments_in_flight)
        self.air_grid = self._air.grid
        self.scenery: LitScenery | None = None
        if plan.scene.scenery or plan.foreground:
            # A scene with no scenery starts sooner if it does not import this module or Pillow.
            from fireworks_render.scenery.lit import LightGrids, LitScenery

            grids = LightGrids(land=self._air.glow.grid, air=self._air.grid)
            self.scenery = LitScenery(plan, layout, grids, moments_in_flight)
        self._over_water: _SparksOverWater | None = None
        if self.scenery and self.scenery.reflection:
            self._over_water = _SparksOverWater(self.scenery.reflection.grid, fading)
        self._air_stage = DrawingStage("air", threads)
        self._scenery_stage = DrawingStage("scenery", threads)

    def start(self, marks: Marks, background: Backdrop) -> Future[MomentLight]:
        air = self._air_stage.start(self._air.light_of, marks)
        return self._scenery_stage.start(self._light_scenery, marks, background, air)

    def forget_trails(self) -> None:
        """Clear the light of the trails. Call this only when no moment is being drawn."""
        self._air.forget_trails()
        if self._over_water:
            self._over_water.deposits.forget_trails()

    def close(self) -> None:
        self._air_stage.close()
        self._scenery_stage.close()

    def _light_scenery(
        self, marks: Marks, background: Backdrop, air: Future[AirLight]
    ) -> MomentLight:
        sparks = self._over_water.light_of(marks) if self._over_water else None
        air_light = air.result()
        if not (self.scenery and marks.visible):
            return MomentLight(background, air_light.levels, None)
        scenery = self.scenery.prepare(
            marks.time,
            background,
            land_light=air_light.wide,
            air=air_light.levels,
            sparks=sparks,
            dimmed_boxes=marks.dimmed_boxes,
        )
        return MomentLight(background, air_light.levels, scenery)


class _SparksOverWater:
    """Gathers the marks' light on the grid that the water reflects."""

    def __init__(self, grid: Grid, fading: Fading) -> None:
        self.deposits = Deposits(grid, fading, limit=BRIGHTEST_IN_WATER, has_flash=False)
        self._light = grid.colors()

    def light_of(self, marks: Marks) -> Floats:
        self.deposits.collect(marks, self._light, first_column=0)
        return self._light
