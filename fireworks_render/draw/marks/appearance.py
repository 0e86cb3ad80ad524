"""How particles look at one time."""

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
from fireworks_render.simulate.lookup import curve_position, draw
from fireworks_render.simulate.random_purposes import STROBE, TWINKLE
from fireworks_render.simulate.records import CURVE_STEPS, Record, Records, Tables

Color = tuple[Lanes, Lanes, Lanes]
Point = tuple[Lanes, Lanes]

TWINKLE_RATE = 16.0  # Hz. Faster would vanish between frames.
STROBE_DUTY = 0.3


class Appearance(NamedTuple):
    """The appearance of a pack's particles."""

    color: Color  # sRGB
    alpha: Lanes
    brightness: Lanes
    size: Lanes
    time: Lanes
    dimming: Lanes  # The part of the brightness that is due to their surroundings.


@helper
def look_at(
    particles: Together, pack: Record, tables: Tables, time: Lanes, dimming: Lanes
) -> Appearance:
    emitter = tables.emitters[pack.emitter]
    share = as_single(time - particles.release) / particles.life
    step, part = curve_position(share)
    step += pack.emitter * (CURVE_STEPS + 1)
    before, after = fetch(tables.looks, step), fetch(tables.looks, step + 1)
    own = mix(before.own, after.own, part)
    color = (
        mix(before.r, after.r, part) + own * particles.r,
        mix(before.g, after.g, part) + own * particles.g,
        mix(before.b, after.b, part) + own * particles.b,
    )
    brightness = mix(before.brightness, after.brightness, part) * particles.brightness * dimming
    age = time - particles.birth
    if emitter.twinkle > 0:
        glint = as_single(flicker(derive(particles.key, TWINKLE), age * TWINKLE_RATE))
        # Cubed, the flicker is mostly dim with rare glints; the factor keeps its mean at 1.
        brightness *= 1 + (4.7 * glint * glint * glint - 1) * emitter.twinkle
    if emitter.strobe.low + emitter.strobe.span > 0:
        phase = age * draw(emitter.strobe, particles.key, particles.shot_key)
        phase += uniform(particles.key, STROBE)
        flashing = where(phase - math.floor(phase) < STROBE_DUTY, 1 / STROBE_DUTY, 0.0)
        brightness *= where(most(share, 0.0) >= emitter.strobe_from, flashing, 1.0)
    size = mix(before.size, after.size, part) * particles.size
    size += mix(before.end_size, after.end_size, part) * particles.end_size
    alpha = mix(before.alpha, after.alpha, part) * particles.a
    return Appearance(color, alpha, brightness, size, time, dimming)


@helper
def ink_of(color: Color, look: Appearance, blend: int) -> Color:
    """A colour as a mark holds it. Opacity dims light as much as it would dim the display."""
    if blend == records.ADD:
        strength = look.brightness * linear(look.alpha)
        return linear(color[0]) * strength, linear(color[1]) * strength, linear(color[2]) * strength
    strength = look.brightness
    return (
        least(color[0] * strength, 1.0),
        least(color[1] * strength, 1.0),
        least(color[2] * strength, 1.0),
    )


@helper
def shape_mark(
    mark: Together, style: tuple[int, int], ends: tuple[Point, Point], size: Lanes
) -> None:
    """Set marks' kind and blend, their ends and their diameter."""
    mark.kind, mark.blend = style
    (mark.x0, mark.y0), (mark.x1, mark.y1) = ends
    mark.radius = size * drawn.BRUSH_RADIUS


@helper
def add_marks(marks: Records, count: int, mark: Together, wanted: Mask) -> Numbers:
    """Returns the new count. Near the end of the array, the last few are written over."""
    append(marks, least(count, len(marks) - WIDTH), mark, wanted)
    count += count_of(wanted)
    return count
