"""The birth of particles from sources.

A *source* is one firing of an emitter. It emits at regular *ticks*, or only once, and each tick
emits one *volley* of particles. A *key* seeds the random numbers of a source or a particle.

A particle's *prominence* is a factor on its size and brightness. An *aimed* particle flies to a
target in a word or a picture.
"""

import math

from fireworks_render.kernels.hashing import Key, derive, uniform
from fireworks_render.kernels.helpers import clamp, decay, direction, mix
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import Numbers, as_index, least, most
from fireworks_render.simulate import records
from fireworks_render.simulate.courses import (
    RandomKeys,
    VolleySlot,
    course_of,
    is_missing,
    out_of_round,
)
from fireworks_render.simulate.lookup import first_tick, kept_share, locate, orbit, random_in
from fireworks_render.simulate.random_purposes import (
    HUE,
    HUE_SHIFT,
    JITTER,
    LINGER,
    PLACE_X,
    PLACE_Y,
    SIZE_JITTER,
)
from fireworks_render.simulate.records import EmissionWindow, Record, Records, Tables

# A star that flies straight at the camera looks larger by this share.
NEARNESS_GAIN = 0.22
# This is the weakest channel of a vivid hue. Pure blue or red is too dark to look like fire.
VIVID_FLOOR = 0.16
# The sparks of a word are released over this share of its fall, so that the word crumbles.
RELEASE_SPREAD = 0.3
# If a word's sparks are closer than this many units, their children shrink, so as not to blur it.
FULL_SPACING = 8.0
# Rates are float32, so a tick that is due exactly as emission ends could slip in before the end.
# The duration of emission is shortened by this share to prevent that.
ROUNDING_MARGIN = 2e-7
SHORTEST_FALL_SECONDS = 1e-3


@kernel
def emit(sources: Records, tables: Tables, window: EmissionWindow, newborns: Records) -> int:
    """Write the particles of every tick in a window, and return how many there are.

    If the count reaches the length of `newborns`, the caller must try again with a larger array.
    """
    count = 0
    for index in range(len(sources)):
        source = sources[index]
        emitter = tables.emitters[source.emitter]
        shot = tables.shots[source.shot]
        shared_delay = _source_delay(emitter, source)
        start = source.start + shared_delay
        # Ticks are skipped if they are before the window, or if their particles will be
        # gone before `window.oldest_needed`.
        seconds_skipped = most(window.begin, window.oldest_needed - emitter.reach) - start
        duration = least(source.stop - start, emitter.emit_for) * (1 - ROUNDING_MARGIN)
        end = least(window.end, start + duration)
        rate = random_in(emitter.rate, source.key, source.shot_key)
        volley_size = as_index(random_in(emitter.count, source.key, source.shot_key) + 0.5)
        # A small shot has smaller volleys or, if it emits single particles, a lower rate.
        if volley_size > 1:
            volley_size = most(as_index(volley_size * kept_share(emitter, shot) + 0.5), 1)
        else:
            rate *= kept_share(emitter, shot)
        if emitter.aimed:
            volley_size = shot.target_count
        for number in range(volley_size):
            slot_key = derive(source.key, number)
            if emitter.restart:  # The particle is born again each time that it dies.
                rate = 1 / random_in(emitter.life, slot_key, source.shot_key)
            tick = first_tick(seconds_skipped, rate)
            time = start
            if tick > 0:  # A single volley has a rate of 0, and 0 / 0 would be NaN.
                time = start + tick / rate
            while time < end:
                if time >= window.begin and time + emitter.reach >= window.oldest_needed:
                    # Once the array is full, its last element is overwritten.
                    particle: Record = newborns[least(count, len(newborns) - 1)]
                    particle.key = derive(slot_key, tick)
                    # Each rebirth has the same delay and life, so lives follow without a gap.
                    timing_key = slot_key if emitter.restart else particle.key
                    extra_delay = (
                        random_in(emitter.delay, timing_key, source.shot_key) - shared_delay
                    )
                    particle.birth = time + extra_delay
                    particle.life = random_in(emitter.life, timing_key, source.shot_key)
                    slot = VolleySlot(number, volley_size, tick)
                    if _initialize(particle, source, tables, slot, window.dt):
                        count += 1
                tick += 1
                time = start + tick / rate  # At rate 0 this is infinite, which ends the loop.
    return count


@kernel
def keep_unfinished(sources: Records, emitters: Records, time: float) -> int:
    """Move to the front the sources that may emit after a time, and return how many there are."""
    count = 0
    for index in range(len(sources)):
        source = sources[index]
        if least(source.start + emitters[source.emitter].lasts, source.stop) >= time:
            sources[count] = source
            count += 1
    return count


@helper
def _source_delay(emitter: Record, source: Record) -> Numbers:
    """Return the part of the delay that all of a source's particles share."""
    if emitter.delay.per_shot:
        return random_in(emitter.delay, source.key, source.shot_key)
    return float(emitter.delay.low)


@helper
def _initialize(
    particle: Record, source: Record, tables: Tables, slot: VolleySlot, dt: float
) -> bool:
    """Fill in a particle that has its key, birth and life. Return False to discard it."""
    emitter = tables.emitters[source.emitter]
    shot = tables.shots[source.shot]
    key = particle.key
    shot_key = source.shot_key
    ignites = _throw(particle, source, tables, slot)
    particle.release = particle.birth
    size_scale = shot.scale * particle.prominence
    hue = uniform(key, HUE)
    target_row = shot.first_target + slot.number
    if emitter.aimed:
        size_scale = tables.targets[target_row].size
        hue = tables.targets[target_row].hue
    _choose_color(particle, source, emitter, tables.colors, hue)
    if emitter.aimed:
        _aim(particle, tables.targets[target_row], shot)

    particle.last_x = particle.drawn_x = particle.x
    particle.last_y = particle.drawn_y = particle.y
    particle.gravity_x = random_in(emitter.gravity_x, key, shot_key) * shot.scale
    particle.gravity_y = random_in(emitter.gravity_y, key, shot_key) * shot.scale
    particle.drag = random_in(emitter.drag, key, shot_key)
    particle.drag_factor = decay(particle.drag * dt)
    particle.size = random_in(emitter.size, key, shot_key) * size_scale
    particle.end_size = random_in(emitter.end_size, key, shot_key) * size_scale
    particle.brightness = random_in(emitter.brightness, key, shot_key) * particle.prominence
    if emitter.aimed:
        particle.prominence *= least(size_scale / FULL_SPACING, 1.0)
    particle.death = particle.release + particle.life
    particle.progress = -1  # A negative value leaves the children that fire at birth still due.
    particle.step = math.floor(particle.birth / dt)
    particle.shot_key = shot_key
    particle.emitter = source.emitter
    particle.shot = source.shot
    particle.points_kept = particle.newest_point = 0
    return ignites and bool(particle.birth < source.stop)


@helper
def _throw(particle: Record, source: Record, tables: Tables, slot: VolleySlot) -> bool:
    """Set a particle's position, velocity and prominence. Return whether it is emitted at all."""
    emitter = tables.emitters[source.emitter]
    shot = tables.shots[source.shot]
    key = particle.key
    shot_key = source.shot_key
    scale = shot.scale
    x, y = float(source.x), float(source.y)
    pen_down = True
    orbit_x, orbit_y, turn = orbit(emitter, shot, particle.birth - source.start)
    if source.is_root:
        x, y, pen_down = locate(tables.waypoints, shot, particle.birth)
        turn += shot.turn

    # Volleys use negative indices, so that their keys differ from the keys of the particles.
    volley_key = derive(source.key, -1 - slot.tick)
    keys = RandomKeys(key, volley_key, shot_key)
    across, down, toward = course_of(emitter, tables.pattern_points, keys, slot)
    ignites = not is_missing(emitter, keys, across, down)
    across, down = out_of_round(emitter, keys, across, down)
    if turn != 0:
        cosine, sine = direction(turn)
        across, down = across * cosine - down * sine, across * sine + down * cosine
    offset_x, offset_y = _birthplace(emitter, key, shot_key, across, down)
    speed = random_in(emitter.speed, key, shot_key)
    speed *= 1 + emitter.speed_jitter * (2 * uniform(key, JITTER) - 1)
    particle.vx = source.vx + scale * (
        across * speed + random_in(emitter.velocity_x, key, shot_key)
    )
    particle.vy = source.vy + scale * (down * speed + random_in(emitter.velocity_y, key, shot_key))
    particle.x = particle.home_x = x + orbit_x + offset_x * scale
    particle.y = particle.home_y = y + orbit_y + offset_y * scale
    particle.prominence = source.prominence * (1 + NEARNESS_GAIN * toward)
    if scale < emitter.thin_below:
        # A small shot has fewer particles, so each is made more prominent. Light grows with the
        # cube of prominence, so dividing by kept_share^(3/8) keeps about the same total.
        fourth_root = math.sqrt(math.sqrt(kept_share(emitter, shot)))
        particle.prominence /= fourth_root * math.sqrt(fourth_root)
    if emitter.size_jitter != 0:
        particle.prominence *= 1 + emitter.size_jitter * (2 * uniform(key, SIZE_JITTER) - 1)
    return pen_down and ignites


@helper
def _aim(particle: Record, target: Record, shot: Record) -> None:
    """Send a particle to its target in a word or a picture.

    On entry, the particle's `life` is a share of the shot's `fall` time. It is turned into seconds.
    """
    particle.birth += target.delay
    particle.x, particle.y = target.from_x, target.from_y
    particle.home_x, particle.home_y = target.x, target.y
    if not math.isnan(target.r):
        particle.r, particle.g, particle.b = target.r, target.g, target.b
    linger = RELEASE_SPREAD * shot.fall * uniform(particle.key, LINGER)
    particle.release = particle.birth + shot.form + target.hold + linger
    particle.life = most(particle.life * shot.fall * (1 - RELEASE_SPREAD), SHORTEST_FALL_SECONDS)


@helper
def _birthplace(
    emitter: Record, key: Key, shot_key: Key, across: float, down: float
) -> tuple[float, float]:
    """Return a particle's starting point in the emitter's shape, given its direction of flight."""
    if emitter.shape == records.POINT:
        return 0.0, 0.0
    if emitter.shape == records.RECTANGLE:
        return (
            random_in(emitter.box_x, key, shot_key) * (uniform(key, PLACE_X) - 0.5),
            random_in(emitter.box_y, key, shot_key) * (uniform(key, PLACE_Y) - 0.5),
        )
    if emitter.shape == records.CONE:
        across, down = direction(360 * uniform(key, PLACE_Y))
    distance = random_in(emitter.radius, key, shot_key) * math.sqrt(uniform(key, PLACE_X))
    distance /= most(math.sqrt(across * across + down * down), 1e-9)
    return across * distance, down * distance


@helper
def _choose_color(
    particle: Record, source: Record, emitter: Record, colors: Records, rainbow_hue: float
) -> None:
    """Set a particle's colour. `rainbow_hue` is used only if the colour is `rainbow`."""
    mode = emitter.color_mode
    red, green, blue, alpha = float(source.r), float(source.g), float(source.b), float(source.a)
    random_share = uniform(source.shot_key, HUE)
    if mode == records.ONE_OF or mode == records.MIX:
        if mode == records.MIX:
            random_share = uniform(particle.key, HUE)
        color = colors[emitter.first_color + as_index(random_share * emitter.color_count)]
        red, green, blue, alpha = float(color.r), float(color.g), float(color.b), float(color.a)

    is_vivid = mode == records.RANDOM or mode == records.RAINBOW
    if is_vivid or emitter.hue_jitter != 0:
        weakest = VIVID_FLOOR
        strongest = 1.0
        hue = rainbow_hue if mode == records.RAINBOW else random_share
        if not is_vivid:
            weakest = least(least(red, green), blue)
            strongest = most(most(red, green), blue)
            hue = _hue_of(red, green, blue, strongest, strongest - weakest)
        hue += emitter.hue_jitter * (2 * uniform(particle.key, HUE_SHIFT) - 1) / 360
        # This is the usual conversion from a hue to red, green and blue.
        sixths = 6 * (hue - math.floor(hue))
        red = mix(weakest, strongest, clamp(abs(sixths - 3) - 1, 0.0, 1.0))
        green = mix(weakest, strongest, clamp(2 - abs(sixths - 2), 0.0, 1.0))
        blue = mix(weakest, strongest, clamp(2 - abs(sixths - 4), 0.0, 1.0))
    particle.r, particle.g, particle.b, particle.a = red, green, blue, alpha


@helper
def _hue_of(red: float, green: float, blue: float, strongest: float, chroma: float) -> Numbers:
    """Return a colour's hue as a share of the colour wheel."""
    chroma = most(chroma, 1e-9)
    if strongest == red:
        return (green - blue) / chroma / 6
    if strongest == green:
        return (2 + (blue - red) / chroma) / 6
    return (4 + (red - green) / chroma) / 6
