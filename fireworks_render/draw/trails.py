"""Trails as marks: a streak for the fade buffer, or strokes through a particle's history."""

import math
from typing import NamedTuple

from fireworks_render.draw import records as drawn
from fireworks_render.draw.fading import swept_weights
from fireworks_render.draw.looks import (
    Appearance,
    Color,
    Point,
    ink_of,
    look_at,
    next_mark,
    shape_mark,
)
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.scalars import mix
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Record, Records, Tables

HISTORY_LIGHT = 0.5  # A history trail's brightness at its head, against the particle's own.
# Widths at the tail and at the head, against the particle's.
GRADIENT_WIDTHS, SEGMENT_WIDTHS = (0.45, 0.75), (0.17, 0.78)
HEAD_PALENESS = 0.25  # How far toward white those two strokes are at the head.


class Moment(NamedTuple):
    time: float
    since: float  # The time of the moment before.
    dt: float
    visible: bool  # Otherwise only the fade buffer is being brought up to date.


class Trail(NamedTuple):
    history: Records  # Every particle's ring of past points.
    head: Point
    time: float  # When it is seen, which can be after its particle has died.


@helper
def streak(
    mark: Record, particle: Record, look: Appearance, moment: Moment, here: Point, length: float
) -> None:
    """The light swept since the moment before, already faded along its length."""
    begin, there = max(moment.since, particle.birth), (particle.drawn_x, particle.drawn_y)
    shape_mark(mark, (drawn.STREAK, records.ADD), (there, here), look.size)
    mark.r, mark.g, mark.b = ink_of(look.color, look, records.ADD)
    mark.tail, mark.head = swept_weights(moment.time - begin, moment.time - look.time, length)


@helper
def history_strokes(
    particle: Record, tables: Tables, look: Appearance, trail: Trail, marks: Records, count: int
) -> int:
    """Strokes through the particle's past points, from its head backward. Returns the new count."""
    emitter = tables.emitters[particle.emitter]
    length, now = emitter.trail_length, trail.time - particle.birth
    own_width = emitter.trail_width * tables.shots[particle.shot].scale
    (x1, y1), age1 = trail.head, look.time - particle.birth
    slot = particle.points_kept % emitter.trail_points
    for _ in range(min(particle.points_kept, emitter.trail_points)):
        slot = slot - 1 if slot else emitter.trail_points - 1
        point = trail.history[particle.ring + slot]
        x0, y0, age0 = float(point.x), float(point.y), float(point.age)
        if now - age1 >= length:
            break
        if age0 >= age1:
            continue
        if now - age0 > length:
            cut = (now - length - age0) / (age1 - age0)
            x0, y0, age0 = mix(x0, x1, cut), mix(y0, y1, cut), now - length
        # k runs from 0 at the trail's end to 1 at its head.
        k0, k1 = 1 - (now - age0) / length, 1 - (now - age1) / length
        if emitter.trail == records.FADE:
            look = look_at(particle, tables, particle.birth + (age0 + age1) / 2, look.dimming)
            size = own_width if own_width else look.size
            tail, head = swept_weights(now - age0, now - age1, length)
        else:
            covered = math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))
            width = own_width if own_width else look.size
            size, tail, head = _tapered(emitter.trail, width, covered, k0, k1)

        mark = next_mark(marks, count)
        shape_mark(mark, (drawn.STROKE, emitter.blend), ((x0, y0), (x1, y1)), size)
        color = _trail_color(emitter, look.color, (k0 + k1) / 2)
        mark.r, mark.g, mark.b = ink_of(color, look, emitter.blend)
        opacity = 1.0 if emitter.blend == records.ADD else look.alpha / HISTORY_LIGHT
        mark.tail, mark.head = tail * opacity, head * opacity
        count += 1
        x1, y1, age1 = x0, y0, age0
    return count


@helper
def _tapered(
    style: int, width: float, covered: float, k0: float, k1: float
) -> tuple[float, float, float]:
    """A stroke's diameter and end weights. It is as bright at any speed, unlike a fade."""
    k = (k0 + k1) / 2
    share, tail, head = k, 1.0, 1.0  # A ribbon.
    if style == records.GRADIENT:
        share, tail, head = (
            mix(GRADIENT_WIDTHS[0], GRADIENT_WIDTHS[1], k),
            k0 * k0 * k0,
            k1 * k1 * k1,
        )
    elif style == records.SEGMENTS:
        share, tail = mix(SEGMENT_WIDTHS[0], SEGMENT_WIDTHS[1], k), k * k * k * k
        head = tail
    weight = HISTORY_LIGHT * covered / max(width * share, 1e-3)
    return width * share, tail * weight, head * weight


@helper
def _trail_color(emitter: Record, color: Color, k: float) -> Color:
    """Strokes pale toward the head, and drift to the tint toward the end."""
    red, green, blue = color
    if emitter.trail == records.GRADIENT or emitter.trail == records.SEGMENTS:
        pale = HEAD_PALENESS * k * k * max(red, green, blue)
        red, green, blue = mix(red, 1.0, pale), mix(green, 1.0, pale), mix(blue, 1.0, pale)
    if emitter.has_tint:
        share = 1 - k * k * k * k
        red, green = mix(red, emitter.tint_r, share), mix(green, emitter.tint_g, share)
        blue = mix(blue, emitter.tint_b, share)
    return red, green, blue
