"""The ground of a photo at night, and the photo's own sky where that is kept.

A *level* is a displayed value from 0 to 1. *Light* is its square, which can be added and scaled.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from fireworks_render.photo.filters import (
    Planes,
    blurred,
    dilated,
    eroded,
    filled,
    guided,
    luminance,
    mix,
    quantile,
    resized,
    rgb,
    smoothstep,
)
from fireworks_render.photo.mask import Material
from fireworks_render.photo.night import lights
from fireworks_render.photo.night.view import PhotoSource, View
from fireworks_render.randomness import Rng

# A photo is night already if its sky's level is under the first. It is also night if its sky is
# under the second, its land is dark and its lamps outshine the sky.
NIGHT_SKY = 0.19
DUSK_SKY = 0.45
DARK_LAND = 0.21
LAMPS_OVER_SKY = 1.8
# A night photo's sky is dimmed to this level, so that the fireworks stand out.
KEPT_SKY_LEVEL = 0.1

# The reflectance that the brighter surfaces of any photo are taken to have.
BRIGHT_REFLECTANCE = 0.42
# Surfaces with a lower reflectance than this sink into black.
SHADOW_TOE = 0.1
# The share of its saturation that a surface keeps under the sky's light, and under lamps.
NIGHT_SATURATION = 0.45
LAMPLIT_SATURATION = 0.75
# The sky's light on each kind of surface, as factors on the hour's ambient light.
SKYLIGHT_ON_BUILDINGS = 3.6
SKYLIGHT_ON_LAND = 2.2
SKYLIGHT_ON_WATER = 0.7
# The light of street lamps that are out of view, on the lower part of walls.
STREET_LIGHT = 0.022
# People are lit as if by a warm lamp beside the camera.
PORTRAIT_LIGHT = rgb(0.8, 0.58, 0.4)
# The greater this is, the more bright skin and clothes are dimmed. Dark skin keeps its level.
PORTRAIT_COMPRESSION = 1.8
# The share of a lamp's light that the lens spreads over each radius in units.
BLOOM = {3: 0.12, 12: 0.09, 45: 0.07}

# Albedos, in the steps of a landscape's layer.
BUILDING_ALBEDO = 15
LAND_ALBEDO = 7
RIM_ALBEDO = 70
RIM_WIDTH = 3  # Units


class Lighting(NamedTuple):
    night: bool | None  # Whether to turn the photo into night. None leaves it to the photo.
    ambient: tuple[float, float, float]  # The level of a white wall under the night sky.
    lights: float  # A factor on windows and lamps.
    rng: Rng


class Graded(NamedTuple):
    """Colours are [channel, row, column], and the rest [row, column]. All are premultiplied."""

    color: Planes  # Levels
    alpha: Planes
    albedo: Planes
    water: Planes
    own_sky: Planes | None  # The levels of the photo's sky, if it is kept.


def graded_photo(source: PhotoSource, width: int, height: int, lighting: Lighting) -> Graded:
    view = View(source, width, height)
    scale = lights.GRID_SIDE / min(width, height)
    grid = View(source, round(width * scale), round(height * scale))
    alpha = 1 - view.sky
    shown = alpha * view.presence
    water = view.share_of(Material.WATER) * shown
    surface = _reflectance(view)
    albedo = _albedo(view, surface) * (shown - water)
    if lighting.night or (lighting.night is None and not _is_night(grid)):
        color = np.sqrt(_night_light(view, grid, surface, lighting)) * shown
        return Graded(color, alpha, albedo, water, None)

    sky = _own_sky(view)
    color = np.clip(view.colors - sky * view.sky, 0, alpha) * view.presence
    if lighting.night is None:
        dimming = min(KEPT_SKY_LEVEL / (_sky_level(grid) + 1e-3), 1)
        sky = sky * dimming
        # Water shows the sky, so it is dimmed with it, but not where it shows lamps.
        color *= mix(1, dimming, water * smoothstep(0.9, 0.4, color.max(axis=0)))
    return Graded(color, alpha, albedo, water, sky)


def _sky_level(grid: View) -> float:
    own_rows = slice(grid.added_rows, None)
    return quantile(luminance(grid.colors)[own_rows][grid.sky[own_rows] > 0.5], 0.5)


def _is_night(grid: View) -> bool:
    sky = _sky_level(grid)
    is_land = grid.sky < 0.02
    land = quantile(luminance(grid.colors)[is_land], 0.5)
    lamps = quantile(grid.colors[0][is_land], 0.995)
    has_lamps = sky < DUSK_SKY and lamps > LAMPS_OVER_SKY * sky
    return sky < NIGHT_SKY or (land < DARK_LAND and has_lamps)


def _own_sky(view: View) -> Planes:
    """The photo's sky, continued behind the land and above the photo."""
    is_pure = eroded(smoothstep(0.9, 1, view.sky), 2)
    sky = mix(filled(view.colors, is_pure, 6 * view.pixels_per_unit), view.colors, is_pure)
    if not view.added_rows:
        return sky
    rows = np.arange(view.shape[0], dtype=np.float32)[:, None]
    seam = 120 * view.pixels_per_unit
    smooth = blurred(sky, 2 * seam) * mix(0.6, 1, smoothstep(0, view.added_rows, rows))
    return mix(smooth, sky, smoothstep(view.added_rows, view.added_rows + seam, rows))


def _without_old_sky(view: View) -> Planes:
    """The photo's levels, with no light of its sky left in the edges of the land."""
    reach = max(round(1.5 * max(view.mask_pixel, view.pixels_per_unit)), 1)
    is_edge = smoothstep(0.02, 0.3, dilated(view.sky, reach))
    inner = filled(view.colors, 1 - is_edge, 3 * reach)
    return mix(view.colors, np.minimum(view.colors, inner), blurred(is_edge, reach / 2))


def _reflectance(view: View) -> Planes:
    """An estimate of each surface's own colour, with less of the day's sun, shade and haze."""
    levels = _without_old_sky(view)
    is_land = view.sky[::4, ::4] < 0.5
    haze = quantile(levels[:, ::4, ::4].min(axis=0)[is_land], 0.01)
    light = np.maximum(levels * levels - 0.8 * haze * haze, 0)
    brightness = np.sqrt(luminance(light))
    bright = min(max(quantile(brightness[::4, ::4][is_land], 0.85), 0.4), 0.85)
    shading = guided(brightness, brightness, 40 * view.pixels_per_unit, 0.01)
    light *= BRIGHT_REFLECTANCE / (bright * bright) / np.sqrt(np.maximum(shading / bright, 0.25))
    # A night exposure loses the detail in the shadows.
    reflectance = luminance(light)
    return np.asarray(
        light * (reflectance / (reflectance + SHADOW_TOE) * 1.3 / (1 + 0.6 * reflectance))
    )


def _saturated(light: Planes, share: float) -> Planes:
    return mix(luminance(light), light, share)


def _night_light(view: View, grid: View, surface: Planes, lighting: Lighting) -> Planes:
    """The light of the land under the night sky and its own lamps, from 0 to 1."""
    skylight = resized(_skylight(grid), view.shape)
    water = view.share_of(Material.WATER)
    skylight = mix(skylight, SKYLIGHT_ON_WATER, water)
    light = _saturated(surface, NIGHT_SATURATION) * np.square(rgb(*lighting.ambient)) * skylight

    rooms = lights.light_rooms(grid, lighting.rng)
    lamps = lights.place_lamps(grid, lighting.rng)
    warmth = resized(_lamplight(grid, rooms, lamps), view.shape) * (lighting.lights * (1 - water))
    light += _saturated(surface, LAMPLIT_SATURATION) * lights.LAMP_COLOR * warmth
    light = _with_people_lit(light, view, grid)

    windows = view.share_of(Material.WINDOW)
    sources = lights.window_glow(rooms, luminance(view.colors), windows)
    sources += lights.lamp_bulbs(lamps, view.shape) * lights.LAMP_COLOR
    if grid.share_of(Material.TOWN).any():
        sources += resized(lights.town_lights(grid, lighting.rng), view.shape)
    sources *= lighting.lights
    light += sources
    light += resized(_bloom(resized(sources, grid.shape), grid), view.shape)
    # Like a camera's, the response levels off, so the brightest lamps turn white.
    return np.asarray(light / np.sqrt(1 + light * light))


def _skylight(grid: View) -> Planes:
    """Trees against the sky are silhouettes, and the ground darkens toward the camera."""
    buildings = blurred(grid.share_of(Material.WALL, Material.WINDOW, Material.TOWN), 3)
    beside_sky = smoothstep(0.02, 0.4, blurred(grid.sky, 14 * grid.pixels_per_unit))
    land = SKYLIGHT_ON_LAND * mix(1, 0.5, beside_sky)
    down = np.arange(grid.shape[0], dtype=np.float32)[:, None] / grid.shape[0]
    return mix(land, SKYLIGHT_ON_BUILDINGS, buildings) * mix(1, 0.4, smoothstep(0.7, 1.05, down))


def _lamplight(grid: View, rooms: lights.Rooms, lamps: list[lights.Lamp]) -> Planes:
    """The strength of the warm light that falls on each surface."""
    land = 1 - grid.sky
    walls = blurred(grid.share_of(Material.WALL, Material.WINDOW), 2.5)
    on_walls, on_ground = lights.lamplight(lamps, grid.shape)
    from_lamps = on_walls * mix(0.3, 0.85, walls) + on_ground * 0.3 * (1 - walls)
    from_windows = 0.2 * blurred(rooms.light[0], 10) + 0.3 * blurred(rooms.light[0], 35)

    town = blurred(grid.share_of(Material.TOWN), 2.5)
    under_the_roofs = smoothstep(0.55, 0.98, blurred(land, 28))
    from_street = STREET_LIGHT * (walls + 1.3 * town) * (0.2 + under_the_roofs)
    return np.asarray(from_lamps + from_windows + from_street)


def _with_people_lit(light: Planes, view: View, grid: View) -> Planes:
    people = grid.share_of(Material.BODY, Material.HEAD)
    if not people.any():
        return light
    # Passers-by in the distance stay dark, and the light is strongest around faces.
    nearness = smoothstep(0.25, 0.7, dilated(blurred(people * (1 - grid.sky), 12), 16))
    near_head = np.minimum(4 * blurred(grid.share_of(Material.HEAD), 40), 1)
    near_head = np.maximum(near_head, blurred(dilated(grid.share_of(Material.HEAD), 6), 8))
    strength = mix(0.12, 1, nearness) * mix(0.2, 1, near_head)
    # The light fades inside the outline, so neither a mistake in the mask nor the old sky between
    # strands of hair leaves a halo.
    solid = people * smoothstep(0.3, 0, grid.sky)
    inside = smoothstep(0.45, 1, blurred(solid, 2.5)) * smoothstep(0.3, 0.9, blurred(solid, 9))
    own = np.square(view.colors)
    portrait = own / (1 + PORTRAIT_COMPRESSION * luminance(own)) * PORTRAIT_LIGHT
    return light + portrait * resized(strength * inside, view.shape)


def _bloom(sources: Planes, grid: View) -> Planes:
    bloom = np.zeros_like(sources)
    for radius, share in BLOOM.items():
        bloom += share * blurred(sources, radius * grid.pixels_per_unit)
    return bloom


def _albedo(view: View, surface: Planes) -> Planes:
    """Bursts are behind the land, so they light its outline most."""
    buildings = view.share_of(Material.WALL, Material.TOWN)
    faces = mix(LAND_ALBEDO, BUILDING_ALBEDO, blurred(buildings, 4 * view.pixels_per_unit))
    rim = RIM_ALBEDO * blurred(view.sky, RIM_WIDTH * view.pixels_per_unit)
    return np.asarray(_saturated(surface, NIGHT_SATURATION) * (2 * (faces + rim)) + 0.15 * rim)
