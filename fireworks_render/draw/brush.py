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
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Lanes, most, splat, where
from fireworks_render.kernels.numbers import clamp
from fireworks_render.kernels.packs import Together
from fireworks_render.simulate.records import Record

# The radius of the smallest brush, in pixels. Thinner strokes are drawn this wide, and dimmer.
PIXEL_BLUR = 1.15
RAMP = 1.0  # Radii. Pieces shorter than this overlap so much that round ends leave no beads.
ROUND_AREA, AREA_PER_LENGTH = math.pi / 3, 16 / 15  # Integrals of the profile, in radii.


@helper
def measure(sweep: Together, mark: Together, scale: float) -> Lanes:
    """Fill in the shape and colour of some marks' sweeps. Returns the brush's radius in pixels."""
    true_radius = mark.radius * scale
    radius = math.sqrt(true_radius * true_radius + PIXEL_BLUR * PIXEL_BLUR)
    # The hair's breadth gives a still brush a direction.
    across, down = (mark.x1 - mark.x0) * scale + 1e-12, (mark.y1 - mark.y0) * scale
    pixels, per_radius = math.sqrt(across * across + down * down), 1 / radius
    length, to_axis = pixels * per_radius, per_radius / pixels
    roundness = where(mark.kind == drawn.SPARK, 1.0, where(length < RAMP, 1.0, 0.0))
    disc = true_radius * per_radius * (0.5 / drawn.BRUSH_RADIUS)
    gain = math.pi * disc * disc / (roundness * ROUND_AREA + length * AREA_PER_LENGTH)
    sweep.x, sweep.y = (mark.x0 + mark.x1) * (0.5 * scale), (mark.y0 + mark.y1) * (0.5 * scale)
    sweep.cosine, sweep.sine = across * to_axis, down * to_axis
    sweep.half_length, sweep.is_round = 0.5 * length, roundness
    sweep.weight = (mark.head + mark.tail) * 0.5 * gain
    sweep.slope = (mark.head - mark.tail) * gain / (length + 2 * roundness)
    sweep.r, sweep.g, sweep.b = mark.r, mark.g, mark.b
    return radius


@helper
def brush_axes(sweep: Record, pixels: tuple[Lanes, Lanes]) -> tuple[Lanes, Lanes]:
    """How far along and across a stroke some pixels are."""
    x, y = pixels[0] - sweep.x, pixels[1] - sweep.y
    return x * sweep.cosine + y * sweep.sine, y * sweep.cosine - x * sweep.sine


class Profile(NamedTuple):
    """A sweep's numbers, read once."""

    is_round: bool
    half_length: Lanes
    weight: Lanes
    slope: Lanes


@helper
def profile_of(sweep: Record) -> Profile:
    lengthwise = splat(sweep.half_length), splat(sweep.weight), splat(sweep.slope)
    return Profile(sweep.is_round != 0, *lengthwise)


@helper
def coverage(profile: Profile, along: Lanes, across: Lanes) -> Lanes:
    """A stroke's weight at such pixels."""
    past_end, bell = abs(along) - profile.half_length, 1 - across * across
    weight = most(along * profile.slope + profile.weight, 0)
    if profile.is_round:
        cap = most(past_end, 0)
        bell -= cap * cap
    else:
        weight *= clamp(0.5 - past_end * (1 / RAMP), 0.0, 1.0)
    bell = most(bell, 0)
    return bell * bell * weight


@helper
def span_of_rows(sweep: Record, top: int, bottom: int) -> tuple[float, float]:
    """Where some pixel rows enter and leave the endless strip in which a slanting stroke lies."""
    per_sine = 1 / sweep.sine
    middle = sweep.x + ((top + bottom) * 0.5 - sweep.y) * sweep.cosine * per_sine
    reach = ((bottom - top - 1) * 0.5 * abs(sweep.cosine) + 1) * abs(per_sine)
    return middle - reach, middle + reach
