"""A place, from its recipe in the catalogue to pixels."""

from __future__ import annotations

import math
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from fireworks_render import catalog
from fireworks_render.kernels.arrays import aligned_zeros
from fireworks_render.randomness import Rng
from fireworks_render.scene import Scenery
from fireworks_render.scenery.mountains import raise_ranges
from fireworks_render.scenery.night_sky import NightSky, light_the_sky, sky_levels
from fireworks_render.scenery.populate import Recipe, populate
from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.raster.albedo import light_from_afar, light_from_behind
from fireworks_render.scenery.raster.exposure import BLOOM_REACH, Layer, expose, light_of
from fireworks_render.scenery.raster.painter import ALPHA, PLANES, highest, paint_shapes
from fireworks_render.scenery.raster.relief import Relief, paint_relief
from fireworks_render.scenery.raster.resampling import enlarged
from fireworks_render.scenery.shapes import Atmosphere, shadows_of
from fireworks_render.scenery.viewport import Canvas, Viewport
from fireworks_render.show.sky import Sky

__all__ = ["Layer", "PaintedPlace", "build_place"]

MIRROR_DEPTH = 1.25  # Of the water in the frame. Ripples look further down than its foot.
EYE_LEVEL = 10  # Units above the horizon, which is the far shore and not infinity.


class PaintedPlace(NamedTuple):
    """Arrays are [channel, row, column], at the frame's pixels."""

    sky: Array | None  # uint8 (3, H, W) display levels; None where a background replaces it.
    far: Layer  # Over the sky and the water, and behind the fireworks.
    near: Layer  # In front of them.
    # float32 (3, m, W): the linear light that flat water would show, from the horizon's row down.
    mirror: Array | None
    mirror_sky: Array | None  # float32 (m, W): how much of each of those pixels is open sky.


class Contents(NamedTuple):
    """What one layer holds, in units."""

    shapes: Array
    relief: Relief | None = None  # It lies behind them all.


def build_place(scenery: Scenery, width: int, height: int) -> PaintedPlace:
    """`scenery` is a plan's, whose horizon is a share of the frame, and it has a `place`."""
    assert scenery.place
    recipe, rng = catalog.place_recipe(scenery.place), Rng().of(scenery.seed, scenery.place)
    recipe = recipe | catalog.read_data("hours.yaml")[rng.pick(recipe["hours"], "hour")]
    sky = Sky.shaped(Fraction(width, height), scenery.horizon)
    view = Viewport(sky, rng.pick((False, True), "flipped"), rng.between(0.9, 1.15, "nearness"))
    air = Atmosphere(
        ambient=light_of(recipe["ambient"]),
        street=light_of(recipe["street"]),
        haze=light_of(recipe["haze"]),
        moon=light_of(recipe["moon"]),
        lights=scenery.lights,
        lamps=recipe["lamps"],
        vanishing_point=(sky.width / 2, sky.horizon - EYE_LEVEL),
    )
    canvas = Canvas(width, height, height / sky.height)

    night = light_the_sky(recipe["sky"], view, canvas, rng) if scenery.has_own_sky else None
    lands = _lands(recipe, "dry" if scenery.water is None else "wet", view, air, rng)
    horizon, is_wet = scenery.horizon * height, scenery.water is not None

    def far() -> Layer:
        planes, top = _painted(lands[0], canvas, shadows_of(lands[1].shapes) if is_wet else None)
        light_from_afar(planes, top, horizon, canvas.pixels_per_unit, rng)
        return expose(planes, top, canvas.pixels_per_unit, air.haze)

    def near() -> Layer:
        planes, top = _painted(lands[1], canvas, None)
        light_from_behind(planes, canvas.pixels_per_unit)
        return expose(planes, top, canvas.pixels_per_unit, air.haze)

    with ThreadPoolExecutor() as threads:  # Nothing is drawn until the place is ready.
        behind, before = threads.submit(far), threads.submit(near)
        mirror = threads.submit(_mirror, lands, night, canvas, round(horizon)) if is_wet else None
        stars = round(recipe["sky"].get("stars", 0) * recipe.get("starlight", 1))
        levels = sky_levels(night, stars, canvas, rng) if night else None
    light, open_sky = mirror.result() if mirror else (None, None)
    return PaintedPlace(levels, behind.result(), before.result(), light, open_sky)


def _lands(
    recipe: Recipe, ground: str, view: Viewport, air: Atmosphere, rng: Rng
) -> tuple[Contents, Contents]:
    ranges, own = recipe.get("ranges"), recipe[ground]
    far = populate([*recipe["far"], *own["far"]], view, air, rng.of("far"))
    near = populate(own.get("near", ()), view, air, rng.of("near"))
    relief = raise_ranges(ranges, view, air, rng.of("ranges")) if ranges else None
    return Contents(far, relief), Contents(near)


def _painted(land: Contents, canvas: Canvas, shadows: Array | None) -> tuple[Array, int]:
    """Planes, and the row at which they begin."""
    peak = min(highest(land.shapes), float(land.relief.y.min()) if land.relief else math.inf)
    top = int(min(max((peak - BLOOM_REACH) * canvas.pixels_per_unit, 0), canvas.height - 1))
    planes = aligned_zeros((PLANES, canvas.height - top, canvas.width), np.float32)
    if land.relief:
        paint_relief(land.relief, planes, top, canvas.pixels_per_unit)
    paint_shapes(land.shapes, planes, top, canvas.pixels_per_unit)
    if shadows is not None:
        paint_shapes(shadows, planes, top, canvas.pixels_per_unit, mirrored=True)
    return planes, top


def _mirror(
    lands: tuple[Contents, Contents], night: NightSky | None, canvas: Canvas, horizon: int
) -> tuple[Array, Array]:
    rows = math.ceil((canvas.height - horizon) * MIRROR_DEPTH)
    planes = aligned_zeros((PLANES, rows, canvas.width), np.float32)
    for land in lands:
        if land.relief:
            paint_relief(land.relief, planes, horizon - rows, canvas.pixels_per_unit)
            planes = planes[:, ::-1].copy()
        paint_shapes(land.shapes, planes, horizon, canvas.pixels_per_unit, mirrored=True)
    light, open_sky = planes[:3].copy(), np.maximum(1 - planes[ALPHA], 0)
    if night:
        above = enlarged(night.light, night.cell, range(horizon - rows, horizon), canvas.width)
        light += above[:, ::-1] * open_sky
    return light, open_sky
