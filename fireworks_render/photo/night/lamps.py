"""Hanging lamps on the walls of a daytime photo.

Sizes are in pixels of the *grid*, a copy of the frame with a fixed size (see view.py).
A lamp's *reach* is the distance at which its light has fallen to about a third.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from fireworks_render.photo.filters import (
    Planes,
    blurred,
    eroded,
    luminance,
    rgb,
    smoothstep,
)
from fireworks_render.photo.mask import Material
from fireworks_render.photo.night.view import GRID_SIDE, View
from fireworks_render.randomness import Rng

LAMP_COLOR = rgb(1, 0.47, 0.12)
LAMP_BRIGHTNESS = (1.1, 1.9)
MOST_LAMPS = 5
LAMP_SPACING = 3.8  # In reaches.

SIDE_MARGIN = 12  # No lamp is nearer than this to the frame's side.
COLUMN_STEP = 4  # A lamp is tried in columns that are this far apart.
LEAST_WALL_HEIGHT = 22
# A taller wall is probably nearer, so its lamp reaches further, within these limits.
REACH_PER_WALL_HEIGHT = 0.36
REACH_LIMITS = (14, 52)
# A lamp hangs this many reaches above the ground, but no higher than this share of its wall.
HANGING_HEIGHT = 2.1
HIGHEST_ON_WALL = 0.68
ROUGHNESS_COST = 25
LEAST_SUITABILITY = 0.05

# A lamp has a shade on top, so vertical distances are multiplied by these factors.
DISTANCE_ABOVE = 1.7
DISTANCE_BELOW = 0.75
HOT_SPOT_TIGHTNESS = 14  # A second, much smaller pool of light lies right around the lamp.
# The pool on the ground is an ellipse just in front of the wall. These are in reaches.
POOL_OFFSET = 0.2
POOL_HALF_WIDTH = 1.87
POOL_HALF_DEPTH = 0.674

BULB_RADIUS = 0.55
BULB_RADIUS_PER_REACH = 0.022
LEAST_BULB_RADIUS = 0.7  # In the frame's pixels. A smaller bulb could fall between them.
BULB_BRIGHTNESS = 14
GLARE_BRIGHTNESS = 2
GLARE_RADIUS = 9  # In radii of the bulb.
BULB_EDGE = (1.4, 0.4)  # In radii. A bulb fades in from the first distance to the second.

SCORE_VARIETY = (0.7, 1)
ROUGHNESS_RADIUS = 3
WALL_MARGIN = 5  # A lamp keeps this far from the edge of its wall.
OPEN_SPACE_RADIUS = 14
# Suitability rises from 0 to 1 as the share of sky and town in that radius falls between these.
OPEN_SPACE_LIMITS = (0.2, 0.05)


class Lamp(NamedTuple):
    x: float
    y: float
    reach: float
    ground_y: float  # Where its wall meets the ground.
    brightness: float


class Lamplight(NamedTuple):
    on_walls: Planes
    on_ground: Planes


def place_lamps(grid: View, rng: Rng) -> list[Lamp]:
    """Choose the most suitable places on the walls, at about the height of a door."""
    building = grid.share_of(Material.WALL, Material.WINDOW) * (1 - grid.sky)
    is_building = blurred(building, 2) > 0.5
    suitability = _suitability(grid)
    candidates = []
    for x in range(SIDE_MARGIN, grid.shape[1] - SIDE_MARGIN, COLUMN_STEP):
        wall_rows = np.flatnonzero(is_building[:, x])
        wall_height = len(wall_rows)
        if wall_height < LEAST_WALL_HEIGHT:
            continue
        ground_y = int(wall_rows[-1])
        reach = min(max(REACH_PER_WALL_HEIGHT * wall_height, REACH_LIMITS[0]), REACH_LIMITS[1])
        y = max(round(ground_y - min(HANGING_HEIGHT * reach, HIGHEST_ON_WALL * wall_height)), 0)
        # Chance decides between places that are nearly as good.
        score = float(suitability[y, x]) * rng.between(*SCORE_VARIETY, ("lamp", x))
        if score > LEAST_SUITABILITY:
            brightness = rng.between(*LAMP_BRIGHTNESS, ("brightness", x))
            candidates.append((score, Lamp(x, y, reach, ground_y, brightness)))

    lamps: list[Lamp] = []
    for _, lamp in sorted(candidates, reverse=True):
        if all(abs(lamp.x - other.x) > LAMP_SPACING * other.reach for other in lamps):
            lamps.append(lamp)
    return lamps[:MOST_LAMPS]


def _suitability(grid: View) -> Planes:
    """Score each pixel. The best are on a pale, smooth wall, far from windows, sky and towers."""
    brightness = luminance(grid.colors())
    roughness = blurred(
        np.abs(brightness - blurred(brightness, ROUGHNESS_RADIUS)), ROUGHNESS_RADIUS
    )
    inner_wall = eroded(grid.share_of(Material.WALL) * (1 - grid.sky), WALL_MARGIN)
    sky_or_town_nearby = blurred(grid.sky + grid.share_of(Material.TOWN), OPEN_SPACE_RADIUS)
    plainness = inner_wall * brightness / (1 + ROUGHNESS_COST * roughness)
    return np.asarray(plainness * smoothstep(*OPEN_SPACE_LIMITS, sky_or_town_nearby))


def lamplight(lamps: list[Lamp], shape: tuple[int, int]) -> Lamplight:
    rows = np.arange(shape[0], dtype=np.float32)[:, None]
    columns = np.arange(shape[1], dtype=np.float32)
    on_walls = np.zeros(shape, np.float32)
    on_ground = np.zeros(shape, np.float32)
    for lamp in lamps:
        across = (columns - lamp.x) / lamp.reach
        down = (rows - lamp.y) / lamp.reach
        vertical = np.maximum(down * DISTANCE_BELOW, -down * DISTANCE_ABOVE)
        distance_squared = np.square(across) + np.square(vertical)
        hot_spot = _falloff(distance_squared * HOT_SPOT_TIGHTNESS)
        on_walls += lamp.brightness * (_falloff(distance_squared) + hot_spot)

        depth = (rows - lamp.ground_y) / lamp.reach - POOL_OFFSET
        pool_distance_squared = np.square(across / POOL_HALF_WIDTH) + np.square(
            depth / POOL_HALF_DEPTH
        )
        on_ground += lamp.brightness * _falloff(pool_distance_squared)
    return Lamplight(on_walls, on_ground)


def lamp_bulbs(lamps: list[Lamp], shape: tuple[int, int]) -> Planes:
    """Draw the bulbs and their glare, in a frame of this shape."""
    scale = min(shape) / GRID_SIDE
    bulbs = np.zeros(shape, np.float32)
    for lamp in lamps:
        radius = max((BULB_RADIUS + BULB_RADIUS_PER_REACH * lamp.reach) * scale, LEAST_BULB_RADIUS)
        left = max(round(lamp.x * scale - GLARE_RADIUS * radius), 0)
        top = max(round(lamp.y * scale - GLARE_RADIUS * radius), 0)
        side = round(2 * GLARE_RADIUS * radius)
        square = bulbs[top : top + side, left : left + side]
        rows, columns = np.indices(square.shape, np.float32)
        across = (columns + left + 0.5 - lamp.x * scale) / radius
        down = (rows + top + 0.5 - lamp.y * scale) / radius
        distance = np.sqrt(across * across + down * down)
        square += BULB_BRIGHTNESS * smoothstep(*BULB_EDGE, distance)
        square += (
            GLARE_BRIGHTNESS * smoothstep(GLARE_RADIUS, 0, distance) / (1 + distance * distance)
        )
    return bulbs


def _falloff(distance_squared: Planes) -> Planes:
    """Return the light on a surface from a lamp that is one reach in front of it."""
    return np.asarray(1 / ((1 + distance_squared) * np.sqrt(1 + distance_squared)))
