"""Particles to marks: each one's head, and its trail."""

import math
from typing import NamedTuple

from fireworks_render.draw import records as drawn
from fireworks_render.draw.fading import swept_weights
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.scalars import (
    clamp,
    derive,
    direction,
    flicker,
    linear,
    mix,
    smooth,
    uniform,
)
from fireworks_render.simulate import records
from fireworks_render.simulate.lookup import curve_position, draw
from fireworks_render.simulate.motion import position_at
from fireworks_render.simulate.records import Record, Records, Tables

Color = tuple[float, float, float]
Point = tuple[float, float]

TWINKLE, STROBE, FLUTTER = range(44, 47)  # Purposes of random draws.

SHUTTER_SECONDS = 1 / 120  # The motion blur of a head.
HISTORY_LIGHT = 0.5  # A history trail's brightness at its head, against the particle's own.
TWINKLE_RATE = 16.0  # Hz. Faster would vanish between frames.
STROBE_DUTY = 0.3
CORE_WIDTH = 0.5  # Of the particle's diameter.
CLEARING_EDGE = 110.0  # Units over which a clearing eases in.


class Moment(NamedTuple):
    time: float
    since: float  # The time of the frame before.
    dt: float
    visible: bool  # Otherwise only the fade buffer is being brought up to date.


class Look(NamedTuple):
    """A particle's appearance at one time."""

    color: Color  # sRGB
    alpha: float
    brightness: float
    size: float
    dimming: float  # The part of the brightness that is due to its surroundings.


@kernel
def collect(
    pool: tuple[Records, Records],
    tables: Tables,
    moment: Moment,
    clearings: Records,
    out: tuple[Records, Records],
) -> int:
    """Write the marks of one moment, and return how many there are.

    Stamps go at their particle's index. If the marks do not fit, call again with more room.
    """
    particles, history = pool
    marks, stamps = out
    count = 0
    for index in range(len(particles)):
        particle = particles[index]
        emitter, shot = tables.emitters[particle.emitter], tables.shots[particle.shot]
        if particle.birth > moment.time or not (moment.visible or emitter.fade_length > 0):
            continue
        until = min(moment.time, particle.death, shot.cut)
        here = position_at(particle, until, moment.dt)
        dimming = _clearance(clearings, here) if shot.yields else 1.0
        if particle.release > particle.birth:
            # Thousands of sparks leave one point: they light as they part, and calm as they land.
            formed = min((until - particle.birth) / shot.form, 1.0)
            dimming *= smooth(min(formed * 2.5, 1.0)) * (1.6 - 0.6 * formed)
        look = _look(particle, tables, until, dimming)

        first = count
        if emitter.fade_length > 0 and until > moment.since:
            count += _streak(
                particle, look, moment, (until, emitter.fade_length), here, marks, count
            )
        if moment.visible and shot.cut > moment.time:
            if emitter.trail_points:
                head = (here[0], here[1], until - particle.birth)
                count = _trail(
                    particle, tables, history[index], look, head, moment.time, marks, count
                )
            if particle.death > moment.time and look.alpha * look.brightness * look.size > 0:
                count = _head(particle, emitter, look, here, marks, count)
                if records.DOT <= emitter.sprite <= records.SHEET:
                    _stamp(particle, emitter, look, (moment.time, shot.scale), stamps[index])
        for written in range(first, min(count, len(marks))):
            marks[written].stamp, marks[written].layer = index, emitter.layer
    return count


@helper
def _clearance(clearings: Records, point: Point) -> float:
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
def _look(particle: Record, tables: Tables, time: float, dimming: float) -> Look:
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
    return Look(color, alpha, brightness, size, dimming)


@helper
def _ink(color: Color, look: Look, blend: int) -> Color:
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
def _put(
    marks: Records, count: int, style: tuple[int, int], ends: tuple[Point, Point], size: float
) -> Record:
    """Start the mark numbered `count`. Past the end of the array, the last one is overwritten."""
    mark = marks[min(count, len(marks) - 1)]
    mark.kind, mark.blend = style
    (mark.x0, mark.y0), (mark.x1, mark.y1) = ends
    mark.radius = size * drawn.BRUSH_RADIUS
    return mark


@helper
def _streak(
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
    mark = _put(marks, count, (drawn.STREAK, records.ADD), (there, here), look.size)
    mark.r, mark.g, mark.b = _ink(look.color, look, records.ADD)
    mark.tail, mark.head = swept_weights(moment.time - begin, moment.time - until, length)
    return 1


@helper
def _trail(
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
            look = _look(particle, tables, particle.birth + (age0 + age1) / 2, look.dimming)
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
        mark = _put(marks, count, (drawn.STROKE, emitter.blend), ((x0, y0), (x1, y1)), size)
        mark.r, mark.g, mark.b = _ink(_trail_color(emitter, look.color, k), look, emitter.blend)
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


@helper
def _core_color(emitter: Record, particle: Record, look: Look) -> Color:
    if not emitter.has_core:
        return look.color
    return (
        emitter.core_r + emitter.core_own * particle.r,
        emitter.core_g + emitter.core_own * particle.g,
        emitter.core_b + emitter.core_own * particle.b,
    )


@helper
def _head(
    particle: Record, emitter: Record, look: Look, here: Point, marks: Records, count: int
) -> int:
    """The particle itself. Returns the new count."""
    kind, behind = drawn.STAMPED, here
    if emitter.sprite == records.GLOW:
        kind = drawn.SPARK
        behind = (here[0] - particle.vx * SHUTTER_SECONDS, here[1] - particle.vy * SHUTTER_SECONDS)
    elif emitter.sprite == records.SMOKE:
        kind = drawn.PUFF
    elif emitter.sprite == records.FLASH:
        kind = drawn.FLARE
    elif emitter.core_at_birth:
        behind = (float(particle.home_x), float(particle.home_y))
    # A soft brush with a core is drawn again, narrower.
    for is_core in range(2 if kind == drawn.SPARK and emitter.has_core else 1):
        size = look.size * (CORE_WIDTH if is_core else 1.0)
        color = _core_color(emitter, particle, look) if is_core else look.color
        mark = _put(marks, count, (kind, emitter.blend), (behind, here), size)
        mark.r, mark.g, mark.b = _ink(color, look, emitter.blend)
        mark.tail = mark.head = 1.0 if emitter.blend == records.ADD else look.alpha
        count += 1
    return count


@helper
def _stamp(
    particle: Record, emitter: Record, look: Look, setting: tuple[float, float], stamp: Record
) -> None:
    time, scale = setting
    key, shot_key, age = particle.key, particle.shot_key, time - particle.birth
    angle = draw(emitter.rotation, key, shot_key) + draw(emitter.spin, key, shot_key) * age
    stamp.cosine, stamp.sine = direction(angle)
    flutter = draw(emitter.flutter, key, shot_key)
    tumble = 360 * (flutter * age + uniform(key, FLUTTER)) if flutter else 0.0
    stamp.squash = clamp(abs(direction(tumble)[0]), 0.08, 1.0)
    core = _ink(_core_color(emitter, particle, look), look, emitter.blend)
    stamp.core_r, stamp.core_g, stamp.core_b = core
    outline = (float(emitter.outline_r), float(emitter.outline_g), float(emitter.outline_b))
    stamp.outline_r, stamp.outline_g, stamp.outline_b = _ink(outline, look, emitter.blend)
    stamp.outline_width, stamp.outline_a = emitter.outline_width * scale, emitter.outline_a
    stamp.sprite, stamp.sheet = emitter.sprite, emitter.sheet
    cell, cells = int(age * emitter.sheet_fps), emitter.sheet_cells
    stamp.cell = cell % cells if emitter.sheet_loop else min(cell, cells - 1)
