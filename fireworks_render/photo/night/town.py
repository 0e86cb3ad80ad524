"""Lighting towers and distant buildings, whose windows the mask does not show one by one.

Small dark *marks* on such a building are taken for its windows, and some of them are lit. A few
more lights are drawn in rows, since a building that is far enough away shows no marks.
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
# The frame is divided into rooms of this size, in the grid's pixels.
ROOM_WIDTH = 3.0
ROOM_HEIGHT = 2.2
LIT_MARK_PROBABILITY = 0.18
DRAWN_LIGHT_PROBABILITY = 0.045
DRAWN_LIGHT_STRENGTH = 0.6
BRIGHTNESS_RANGE = (0.25, 1.85)
MARK_RADIUS = 4  # In units.
# A mark's darkness is compared with the mean darkness within this many units.
COMPARISON_RADIUS = 16
LEAST_MEAN_DARKNESS = 0.012  # Without this, the noise on a plain wall would count as marks.
MARK_CONTRAST = (
    1.2,
    2.6,
)  # A pixel begins to be a mark at the first ratio, and is one at the last.


class TownLights(NamedTuple):
    """Both arrays are coloured light, and cover the whole frame."""

    in_marks: Planes
    drawn: Planes


def light_town(grid: View, rng: Rng) -> TownLights:
    height, width = grid.shape
    floor_count = round(height / ROOM_HEIGHT)
    rooms_per_floor = round(width / ROOM_WIDTH)
    shape = (floor_count, rooms_per_floor)

    def noise(purpose: str, floors: int, rooms: int) -> Planes:
        """Return a random number for each room. Blocks of this size share one number."""
        blocks = (floor_count // floors + 1, rooms_per_floor // rooms + 1)
        return resized(_random_numbers(rng.of(purpose), blocks), shape, Image.Resampling.NEAREST)

    # Some buildings and some floors are much busier than others.
    town = resized(eroded(grid.share_of(Material.TOWN) * (1 - grid.sky)), shape)
    busyness = town * np.square(
        noise("building", floors=16, rooms=6) + noise("floor", floors=1, rooms=5)
    )
    strength = mix(*BRIGHTNESS_RANGE, np.square(noise("brightness", floors=2, rooms=1)))
    office_share = smoothstep(0.72, 1, noise("color", floors=12, rooms=5))
    light = mix(LAMP_COLOR, OFFICE_COLOR, office_share) * strength
    is_mark_lit = noise("mark", floors=2, rooms=2) < LIT_MARK_PROBABILITY * busyness
    is_drawn = noise("room", floors=1, rooms=3) < DRAWN_LIGHT_PROBABILITY * busyness

    # Each room is three cells wide and two high, and its window fills two of the upper cells.
    cells = np.zeros((3, 2 * floor_count, 3 * rooms_per_floor), np.float32)
    cells[:, ::2, 0::3] = DRAWN_LIGHT_STRENGTH * light * is_drawn
    cells[:, ::2, 1::3] = cells[:, ::2, 0::3]
    return TownLights(in_marks=light * is_mark_lit, drawn=cells)


def dark_marks(view: View) -> Planes:
    """A mark is darker than what lies on both sides of it, which the edge of a building is not."""
    brightness = (luminance(view.colors()) * 255).astype(np.uint8)
    radius = max(round(MARK_RADIUS * view.pixels_per_unit), 1)
    # This is a morphological closing, which paints over every mark.
    without_marks = 255 - dilated(255 - dilated(brightness, radius), radius)
    darkness = (without_marks - brightness) / np.float32(255)
    mean_darkness = blurred(darkness, COMPARISON_RADIUS * view.pixels_per_unit)
    return smoothstep(*MARK_CONTRAST, darkness / (mean_darkness + LEAST_MEAN_DARKNESS))


def _random_numbers(rng: Rng, shape: tuple[int, int]) -> Planes:
    """Return numbers from 0 to 1."""
    random_bytes = shake_128(repr(rng.key).encode()).digest(shape[0] * shape[1])
    return (np.frombuffer(random_bytes, np.uint8).reshape(shape) + np.float32(0.5)) / 256
