"""The brush that draws every spark and trail. Across a stroke its profile is (1 - r^2)^2.

A stroke that stands alone has round ends. One that is a piece of a trail ends in straight ramps,
which add up with its neighbours' to exactly one, so no joint is counted twice:

        round:   (=========)          joined:    /=========\\
                                                           /=========\\

Either way its light is normalised, so it does not depend on the stroke's length or the pixel size.
"""

import math
from typing import NamedTuple

from fireworks_render.draw import records as drawn
from fireworks_render.draw.records import TILE
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Lanes, least, magnitude, most, square_ramps
from fireworks_render.simulate.records import Record

# The radius of the smallest brush, in pixels. Thinner strokes are drawn this wide, and dimmer.
PIXEL_BLUR = 1.15
RAMP = 1.0  # Radii. Pieces shorter than this overlap so much that round ends leave no beads.
ROUND_AREA, AREA_PER_LENGTH = math.pi / 3, 16 / 15  # Integrals of the profile, in radii.


class Sweep(NamedTuple):
    """A mark, measured from its middle. Lengths are in brush radii, but for `x` and `y`."""

    x: float
    y: float
    cosine: float  # How far one pixel to the right moves along the stroke.
    sine: float
    half_length: float
    roundness: float  # 1 for round ends, 0 for ramps.
    weight: float
    slope: float  # The change in weight along the stroke.


@helper
def brush_radius(mark: Record, pixels_per_unit: float) -> float:
    radius = mark.radius * pixels_per_unit
    return math.sqrt(radius * radius + PIXEL_BLUR * PIXEL_BLUR)


@helper
def sweep_of(mark: Record, scale: float) -> Sweep:
    per_radius = 1 / brush_radius(mark, scale)
    # The hair's breadth gives a still brush a direction.
    across, down = (mark.x1 - mark.x0) * scale + 1e-12, (mark.y1 - mark.y0) * scale
    pixels = math.sqrt(across * across + down * down)
    length, to_axis = pixels * per_radius, per_radius / pixels
    roundness = 1.0 * ((mark.kind == drawn.SPARK) | (length < RAMP))
    disc = mark.radius * scale * per_radius * (0.5 / drawn.BRUSH_RADIUS)
    gain = math.pi * disc * disc / (roundness * ROUND_AREA + length * AREA_PER_LENGTH)
    return Sweep(
        (mark.x0 + mark.x1) * (0.5 * scale),
        (mark.y0 + mark.y1) * (0.5 * scale),
        across * to_axis,
        down * to_axis,
        0.5 * length,
        roundness,
        (mark.head + mark.tail) * 0.5 * gain,
        (mark.head - mark.tail) * gain / (length + 2 * roundness),
    )


@helper
def brush_axes(sweep: Sweep, left: int, top: int) -> tuple[Lanes, Lanes]:
    """How far along and across a stroke each pixel of a block is."""
    columns, rows = square_ramps()
    x, y = columns + (left + 0.5 - sweep.x), rows + (top + 0.5 - sweep.y)
    return x * sweep.cosine + y * sweep.sine, y * sweep.cosine - x * sweep.sine


@helper
def coverage(sweep: Sweep, along: Lanes, across: Lanes) -> Lanes:
    """A stroke's weight at such pixels."""
    past_end = magnitude(along) - sweep.half_length
    cap = most(past_end, 0) * sweep.roundness
    profile = most((1 - across * across) - cap * cap, 0)
    ramp = most(least((0.5 + 2 * sweep.roundness) - past_end * (1 / RAMP), 1), 0)
    return (profile * profile) * (ramp * most(along * sweep.slope + sweep.weight, 0))


@helper
def span_in_band(mark: Record, scale: float, top: int) -> tuple[float, float]:
    """The pixel columns that a steep stroke can touch in the band whose first row is `top`."""
    reach = brush_radius(mark, scale)
    x0, y0, x1, y1 = mark.x0 * scale, mark.y0 * scale, mark.x1 * scale, mark.y1 * scale
    slope = (x1 - x0) / (y1 - y0)
    upper, lower = max(top - reach, min(y0, y1)), min(top + TILE + reach, max(y0, y1))
    x0, x1 = x0 + (upper - y0) * slope, x0 + (lower - y0) * slope
    return min(x0, x1) - reach, max(x0, x1) + reach
