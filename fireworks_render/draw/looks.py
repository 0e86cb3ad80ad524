"""How a particle looks at one time."""

import math
from typing import NamedTuple

from fireworks_render.draw import records as drawn
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.scalars import (
    derive,
    flicker,
    linear,
    mix,
    smooth,
    uniform,
)
from fireworks_render.simulate import records
from fireworks_render.simulate.lookup import curve_position, draw
from fireworks_render.simulate.records import Record, Records, Tables

Color = tuple[float, float, float]
Point = tuple[float, float]

TWINKLE, STROBE, FLUTTER = range(44, 47)  # Purposes of random draws.
TWINKLE_RATE = 16.0  # Hz. Faster would vanish between frames.
STROBE_DUTY = 0.3
CLEARING_EDGE = 110.0  # Units over which a clearing eases in.


class Appearance(NamedTuple):
    """A particle's appearance at one time."""

    color: Color  # sRGB
    alpha: float
    brightness: float
    size: float
    time: float
    dimming: float  # The part of the brightness that is due to its surroundings.


@helper
def look_at(particle: Record, tables: Tables, time: float, dimming: float) -> Appearance:
    emitter = tables.emitters[particle.emitter]
    share = (time - particle.release) / particle.life
    step, part = curve_position(share)
    before, after = tables.looks[particle.emitter, step], tables.looks[particle.emitter, step + 1]
    own = mix(before.own, after.own, part)
    color = (
        mix(before.r, after.r, part) + own * particle.r,
        mix(before.g, after.g, part) + own * particle.g,
        mix(before.b, after.b, part) + own * particle.b,
    )
    brightness = mix(before.brightness, after.brightness, part) * particle.brightness * dimming
    age = time - particle.birth
    if emitter.twinkle > 0:
        glint = flicker(derive(particle.key, TWINKLE), age * TWINKLE_RATE)
        # Cubed, the flicker is mostly dim with rare glints; the factor keeps its mean at 1.
        brightness *= mix(1.0, 4.7 * glint * glint * glint, emitter.twinkle)
    if emitter.strobe.low + emitter.strobe.span > 0 and max(share, 0.0) >= emitter.strobe_from:
        phase = age * draw(emitter.strobe, particle.key, particle.shot_key)
        phase += uniform(particle.key, STROBE)
        brightness *= 1 / STROBE_DUTY if phase - math.floor(phase) < STROBE_DUTY else 0.0
    size = mix(before.size, after.size, part) * particle.size
    size += mix(before.end_size, after.end_size, part) * particle.end_size
    alpha = mix(before.alpha, after.alpha, part) * particle.a
    return Appearance(color, alpha, brightness, size, time, dimming)


@helper
def clearance(clearings: Records, point: Point) -> float:
    """The share of its light that a show's particle keeps near words."""
    share = 1.0
    for index in range(len(clearings)):
        clearing = clearings[index]
        beside = max(abs(point[0] - clearing.x) - clearing.half_width, 0.0)
        beyond = max(abs(point[1] - clearing.y) - clearing.half_height, 0.0)
        outside = min(math.sqrt(beside * beside + beyond * beyond) / CLEARING_EDGE, 1.0)
        share = min(share, 1 - clearing.strength * (1 - smooth(outside)))
    return share * share


@helper
def ink_of(color: Color, look: Appearance, blend: int) -> Color:
    """A colour as a mark holds it. Opacity dims light as much as it would dim the display."""
    if blend == records.ADD:
        strength = look.brightness * linear(look.alpha)
        return linear(color[0]) * strength, linear(color[1]) * strength, linear(color[2]) * strength
    strength = look.brightness
    return (
        min(color[0] * strength, 1.0),
        min(color[1] * strength, 1.0),
        min(color[2] * strength, 1.0),
    )


@helper
def next_mark(marks: Records, count: int) -> Record:
    """The mark numbered `count`. Past the end of the array, the last one is overwritten."""
    return marks[min(count, len(marks) - 1)]


@helper
def shape_mark(
    mark: Record, style: tuple[int, int], ends: tuple[Point, Point], size: float
) -> None:
    """Set a mark's kind and blend, its ends and its diameter."""
    mark.kind, mark.blend = style
    (mark.x0, mark.y0), (mark.x1, mark.y1) = ends
    mark.radius = size * drawn.BRUSH_RADIUS
