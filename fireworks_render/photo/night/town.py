"""Lighting towers and distant buildings, whose windows the mask does not show one by one.

Small dark *spots* on such a building are taken for its windows, and some of them are lit. A few
more lights are drawn in rows, since a building that is far enough away shows no spots.
The lights are chosen on the *grid view*, a copy of the frame with a fixed size (see view.py).
"""

from __future__ import annotations

from hashlib import shake_128
from typing import NamedTuple

import numpy as np
from PIL import Image

from fireworks_render.photo.filters import (
    Planes,
    blurred,
    dilated,
    eroded,
    luminance,
    mix,
    resized,
    rgb,
    smoothstep,
)
from fireworks_render.photo.mask import Material
from fireworks_render.photo.night.lamps import LAMP_COLOR
from fireworks_render.photo.night.view import View
from fireworks_render.randomness import Rng

OFFICE_COLOR = rgb(0.75, 0.85, 0.9)
# The frame is divided into rooms of this size, in pixels of the grid view.
ROOM_WIDTH = 3.0
ROOM_HEIGHT = 2.2
LIT_SPOT_PROBABILITY = 0.18
ROW_LIGHT_PROBABILITY = 0.045
ROW_LIGHT_STRENGTH = 0.6
BRIGHTNESS_RANGE = (0.25, 1.85)
SPOT_RADIUS = 4  # In units.
# A spot's darkness is compared with the mean darkness within this many units.
COMPARISON_RADIUS = 16
LEAST_MEAN_DARKNESS = 0.012  # Without this, the noise on a plain wall would count as spots.
# A pixel fades into a spot as its darkness divided by the mean darkness crosses this range.
SPOT_CONTRAST = (1.2, 2.6)
# A block of rooms turns from lamp colour to office colour as its random number crosses this range.
OFFICE_RAMP = (0.72, 1)


class TownLights(NamedTuple):
    """Both arrays are coloured light, and cover the whole frame."""

    in_spots: Planes
    in_rows: Planes


def light_town(grid_view: View, rng: Rng) -> TownLights:
    height, width = grid_view.shape
    floor_count = round(height / ROOM_HEIGHT)
    rooms_per_floor = round(width / ROOM_WIDTH)
    shape = (floor_count, rooms_per_floor)

    def noise(purpose: str, floors: int, rooms: int) -> Planes:
        """Return a random number for each room. Blocks of this size share one number."""
        blocks = (floor_count // floors + 1, rooms_per_floor // rooms + 1)
        return resized(_random_numbers(rng.of(purpose), blocks), shape, Image.Resampling.NEAREST)

    # Some buildings and some floors have many more lit rooms than others.
    town = resized(eroded(grid_view.share_of(Material.TOWN) * (1 - grid_view.sky)), shape)
    occupancy = town * np.square(
        noise("building", floors=16, rooms=6) + noise("floor", floors=1, rooms=5)
    )
    strength = mix(*BRIGHTNESS_RANGE, np.square(noise("brightness", floors=2, rooms=1)))
    office_share = smoothstep(*OFFICE_RAMP, noise("color", floors=12, rooms=5))
    light = mix(LAMP_COLOR, OFFICE_COLOR, office_share) * strength
    is_spot_lit = noise("mark", floors=2, rooms=2) < LIT_SPOT_PROBABILITY * occupancy
    is_room_lit = noise("room", floors=1, rooms=3) < ROW_LIGHT_PROBABILITY * occupancy

    # Each room is three cells wide and two high, and its window fills two of the upper cells.
    cells = np.zeros((3, 2 * floor_count, 3 * rooms_per_floor), np.float32)
    cells[:, ::2, 0::3] = ROW_LIGHT_STRENGTH * light * is_room_lit
    cells[:, ::2, 1::3] = cells[:, ::2, 0::3]
    return TownLights(in_spots=light * is_spot_lit, in_rows=cells)


def dark_spots(view: View) -> Planes:
    """Find the spots. A spot is darker than both its sides, unlike the edge of a building."""
    brightness = (luminance(view.colors()) * 255).astype(np.uint8)
    radius = max(round(SPOT_RADIUS * view.pixels_per_unit), 1)
    # This is a morphological closing, which paints over every spot.
    without_spots = 255 - dilated(255 - dilated(brightness, radius), radius)
    darkness = (without_spots - brightness) / np.float32(255)
    mean_darkness = blurred(darkness, COMPARISON_RADIUS * view.pixels_per_unit)
    return smoothstep(*SPOT_CONTRAST, darkness / (mean_darkness + LEAST_MEAN_DARKNESS))


def _random_numbers(rng: Rng, shape: tuple[int, int]) -> Planes:
    """Return numbers from 0 to 1."""
    random_bytes = shake_128(repr(rng.key).encode()).digest(shape[0] * shape[1])
    return (np.frombuffer(random_bytes, np.uint8).reshape(shape) + np.float32(0.5)) / 256
