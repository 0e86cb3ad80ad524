"""Lighting the surfaces of a daytime photo again, by the night sky, by windows and by lamps.

Radii here are in the pixels of the grid, which view.py describes.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from fireworks_render.photo.filters import Planes, blurred, luminance, mix, rgb, smoothstep
from fireworks_render.photo.mask import Material
from fireworks_render.photo.night.lamps import LAMP_COLOR, Lamp, lamp_bulbs, lamplight, place_lamps
from fireworks_render.photo.night.people import PortraitLight
from fireworks_render.photo.night.rooms import Rooms, light_rooms, window_glow
from fireworks_render.photo.night.town import TownLights, dark_spots, light_town
from fireworks_render.photo.night.view import ALL_ROWS, View
from fireworks_render.randomness import Rng

# The share of its saturation that a surface keeps under the sky's light, and under lamps.
NIGHT_SATURATION = 0.45
LAMPLIT_SATURATION = 0.75
# The luminance of the sky's light. The scenery's time of day sets only its colour.
AMBIENT_LIGHT = 0.013
COOLING = rgb(0.6, 1, 1)  # With more red, the sky's light and the lamps would mix to purple.
# The sky's light is multiplied by these factors on each kind of surface.
SKYLIGHT_ON_BUILDINGS = 2.9
SKYLIGHT_ON_LAND = 2.8
SKYLIGHT_ON_WATER = 0.5
# The sky's light is reduced to these shares on trees against the sky, and at the frame's foot.
SILHOUETTE = 0.35
FOREGROUND = 0.35
# The shares of a lamp's light that fall on its wall, on what stands near it, and on the ground.
LAMP_ON_WALLS = 1.15
LAMP_ON_PLANTS = 0.5
LAMP_ON_GROUND = 0.5
# The light of street lamps that are out of view, on the lower parts of walls and of a town.
STREET_LIGHT_ON_WALLS = 0.018
STREET_LIGHT_ON_TOWN = 0.04
# The share of a window's light that falls on its surroundings within each radius.
WINDOW_SPILL = {10.0: 0.2, 35.0: 0.3}
# The share of any source's light that the lens spreads over each radius.
BLOOM = {1.5: 0.12, 6: 0.09, 22: 0.07}

# Each ramp is a pair of values: a weight is 0 at the first, and rises smoothly to 1 at the second.
BESIDE_SKY_RAMP = (0.02, 0.4)  # This applies to the share of sky within BESIDE_SKY_RADIUS.
BESIDE_SKY_RADIUS = 14
FAR_FROM_SKY_RAMP = (0.45, 0.02)  # This applies to the share of sky within FAR_FROM_SKY_RADIUS.
FAR_FROM_SKY_RADIUS = 28
FOREGROUND_RAMP = (0.7, 1.05)  # This applies to y, as a share of the frame's height.
STREET_LIGHT_ON_ROOFS = 0.2  # This share of the street light reaches even the tops of walls.


class Lighting(NamedTuple):
    night: bool | None  # Whether to turn the photo into night. None decides automatically.
    ambient: tuple[float, float, float]  # The colour of the night sky's light, in levels.
    lights: float  # A factor on windows and lamps.
    rng: Rng


def saturated(light: Planes, share: float) -> Planes:
    return mix(luminance(light), light, share)


class NightLight:
    def __init__(self, view: View, grid: View, lighting: Lighting) -> None:
        self._view = view
        self._lighting = lighting
        tint = np.square(rgb(*lighting.ambient))
        tint *= COOLING
        self._ambient = tint * (AMBIENT_LIGHT / luminance(tint))
        rooms = light_rooms(grid, lighting.rng)
        lamps = place_lamps(grid, lighting.rng)
        has_town = grid.share_of(Material.TOWN).any()
        town = light_town(grid, lighting.rng) if has_town else None
        has_people = grid.share_of(Material.HEAD).any()
        self._portrait = PortraitLight(view, grid) if has_people else None
        self._skylight = _skylight(grid)
        self._warm_light = _warm_light(grid, rooms, lamps) * lighting.lights
        self._sources = _Sources(view, rooms, lamps, town)
        on_grid = _Sources(grid, rooms, lamps, town)
        emitted = on_grid.light(ALL_ROWS, luminance(grid.colors()))
        self._bloom = _spread(emitted, BLOOM)

    def levels(self, rows: slice, colors: Planes, reflectance: Planes) -> Planes:
        """Relight some rows. `colors` and the result are displayed values from 0 to 1."""
        view = self._view
        water = view.share_of(Material.WATER, rows=rows)
        skylight = mix(view.sampled(self._skylight, rows), SKYLIGHT_ON_WATER, water)
        light = saturated(reflectance, NIGHT_SATURATION) * self._ambient * skylight

        warmth = view.sampled(self._warm_light, rows) * (1 - water)
        light += saturated(reflectance, LAMPLIT_SATURATION) * LAMP_COLOR * warmth
        if self._portrait:
            light = self._portrait.added_to(light, rows, colors)
        emitted = self._sources.light(rows, luminance(colors)) + view.sampled(self._bloom, rows)
        light += emitted * self._lighting.lights
        # This tone curve saturates as a camera does, so the brightest lamps turn white.
        return np.asarray(np.sqrt(light / np.sqrt(1 + light * light)))


class _Sources:
    """All that shines in a frame: windows, the bulbs of lamps, and the lights of a town."""

    def __init__(
        self, view: View, rooms: Rooms, lamps: list[Lamp], town: TownLights | None
    ) -> None:
        self._view = view
        self._rooms = rooms
        self._town = town
        self._bulbs = lamp_bulbs(lamps, view.shape)
        self._spots = dark_spots(view) if town else None

    def light(self, rows: slice, brightness: Planes) -> Planes:
        """Return their light in some rows, where the photo has this `brightness`."""
        view = self._view
        light = self._bulbs[rows] * LAMP_COLOR + window_glow(self._rooms, view, rows, brightness)
        if self._town and self._spots is not None:
            light += view.sampled(self._town.in_spots, rows) * self._spots[rows]
            light += view.sampled(self._town.in_rows, rows)
        return np.asarray(light)


def _skylight(grid: View) -> Planes:
    """Return the strength of the sky's light. It is low beside the sky and near the camera."""
    buildings = blurred(grid.share_of(Material.WALL, Material.WINDOW), 3)
    beside_sky = smoothstep(*BESIDE_SKY_RAMP, blurred(grid.sky, BESIDE_SKY_RADIUS))
    land = SKYLIGHT_ON_LAND * mix(1, SILHOUETTE, beside_sky)
    down = np.arange(grid.shape[0], dtype=np.float32)[:, None] / grid.shape[0]
    toward_camera = mix(1, FOREGROUND, smoothstep(*FOREGROUND_RAMP, down))
    return np.asarray(mix(land, SKYLIGHT_ON_BUILDINGS, buildings) * toward_camera)


def _warm_light(grid: View, rooms: Rooms, lamps: list[Lamp]) -> Planes:
    """Return the strength of the warm light that falls on each surface."""
    walls = blurred(grid.share_of(Material.WALL, Material.WINDOW), 2.5)
    from_lamps = lamplight(lamps, grid.shape)
    light = from_lamps.on_walls * mix(LAMP_ON_PLANTS, LAMP_ON_WALLS, walls)
    light += from_lamps.on_ground * LAMP_ON_GROUND * (1 - walls)
    light += _spread(rooms.light[0], WINDOW_SPILL)

    town = blurred(grid.share_of(Material.TOWN), 2.5)
    far_from_sky = smoothstep(*FAR_FROM_SKY_RAMP, blurred(grid.sky, FAR_FROM_SKY_RADIUS))
    street_light = STREET_LIGHT_ON_WALLS * walls + STREET_LIGHT_ON_TOWN * town
    light += street_light * (STREET_LIGHT_ON_ROOFS + far_from_sky)
    return np.asarray(light)


def _spread(light: Planes, shares_by_radius: dict[float, float]) -> Planes:
    spread = np.zeros_like(light)
    for radius, share in shares_by_radius.items():
        spread += share * blurred(light, radius)
    return spread
