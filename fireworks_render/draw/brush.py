"""The round brush that draws every spark and trail.

The brush has the profile (1 - r^2)^2. A stroke is its exact integral along a segment, so joined
strokes never count a joint twice, and a stroke's light does not depend on how it is cut up.

        tail (x0, y0) ------ along ------> head (x1, y1)
                       | across
                       * pixel
"""

import math
from typing import NamedTuple

from numpy import float32

from fireworks_render.draw import records as drawn
from fireworks_render.draw.records import TILE, Floats
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Lanes, least, load, most, ramp, sqrt, store
from fireworks_render.simulate.records import Record

# The radius of the smallest brush, in pixels. Thinner strokes are drawn this wide, and dimmer.
PIXEL_BLUR = 1.15
# A still brush is swept this many radii, so that its integral is not 0 / 0.
SHORTEST_SWEEP = 0.02


class Sweep(NamedTuple):
    """A mark in pixels. Lengths from `along` on are in brush radii."""

    x: float
    y: float
    radius: float
    along: tuple[float, float]  # How far one pixel right or down moves along the stroke.
    length: float
    tail: float
    slope: float  # The change in weight along the stroke.


@helper
def brush_radius(mark: Record, pixels_per_unit: float) -> float:
    radius = mark.radius * pixels_per_unit
    return math.sqrt(radius * radius + PIXEL_BLUR * PIXEL_BLUR)


@helper
def sweep_of(mark: Record, pixels_per_unit: float) -> Sweep:
    radius = brush_radius(mark, pixels_per_unit)
    per_radius = 1 / radius
    across, down = (mark.x1 - mark.x0) * pixels_per_unit, (mark.y1 - mark.y0) * pixels_per_unit
    if abs(across) + abs(down) < SHORTEST_SWEEP * radius:
        across, down = SHORTEST_SWEEP * radius, 0.0
    per_length = 1 / math.sqrt(across * across + down * down)
    # The brush covers a third of its disc, against the particle's whole disc.
    thinness = mark.radius * pixels_per_unit * per_radius / (2 * drawn.BRUSH_RADIUS)
    gain = 3 * thinness * thinness * radius * per_length
    return Sweep(
        mark.x0 * pixels_per_unit,
        mark.y0 * pixels_per_unit,
        radius,
        (across * per_length * per_radius, down * per_length * per_radius),
        per_radius / per_length,
        mark.tail * gain,
        (mark.head - mark.tail) * gain * radius * per_length,
    )


@helper
def coverage(sweep: Sweep, left: int, row: int) -> Lanes:
    """A stroke's weight at sixteen pixels of one row."""
    x, y = ramp() + (left + 0.5 - sweep.x), float32(row + 0.5 - sweep.y)
    cosine, sine = float32(sweep.along[0]), float32(sweep.along[1])
    along, across = x * cosine + y * sine, y * cosine - x * sine
    # The brush's chord at this distance from the axis, and the part of it that passed the pixel.
    chord_squared = most(1 - across * across, 0)
    chord = sqrt(chord_squared)
    leave = least(along, chord)
    enter = least(most(along - sweep.length, 0 - chord), leave)
    swept = _integral(leave, chord_squared) - _integral(enter, chord_squared)
    return most(swept, 0) * (least(most(along, 0), sweep.length) * sweep.slope + sweep.tail)


@helper
def _integral(upto: Lanes, chord_squared: Lanes) -> Lanes:
    """The integral of (chord^2 - u^2)^2 from u = 0."""
    square = upto * upto
    return upto * (
        chord_squared * chord_squared + square * (square * 0.2 - chord_squared * (2 / 3))
    )


@helper
def span_in_band(mark: Record, reach: float, scale: float, top: int) -> tuple[float, float]:
    """The pixel columns that a stroke can touch in the band whose first row is `top`."""
    x0, y0, x1, y1 = mark.x0 * scale, mark.y0 * scale, mark.x1 * scale, mark.y1 * scale
    if abs(y1 - y0) > TILE:
        slope = (x1 - x0) / (y1 - y0)
        upper = max(top - reach, min(y0, y1))
        lower = min(top + TILE + reach, max(y0, y1))
        x0, x1 = x0 + (upper - y0) * slope, x0 + (lower - y0) * slope
    return min(x0, x1) - reach, max(x0, x1) + reach


@helper
def add_light(light: Floats, tile: int, row: int, color: tuple[Lanes, Lanes, Lanes]) -> None:
    red, green, blue = color
    store(light, (tile, row, 0, 0), load(light, (tile, row, 0, 0)) + red)
    store(light, (tile, row, 1, 0), load(light, (tile, row, 1, 0)) + green)
    store(light, (tile, row, 2, 0), load(light, (tile, row, 2, 0)) + blue)
