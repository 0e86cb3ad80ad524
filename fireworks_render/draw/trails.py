"""Trails as marks: a streak for the fade buffer, or strokes through a particle's history."""

import math
from typing import NamedTuple

from fireworks_render.draw import records as drawn
from fireworks_render.draw.fading import swept_weights
from fireworks_render.draw.looks import (
    Color,
    Look,
    Point,
    ink_of,
    look_at,
    start_mark,
)
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.scalars import (
    mix,
)
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Record, Records, Tables

HISTORY_LIGHT = 0.5  # A history trail's brightness at its head, against the particle's own.


class Moment(NamedTuple):
    time: float
    since: float  # The time of the frame before.
    dt: float
    visible: bool  # Otherwise only the fade buffer is being brought up to date.


@helper
def streak(
    particle: Record,
    look: Look,
    moment: Moment,
    timing: tuple[float, float],
    here: Point,
    marks: Records,
    count: int,
) -> int:
    """The light swept since the frame before, already faded along its length."""
    until, length = timing
    begin = max(moment.since, particle.birth)
    there = (float(particle.drawn_x), float(particle.drawn_y))
    mark = start_mark(marks, count, (drawn.STREAK, records.ADD), (there, here), look.size)
    mark.r, mark.g, mark.b = ink_of(look.color, look, records.ADD)
    mark.tail, mark.head = swept_weights(moment.time - begin, moment.time - until, length)
    return 1


@helper
def history_strokes(
    particle: Record,
    tables: Tables,
    past: Records,
    look: Look,
    head: tuple[float, float, float],
    time: float,
    marks: Records,
    count: int,
) -> int:
    """Strokes through the particle's past points, from its head (x, y, age) backward."""
    emitter = tables.emitters[particle.emitter]
    style, length, now = emitter.trail, emitter.trail_length, time - particle.birth
    x1, y1, age1 = head
    width = look.size
    if emitter.trail_width > 0:
        width = emitter.trail_width * tables.shots[particle.shot].scale
    slot = particle.points_kept % emitter.trail_points
    for _ in range(min(particle.points_kept, emitter.trail_points)):
        slot = slot - 1 if slot else emitter.trail_points - 1
        x0, y0, age0 = float(past[slot].x), float(past[slot].y), float(past[slot].age)
        if now - age1 >= length:
            break
        if age0 >= age1:
            continue
        if now - age0 > length:
            cut = (now - length - age0) / (age1 - age0)
            x0, y0, age0 = mix(x0, x1, cut), mix(y0, y1, cut), now - length
        # k runs from 0 at the trail's end to 1 at its head.
        k0, k1 = 1 - (now - age0) / length, 1 - (now - age1) / length
        k = (k0 + k1) / 2
        size = width
        if style == records.FADE:
            look = look_at(particle, tables, particle.birth + (age0 + age1) / 2, look.dimming)
            size = width if emitter.trail_width > 0 else look.size
            tail, tip = swept_weights(now - age0, now - age1, length)
        elif style == records.GRADIENT:
            size, tail, tip = width * (0.45 + 0.3 * k), k0 * k0 * k0, k1 * k1 * k1
        elif style == records.SEGMENTS:
            size, tail, tip = width * (0.17 + 0.61 * k), k * k * k * k, k * k * k * k
        else:
            size, tail, tip = width * k, 1.0, 1.0
        if style != records.FADE:
            # These styles are equally bright at any speed: weight grows with the length covered.
            covered = math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))
            weight = HISTORY_LIGHT * covered / max(size, 1e-3)
            tail, tip = tail * weight, tip * weight
        mark = start_mark(marks, count, (drawn.STROKE, emitter.blend), ((x0, y0), (x1, y1)), size)
        mark.r, mark.g, mark.b = ink_of(_trail_color(emitter, look.color, k), look, emitter.blend)
        opacity = 1.0 if emitter.blend == records.ADD else look.alpha / HISTORY_LIGHT
        mark.tail, mark.head = tail * opacity, tip * opacity
        count += 1
        x1, y1, age1 = x0, y0, age0
    return count


@helper
def _trail_color(emitter: Record, color: Color, k: float) -> Color:
    """Strokes pale toward the head, and drift to the tint toward the end."""
    red, green, blue = color
    if emitter.trail == records.GRADIENT or emitter.trail == records.SEGMENTS:
        paleness = 0.25 * k * k * max(red, green, blue)
        red, green, blue = (
            mix(red, 1.0, paleness),
            mix(green, 1.0, paleness),
            mix(blue, 1.0, paleness),
        )
    if emitter.has_tint:
        share = 1 - k * k * k * k
        red, green = mix(red, emitter.tint_r, share), mix(green, emitter.tint_g, share)
        blue = mix(blue, emitter.tint_b, share)
    return red, green, blue
