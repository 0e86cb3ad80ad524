"""Trails as marks: a streak for the fade buffer, or strokes through a particle's history."""

import math
from typing import NamedTuple

from fireworks_render.draw.fading import swept_weights
from fireworks_render.draw.marks import records as drawn
from fireworks_render.draw.marks.appearance import (
    Appearance,
    Color,
    Point,
    add_marks,
    ink_of,
    look_at,
    shape_mark,
)
from fireworks_render.grids.dimming import dimming_at
from fireworks_render.kernels.helpers import mix
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Lanes, Mask, as_single, least, most, splat, where
from fireworks_render.kernels.packs import Together, fetch
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Record, Records, Tables

HISTORY_LIGHT = 0.5  # A history trail's brightness at its head, against the particle's own.
# Widths at the tail and at the head, against the particle's.
GRADIENT_WIDTHS, SEGMENT_WIDTHS = (0.45, 0.75), (0.17, 0.78)
TIP_WIDTH = 0.4  # Of a tapered trail, against its full width.
HEAD_PALENESS = 0.25  # How far toward white those two strokes are at the head.


class Moment(NamedTuple):
    time: float
    since: float  # The time of the moment before.
    dt: float
    visible: bool  # Otherwise only the fade buffer is being brought up to date.


class Trails(NamedTuple):
    """Those of one pack."""

    particles: Together
    pack: Record
    wanted: Mask
    history: Records
    heads: Point
    time: float  # When they are seen, which can be after their particles have died.
    dimmed_boxes: Records


@helper
def streak(
    mark: Together,
    particles: Together,
    look: Appearance,
    moment: Moment,
    here: Point,
    length: float,
) -> None:
    """The light swept since the moment before, already faded along its length."""
    begin, there = most(particles.birth, moment.since), (particles.drawn_x, particles.drawn_y)
    shape_mark(mark, (drawn.STREAK, records.ADD), (there, here), look.size)
    mark.r, mark.g, mark.b = ink_of(look.color, look, records.ADD)
    mark.tail, mark.head = swept_weights(moment.time - begin, moment.time - look.time, length)


@helper
def history_strokes(
    trails: Trails, tables: Tables, look: Appearance, mark: Together, marks: Records, count: int
) -> int:
    """Strokes through particles' past points, from their heads backward. Returns the new count."""
    particles, pack, going = trails.particles, trails.pack, trails.wanted
    emitter = tables.emitters[pack.emitter]
    length, now = emitter.trail_length, trails.time - particles.birth
    own_width = emitter.trail_width * tables.shots[pack.shot].scale
    (x1, y1), age1, slot = trails.heads, look.time - particles.birth, particles.newest_point
    left = splat(1)
    if 0 < emitter.lingers < length:  # It is dropped early, so it goes out smoothly by then.
        left = most(1 - as_single(trails.time - look.time) / emitter.lingers, 0.0)
        left *= left
    for back in range(emitter.trail_points):
        going &= (particles.points_kept > back) & (now - age1 < length)
        if not going:
            break
        point = fetch(trails.history, where(going, particles.ring + slot, 0))
        slot = where(slot == 0, emitter.trail_points, slot) - 1
        age0, is_older = most(point.age, now - length), point.age < age1
        cut = as_single(age0 - point.age) / as_single(age1 - point.age)
        x0, y0 = mix(point.x, x1, cut), mix(point.y, y1, cut)
        # k runs from 0 at the trail's end to 1 at its head.
        k0, k1 = 1 - as_single(now - age0) / length, 1 - as_single(now - age1) / length
        if emitter.trail == records.FADE:
            middle = particles.birth + (age0 + age1) * 0.5
            dimming = look.dimming
            if tables.shots[pack.shot].yields:  # A long trail may cross words far from its head.
                dimming = dimming_at(trails.dimmed_boxes, ((x0 + x1) * 0.5, (y0 + y1) * 0.5))
            look = look_at(particles, pack, tables, middle, dimming)
            size = splat(own_width) if own_width else look.size
            tail, head = swept_weights(now - age0, now - age1, length)
            tail, head = tail * left, head * left
        else:
            covered = math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))
            width = splat(own_width) if own_width else look.size
            size, tail, head = _tapered(emitter.trail, width, covered, k0, k1)
        if emitter.trail_taper > 0:
            swell0 = least(as_single(now - age0) / emitter.trail_taper, 1.0)
            swell1 = least(as_single(now - age1) / emitter.trail_taper, 1.0)
            tail, head = tail * swell0 * swell0, head * swell1 * swell1
            size *= mix(splat(TIP_WIDTH), splat(1), (swell0 + swell1) * 0.5)

        shape_mark(mark, (drawn.STROKE, emitter.blend), ((x0, y0), (x1, y1)), size)
        color = _trail_color(emitter, look.color, (k0 + k1) * 0.5)
        mark.r, mark.g, mark.b = ink_of(color, look, emitter.blend)
        opacity = splat(1) if emitter.blend == records.ADD else look.alpha / HISTORY_LIGHT
        mark.tail, mark.head = tail * opacity, head * opacity
        count = add_marks(marks, count, mark, going & is_older)
        x1, y1, age1 = where(is_older, x0, x1), where(is_older, y0, y1), where(is_older, age0, age1)
    return count


@helper
def _tapered(
    style: int, width: Lanes, covered: Lanes, k0: Lanes, k1: Lanes
) -> tuple[Lanes, Lanes, Lanes]:
    """A stroke's diameter and end weights. It is as bright at any speed, unlike a fade."""
    k = (k0 + k1) * 0.5
    share, tail, head = k, splat(1), splat(1)  # A ribbon.
    if style == records.GRADIENT:
        share = mix(GRADIENT_WIDTHS[0], GRADIENT_WIDTHS[1], k)
        tail, head = k0 * k0 * k0, k1 * k1 * k1
    elif style == records.SEGMENTS:
        share, tail = mix(SEGMENT_WIDTHS[0], SEGMENT_WIDTHS[1], k), k * k * k * k
        head = tail
    weight = HISTORY_LIGHT * covered / most(width * share, 1e-3)
    return width * share, tail * weight, head * weight


@helper
def _trail_color(emitter: Record, color: Color, k: Lanes) -> Color:
    """Strokes pale toward the head, and drift to the tint toward the end."""
    red, green, blue = color
    if emitter.trail == records.GRADIENT or emitter.trail == records.SEGMENTS:
        pale, white = HEAD_PALENESS * k * k * most(most(red, green), blue), splat(1)
        red, green, blue = mix(red, white, pale), mix(green, white, pale), mix(blue, white, pale)
    if emitter.has_tint:
        share = 1 - k * k * k * k
        red = mix(red, splat(emitter.tint_r), share)
        green = mix(green, splat(emitter.tint_g), share)
        blue = mix(blue, splat(emitter.tint_b), share)
    return red, green, blue
