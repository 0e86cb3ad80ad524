"""The *marks* of particles, which are the shapes that draw each particle and its trail.

The particle itself is called the *head*. Particles are handled in *packs* of sixteen, so `mark`
holds sixteen marks, and conditions are masks. A solid shape or a sprite also has a *stamp*, which
is a record of further details.
"""

import math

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
from fireworks_render.draw.marks.flame_stamps import shape_flames
from fireworks_render.draw.marks.trails import (
    MarkedMoment,
    PackTrails,
    add_history_strokes,
    set_streaks,
)
from fireworks_render.grids.dimming import dimming_at
from fireworks_render.kernels.arrays import Indices
from fireworks_render.kernels.hashing import uniform
from fireworks_render.kernels.helpers import clamp, direction, smooth
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import (
    WIDTH,
    Lanes,
    as_single,
    from_bits,
    least,
    ramp,
    splat,
    where,
)
from fireworks_render.kernels.memory import prefetch
from fireworks_render.kernels.packs import Together, append, blank_for, together
from fireworks_render.simulate import records
from fireworks_render.simulate.lookup import random_in
from fireworks_render.simulate.pool import Pool, position_at
from fireworks_render.simulate.random_purposes import FLUTTER
from fireworks_render.simulate.records import Record, Records, Tables

SHUTTER_SECONDS = 1 / 120  # A head is blurred along this much of its flight.
FULLY_LIT_AT = 0.4  # The sparks of a word are fully lit after this share of its `form` time.
# Speed spreads the light of a forming word's sparks, so they start this many times as bright.
FORMING_BOOST = 1.6
THINNEST_SQUASH = 0.08  # A tumbling shape that is seen edge on keeps this share of its width.
# These two widths are shares of the particle's diameter.
CORE_WIDTH = 0.5
HALO_WIDTH = 2.0
HALO_SECONDS = 0.09  # A halo is the star's flame, which streams behind it for this long.


@kernel
def mark_particles(
    pool: Pool,
    order: Indices,
    tables: Tables,
    moment: MarkedMoment,
    dimmed_boxes: Records,
    marks: Records,
    stamps: Records,
) -> int:
    """Write the marks of some packs at one moment, and return how many there are.

    A stamp has the same index as its particle has in the pool. If fewer than sixteen elements of
    `marks` are left unused, the caller must try again with a larger array.
    """
    count = 0
    mark = blank_for(marks)
    for rank, index in enumerate(order):
        prefetch(pool.particles, (order[least(rank + 2, len(order) - 1)],))
        pack = pool.packs[index]
        emitter = tables.emitters[pack.emitter]
        shot = tables.shots[pack.shot]
        if emitter.sprite >= records.PUFF:  # PUFF and TRACK are marked in `smoke_marks.py`.
            continue
        particles = together(pool.particles[index], from_bits(pack.alive))
        born = from_bits(pack.alive) & (particles.birth <= moment.time)
        is_needed = moment.visible | (emitter.fade_length > 0)
        if not (born & is_needed):
            continue
        seen_at = least(particles.death, least(moment.time, shot.cut))
        here = position_at(particles, seen_at, moment.dt)
        dimming = dimming_at(dimmed_boxes, here) if shot.dims_near_words else splat(1)
        is_in_word = particles.release > particles.birth  # Only a word delays the release.
        if is_in_word:
            formed_share = least(as_single(seen_at - particles.birth) / shot.form, 1.0)
            dimming *= where(is_in_word, _forming_light(formed_share), 1.0)
        appearance = appearance_at(particles, pack, tables, seen_at, dimming)

        mark.slot = ramp() + index * WIDTH
        mark.layer = emitter.layer
        if emitter.fade_length > 0:
            set_streaks(mark, particles, appearance, moment, here, emitter.fade_length)
            count = add_marks(marks, count, mark, born & (seen_at > moment.since))
        if not (moment.visible and shot.cut > moment.time):
            continue
        if emitter.trail_points:
            has_trail = born & (moment.time < particles.death + emitter.lingers)
            trails = PackTrails(
                particles, pack, has_trail, pool.history, here, moment.time, dimmed_boxes
            )
            count = add_history_strokes(trails, tables, appearance, mark, marks, count)
        # A tapered trail ends in a point, so it has no head.
        shown = born & (particles.death > moment.time) & (emitter.trail_taper == 0)
        shown &= appearance.alpha * appearance.brightness * appearance.size > 0
        # A glow with a core is drawn twice: at its full width, and then as the narrower core.
        pass_count = 2 if emitter.sprite == records.GLOW and emitter.has_core else 1
        for pass_number in range(pass_count):
            is_core = pass_number == 1
            _mark_heads(mark, particles, emitter, appearance, here, is_core)
            count = add_marks(marks, count, mark, shown)
        if emitter.halo > 0 and emitter.sprite == records.GLOW:
            _mark_heads(mark, particles, emitter, appearance, here, False)
            _widen_to_halo(mark, particles, emitter.halo)
            count = add_marks(marks, count, mark, shown)
        # The sprite codes from DOT to SHEET are the solid shapes, flames and sprite sheets.
        has_stamp = records.DOT <= emitter.sprite <= records.SHEET
        if has_stamp:
            stamp = blank_for(stamps)
            _fill_stamps(stamp, particles, emitter, appearance, moment.time, shot.scale)
            if emitter.sprite == records.FLAME:
                shape_flames(stamp, particles, pack, tables, moment.time)
            append(stamps, index * WIDTH, stamp, True)
    return count


@helper
def _forming_light(formed_share: Lanes) -> Lanes:
    """Return the brightness of a word's sparks as it forms.

    Thousands of sparks leave one point, so they start dark, or that point would be blinding.
    """
    fade_in = smooth(least(formed_share / FULLY_LIT_AT, 1.0))
    boost = FORMING_BOOST + (1 - FORMING_BOOST) * formed_share
    return fade_in * boost


@helper
def _core_color(emitter: Record, particles: Together, appearance: Appearance) -> LaneColor:
    if not emitter.has_core:
        return appearance.color
    return (
        emitter.core_r + emitter.core_own * particles.r,
        emitter.core_g + emitter.core_own * particles.g,
        emitter.core_b + emitter.core_own * particles.b,
    )


@helper
def _mark_heads(
    mark: Together,
    particles: Together,
    emitter: Record,
    appearance: Appearance,
    here: LanePoint,
    is_core: bool,
) -> None:
    """Make marks of the particles themselves, or of their narrower cores."""
    kind = drawn.STAMPED
    behind = here
    if emitter.sprite == records.GLOW:
        kind = drawn.SPARK
        behind = here[0] - particles.vx * SHUTTER_SECONDS, here[1] - particles.vy * SHUTTER_SECONDS
    elif emitter.sprite == records.FLASH:
        kind = drawn.FLARE
    elif emitter.core_at_birth:  # A stamp's core is centred on the mark's (x0, y0).
        behind = particles.home_x, particles.home_y
    size = appearance.size * (CORE_WIDTH if is_core else 1.0)
    color = _core_color(emitter, particles, appearance) if is_core else appearance.color
    set_mark_shape(mark, kind, emitter.blend, (behind, here), size)
    mark.r, mark.g, mark.b = ink_of(color, appearance, emitter.blend)
    # The colour of added light already includes its alpha.
    weight = splat(1) if emitter.blend == records.ADD else appearance.alpha
    mark.tail = weight
    mark.head = weight


@helper
def _widen_to_halo(mark: Together, particles: Together, strength: float) -> None:
    """Turn the marks of heads into wider, fainter marks that stream behind them."""
    mark.radius *= HALO_WIDTH
    mark.x0, mark.y0 = mark.x1 - particles.vx * HALO_SECONDS, mark.y1 - particles.vy * HALO_SECONDS
    # The weight falls to 0 at the tail, so the head needs twice the mean weight. Dividing by the
    # halo's area keeps its total light in proportion to `strength`.
    mark.tail = splat(0)
    mark.head = mark.head * (strength * (2 / (HALO_WIDTH * HALO_WIDTH)))


@helper
def _fill_stamps(
    stamp: Together,
    particles: Together,
    emitter: Record,
    appearance: Appearance,
    time: float,
    scale: float,
) -> None:
    """Fill in the rotation, the core, the outline and the sprite cell of some stamps."""
    key = particles.key
    shot_key = particles.shot_key
    age = time - particles.birth
    angle = (
        random_in(emitter.rotation, key, shot_key) + random_in(emitter.spin, key, shot_key) * age
    )
    stamp.cosine, stamp.sine = direction(angle)
    flutter = random_in(emitter.flutter, key, shot_key)
    tumble = where(flutter == 0, 0.0, 360 * (flutter * age + uniform(key, FLUTTER)))
    tumble_cosine, _ = direction(tumble)
    stamp.squash = clamp(as_single(abs(tumble_cosine)), THINNEST_SQUASH, 1.0)
    core = ink_of(_core_color(emitter, particles, appearance), appearance, emitter.blend)
    stamp.core_r, stamp.core_g, stamp.core_b = core
    outline = splat(emitter.outline_r), splat(emitter.outline_g), splat(emitter.outline_b)
    stamp.outline_r, stamp.outline_g, stamp.outline_b = ink_of(outline, appearance, emitter.blend)
    stamp.outline_width = emitter.outline_width * scale
    stamp.outline_a = emitter.outline_a
    stamp.sprite = emitter.sprite
    stamp.sheet = emitter.sheet
    cell = math.floor(age * emitter.sheet_fps)
    cell_count = emitter.sheet_cells
    if emitter.sheet_loop:
        cell -= math.floor(cell / cell_count) * cell_count  # Lanes have no `%` operator.
    stamp.cell = least(cell, cell_count - 1)
