"""Turning sources into particles."""

import math

from fireworks_render.kernels.hashing import Key, derive, uniform
from fireworks_render.kernels.helpers import clamp, decay, direction, mix
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import Numbers, as_index, least, most
from fireworks_render.simulate import records
from fireworks_render.simulate.flaws import is_missing, out_of_round
from fireworks_render.simulate.lookup import draw, first_tick, kept_share, locate, orbit
from fireworks_render.simulate.random_purposes import (
    AXIS,
    DEPTH,
    HEADING,
    HUE,
    HUE_SHIFT,
    JITTER,
    LINGER,
    PHASE,
    PLACE_X,
    PLACE_Y,
    REACH,
    SIZE_JITTER,
)
from fireworks_render.simulate.records import Record, Records, Tables, Window

GOLDEN_ANGLE = 137.50776405
# A star flying straight at the camera looks this much larger than one flying across.
NEARNESS = 0.22
# The weakest channel of a vivid hue. Pure blue or red is too dark to read as fire.
VIVID_FLOOR = 0.16
# Held particles let go over this share of the fall, so that words crumble and do not drop whole.
RELEASE_SPREAD = 0.3
# Words whose sparks are closer than this, in units, shed finer ones, which would else blur them.
FULL_SPACING = 8.0
# Stars stray from their even places on a sphere by about this many gaps, or spirals would show.
PACKING_JITTER = 1.2
LEAST_TIP, TIP_RANGE = 55.0, 70.0  # A tilt's axis is within 35 degrees of level.
# Rates are float32, so a tick that is due just as emission ends may come early by this share.
ROUNDING = 2e-7


@kernel
def emit(sources: Records, tables: Tables, window: Window, newborns: Records) -> int:
    """Write the particles of every tick in a window, and return how many there are.

    Unless one more would have fitted, call again with more room.
    """
    count = 0
    for index in range(len(sources)):
        source = sources[index]
        emitter, shot = tables.emitters[source.emitter], tables.shots[source.shot]
        shared_delay = _source_delay(emitter, source)
        start = source.start + shared_delay
        since = most(window.begin, window.horizon - emitter.reach) - start
        lasts = least(source.stop - start, emitter.emit_for) * (1 - ROUNDING)
        until = least(window.end, start + lasts)
        rate = draw(emitter.rate, source.key, source.shot_key)
        members = as_index(draw(emitter.count, source.key, source.shot_key) + 0.5)
        if members > 1:
            members = most(as_index(members * kept_share(emitter, shot) + 0.5), 1)
        else:
            rate *= kept_share(emitter, shot)
        if emitter.aimed:
            members = shot.target_count
        for member in range(members):
            member_key = derive(source.key, member)
            if emitter.restart:
                rate = 1 / draw(emitter.life, member_key, source.shot_key)
            tick = first_tick(since, rate)
            while (time := start + tick / rate if tick else start) < until:
                if time >= window.begin and time + emitter.reach >= window.horizon:
                    particle: Record = newborns[least(count, len(newborns) - 1)]
                    particle.key = derive(member_key, tick)
                    # Each rebirth has the same delay and life, so it starts as the last one ends.
                    timing_key = member_key if emitter.restart else particle.key
                    own_delay = draw(emitter.delay, timing_key, source.shot_key) - shared_delay
                    particle.birth = time + own_delay
                    particle.life = draw(emitter.life, timing_key, source.shot_key)
                    if _be_born(particle, source, tables, (member, members, tick), window.dt):
                        count += 1
                tick += 1  # At rate 0, the next is infinitely far off.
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
    """The part of the delay that all of a source's particles share."""
    if emitter.delay.per_shot:
        return draw(emitter.delay, source.key, source.shot_key)
    return float(emitter.delay.low)


@helper
def _be_born(
    particle: Record, source: Record, tables: Tables, place: tuple[int, int, int], dt: float
) -> bool:
    """Fill in a particle that has its key, birth and life. Returns whether it exists after all."""
    emitter, shot = tables.emitters[source.emitter], tables.shots[source.shot]
    key, shot_key = particle.key, source.shot_key
    is_lit = _throw(particle, source, tables, place)
    particle.release = particle.birth
    size_scale, hue = shot.scale * particle.nearness, uniform(key, HUE)
    row = shot.first_target + place[0]
    if emitter.aimed:
        size_scale, hue = tables.targets[row].size, tables.targets[row].hue
    _choose_color(particle, source, emitter, tables.colors, hue)
    if emitter.aimed:
        _aim(particle, tables.targets[row], shot)

    particle.last_x = particle.drawn_x = particle.x
    particle.last_y = particle.drawn_y = particle.y
    particle.gravity_x = draw(emitter.gravity_x, key, shot_key) * shot.scale
    particle.gravity_y = draw(emitter.gravity_y, key, shot_key) * shot.scale
    particle.drag = draw(emitter.drag, key, shot_key)
    particle.keep = decay(particle.drag * dt)
    particle.size = draw(emitter.size, key, shot_key) * size_scale
    particle.end_size = draw(emitter.end_size, key, shot_key) * size_scale
    particle.brightness = draw(emitter.brightness, key, shot_key) * particle.nearness
    if emitter.aimed:
        particle.nearness *= least(size_scale / FULL_SPACING, 1.0)
    particle.death = particle.release + particle.life
    particle.progress = -1
    particle.step = math.floor(particle.birth / dt)
    particle.shot_key, particle.emitter, particle.shot = shot_key, source.emitter, source.shot
    particle.points_kept = particle.newest_point = 0
    return is_lit and bool(particle.birth < source.stop)


@helper
def _throw(particle: Record, source: Record, tables: Tables, place: tuple[int, int, int]) -> bool:
    """Set a particle's position, velocity and nearness. Returns whether it lights."""
    member, members, tick = place
    emitter, shot = tables.emitters[source.emitter], tables.shots[source.shot]
    key, shot_key, scale = particle.key, source.shot_key, shot.scale
    x, y, pen_down = float(source.x), float(source.y), True
    rim_x, rim_y, turn = orbit(emitter, shot, particle.birth - source.start)
    if source.is_root:
        x, y, pen_down = locate(tables.waypoints, shot, particle.birth)
        turn += shot.turn

    keys = (key, derive(source.key, -1 - tick), shot_key)
    across, down, toward = _course(emitter, tables.pattern_points, keys, member, members)
    is_lit = not is_missing(emitter, keys, across, down)
    across, down = out_of_round(emitter, keys, across, down)
    if turn != 0:
        cosine, sine = direction(turn)
        across, down = across * cosine - down * sine, across * sine + down * cosine
    offset_x, offset_y = _birthplace(emitter, key, shot_key, across, down)
    speed = draw(emitter.speed, key, shot_key)
    speed *= 1 + emitter.speed_jitter * (2 * uniform(key, JITTER) - 1)
    particle.vx = source.vx + scale * (across * speed + draw(emitter.velocity_x, key, shot_key))
    particle.vy = source.vy + scale * (down * speed + draw(emitter.velocity_y, key, shot_key))
    particle.x = particle.home_x = x + rim_x + offset_x * scale
    particle.y = particle.home_y = y + rim_y + offset_y * scale
    particle.nearness = source.nearness * (1 + NEARNESS * toward)
    if scale < emitter.thin_below:
        # Light goes as the cube of nearness, so a power of 3/8 makes up for those left out.
        root = math.sqrt(math.sqrt(kept_share(emitter, shot)))
        particle.nearness /= root * math.sqrt(root)
    if emitter.size_jitter != 0:
        particle.nearness *= 1 + emitter.size_jitter * (2 * uniform(key, SIZE_JITTER) - 1)
    return pen_down and is_lit


@helper
def _aim(particle: Record, target: Record, shot: Record) -> None:
    """Send a particle to its place in a word or picture. Its life counts in falls."""
    particle.birth += target.delay
    particle.x, particle.y = target.from_x, target.from_y
    particle.home_x, particle.home_y = target.x, target.y
    if not math.isnan(target.r):
        particle.r, particle.g, particle.b = target.r, target.g, target.b
    linger = RELEASE_SPREAD * shot.fall * uniform(particle.key, LINGER)
    particle.release = particle.birth + shot.form + target.hold + linger
    particle.life = most(particle.life * shot.fall * (1 - RELEASE_SPREAD), 1e-3)


@helper
def _course(
    emitter: Record, pattern_points: Records, keys: tuple[Key, Key, Key], member: int, members: int
) -> tuple[float, float, float]:
    """A particle's velocity as shares of its speed: across, down and toward the camera."""
    key, volley_key, shot_key = keys
    spread = emitter.spread
    # Rings, patterns and spheres place the members of a volley evenly, as a shell packs its stars.
    rank = (member + 0.5) / members if members > 1 else uniform(key, HEADING)
    is_narrowed = emitter.has_angle or emitter.shape == records.CONE
    chance = rank if spread == records.RING else uniform(key, HEADING)
    heading = 360 * chance
    if is_narrowed:
        if emitter.angle.per_shot:
            heading = draw(emitter.angle, key, shot_key)
        else:
            heading = emitter.angle.low + emitter.angle.span * chance
        if emitter.shape == records.CONE:
            sway = chance if spread == records.RING else uniform(key, PHASE)
            heading += emitter.cone_angle * (2 * sway - 1)
    elif spread == records.RING:
        heading += 360 * uniform(volley_key, PHASE)
    elif spread == records.SPHERE and members > 1:
        heading = member * GOLDEN_ANGLE + heading * (PACKING_JITTER / math.sqrt(members))
        heading += 360 * uniform(volley_key, PHASE)
    across, down = direction(heading)

    reach, toward = 1.0, 0.0
    if spread == records.DISC:
        reach = math.sqrt(uniform(key, REACH))
    elif spread == records.SPHERE:
        toward = 1 - 2 * (member + uniform(key, DEPTH)) / members
        reach = math.sqrt(1 - toward * toward)
    elif spread == records.PATTERN:
        point = pattern_points[emitter.first_point + as_index(rank * emitter.point_count)]
        cosine, sine = direction(draw(emitter.angle, volley_key, shot_key) - 90)
        across, down = point.x * cosine - point.y * sine, point.x * sine + point.y * cosine
    across *= reach
    down *= reach
    if emitter.tilt.low == 0 and emitter.tilt.span == 0:
        return across, down, toward

    # Tip the whole volley away from the camera, about an axis that is roughly level.
    tip_x, tip_y = direction(LEAST_TIP + TIP_RANGE * uniform(shot_key, AXIS))
    cosine, sine = direction(draw(emitter.tilt, volley_key, shot_key))
    along = across * tip_x + down * tip_y
    shift = along * cosine - toward * sine - along
    return across + tip_x * shift, down + tip_y * shift, along * sine + toward * cosine


@helper
def _birthplace(
    emitter: Record, key: Key, shot_key: Key, across: float, down: float
) -> tuple[float, float]:
    """Where in the emitter's shape a particle with this course starts."""
    if emitter.shape == records.POINT:
        return 0.0, 0.0
    if emitter.shape == records.RECTANGLE:
        return (
            draw(emitter.box_x, key, shot_key) * (uniform(key, PLACE_X) - 0.5),
            draw(emitter.box_y, key, shot_key) * (uniform(key, PLACE_Y) - 0.5),
        )
    if emitter.shape == records.CONE:
        across, down = direction(360 * uniform(key, PLACE_Y))
    distance = draw(emitter.radius, key, shot_key) * math.sqrt(uniform(key, PLACE_X))
    distance /= most(math.sqrt(across * across + down * down), 1e-9)
    return across * distance, down * distance


@helper
def _choose_color(
    particle: Record, source: Record, emitter: Record, colors: Records, own_hue: float
) -> None:
    mode = emitter.color_mode
    red, green, blue, alpha = float(source.r), float(source.g), float(source.b), float(source.a)
    chance = uniform(source.shot_key, HUE)
    if mode == records.ONE_OF or mode == records.MIX:
        if mode == records.MIX:
            chance = uniform(particle.key, HUE)
        color = colors[emitter.first_color + as_index(chance * emitter.color_count)]
        red, green, blue, alpha = float(color.r), float(color.g), float(color.b), float(color.a)

    is_vivid = mode == records.RANDOM or mode == records.RAINBOW
    if is_vivid or emitter.hue_jitter != 0:
        weakest, strongest = VIVID_FLOOR, 1.0
        hue = own_hue if mode == records.RAINBOW else chance
        if not is_vivid:
            weakest, strongest = least(least(red, green), blue), most(most(red, green), blue)
            hue = _hue_of(red, green, blue, strongest, strongest - weakest)
        hue += emitter.hue_jitter * (2 * uniform(particle.key, HUE_SHIFT) - 1) / 360
        sixths = 6 * (hue - math.floor(hue))
        red = mix(weakest, strongest, clamp(abs(sixths - 3) - 1, 0.0, 1.0))
        green = mix(weakest, strongest, clamp(2 - abs(sixths - 2), 0.0, 1.0))
        blue = mix(weakest, strongest, clamp(2 - abs(sixths - 4), 0.0, 1.0))
    particle.r, particle.g, particle.b, particle.a = red, green, blue, alpha


@helper
def _hue_of(red: float, green: float, blue: float, strongest: float, chroma: float) -> Numbers:
    """A colour's hue, in turns."""
    chroma = most(chroma, 1e-9)
    if strongest == red:
        return (green - blue) / chroma / 6
    if strongest == green:
        return (2 + (blue - red) / chroma) / 6
    return (4 + (red - green) / chroma) / 6
