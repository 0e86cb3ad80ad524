"""Particles to marks: each one's head, and its trail."""

from fireworks_render.draw import records as drawn
from fireworks_render.draw.looks import (
    FLUTTER,
    Appearance,
    Color,
    Point,
    clearance,
    ink_of,
    look_at,
    next_mark,
    shape_mark,
)
from fireworks_render.draw.records import Indices
from fireworks_render.draw.trails import Moment, Trail, history_strokes, streak
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.scalars import clamp, direction, mix, smooth, uniform
from fireworks_render.simulate import records
from fireworks_render.simulate.lookup import draw
from fireworks_render.simulate.motion import position_at
from fireworks_render.simulate.records import Record, Records, Tables

SHUTTER_SECONDS = 1 / 120  # The motion blur of a head.
PARTED = 0.4  # The share of a word's forming by which its sparks are fully lit.
FORMING_BOOST = 1.6  # Makes up for their speed, which spreads their light.
EDGE_ON = 0.08  # The thinnest that a tumbling shape gets, against its width.
CORE_WIDTH = 0.5  # Of the particle's diameter.


@kernel
def collect(
    pool: tuple[Records, Records],
    order: Indices,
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
    for index in order:
        particle = particles[index]
        emitter, shot = tables.emitters[particle.emitter], tables.shots[particle.shot]
        if particle.birth > moment.time or not (moment.visible or emitter.fade_length > 0):
            continue
        until = min(moment.time, particle.death, shot.cut)
        here = position_at(particle, until, moment.dt)
        dimming = clearance(clearings, here) if shot.yields else 1.0
        if particle.release > particle.birth:
            dimming *= _forming_light(min((until - particle.birth) / shot.form, 1.0))
        look = look_at(particle, tables, until, dimming)

        first = count
        if emitter.fade_length > 0 and until > moment.since:
            streak(next_mark(marks, count), particle, look, moment, here, emitter.fade_length)
            count += 1
        if moment.visible and shot.cut > moment.time:
            if emitter.trail_points:
                trail = Trail(history, here, moment.time)
                count = history_strokes(particle, tables, look, trail, marks, count)
            if particle.death > moment.time and look.alpha * look.brightness * look.size > 0:
                count = _head(particle, emitter, look, here, marks, count)
                if records.DOT <= emitter.sprite <= records.SHEET:
                    _stamp(particle, emitter, look, (moment.time, shot.scale), stamps[index])
        for written in range(first, min(count, len(marks))):
            marks[written].stamp, marks[written].layer = index, emitter.layer
    return count


@helper
def _forming_light(formed: float) -> float:
    """Thousands of sparks leave one point: they light as they part, and calm as they land."""
    return smooth(min(formed / PARTED, 1.0)) * mix(FORMING_BOOST, 1.0, formed)


@helper
def _core_color(emitter: Record, particle: Record, look: Appearance) -> Color:
    if not emitter.has_core:
        return look.color
    return (
        emitter.core_r + emitter.core_own * particle.r,
        emitter.core_g + emitter.core_own * particle.g,
        emitter.core_b + emitter.core_own * particle.b,
    )


@helper
def _head(
    particle: Record, emitter: Record, look: Appearance, here: Point, marks: Records, count: int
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
        mark = next_mark(marks, count)
        shape_mark(mark, (kind, emitter.blend), (behind, here), size)
        mark.r, mark.g, mark.b = ink_of(color, look, emitter.blend)
        mark.tail = mark.head = 1.0 if emitter.blend == records.ADD else look.alpha
        count += 1
    return count


@helper
def _stamp(
    particle: Record, emitter: Record, look: Appearance, setting: tuple[float, float], stamp: Record
) -> None:
    time, scale = setting
    key, shot_key, age = particle.key, particle.shot_key, time - particle.birth
    angle = draw(emitter.rotation, key, shot_key) + draw(emitter.spin, key, shot_key) * age
    stamp.cosine, stamp.sine = direction(angle)
    flutter = draw(emitter.flutter, key, shot_key)
    tumble = 360 * (flutter * age + uniform(key, FLUTTER)) if flutter else 0.0
    stamp.squash = clamp(abs(direction(tumble)[0]), EDGE_ON, 1.0)
    core = ink_of(_core_color(emitter, particle, look), look, emitter.blend)
    stamp.core_r, stamp.core_g, stamp.core_b = core
    outline = (float(emitter.outline_r), float(emitter.outline_g), float(emitter.outline_b))
    stamp.outline_r, stamp.outline_g, stamp.outline_b = ink_of(outline, look, emitter.blend)
    stamp.outline_width, stamp.outline_a = emitter.outline_width * scale, emitter.outline_a
    stamp.sprite, stamp.sheet = emitter.sprite, emitter.sheet
    cell, cells = int(age * emitter.sheet_fps), emitter.sheet_cells
    stamp.cell = cell % cells if emitter.sheet_loop else min(cell, cells - 1)
