"""A place, from its recipe in the catalogue to pixels."""

from __future__ import annotations

import math
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from fireworks_render import catalog
from fireworks_render.grids.resampling import enlarged
from fireworks_render.kernels.arrays import aligned_zeros
from fireworks_render.randomness import Rng
from fireworks_render.scene import Scenery
from fireworks_render.scenery.layers import MIRROR_DEPTH, Landscape, Layer, opaque_layer
from fireworks_render.scenery.mountains import raise_ranges
from fireworks_render.scenery.night_sky import NightSky, light_the_sky, sky_levels
from fireworks_render.scenery.populate import Recipe, populate
from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.raster.albedo import light_from_afar, light_from_behind
from fireworks_render.scenery.raster.exposure import BLOOM_REACH, expose, light_of
from fireworks_render.scenery.raster.painter import ALPHA, PLANES, highest, paint_shapes
from fireworks_render.scenery.raster.relief import Relief, paint_relief
from fireworks_render.scenery.shapes import Atmosphere, shadows_of
from fireworks_render.scenery.viewport import Canvas, Viewport
from fireworks_render.show.sky import Sky

# A scene's horizon is the far shore. The true horizon, at eye level, is this many units above it.
EYE_LEVEL = 10
NEARNESS = (0.9, 1.15)  # The seed scales the place, as if the camera stood further or nearer.


class Contents(NamedTuple):
    """What one layer of land holds, in units."""

    shapes: Array
    relief: Relief | None = None  # It lies behind all the shapes.


class Mirror(NamedTuple):
    """What flat water would show: the place's light, and the share of open sky in each pixel."""

    light: Array | None
    open_sky: Array | None


def build_place(scenery: Scenery, width: int, height: int) -> Landscape:
    """Paint the place that `scenery` names. Its horizon is a share of the frame's height."""
    assert scenery.place
    rng = Rng().of(scenery.seed, scenery.place)
    recipe = catalog.place_recipe(scenery.place)
    hour = rng.pick(recipe["hours"], "hour")
    recipe = recipe | catalog.read_data("hours.yaml")[hour]
    sky = Sky.shaped(Fraction(width, height), scenery.horizon)
    view = Viewport(sky, rng.pick((False, True), "flipped"), rng.between(*NEARNESS, "nearness"))
    canvas = Canvas(width, height, height / sky.height)
    air = _atmosphere(recipe, scenery, sky)
    has_water = scenery.water is not None
    horizon = scenery.horizon * height

    night_sky = light_the_sky(recipe["sky"], view, canvas, rng) if scenery.has_own_sky else None
    far, near = _lands(recipe, "wet" if has_water else "dry", view, air, rng)
    shadows = shadows_of(near.shapes) if has_water else None
    behind: list[Layer] = []
    mirror = Mirror(None, None)
    with ThreadPoolExecutor() as threads:  # No frame is drawn until the place is ready.
        far_layer = threads.submit(_far_layer, far, shadows, canvas, horizon, air, rng)
        near_layer = threads.submit(_near_layer, near, canvas, air)
        if has_water:
            mirror_future = threads.submit(_mirror, (far, near), night_sky, canvas, round(horizon))
        if night_sky:
            star_count = round(recipe["sky"].get("stars", 0) * recipe.get("starlight", 1))
            behind.append(opaque_layer(sky_levels(night_sky, star_count, canvas, rng)))
    if has_water:
        mirror = mirror_future.result()
        black = np.zeros((3, height - round(horizon), width), np.uint8)
        behind.append(opaque_layer(black, top=round(horizon), is_water=True))
    return Landscape(
        behind=(*behind, far_layer.result()),
        in_front=(near_layer.result(),),
        mirror=mirror.light,
        mirror_sky=mirror.open_sky,
    )


def _atmosphere(recipe: Recipe, scenery: Scenery, sky: Sky) -> Atmosphere:
    return Atmosphere(
        ambient=light_of(recipe["ambient"]),
        street=light_of(recipe["street"]),
        haze=light_of(recipe["haze"]),
        moon=light_of(recipe["moon"]),
        lights=scenery.lights,
        lamps=recipe["lamps"],
        vanishing_point=(sky.width / 2, sky.horizon - EYE_LEVEL),
    )


def _far_layer(
    land: Contents, shadows: Array | None, canvas: Canvas, horizon: float, air: Atmosphere, rng: Rng
) -> Layer:
    planes, top = _painted(land, canvas, shadows)
    light_from_afar(planes, top, horizon, canvas.pixels_per_unit, rng)
    return expose(planes, top, canvas.pixels_per_unit, air.haze)


def _near_layer(land: Contents, canvas: Canvas, air: Atmosphere) -> Layer:
    planes, top = _painted(land, canvas, None)
    light_from_behind(planes, canvas.pixels_per_unit)
    return expose(planes, top, canvas.pixels_per_unit, air.haze)


def _lands(
    recipe: Recipe, ground: str, view: Viewport, air: Atmosphere, rng: Rng
) -> tuple[Contents, Contents]:
    """Return the far land and the near land. `ground` is "wet" or "dry"."""
    ranges = recipe.get("ranges")
    for_ground = recipe[ground]
    far = populate([*recipe["far"], *for_ground["far"]], view, air, rng.of("far"))
    near = populate(for_ground.get("near", ()), view, air, rng.of("near"))
    relief = raise_ranges(ranges, view, air, rng.of("ranges")) if ranges else None
    return Contents(far, relief), Contents(near)


def _painted(land: Contents, canvas: Canvas, shadows: Array | None) -> tuple[Array, int]:
    """Return the painted planes, and the frame's row at which they begin."""
    relief_top = float(land.relief.y.min()) if land.relief else math.inf
    peak = min(highest(land.shapes), relief_top)
    bloom_row = (peak - BLOOM_REACH) * canvas.pixels_per_unit
    top = int(min(max(bloom_row, 0), canvas.height - 1))
    planes = aligned_zeros((PLANES, canvas.height - top, canvas.width), np.float32)
    if land.relief:
        paint_relief(land.relief, planes, top, canvas.pixels_per_unit)
    paint_shapes(land.shapes, planes, top, canvas.pixels_per_unit)
    if shadows is not None:
        paint_shapes(shadows, planes, top, canvas.pixels_per_unit, mirrored=True)
    return planes, top


def _mirror(
    lands: tuple[Contents, Contents], night_sky: NightSky | None, canvas: Canvas, horizon: int
) -> Mirror:
    rows = math.ceil((canvas.height - horizon) * MIRROR_DEPTH)
    planes = aligned_zeros((PLANES, rows, canvas.width), np.float32)
    for land in lands:
        if land.relief:
            paint_relief(land.relief, planes, horizon - rows, canvas.pixels_per_unit)
            planes = planes[:, ::-1].copy()  # A relief is painted upright, and then flipped.
        paint_shapes(land.shapes, planes, horizon, canvas.pixels_per_unit, mirrored=True)
    light = planes[:3].copy()
    open_sky = np.maximum(1 - planes[ALPHA], 0)
    if not night_sky:
        return Mirror(light, open_sky)
    above = enlarged(night_sky.light, night_sky.cell, range(horizon - rows, horizon), canvas.width)
    light += above[:, ::-1] * open_sky
    return Mirror(light, None)
