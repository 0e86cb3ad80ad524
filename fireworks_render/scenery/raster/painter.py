"""Painting shapes, far to near, with antialiased edges.

*Planes* are float32 [plane, row, column]: red, green, blue and albedo, premultiplied, then alpha.
"""

import math
from functools import cache
from typing import Any

import numpy as np

from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.randomness import Rng
from fireworks_render.scenery.fractal_noise import SIDE, noise, random_table
from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.shapes import LAMP, QUAD

Shape = Any  # One SHAPE record, in pixels.
Side = tuple[float, float, float]  # Of a quad: its cover is a * x + b * y + c, between 0 and 1.

ALBEDO, ALPHA, PLANES = 3, 4, 5
EDGE = 1.3  # Pixels. A lens is a little softer than a pixel.
TEXELS = 8  # Across one feature of the texture.
LAMP_CORE = 1.25  # The least radius of a lamp, in pixels.
MIRRORED_LAMPS = 2.0  # A lamp shines downward, so the water sees more of it than we do.
DARK_GLASS = 0.6  # How much darker an unlit window is than its wall.


def paint_shapes(
    shapes: Array, planes: Array, first_row: int, pixels_per_unit: float, *, mirrored: bool = False
) -> None:
    """Paint over planes that begin at the frame's `first_row`."""
    shapes = shapes.copy()
    if mirrored:
        shapes["y"] = 2 * shapes["waterline"][:, None] - shapes["y"]
    for name in ("x", "y", "radius", "waterline", "soft", "grain"):
        shapes[name] *= np.float32(pixels_per_unit)
    shapes["y"] -= first_row
    shapes["waterline"] -= first_row
    # Shared over a larger pixel, less of a lamp's light is lost to clipping, so it looks brighter.
    dimming = 1.0 if mirrored else math.sqrt(min(0.2 + 0.8 * pixels_per_unit, 1))
    lamps = pixels_per_unit * pixels_per_unit * (MIRRORED_LAMPS if mirrored else dimming)
    shapes["top"][shapes["kind"] == LAMP] *= np.float32(lamps)
    shapes["radius"][shapes["kind"] == LAMP, 1] = LAMP_CORE
    shapes["window"] *= np.float32(dimming)
    _paint(shapes, -1.0 if mirrored else 1.0, random_table(), _texture(), planes)


def highest(shapes: Array) -> float:
    """The least y that any of them touches."""
    reach = shapes["radius"].max(axis=1) * (1 + shapes["ragged"]) + shapes["soft"]
    return float((shapes["y"].min(axis=1) - reach).min(initial=math.inf))


@cache
def _texture() -> Array:
    steps = np.arange(SIDE) / TEXELS
    return np.clip(noise(steps, steps[:, None], Rng(), 3, gain=0.75), -1, 1)


@kernel
def _paint(shapes: Array, upright: float, table: Array, texture: Array, planes: Array) -> None:
    """`upright` is 1, or -1 for shapes that hang from their waterlines."""
    _, height, width = planes.shape
    for index in range(len(shapes)):
        shape = shapes[index]
        xs, ys, edge = shape.x, shape.y, EDGE + shape.soft
        reach = max(shape.radius[0], shape.radius[1]) * (1.0 + shape.ragged) + 0.5 * edge + 0.1
        left, right = min(xs[0], xs[1], xs[2], xs[3]), max(xs[0], xs[1], xs[2], xs[3])
        high, low = min(ys[0], ys[1], ys[2], ys[3]) - reach, max(ys[0], ys[1], ys[2], ys[3]) + reach
        sides = _sides(shape, edge)
        for row in range(max(int(high), 0), min(int(low) + 1, height)):
            y = row + 0.5
            shown = _share((shape.waterline - y) * upright + 0.5) * shape.opacity
            if shown == 0:
                continue
            down = _share(0.5 + upright * ((y - high) / (low - high) - 0.5))
            rise = (y - shape.waterline) * upright
            for column in range(max(int(left - reach), 0), min(int(right + reach) + 1, width)):
                x, cover, rough = column + 0.5, 0.0, 0.0
                if shape.kind == LAMP:
                    _add_lamp(shape, planes, row, column, shown)
                elif shape.kind == QUAD:
                    cover = _between(sides[0], sides[2], x, y) * _between(sides[1], sides[3], x, y)
                    rough = _roughness(shape, texture, x, rise) if cover > 0 else 0.0
                else:
                    distance, radius = _from_stroke(shape, x, y)
                    if distance < radius * (1 + shape.ragged) + 0.5 * edge:
                        rough = _roughness(shape, texture, x, rise)
                        cover = _within(radius * (1 + shape.ragged * rough), distance, edge)
                if cover > 0:
                    _add_surface(shape, table, planes, (row, column), (cover * shown, down, rough))


@helper
def _add_surface(
    shape: Shape, table: Array, planes: Array, at: tuple[int, int], look: tuple[float, float, float]
) -> None:
    (row, column), (cover, down, rough) = at, look
    glass, lit, warmth = 0.0, 0.0, 0.0
    if shape.grid[0] > 0:
        glass, lit, warmth = _windows(shape, table, column + 0.5, row + 0.5)
    mottle = max(1 + shape.mottle * rough, 0.0)
    down *= down  # Most of the change is near the foot, as under street lamps.
    for plane in range(ALPHA):
        value = shape.top[plane] + (shape.foot[plane] - shape.top[plane]) * down
        value *= 1 - DARK_GLASS * glass
        if plane != ALBEDO:
            value += shape.window[plane] * (lit - warmth * plane * 0.5)
        planes[plane, row, column] += (value * mottle - planes[plane, row, column]) * cover
    planes[ALPHA, row, column] += (1 - planes[ALPHA, row, column]) * cover


@helper
def _add_lamp(shape: Shape, planes: Array, row: int, column: int, shown: float) -> None:
    """A round spot that holds all of its light."""
    radius = max(shape.radius[0], shape.radius[1])
    x, y = (column + 0.5 - shape.x[0]) / radius, (row + 0.5 - shape.y[0]) / radius
    level = max(1 - x * x - y * y, 0.0)
    share = shown * level * level * 3 / (math.pi * radius * radius)
    for plane in range(ALBEDO):
        planes[plane, row, column] += shape.top[plane] * share


@helper
def _within(radius: float, distance: float, edge: float) -> float:
    """A stroke's cover. Less that of its far side, a thin one has its true share of a pixel."""
    near_side = _share((radius - distance) / edge + 0.5)
    return near_side - _share((-radius - distance) / edge + 0.5)


@helper
def _share(value: float) -> float:
    return min(max(value, 0.0), 1.0)


@helper
def _sides(shape: Shape, edge: float) -> tuple[Side, Side, Side, Side]:
    x, y = shape.x, shape.y
    is_clockwise = (x[2] - x[0]) * (y[3] - y[1]) > (x[3] - x[1]) * (y[2] - y[0])
    inward = (1.0 if is_clockwise else -1.0) / edge
    return (
        _side(x[0], y[0], x[1], y[1], inward),
        _side(x[1], y[1], x[2], y[2], inward),
        _side(x[2], y[2], x[3], y[3], inward),
        _side(x[3], y[3], x[0], y[0], inward),
    )


@helper
def _side(x: float, y: float, to_x: float, to_y: float, inward: float) -> Side:
    across, down = to_x - x, to_y - y
    length = math.sqrt(across * across + down * down)
    if length == 0:  # A triangle's fourth side.
        return 0.0, 0.0, 1.0
    a, b = -down * inward / length, across * inward / length
    return a, b, 0.5 - a * x - b * y


@helper
def _between(one: Side, opposite: Side, x: float, y: float) -> float:
    """Taken together, opposite sides give a sliver its true share of a pixel."""
    first = _share(one[0] * x + one[1] * y + one[2])
    return max(first + _share(opposite[0] * x + opposite[1] * y + opposite[2]) - 1, 0.0)


@helper
def _from_stroke(shape: Shape, x: float, y: float) -> tuple[float, float]:
    """The distance to its middle line, and its radius there."""
    across, down = shape.x[1] - shape.x[0], shape.y[1] - shape.y[0]
    x, y = x - shape.x[0], y - shape.y[0]
    share = _share((x * across + y * down) / (across * across + down * down + 1e-9))
    x, y = x - across * share, y - down * share
    return math.sqrt(x * x + y * y), shape.radius[0] + (shape.radius[1] - shape.radius[0]) * share


@helper
def _roughness(shape: Shape, texture: Array, x: float, y: float) -> float:
    """-1 to 1. The texture repeats by reflection, and fades where it is finer than a pixel."""
    if shape.grain[0] == 0:
        return 0.0
    last = SIDE - 1
    u = (x * TEXELS / shape.grain[0] + (shape.key & 511)) / (2 * last)
    v = (y * TEXELS / shape.grain[1] + (shape.key >> 9 & 511)) / (2 * last)
    u, v = abs(u - math.floor(u) - 0.5) * 2 * last, abs(v - math.floor(v) - 0.5) * 2 * last
    column, row = min(int(u), last - 1), min(int(v), last - 1)
    u, v = u - column, v - row
    upper = texture[row, column] * (1 - u) + texture[row, column + 1] * u
    lower = texture[row + 1, column] * (1 - u) + texture[row + 1, column + 1] * u
    return float(upper + (lower - upper) * v) * min(0.4 * shape.grain[0], 1.0)


@helper
def _windows(shape: Shape, table: Array, x: float, y: float) -> tuple[float, float, float]:
    """A pixel's share of glass, the light from it, and how much of that light's blue is missing."""
    xs, ys, columns, floors = shape.x, shape.y, shape.grid[0], shape.grid[1]
    across = (x - xs[0]) / (xs[1] - xs[0])
    top, foot = ys[0] + (ys[1] - ys[0]) * across, ys[3] + (ys[2] - ys[3]) * across
    u, v = across * columns, (y - top) / (foot - top) * floors
    half_u = min(0.5 * EDGE * columns / abs(xs[1] - xs[0]), 2.0)
    half_v = min(0.5 * EDGE * floors / abs(foot - top), 2.0)
    glass, lit, warmth = 0.0, 0.0, 0.0
    for floor in range(max(int(v - half_v), 0), min(int(v + half_v) + 1, int(floors))):
        height = _overlap(v - floor, half_v, shape.pane[1])
        numbers = table[(shape.key + floor) & (SIDE - 1)]
        first = shape.key >> 8
        # Offices light whole floors; flats differ little from floor to floor.
        busy = numbers[(first - 1) & (SIDE - 1)]
        busy = shape.lit * (4 * busy * busy * busy if shape.run > 1 else 0.5 + busy)
        for column in range(max(int(u - half_u), 0), min(int(u + half_u) + 1, int(columns))):
            area = height * _overlap(u - column, half_u, shape.pane[0])
            glass += area
            if numbers[(first + (column + floor * 3) // shape.run) & (SIDE - 1)] < busy:
                level = numbers[(first + 80 + column) & (SIDE - 1)]
                level = 0.2 + level if shape.run > 1 else 0.08 + 2.6 * level * level * level * level
                tint = numbers[(first + 160 + column) & (SIDE - 1)]
                lit += area * level
                if shape.run == 1:  # Each home has its own bulbs and curtains.
                    warmth += area * level * (0.8 - 3.2 * tint * tint * tint * tint * tint)
    return glass, lit, warmth


@helper
def _overlap(middle: float, half: float, pane: float) -> float:
    """The share of a pixel's footprint that lies on the pane of the cell from 0 to 1."""
    inside = min(middle + half, 0.5 + 0.5 * pane) - max(middle - half, 0.5 - 0.5 * pane)
    return max(inside, 0.0) / (2 * half)
