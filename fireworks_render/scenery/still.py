"""All of a scene's landscape that never moves, merged and ready to be lit."""

from __future__ import annotations

import threading
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fireworks_render.grids.backdrop import Backdrop
from fireworks_render.grids.layout import TILE, Layout
from fireworks_render.kernels.arithmetic import linear
from fireworks_render.kernels.arrays import Bytes, Floats
from fireworks_render.randomness import Rng
from fireworks_render.scene import Scenery
from fireworks_render.scenery.ground import foreground_layer, ground_layer
from fireworks_render.scenery.layers import Landscape, Layer, merged, merged_alpha
from fireworks_render.scenery.place import build_place
from fireworks_render.scenery.water.reflection import smeared_mirror, widened_mirror
from fireworks_render.scenery.water.ripples import Wind
from fireworks_render.scenery.water.surface import Water, make_water
from fireworks_render.show.plan import Plan

if TYPE_CHECKING:
    from fireworks_render.photo.framing import FramedPhoto

CACHED_LANDSCAPES = 2  # This is enough for a card in two shapes. Each takes about 30 MB at 1080p.
_build_lock = threading.Lock()


class StillScenery(NamedTuple):
    """A merged landscape. Many renders share its arrays through a cache, so never change them."""

    layers: Layer  # All the layers, merged.
    cover: Bytes  # [row, column]: the alpha of the layers that are in front of the fireworks.
    water: Water | None
    mirror: Floats | None  # The landscape's smeared image in the water.
    mirror_sky: Floats | None  # How much of the background each pixel of the mirror shows.


class Stills:
    """Combines the still scenery with each frame of the background."""

    def __init__(self, plan: Plan, layout: Layout) -> None:
        scenery = plan.scene.scenery
        self._layout = layout
        self._background_is_ground = bool(scenery and not scenery.has_own_land)
        self._has_foreground = plan.foreground is not None
        with _build_lock:  # Otherwise, renders that start together would each build the scenery.
            still = _cached_scenery(scenery, plan.photo, layout)
        if plan.foreground:
            front = foreground_layer(plan.foreground, layout, is_lit=bool(scenery))
            still = still._replace(
                layers=merged((still.layers, front), layout),
                cover=merged_alpha((front,), layout, beneath=still.cover),
            )
        self.fixed = still  # The part that does not depend on the background.

    def over(self, background: Backdrop) -> StillScenery:
        """Return the scenery with the ground and the reflection that a background adds."""
        still = self.fixed
        layout = self._layout
        if self._background_is_ground:
            first_water_row = still.water.first_row if still.water else layout.height
            ground = ground_layer(background, layout, first_water_row)
            # With no foreground, `still.layers` is empty. Skipping it speeds up video backgrounds.
            layers = (ground, still.layers) if self._has_foreground else (ground,)
            still = still._replace(layers=merged(layers, layout))
        if still.water and still.mirror is not None and still.mirror_sky is not None:
            sky = _mirrored(background, layout, still.water.first_row, len(still.mirror_sky))
            reflected = smeared_mirror(sky * still.mirror_sky, still.water.table)
            still = still._replace(mirror=still.mirror + reflected)
        return still


@lru_cache(maxsize=CACHED_LANDSCAPES)
def _cached_scenery(
    scenery: Scenery | None, photo: FramedPhoto | None, layout: Layout
) -> StillScenery:
    landscape = Landscape(behind=(), in_front=())
    if scenery and scenery.place:
        landscape = build_place(scenery, layout.width, layout.height)
    if scenery and photo:
        # Only a scene with a photo needs the code that turns it into night.
        from fireworks_render.scenery.photo_place import photo_landscape

        landscape = photo_landscape(photo, scenery, layout.width, layout.height)
    water = _water(scenery, layout) if scenery else None
    mirror = None
    if water and landscape.mirror is not None:
        mirror = widened_mirror(smeared_mirror(landscape.mirror, water.table), water.table)
    return StillScenery(
        layers=merged((*landscape.behind, *landscape.in_front), layout),
        cover=merged_alpha(landscape.in_front, layout),
        water=water,
        mirror=mirror,
        mirror_sky=landscape.mirror_sky,
    )


def _water(scenery: Scenery, layout: Layout) -> Water | None:
    first_row = round(scenery.horizon * layout.height)
    if scenery.water is None or first_row == layout.height:
        return None
    wind = Wind(layout.sky.width, Rng().of(scenery.seed, "water"))
    return make_water(layout, first_row, float(scenery.water), wind)


def _mirrored(background: Backdrop, layout: Layout, horizon_row: int, rows: int) -> Floats:
    """Return the linear light of some rows above the horizon, upside down."""
    above = np.maximum(horizon_row - 1 - np.arange(rows), 0)
    levels = background.sky[above].T[..., None]
    if background.picture.size:
        planes = background.picture.reshape(3, -1, layout.tiles * TILE)
        levels = levels + planes[:, above, : layout.width]
    return np.asarray(linear(levels / np.float32(255)))
