"""The *marks* (the shapes to draw) of the two kinds of trail.

A *fade* trail adds only its newest piece, a *streak*, to a buffer that fades over time. A *history*
trail is drawn anew in each frame, as strokes through the points that its particle has passed.
"""

import math
from typing import NamedTuple

from fireworks_render.draw.fading import swept_weights
from fireworks_render.draw.marks import records as drawn
from fireworks_render.draw.marks.appearance import (
    Appearance,
    LaneColor,
    LanePoint,
    add_marks,
    appearance_at,
    ink_of,
    set_mark_shape,
)
from fireworks_render.grids.dimming import dimming_at
from fireworks_render.kernels.helpers import mix
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Lanes, Mask, as_single, least, most, splat, where
from fireworks_render.kernels.packs import Together, fetch
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Record, Records, Tables

HISTORY_LIGHT = 0.5  # The brightness at a history trail's head, as a share of the particle's.
# These are a stroke's widths at the tail and at the head, as shares of the particle's size.
GRADIENT_WIDTHS = (0.45, 0.75)
SEGMENT_WIDTHS = (0.17, 0.78)
TIP_WIDTH = 0.4  # The width at the tip of a tapered trail, as a share of its full width.
HEAD_PALENESS = 0.25  # The share of white at the head of a `gradient` or `segments` stroke.


class MarkedMoment(NamedTuple):
    """The time for which marks are made, and the simulation's step `dt`."""

    time: float
    since: float  # The time for which the previous marks were made.
    dt: float
    visible: bool  # If this is false, the marks only update the fade buffer.


class PackTrails(NamedTuple):
    """What is needed to draw the history trails of one pack."""

    particles: Together
    pack: Record
    wanted: Mask  # The particles whose trails are drawn.
    history: Records
    heads: LanePoint
    time: float  # The time of the frame, which may be later than a particle's death.
    dimmed_boxes: Records


@helper
def set_streaks(
    mark: Together,
    particles: Together,
    appearance: Appearance,
    moment: MarkedMoment,
    here: LanePoint,
    length: float,
) -> None:
    """Make marks of the light swept since the previous moment, already faded along its length."""
    begin = most(particles.birth, moment.since)
    previous = (particles.drawn_x, particles.drawn_y)
    set_mark_shape(mark, drawn.STREAK, records.ADD, (previous, here), appearance.size)
    mark.r, mark.g, mark.b = ink_of(appearance.color, appearance, records.ADD)
    mark.tail, mark.head = swept_weights(moment.time - begin, moment.time - appearance.time, length)


@helper
def add_history_strokes(
    trails: PackTrails,
    tables: Tables,
    appearance: Appearance,
    mark: Together,
    marks: Records,
    count: int,
) -> int:
    """Add strokes through the particles' past points, from the head back. Return the new count.

    In each stroke, names that end in 1 are for its newer end, and names that end in 0 for its older
    end. An age is the age that the particle had when it was at that point.
    """
    particles = trails.particles
    pack = trails.pack
    emitter = tables.emitters[pack.emitter]
    shot = tables.shots[pack.shot]
    length = emitter.trail_length
    fixed_width = emitter.trail_width * shot.scale  # 0 means the particle's size.
    age_now = trails.time - particles.birth
    fade_after_death = splat(1)
    if 0 < emitter.lingers < length:
        # The dead particle is dropped before its trail has faded, so the trail must fade sooner.
        fade_after_death = most(1 - as_single(trails.time - appearance.time) / emitter.lingers, 0.0)
        fade_after_death *= fade_after_death

    unfinished = trails.wanted
    x1, y1 = trails.heads
    age1 = appearance.time - particles.birth
    ring_index = particles.newest_point
    for points_drawn in range(emitter.trail_points):
        unfinished &= (particles.points_kept > points_drawn) & (age_now - age1 < length)
        if not unfinished:
            break
        point = fetch(trails.history, where(unfinished, particles.ring + ring_index, 0))
        ring_index = where(ring_index == 0, emitter.trail_points, ring_index) - 1
        is_older = point.age < age1
        # The last stroke is cut short where the trail reaches its full length.
        age0 = most(point.age, age_now - length)
        share_too_old = as_single(age0 - point.age) / as_single(age1 - point.age)
        x0, y0 = mix(point.x, x1, share_too_old), mix(point.y, y1, share_too_old)
        # Freshness runs from 0 at the trail's end to 1 at its head.
        freshness0 = 1 - as_single(age_now - age0) / length
        freshness1 = 1 - as_single(age_now - age1) / length
        if emitter.trail == records.FADE:
            dimming = appearance.dimming
            if shot.dims_near_words:  # A long trail may cross words far from its head.
                dimming = dimming_at(trails.dimmed_boxes, ((x0 + x1) * 0.5, (y0 + y1) * 0.5))
            middle_time = particles.birth + (age0 + age1) * 0.5
            appearance = appearance_at(particles, pack, tables, middle_time, dimming)
            size = splat(fixed_width) if fixed_width else appearance.size
            tail, head = swept_weights(age_now - age0, age_now - age1, length)
            tail, head = tail * fade_after_death, head * fade_after_death
        else:
            distance = math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))
            width = splat(fixed_width) if fixed_width else appearance.size
            size, tail, head = _size_and_weights(
                emitter.trail, width, distance, freshness0, freshness1
            )
        if emitter.trail_taper > 0:  # The trail starts thin and dim at its head.
            fullness0 = least(as_single(age_now - age0) / emitter.trail_taper, 1.0)
            fullness1 = least(as_single(age_now - age1) / emitter.trail_taper, 1.0)
            tail, head = tail * fullness0 * fullness0, head * fullness1 * fullness1
            size *= mix(splat(TIP_WIDTH), splat(1), (fullness0 + fullness1) * 0.5)

        set_mark_shape(mark, drawn.STROKE, emitter.blend, ((x0, y0), (x1, y1)), size)
        color = _trail_color(emitter, appearance.color, (freshness0 + freshness1) * 0.5)
        mark.r, mark.g, mark.b = ink_of(color, appearance, emitter.blend)
        # The weights include HISTORY_LIGHT, which suits only `add`. Other blends divide it out.
        opacity = splat(1) if emitter.blend == records.ADD else appearance.alpha / HISTORY_LIGHT
        mark.tail, mark.head = tail * opacity, head * opacity
        count = add_marks(marks, count, mark, unfinished & is_older)
        x1 = where(is_older, x0, x1)
        y1 = where(is_older, y0, y1)
        age1 = where(is_older, age0, age1)
    return count


@helper
def _size_and_weights(
    style: int, width: Lanes, distance: Lanes, freshness0: Lanes, freshness1: Lanes
) -> tuple[Lanes, Lanes, Lanes]:
    """Return a stroke's diameter, and the weights at its tail and its head."""
    freshness = (freshness0 + freshness1) * 0.5
    width_share = freshness  # A ribbon narrows to a point, at an even brightness.
    tail, head = splat(1), splat(1)
    if style == records.GRADIENT:
        width_share = mix(GRADIENT_WIDTHS[0], GRADIENT_WIDTHS[1], freshness)
        tail, head = freshness0 * freshness0 * freshness0, freshness1 * freshness1 * freshness1
    elif style == records.SEGMENTS:
        width_share = mix(SEGMENT_WIDTHS[0], SEGMENT_WIDTHS[1], freshness)
        tail = freshness * freshness * freshness * freshness
        head = tail
    # The brush spreads its light along a stroke, so a longer stroke needs more to look as bright.
    weight = HISTORY_LIGHT * distance / most(width * width_share, 1e-3)
    return width * width_share, tail * weight, head * weight


@helper
def _trail_color(emitter: Record, color: LaneColor, freshness: Lanes) -> LaneColor:
    """Return the colour of a stroke. It pales toward the head, and is tinted toward the tail."""
    red, green, blue = color
    if emitter.trail == records.GRADIENT or emitter.trail == records.SEGMENTS:
        pale = HEAD_PALENESS * freshness * freshness * most(most(red, green), blue)
        white = splat(1)
        red, green, blue = mix(red, white, pale), mix(green, white, pale), mix(blue, white, pale)
    if emitter.has_tint:
        share = 1 - freshness * freshness * freshness * freshness
        red = mix(red, splat(emitter.tint_r), share)
        green = mix(green, splat(emitter.tint_g), share)
        blue = mix(blue, splat(emitter.tint_b), share)
    return red, green, blue
