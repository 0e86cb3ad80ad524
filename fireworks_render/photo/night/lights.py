"""Switching on the lights of a daytime photo: its windows, lamps on its walls, and distant towns.

They are chosen on a view of a fixed size, so that a frame of any size has the same lights.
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
    quantile,
    resized,
    rgb,
    smoothstep,
)
from fireworks_render.photo.mask import Material
from fireworks_render.photo.night.view import View
from fireworks_render.photo.regions import find_regions
from fireworks_render.randomness import Rng

# The shorter side of the view on which lights are chosen. Sizes here are in its pixels.
GRID_SIDE = 540

# Colours are linear light.
ROOM_COLORS = (rgb(1, 0.33, 0.06), rgb(1, 0.38, 0.09), rgb(1, 0.29, 0.04), rgb(1, 0.43, 0.13))
LAMP_COLOR = rgb(1, 0.47, 0.12)
OFFICE_COLOR = rgb(0.75, 0.85, 0.9)

# Every window of a house is lit, but only some of a street's or a block's.
WINDOWS_ALWAYS_LIT = 3
LIT_SHARE = 0.65
ROOM_BRIGHTNESS = (1.4, 2.9)
# A window with a larger area than this is dimmer, so that it does not outshine the fireworks.
LARGE_WINDOW = 2500

MOST_LAMPS = 5
LEAST_WALL_HEIGHT = 22
LAMP_REACH = (14, 52)
LAMP_SPACING = 3.8  # In reaches.
LAMP_BRIGHTNESS = (1.1, 1.9)
BULB_BRIGHTNESS = 14
BULB_GLARE = 9  # How far the glare around a bulb reaches, in its radii.

# The width and the height of one room of a distant building.
TOWN_ROOM = (3.0, 2.2)
# The usual share of a town's dark marks that are lit, and of the rooms that are drawn without one.
LIT_MARKS = 0.18
LIT_ROOMS = 0.045
MARK_RADIUS = 4  # In units.


class Lamp(NamedTuple):
    x: float
    y: float
    reach: float  # The distance at which its light has fallen to about a third.
    foot: float  # The y at which its wall meets the ground.
    brightness: float


class Rooms(NamedTuple):
    """What is behind each window. Both arrays reach a little beyond the windows."""

    light: Planes  # [channel, row, column]
    glass_level: Planes  # The usual brightness of the window in the photo.


class TownLights(NamedTuple):
    """Lights in towers and distant buildings. Both arrays cover the whole frame."""

    in_marks: Planes  # The light in the small dark marks of the photo, which are taken for windows.
    drawn: Planes  # Rows of lights, for buildings on which the photo shows no windows.


def light_rooms(grid: View, rng: Rng) -> Rooms:
    windows = find_regions(grid.share_of(Material.WINDOW) > 0.5)
    brightness = luminance(grid.colors())
    light = np.zeros((3, *grid.shape), np.float32)
    glass_level = np.zeros(grid.shape, np.float32)
    areas = windows.sums().tolist()
    by_area = sorted(range(1, len(areas)), key=lambda number: -areas[number])
    for rank, number in enumerate(by_area):
        own_rng = rng.of("window", number)
        if rank >= WINDOWS_ALWAYS_LIT and own_rng.between(0, 1, "lit") > LIT_SHARE:
            continue
        box = windows.boxes[number - 1]
        is_inside = windows.numbers[box.slices] == number
        # The room's lamp is somewhere in the upper half of the window.
        down = _from_zero_to_one(box.height)[:, None] - own_rng.between(0.15, 0.55, "y")
        across = _from_zero_to_one(box.width) - own_rng.between(0.2, 0.8, "x")
        strength = is_inside / (1 + 7 * (down * down + across * across))
        # The outermost part is the window's frame.
        margin = 0.06 * min(box.width, box.height) + 0.4
        strength *= np.outer(_inset(box.height, margin), _inset(box.width, margin))
        strength *= own_rng.between(*ROOM_BRIGHTNESS, "brightness")
        strength /= 1 + areas[number] / LARGE_WINDOW
        light[:, *box.slices] += own_rng.pick(ROOM_COLORS, "color") * strength
        glass_level[box.slices][is_inside] = quantile(brightness[box.slices][is_inside], 0.4)
    is_lit = light[0] > 0
    return Rooms(
        np.where(is_lit, light, dilated(light, 2)),
        np.where(is_lit, glass_level, dilated(glass_level, 2)),
    )


def window_glow(rooms: Rooms, view: View, rows: slice, brightness: Planes) -> Planes:
    """The light that comes through the glass. Frames, bars and curtains stand dark against it."""
    windows = view.share_of(Material.WINDOW, rows=rows)
    if not windows.any():
        return windows
    difference = brightness - view.sampled(rooms.glass_level, rows)
    obstruction = np.square(np.maximum(difference / 0.075, difference / -0.09))
    return np.asarray(
        view.sampled(rooms.light, rows) * (windows * mix(0.1, 1, 1 / (1 + obstruction)))
    )


def place_lamps(grid: View, rng: Rng) -> list[Lamp]:
    """Hangs lamps on plain stretches of wall, at about the height of a door."""
    land = 1 - grid.sky
    is_building = blurred(grid.share_of(Material.WALL, Material.WINDOW) * land, 2) > 0.5
    brightness = luminance(grid.colors())
    roughness = blurred(np.abs(brightness - blurred(brightness, 3)), 3)
    plainness = eroded(grid.share_of(Material.WALL) * land, 5) * brightness / (1 + 25 * roughness)
    # A lamp belongs neither at the top of a building nor on a tower that is seen from afar.
    plainness *= smoothstep(0.2, 0.05, blurred(grid.sky + grid.share_of(Material.TOWN), 14))
    candidates = []
    for x in range(12, grid.shape[1] - 12, 4):
        rows = np.flatnonzero(is_building[:, x])
        if len(rows) < LEAST_WALL_HEIGHT:
            continue
        foot = int(rows[-1])
        reach = min(max(0.36 * len(rows), LAMP_REACH[0]), LAMP_REACH[1])
        y = max(round(foot - min(2.1 * reach, 0.68 * len(rows))), 0)
        score = float(plainness[y, x]) * rng.between(0.7, 1, ("lamp", x))
        if score > 0.05:
            strength = rng.between(*LAMP_BRIGHTNESS, ("brightness", x))
            candidates.append((score, Lamp(x, y, reach, foot, strength)))

    lamps: list[Lamp] = []
    for _, lamp in sorted(candidates, reverse=True):
        if all(abs(lamp.x - other.x) > LAMP_SPACING * other.reach for other in lamps):
            lamps.append(lamp)
    return lamps[:MOST_LAMPS]


def lamplight(lamps: list[Lamp], shape: tuple[int, int]) -> tuple[Planes, Planes]:
    """How strongly the lamps light the walls, and how strongly they light the ground."""
    rows = np.arange(shape[0], dtype=np.float32)[:, None]
    columns = np.arange(shape[1], dtype=np.float32)
    on_walls = np.zeros(shape, np.float32)
    on_ground = np.zeros(shape, np.float32)
    for lamp in lamps:
        across = (columns - lamp.x) / lamp.reach
        down = (rows - lamp.y) / lamp.reach
        # A lamp has a cap, so most of its light goes down.
        distance_squared = across * across + np.square(np.maximum(down * 0.75, down * -1.7))
        on_walls += lamp.brightness * (_falloff(distance_squared) + _falloff(distance_squared * 14))
        # The pool on the ground is foreshortened.
        depth = (rows - lamp.foot) / lamp.reach - 0.2
        on_ground += lamp.brightness * _falloff(across * across / 3.5 + depth * depth * 2.2)
    return on_walls, on_ground


def lamp_bulbs(lamps: list[Lamp], shape: tuple[int, int]) -> Planes:
    """The lamps themselves, in a frame of this shape."""
    scale = min(shape) / GRID_SIDE
    bulbs = np.zeros(shape, np.float32)
    for lamp in lamps:
        radius = max((0.55 + 0.022 * lamp.reach) * scale, 0.7)
        left = max(round(lamp.x * scale - BULB_GLARE * radius), 0)
        top = max(round(lamp.y * scale - BULB_GLARE * radius), 0)
        side = round(2 * BULB_GLARE * radius)
        near = bulbs[top : top + side, left : left + side]
        rows, columns = np.indices(near.shape, np.float32)
        across = (columns + left + 0.5 - lamp.x * scale) / radius
        down = (rows + top + 0.5 - lamp.y * scale) / radius
        distance = np.sqrt(across * across + down * down)
        near += BULB_BRIGHTNESS * smoothstep(1.4, 0.4, distance)
        near += 2 * smoothstep(BULB_GLARE, 0, distance) / (1 + distance * distance)
    return bulbs


def light_town(grid: View, rng: Rng) -> TownLights:
    height, width = grid.shape
    rooms = (round(height / TOWN_ROOM[1]), round(width / TOWN_ROOM[0]))

    def noise(purpose: str, rooms_down: int, rooms_across: int) -> Planes:
        coarse = (rooms[0] // rooms_down + 1, rooms[1] // rooms_across + 1)
        return resized(_random_grid(rng.of(purpose), coarse), rooms, Image.Resampling.NEAREST)

    # Lights come by the building and by the floor.
    town = resized(eroded(grid.share_of(Material.TOWN) * (1 - grid.sky)), rooms)
    likelihood = town * np.square(noise("building", 16, 6) + noise("floor", 1, 5))
    strength = 0.25 + 1.6 * np.square(noise("brightness", 2, 1))
    light = mix(LAMP_COLOR, OFFICE_COLOR, smoothstep(0.72, 1, noise("color", 12, 5))) * strength

    is_mark_lit = noise("mark", 2, 2) < LIT_MARKS * likelihood

    # Each room is three cells wide and two high, and its window fills two of the upper cells.
    is_room_lit = noise("room", 1, 3) < LIT_ROOMS * likelihood
    cells = np.zeros((3, 2 * rooms[0], 3 * rooms[1]), np.float32)
    cells[:, ::2, 0::3] = 0.6 * light * is_room_lit
    cells[:, ::2, 1::3] = cells[:, ::2, 0::3]
    return TownLights(light * is_mark_lit, cells)


def dark_marks(view: View) -> Planes:
    """A mark is darker than what lies on both sides of it, which the edge of a building is not."""
    brightness = (luminance(view.colors()) * 255).astype(np.uint8)
    reach = max(round(MARK_RADIUS * view.pixels_per_unit), 1)
    surroundings = 255 - dilated(255 - dilated(brightness, reach), reach)
    darkness = (surroundings - brightness) / np.float32(255)
    usual = blurred(darkness, 16 * view.pixels_per_unit)
    return smoothstep(1.2, 2.6, darkness / (usual + 0.012))


def _from_zero_to_one(count: int) -> Planes:
    return (np.arange(count, dtype=np.float32) + 0.5) / count


def _inset(count: int, margin: float) -> Planes:
    """Is 1 but for a margin at each end."""
    from_end = (0.5 - np.abs(_from_zero_to_one(count) - 0.5)) * count
    return mix(0.1, 1, smoothstep(0.5 * margin, 1.5 * margin, from_end))


def _falloff(distance_squared: Planes) -> Planes:
    """The light on a surface from a lamp that is one unit of distance in front of it."""
    return np.asarray(1 / ((1 + distance_squared) * np.sqrt(1 + distance_squared)))


def _random_grid(rng: Rng, shape: tuple[int, int]) -> Planes:
    """Numbers from 0 to 1."""
    random_bytes = shake_128(repr(rng.key).encode()).digest(shape[0] * shape[1])
    return (np.frombuffer(random_bytes, np.uint8).reshape(shape) + np.float32(0.5)) / 256


class LightSources:
    """All that shines in a frame: windows, the bulbs of lamps, and the lights of a town."""

    def __init__(
        self, view: View, rooms: Rooms, lamps: list[Lamp], town: TownLights | None
    ) -> None:
        self._view = view
        self._rooms = rooms
        self._town = town
        self._bulbs = lamp_bulbs(lamps, view.shape)
        self._marks = dark_marks(view) if town else None

    def light(self, rows: slice, brightness: Planes) -> Planes:
        """`brightness` is that of the photo in these rows."""
        view = self._view
        light = self._bulbs[rows] * LAMP_COLOR + window_glow(self._rooms, view, rows, brightness)
        if self._town and self._marks is not None:
            light += view.sampled(self._town.in_marks, rows) * self._marks[rows]
            light += view.sampled(self._town.drawn, rows)
        return np.asarray(light)
