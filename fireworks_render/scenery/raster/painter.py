"""Painting shapes from far to near, with antialiased edges.

*Planes* are float32 [plane, row, column]. They are premultiplied red, green, blue and albedo, and
then alpha. *Cover* is the share of a pixel that a shape covers.
"""

import math
from functools import cache
from typing import Any

import numpy as np

from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.randomness import Rng
from fireworks_render.scenery.fractal_noise import SIDE, noise, random_table
from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.raster.windows import windows_at
from fireworks_render.scenery.shapes import ALBEDO, LAMP, QUAD

__all__ = ["ALBEDO", "ALPHA", "PLANES", "highest", "paint_shapes"]

ShapeRecord = Any  # One `SHAPE` record, in pixels.
# This is (a, b, c) for one side of a quad. The share of the pixel at (x, y) that lies inside the
# side is `a * x + b * y + c`, clamped between 0 and 1.
HalfPlane = tuple[float, float, float]

ALPHA = 4
PLANES = 5

EDGE_WIDTH = 1.3  # Pixels. A lens is a little softer than a pixel.
BOUNDS_MARGIN = 0.1  # Pixels
SMALLEST_LAMP_RADIUS = 1.25  # Pixels
MIRRORED_LAMPS = 2.0  # A lamp shines downward, so the water gets more of its light than the camera.
# In a small frame, less of a lamp's light is lost to clipping, so the lamp would look too bright.
# Below 1080p, its light is therefore multiplied by sqrt(0.2 + 0.8 * pixels_per_unit).
SMALL_FRAME_LAMPS = 0.2
DARK_GLASS = 0.6  # An unlit window is darker than its wall by this share.

TEXELS_PER_FEATURE = 8
TEXTURE_ROUGHNESS = 0.75
FINEST_TEXTURE = 2.5  # Pixels. A texture with smaller features fades out.
OFFSET_BITS = 9  # Each of a texture's two offsets takes this many bits of a shape's key.
OFFSET_MASK = (1 << OFFSET_BITS) - 1


def paint_shapes(
    shapes: Array, planes: Array, first_row: int, pixels_per_unit: float, *, mirrored: bool = False
) -> None:
    """Paint over planes that begin at the frame's `first_row`."""
    shapes = shapes.copy()
    if mirrored:
        shapes["y"] = 2 * shapes["waterline"][:, None] - shapes["y"]
    for length in ("x", "y", "radius", "waterline", "soft", "grain"):
        shapes[length] *= np.float32(pixels_per_unit)
    shapes["y"] -= first_row
    shapes["waterline"] -= first_row

    if mirrored:
        lamp_factor = MIRRORED_LAMPS
    else:
        by_size = SMALL_FRAME_LAMPS + (1 - SMALL_FRAME_LAMPS) * pixels_per_unit
        lamp_factor = math.sqrt(min(by_size, 1))
        shapes["window"] *= np.float32(lamp_factor)
    is_lamp = shapes["kind"] == LAMP
    shapes["top"][is_lamp] *= np.float32(pixels_per_unit * pixels_per_unit * lamp_factor)
    # A lamp is painted with the larger of its two radii, so the second radius is a minimum.
    shapes["radius"][is_lamp, 1] = SMALLEST_LAMP_RADIUS
    _paint(shapes, -1.0 if mirrored else 1.0, random_table(), _texture(), planes)


def highest(shapes: Array) -> float:
    """Return the smallest y that any of the shapes touches."""
    reach = shapes["radius"].max(axis=1) * (1 + shapes["ragged"]) + shapes["soft"]
    return float((shapes["y"].min(axis=1) - reach).min(initial=math.inf))


@cache
def _texture() -> Array:
    steps = np.arange(SIDE) / TEXELS_PER_FEATURE
    return np.clip(noise(steps, steps[:, None], Rng(), octaves=3, gain=TEXTURE_ROUGHNESS), -1, 1)


@kernel
def _paint(
    shapes: Array, y_sign: float, random_numbers: Array, texture: Array, planes: Array
) -> None:
    """Paint the shapes. `y_sign` is 1, or -1 for mirrored shapes, which hang below the shore."""
    _, height, width = planes.shape
    for index in range(len(shapes)):
        shape = shapes[index]
        edge = EDGE_WIDTH + shape.soft
        radius = max(shape.radius[0], shape.radius[1])
        margin = radius * (1.0 + shape.ragged) + edge / 2 + BOUNDS_MARGIN
        left, right = _extent(shape.x, margin)
        top, bottom = _extent(shape.y, margin)
        sides = _sides(shape, edge)
        for row in range(max(int(top), 0), min(int(bottom) + 1, height)):
            y = row + 0.5
            above_water = (shape.waterline - y) * y_sign
            opacity = _clamped(above_water + 0.5) * shape.opacity
            if opacity == 0:
                continue
            toward_foot = _clamped(0.5 + y_sign * ((y - top) / (bottom - top) - 0.5))
            for column in range(max(int(left), 0), min(int(right) + 1, width)):
                if shape.kind == LAMP:
                    _add_lamp(shape, planes, row, column, opacity)
                    continue
                x = column + 0.5
                cover = 0.0
                grain = 0.0
                if shape.kind == QUAD:
                    cover = _quad_cover(sides, x, y)
                    if cover > 0:
                        grain = _grain_at(shape, texture, x, -above_water)
                else:
                    distance, radius_here = _distance_to_stroke(shape, x, y)
                    if distance < radius_here * (1 + shape.ragged) + edge / 2:
                        grain = _grain_at(shape, texture, x, -above_water)
                        ragged_radius = radius_here * (1 + shape.ragged * grain)
                        cover = _stroke_cover(ragged_radius, distance, edge)
                if cover > 0:
                    cover *= opacity
                    _add_surface(
                        shape, random_numbers, planes, row, column, cover, toward_foot, grain
                    )


@helper
def _extent(corners: Array, margin: float) -> tuple[float, float]:
    least = min(corners[0], corners[1], corners[2], corners[3])
    greatest = max(corners[0], corners[1], corners[2], corners[3])
    return least - margin, greatest + margin


@helper
def _add_surface(
    shape: ShapeRecord,
    random_numbers: Array,
    planes: Array,
    row: int,
    column: int,
    cover: float,
    toward_foot: float,
    grain: float,
) -> None:
    glass = window_light = warmth = 0.0
    if shape.grid[0] > 0:
        glass, window_light, warmth = windows_at(
            shape, random_numbers, column + 0.5, row + 0.5, EDGE_WIDTH
        )
    mottle = max(1 + shape.mottle * grain, 0.0)
    foot_share = toward_foot * toward_foot  # Street lamps light only the lowest part of a wall.
    for plane in range(ALPHA):  # These are red, green, blue and albedo.
        value = shape.top[plane] + (shape.foot[plane] - shape.top[plane]) * foot_share
        value *= 1 - DARK_GLASS * glass
        if plane != ALBEDO:
            lost_to_warmth = warmth * plane / 2  # Red loses nothing, green half, and blue all.
            value += shape.window[plane] * (window_light - lost_to_warmth)
        planes[plane, row, column] += (value * mottle - planes[plane, row, column]) * cover
    planes[ALPHA, row, column] += (1 - planes[ALPHA, row, column]) * cover


@helper
def _add_lamp(shape: ShapeRecord, planes: Array, row: int, column: int, opacity: float) -> None:
    """A lamp is a soft, round spot whose pixels add up to its light."""
    radius = max(shape.radius[0], shape.radius[1])
    x = (column + 0.5 - shape.x[0]) / radius
    y = (row + 0.5 - shape.y[0]) / radius
    level = max(1 - x * x - y * y, 0.0)
    total = math.pi * radius * radius / 3  # The integral of the level's square.
    share = opacity * level * level / total
    for plane in range(ALBEDO):  # These are red, green and blue.
        planes[plane, row, column] += shape.top[plane] * share


@helper
def _clamped(value: float) -> float:
    return min(max(value, 0.0), 1.0)


@helper
def _sides(shape: ShapeRecord, edge: float) -> tuple[HalfPlane, HalfPlane, HalfPlane, HalfPlane]:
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
def _side(x: float, y: float, end_x: float, end_y: float, inward: float) -> HalfPlane:
    across = end_x - x
    down = end_y - y
    length = math.sqrt(across * across + down * down)
    if length == 0:  # This is the fourth side of a triangle, and it cuts nothing off.
        return 0.0, 0.0, 1.0
    a = -down * inward / length
    b = across * inward / length
    return a, b, 0.5 - a * x - b * y


@helper
def _quad_cover(
    sides: tuple[HalfPlane, HalfPlane, HalfPlane, HalfPlane], x: float, y: float
) -> float:
    """Return a quad's cover. Pairing opposite sides keeps it right for very thin quads."""
    top, right, bottom, left = sides
    vertical = _side_cover(top, x, y) + _side_cover(bottom, x, y) - 1
    horizontal = _side_cover(right, x, y) + _side_cover(left, x, y) - 1
    return max(vertical, 0.0) * max(horizontal, 0.0)


@helper
def _side_cover(side: HalfPlane, x: float, y: float) -> float:
    a, b, c = side
    return _clamped(a * x + b * y + c)


@helper
def _stroke_cover(radius: float, distance: float, edge: float) -> float:
    """Return a stroke's cover. Subtracting the far side keeps it right for very thin strokes."""
    near_side = _clamped((radius - distance) / edge + 0.5)
    far_side = _clamped((-radius - distance) / edge + 0.5)
    return near_side - far_side


@helper
def _distance_to_stroke(shape: ShapeRecord, x: float, y: float) -> tuple[float, float]:
    """Return the distance to the nearest point of the stroke's axis, and the radius there."""
    across = shape.x[1] - shape.x[0]
    down = shape.y[1] - shape.y[0]
    x -= shape.x[0]
    y -= shape.y[0]
    share = _clamped((x * across + y * down) / (across * across + down * down + 1e-9))
    x -= across * share
    y -= down * share
    radius = shape.radius[0] + (shape.radius[1] - shape.radius[0]) * share
    return math.sqrt(x * x + y * y), radius


@helper
def _grain_at(shape: ShapeRecord, texture: Array, x: float, y: float) -> float:
    """Return the value of the shape's texture, from -1 to 1."""
    if shape.grain[0] == 0:
        return 0.0
    x_offset = shape.key & OFFSET_MASK
    y_offset = (shape.key >> OFFSET_BITS) & OFFSET_MASK
    column, right_weight = _texel(x * TEXELS_PER_FEATURE / shape.grain[0] + x_offset)
    row, lower_weight = _texel(y * TEXELS_PER_FEATURE / shape.grain[1] + y_offset)
    upper = texture[row, column] * (1 - right_weight) + texture[row, column + 1] * right_weight
    lower = (
        texture[row + 1, column] * (1 - right_weight) + texture[row + 1, column + 1] * right_weight
    )
    visibility = min(shape.grain[0] / FINEST_TEXTURE, 1.0)
    return float((upper + (lower - upper) * lower_weight) * visibility)


@helper
def _texel(position: float) -> tuple[int, float]:
    """Return an index and the share of the way to the next. The texture repeats by reflection."""
    last = SIDE - 1
    period = 2 * last
    periods = position / period
    # This triangle wave runs from `last` down to 0 and back in each period.
    reflected = abs(periods - math.floor(periods) - 0.5) * period
    index = min(int(reflected), last - 1)
    return index, reflected - index
