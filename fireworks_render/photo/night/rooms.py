"""Lighting the rooms behind the windows of a daytime photo.

Sizes are in pixels of the *grid*, a copy of the frame with a fixed size (see view.py).
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from fireworks_render.geometry import PixelBox
from fireworks_render.photo.filters import (
    Planes,
    dilated,
    luminance,
    mix,
    quantile,
    rgb,
    smoothstep,
)
from fireworks_render.photo.mask import Material
from fireworks_render.photo.night.view import View
from fireworks_render.photo.regions import find_regions
from fireworks_render.randomness import Rng

ROOM_COLORS = (rgb(1, 0.33, 0.06), rgb(1, 0.38, 0.09), rgb(1, 0.29, 0.04), rgb(1, 0.43, 0.13))
ROOM_BRIGHTNESS = (1.4, 2.9)
# The largest few windows are always lit, so that a small house is never dark.
WINDOWS_ALWAYS_LIT = 3
LIT_PROBABILITY = 0.65
# A window of this area is half as bright as a tiny one, so it does not outshine the fireworks.
LARGE_WINDOW_AREA = 2500
# The room's lamp is somewhere in these ranges, which are shares of the window.
LAMP_X = (0.2, 0.8)
LAMP_Y = (0.15, 0.55)
LAMP_FALLOFF = 7
# The window's frame is as wide as this share of its shorter side, plus a least width.
FRAME_SHARE = 0.06
LEAST_FRAME_WIDTH = 0.4
# The brightness of the glass is estimated as this quantile of the window's pixels.
GLASS_QUANTILE = 0.4
# A pixel that is this much brighter or darker than the glass blocks half of the light.
BRIGHTER_THAN_GLASS = 0.075
DARKER_THAN_GLASS = 0.09
THROUGH_OBSTACLES = 0.1  # Frames, bars and curtains pass this share of the light.


class Rooms(NamedTuple):
    """What is behind each window. Both arrays reach a little beyond the windows."""

    light: Planes  # [channel, row, column]
    glass_level: Planes  # The brightness of the window's glass in the photo.


def light_rooms(grid: View, rng: Rng) -> Rooms:
    windows = find_regions(grid.share_of(Material.WINDOW) > 0.5)
    brightness = luminance(grid.colors())
    light = np.zeros((3, *grid.shape), np.float32)
    glass_level = np.zeros(grid.shape, np.float32)
    areas = windows.sums().tolist()
    largest_first = sorted(range(1, len(areas)), key=lambda number: -areas[number])
    for rank, number in enumerate(largest_first):
        window_rng = rng.of("window", number)
        if rank >= WINDOWS_ALWAYS_LIT and window_rng.between(0, 1, "lit") > LIT_PROBABILITY:
            continue
        box = windows.boxes[number - 1]
        is_inside = windows.numbers[box.slices] == number
        strength = is_inside * _room_strength(box, window_rng)
        strength /= 1 + areas[number] / LARGE_WINDOW_AREA
        light[:, *box.slices] += window_rng.pick(ROOM_COLORS, "color") * strength
        window_levels = brightness[box.slices][is_inside]
        glass_level[box.slices][is_inside] = quantile(window_levels, GLASS_QUANTILE)
    is_lit = light[0] > 0
    return Rooms(
        np.where(is_lit, light, dilated(light, 2)),
        np.where(is_lit, glass_level, dilated(glass_level, 2)),
    )


def window_glow(rooms: Rooms, view: View, rows: slice, brightness: Planes) -> Planes:
    """Return the light that comes through the glass, given the photo's `brightness` in `rows`."""
    windows = view.share_of(Material.WINDOW, rows=rows)
    if not windows.any():
        return windows
    difference = brightness - view.sampled(rooms.glass_level, rows)
    deviation = np.maximum(difference / BRIGHTER_THAN_GLASS, -difference / DARKER_THAN_GLASS)
    transmission = mix(THROUGH_OBSTACLES, 1, 1 / (1 + np.square(deviation)))
    return np.asarray(view.sampled(rooms.light, rows) * (windows * transmission))


def _room_strength(box: PixelBox, rng: Rng) -> Planes:
    """Return the light in a window's box, which is strongest around the room's lamp."""
    down = _pixel_centers(box.height)[:, None] - rng.between(*LAMP_Y, "y")
    across = _pixel_centers(box.width) - rng.between(*LAMP_X, "x")
    strength = 1 / (1 + LAMP_FALLOFF * (down * down + across * across))
    frame_width = FRAME_SHARE * min(box.width, box.height) + LEAST_FRAME_WIDTH
    by_row = _frame_transmission(box.height, frame_width)
    by_column = _frame_transmission(box.width, frame_width)
    strength *= np.outer(by_row, by_column)
    return np.asarray(strength * rng.between(*ROOM_BRIGHTNESS, "brightness"))


def _pixel_centers(length: int) -> Planes:
    """Return the centre of each pixel along a side, as a share of that side."""
    return (np.arange(length, dtype=np.float32) + 0.5) / length


def _frame_transmission(length: int, frame_width: float) -> Planes:
    """Return the share of light that passes the window's frame, at each pixel along a side."""
    from_edge = (0.5 - np.abs(_pixel_centers(length) - 0.5)) * length
    return mix(THROUGH_OBSTACLES, 1, smoothstep(0.5 * frame_width, 1.5 * frame_width, from_edge))
