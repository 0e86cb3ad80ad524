"""All of the scenery that never moves. A batch's rows and a preview's seeks share it."""

from __future__ import annotations

import threading
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fireworks_render.draw.backdrop.background import flattened
from fireworks_render.draw.backdrop.land_light import Land, land_of_place
from fireworks_render.draw.backdrop.photo_ground import land_of_photo
from fireworks_render.draw.backdrop.reflection import smeared_mirror, table_shape
from fireworks_render.draw.backdrop.ripples import Wind
from fireworks_render.draw.backdrop.smear import widened
from fireworks_render.draw.backdrop.water import Water, make_water
from fireworks_render.grids.layout import Layout
from fireworks_render.kernels.arrays import Bytes, Floats
from fireworks_render.randomness import Rng
from fireworks_render.scene import Scenery
from fireworks_render.scenery.place import Layer, build_place

KEPT = 2  # Enough for a card in two shapes. Each takes about 30 MB at 1080p.
_building = threading.Lock()


class StillScenery(NamedTuple):
    """Threads share its arrays, so none may change them."""

    land: Land
    near: Layer | None
    sky: Bytes | None  # The place's own, `flattened`.
    water: Water | None
    reflected: Floats | None  # A place's image in its water, `smeared`.
    open_sky: Floats | None  # Where flat water shows a background that replaces the place's sky.


def still_scenery(scenery: Scenery, layout: Layout) -> StillScenery:
    with _building:  # Rows that start together would each build the same.
        return _built(scenery, layout)


@lru_cache(maxsize=KEPT)
def _built(scenery: Scenery, layout: Layout) -> StillScenery:
    water_from = layout.height if scenery.water is None else round(scenery.horizon * layout.height)
    if not scenery.place:
        everywhere = np.full((layout.height, layout.width), 255, np.uint8)
        water = _water(scenery, layout, water_from, everywhere)
        return StillScenery(land_of_photo(layout, water_from), None, None, water, None, None)
    place = build_place(scenery, layout.width, layout.height)
    land, uncovered = land_of_place(place, layout, water_from)
    water, reflected = _water(scenery, layout, water_from, uncovered), None
    if water and place.mirror is not None:
        shape = table_shape(layout, water.roughness)
        reflected = smeared_mirror(place.mirror, layout, water.roughness, wind_of(scenery, layout))
        reflected = widened(reflected, shape.depths, water.roughness, shape.x[1] - shape.x[0])
    if place.sky is None:
        return StillScenery(land, place.near, None, water, reflected, place.mirror_sky)
    return StillScenery(land, place.near, flattened(place.sky), water, reflected, None)


def _water(scenery: Scenery, layout: Layout, first_row: int, uncovered: Bytes) -> Water | None:
    if scenery.water is None or first_row == layout.height:
        return None
    wind, mask = wind_of(scenery, layout), flattened(uncovered[None])
    return make_water(layout, first_row, float(scenery.water), wind, mask)


def wind_of(scenery: Scenery, layout: Layout) -> Wind:
    return Wind(layout.sky.width, Rng().of(scenery.seed, "water"))
