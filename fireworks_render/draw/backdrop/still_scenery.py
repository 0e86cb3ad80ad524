"""All of the scenery that never moves. A batch's rows and a preview's seeks share it."""

from __future__ import annotations

import threading
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fireworks_render.draw.backdrop.background import flattened
from fireworks_render.draw.backdrop.land_light import Land, land_of_place
from fireworks_render.draw.backdrop.photo_ground import land_of_photo
from fireworks_render.draw.backdrop.reflection import glitter_table, row_units, smeared, widened
from fireworks_render.draw.backdrop.ripples import ripple_pictures
from fireworks_render.draw.backdrop.water import Water
from fireworks_render.draw.layout import Layout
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
        reflected = widened(smeared(place.mirror, layout, water.roughness), layout, water.roughness)
    if place.sky is None:
        return StillScenery(land, place.near, None, water, reflected, place.mirror_sky)
    return StillScenery(land, place.near, flattened(place.sky), water, reflected, None)


def _water(scenery: Scenery, layout: Layout, first_row: int, uncovered: Bytes) -> Water | None:
    if scenery.water is None or first_row == layout.height:
        return None
    return Water(
        first_row=first_row,
        roughness=float(scenery.water),
        pixels_per_unit=layout.pixels_per_unit,
        rows_per_unit=1 / row_units(layout, scenery.water),
        ripples=ripple_pictures(layout, first_row, Rng().of(scenery.seed, "water")),
        glitter=glitter_table(layout, scenery.water, Rng().of(scenery.seed, "glitter")),
        uncovered=flattened(uncovered[None]),
    )
