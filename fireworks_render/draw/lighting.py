"""The light of a moment's marks: in the air, on the land and in the water."""

from __future__ import annotations

from concurrent.futures import Future
from typing import TYPE_CHECKING, NamedTuple

from fireworks_render.draw.fading import Fading
from fireworks_render.draw.light.air import Air, AirLight
from fireworks_render.draw.light.deposits import Deposits
from fireworks_render.draw.marks.records import Marks
from fireworks_render.draw.stages import DrawingStage, moments_under_way
from fireworks_render.grids.backdrop import Backdrop
from fireworks_render.grids.layout import Layout
from fireworks_render.grids.upsample import Grid
from fireworks_render.kernels.arrays import Floats
from fireworks_render.show.plan import Plan

if TYPE_CHECKING:
    from fireworks_render.scenery.lit import LitScenery, SceneryFrame

BRIGHTEST_IN_WATER = 20.0  # The most light that one cell of the sky gives to the water.


class Lit(NamedTuple):
    """What the painters need of a moment, apart from its marks."""

    background: Backdrop
    air: Floats  # The display brightness of glow and smoke, on `Lighting.air_grid`.
    scenery: SceneryFrame | None


class Lighting:
    """Lights moments in order. Trails keep giving light, so it remembers the earlier moments."""

    def __init__(self, plan: Plan, layout: Layout, fading: Fading, threads: int) -> None:
        depth = moments_under_way(threads)
        self._air = Air(plan.scene, layout, fading, depth)
        self.air_grid = self._air.grid
        self.scenery: LitScenery | None = None
        if plan.scene.scenery or plan.foreground:
            # An open sky starts sooner without the scenery's kernels and Pillow.
            from fireworks_render.scenery.lit import LightGrids, LitScenery

            grids = LightGrids(land=self._air.glow.grid, air=self._air.grid)
            self.scenery = LitScenery(plan, layout, grids, depth)
        self._over_water: _SparksOverWater | None = None
        if self.scenery and self.scenery.reflection:
            self._over_water = _SparksOverWater(self.scenery.reflection.grid, fading)
        self._air_stage = DrawingStage("air", threads)
        self._scenery_stage = DrawingStage("scenery", threads)

    def start(self, marks: Marks, background: Backdrop) -> Future[Lit]:
        air = self._air_stage.start(self._air.of, marks)
        return self._scenery_stage.start(self._light_scenery, marks, background, air)

    def forget_trails(self) -> None:
        """Call this only when no moment is under way."""
        self._air.forget_trails()
        if self._over_water:
            self._over_water.deposits.forget_trails()

    def close(self) -> None:
        self._air_stage.close()
        self._scenery_stage.close()

    def _light_scenery(self, marks: Marks, background: Backdrop, air: Future[AirLight]) -> Lit:
        sparks = self._over_water.light_of(marks) if self._over_water else None
        air_light = air.result()
        if not (self.scenery and marks.visible):
            return Lit(background, air_light.levels, None)
        scenery = self.scenery.prepare(
            marks.time,
            background,
            land_light=air_light.wide,
            air=air_light.levels,
            sparks=sparks,
            dimmed_boxes=marks.dimmed_boxes,
        )
        return Lit(background, air_light.levels, scenery)


class _SparksOverWater:
    """Gathers the marks' light on the grid that the water reflects."""

    def __init__(self, grid: Grid, fading: Fading) -> None:
        self.deposits = Deposits(grid, fading, limit=BRIGHTEST_IN_WATER, has_flash=False)
        self._light = grid.colors()

    def light_of(self, marks: Marks) -> Floats:
        self.deposits.take(marks, self._light, first_column=0)
        return self._light
