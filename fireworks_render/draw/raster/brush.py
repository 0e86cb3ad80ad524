"""The brush that draws every spark and trail. Across a stroke its profile is (1 - r^2)^2.

A stroke that stands alone has round ends. A piece of a trail ends in straight ramps. Where two
pieces meet, their ramps add up to exactly 1, so no joint is counted twice:

        round:   (=========)          joined:    /=========\\
                                                           /=========\\

Either way its light is normalised, so it does not depend on the stroke's length or the pixel size.
"""

import math
from typing import NamedTuple

from fireworks_render.draw.marks import records as drawn
from fireworks_render.kernels.helpers import clamp
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Lanes, most, splat, where
from fireworks_render.kernels.packs import Together
from fireworks_render.simulate.records import Record, record_type

# A stroke is a mark (a shape to draw) made ready for pixels. Unless noted, lengths are in radii.
#   x, y           Its middle, in pixels.
#   cosine, sine   The cosine and sine of its direction, divided by the brush's radius in pixels.
#   weight, slope  Its strength at the middle, and the change in strength along it.
#   left..bottom   The bounds of the pixels that it touches.
#   ink            For light, one of the two codes below. Otherwise, the index of its mark.
STROKE = record_type(
    f4="x y cosine sine half_length weight slope r g b", i4="is_round left right top bottom ink"
)
FRESH_LIGHT = -1  # The light belongs to this frame alone.
LASTING_LIGHT = -2  # The light goes to the buffer of trails.

# The radius of the smallest brush, in pixels. Thinner strokes are drawn this wide, and dimmer.
PIXEL_BLUR = 1.15
# A joined end fades out over this many radii. A piece of trail that is shorter than this gets
# round ends, since it overlaps its neighbours so much that the joints do not show.
RAMP = 1.0
# The integrals of the profile over two round ends, and over each radius of length.
ROUND_AREA = math.pi / 3
AREA_PER_LENGTH = 16 / 15


@helper
def set_stroke_shape(stroke: Together, mark: Together, scale: float) -> Lanes:
    """Fill in the shape and colour of some marks' strokes. Return the brush's radius in pixels."""
    true_radius = mark.radius * scale
    radius = math.sqrt(true_radius * true_radius + PIXEL_BLUR * PIXEL_BLUR)
    # The tiny extra length gives a direction to a brush that does not move.
    across, down = (mark.x1 - mark.x0) * scale + 1e-12, (mark.y1 - mark.y0) * scale
    length_in_pixels = math.sqrt(across * across + down * down)
    per_radius = 1 / radius
    length = length_in_pixels * per_radius
    axis_scale = per_radius / length_in_pixels
    # The roundness is 1 for a stroke with round ends, and 0 for a stroke with joined ends.
    roundness = where(mark.kind == drawn.SPARK, 1.0, where(length < RAMP, 1.0, 0.0))
    # The gain makes the stroke's total light equal to that of a disc of the particle's size.
    disc_radius = true_radius * per_radius * (0.5 / drawn.BRUSH_RADIUS)
    gain = math.pi * disc_radius * disc_radius / (roundness * ROUND_AREA + length * AREA_PER_LENGTH)
    stroke.x, stroke.y = (mark.x0 + mark.x1) * (0.5 * scale), (mark.y0 + mark.y1) * (0.5 * scale)
    stroke.cosine, stroke.sine = across * axis_scale, down * axis_scale
    stroke.half_length = 0.5 * length
    stroke.is_round = roundness
    stroke.weight = (mark.head + mark.tail) * 0.5 * gain
    stroke.slope = (mark.head - mark.tail) * gain / (length + 2 * roundness)
    stroke.r, stroke.g, stroke.b = mark.r, mark.g, mark.b
    return radius


@helper
def brush_axes(stroke: Record, pixels: tuple[Lanes, Lanes]) -> tuple[Lanes, Lanes]:
    """Return how far along and across a stroke some pixels are."""
    x, y = pixels[0] - stroke.x, pixels[1] - stroke.y
    return x * stroke.cosine + y * stroke.sine, y * stroke.cosine - x * stroke.sine


class Profile(NamedTuple):
    """The fields of a stroke that every pixel needs, so that they are read only once."""

    is_round: bool
    half_length: Lanes
    weight: Lanes
    slope: Lanes


@helper
def profile_of(stroke: Record) -> Profile:
    return Profile(
        stroke.is_round != 0, splat(stroke.half_length), splat(stroke.weight), splat(stroke.slope)
    )


@helper
def coverage(profile: Profile, along: Lanes, across: Lanes) -> Lanes:
    """Return a stroke's weight at some distances along it and across it."""
    past_end = abs(along) - profile.half_length
    bell = 1 - across * across
    weight = most(along * profile.slope + profile.weight, 0)
    if profile.is_round:
        cap = most(past_end, 0)
        bell -= cap * cap
    else:
        weight *= clamp(0.5 - past_end * (1 / RAMP), 0.0, 1.0)
    bell = most(bell, 0)
    return bell * bell * weight


@helper
def span_of_rows(stroke: Record, top: int, bottom: int) -> tuple[float, float]:
    """Return the range of x that a slanting stroke would cover in some rows, if it were endless."""
    per_sine = 1 / stroke.sine
    middle = stroke.x + ((top + bottom) * 0.5 - stroke.y) * stroke.cosine * per_sine
    reach = ((bottom - top - 1) * 0.5 * abs(stroke.cosine) + 1) * abs(per_sine)
    return middle - reach, middle + reach
