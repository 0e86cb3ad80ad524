"""The colour, brightness and size of particles at one time, and helpers that write marks.

A *mark* is one shape to draw. Each function works on a *pack* of sixteen particles at once.
"""

import math
from typing import NamedTuple

from fireworks_render.draw.marks import records as drawn
from fireworks_render.kernels.hashing import derive, flicker, uniform
from fireworks_render.kernels.helpers import linear, mix
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import (
    WIDTH,
    Lanes,
    Mask,
    Numbers,
    as_single,
    count_of,
    least,
    most,
    where,
)
from fireworks_render.kernels.packs import Together, append, fetch
from fireworks_render.simulate import records
from fireworks_render.simulate.lookup import curve_position, random_in
from fireworks_render.simulate.random_purposes import STROBE, TWINKLE
from fireworks_render.simulate.records import CURVE_STEPS, Record, Records, Tables

LaneColor = tuple[Lanes, Lanes, Lanes]
LanePoint = tuple[Lanes, Lanes]

TWINKLE_RATE = 16.0  # Hz. A faster flicker would be lost between frames.
GLINT_GAIN = 4.7  # The cube of the flicker has a mean of about 1 / GLINT_GAIN.
STROBE_DUTY = 0.3  # A strobing star is lit for this share of the time.


class Appearance(NamedTuple):
    """The appearance of a pack's particles."""

    color: LaneColor  # sRGB
    alpha: Lanes
    brightness: Lanes
    size: Lanes
    time: Lanes
    dimming: Lanes  # The factor by which nearby words have reduced the brightness.


@helper
def appearance_at(
    particles: Together, pack: Record, tables: Tables, time: Lanes, dimming: Lanes
) -> Appearance:
    """Return how a pack's particles look at a time, with their twinkle and strobe."""
    emitter = tables.emitters[pack.emitter]
    share_of_life = as_single(time - particles.release) / particles.life
    index, fraction = curve_position(share_of_life)
    index += pack.emitter * (CURVE_STEPS + 1)  # The table has this many entries for each emitter.
    before, after = fetch(tables.looks, index), fetch(tables.looks, index + 1)
    own_share = mix(before.own, after.own, fraction)  # The share of the particle's own colour.
    color = (
        mix(before.r, after.r, fraction) + own_share * particles.r,
        mix(before.g, after.g, fraction) + own_share * particles.g,
        mix(before.b, after.b, fraction) + own_share * particles.b,
    )
    brightness = mix(before.brightness, after.brightness, fraction) * particles.brightness * dimming
    age = time - particles.birth
    if emitter.twinkle > 0:
        glint = as_single(flicker(derive(particles.key, TWINKLE), age * TWINKLE_RATE))
        # The cube of the flicker is mostly dim, with rare glints.
        brightness *= 1 + (GLINT_GAIN * glint * glint * glint - 1) * emitter.twinkle
    fastest_strobe = emitter.strobe.low + emitter.strobe.span
    if fastest_strobe > 0:
        phase = age * random_in(emitter.strobe, particles.key, particles.shot_key)
        phase += uniform(particles.key, STROBE)
        flashing = where(phase - math.floor(phase) < STROBE_DUTY, 1 / STROBE_DUTY, 0.0)
        brightness *= where(most(share_of_life, 0.0) >= emitter.strobe_from, flashing, 1.0)
    size = mix(before.size, after.size, fraction) * particles.size
    size += mix(before.end_size, after.end_size, fraction) * particles.end_size
    alpha = mix(before.alpha, after.alpha, fraction) * particles.a
    return Appearance(color, alpha, brightness, size, time, dimming)


@helper
def ink_of(color: LaneColor, appearance: Appearance, blend: int) -> LaneColor:
    """Return the colour to store in a mark: linear light if it is added, and otherwise sRGB.

    Added light cannot be transparent, so a particle's alpha dims it instead.
    """
    if blend == records.ADD:
        strength = appearance.brightness * linear(appearance.alpha)
        return linear(color[0]) * strength, linear(color[1]) * strength, linear(color[2]) * strength
    strength = appearance.brightness
    return (
        least(color[0] * strength, 1.0),
        least(color[1] * strength, 1.0),
        least(color[2] * strength, 1.0),
    )


@helper
def set_mark_shape(
    mark: Together, kind: int, blend: int, ends: tuple[LanePoint, LanePoint], size: Lanes
) -> None:
    """Set the kind, the blend, the two ends and the diameter of some marks."""
    mark.kind = kind
    mark.blend = blend
    (mark.x0, mark.y0), (mark.x1, mark.y1) = ends
    mark.radius = size * drawn.BRUSH_RADIUS


@helper
def add_marks(marks: Records, count: int, mark: Together, wanted: Mask) -> Numbers:
    """Append the wanted marks, and return the new count.

    If the array is full, its last marks are overwritten. The count still grows, so the caller
    learns how much room it needs.
    """
    append(marks, least(count, len(marks) - WIDTH), mark, wanted)
    count += count_of(wanted)
    return count
