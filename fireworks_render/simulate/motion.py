"""The motion of particles, in steps of a fixed length.

A *pack* is sixteen particles that move together, one in each *lane* of a vector. Particles never
act on each other, so a pack takes all the steps that are due before the next pack takes any. It
then stays in the processor's cache. The particles of a pack need not be at the same step.
"""

import math

from fireworks_render.kernels.hashing import derive, flicker, uniform
from fireworks_render.kernels.helpers import decay
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import (
    WIDTH,
    Lanes,
    Mask,
    as_double,
    as_single,
    from_bits,
    least,
    most,
    pick,
    where,
)
from fireworks_render.kernels.memory import prefetch
from fireworks_render.kernels.packs import Member, Together, member, together
from fireworks_render.simulate import records
from fireworks_render.simulate.children import StepTimes, fire_children
from fireworks_render.simulate.fields import curl, pull
from fireworks_render.simulate.lookup import locate, orbit, random_in
from fireworks_render.simulate.pool import PACKS, Pool
from fireworks_render.simulate.random_purposes import BURN_OUT, WANDER_X, WANDER_Y
from fireworks_render.simulate.records import Record, Records, Tables, Weather

WANDER_RATE = 7.0  # A wandering particle's random push changes this many times a second.
# The interval between a trail's points is multiplied by this. If a point were due exactly on a
# step, rounding would decide its step, and the repetitions of a loop would differ.
TRAIL_POINT_SLACK = 0.9999
# The spring that pulls a spark into a word has this many time constants in the word's `form` time.
# The spark then arrives within half a percent.
SPRING_TIME_CONSTANTS = 7.5
# A word that is held for t seconds sinks by sag * t / (t + SAG_SECONDS).
SAG_SECONDS = 2.6
SAG_WAVELENGTH = 330.0  # The sag varies along a word over this many units.
SAG_UNEVENNESS = 0.3  # The sag is smaller by up to this share in some parts of a word.
DRIFT_RATE = 1.7  # A held spark changes its direction this many times a second.
# Stars burn out before they land, at most this share of their burst's height above the ground.
BURN_OUT_HEIGHT = 0.3
# A particle that hits the floor more slowly than this, in units a second, loses no life.
RESTING_SPEED = 20.0
INSTANT = 1e-9  # A particle that goes out during a step dies this many seconds before its end.


@kernel
def move(
    pool: Pool, tables: Tables, weather: Weather, first_pack: int, last_step: int, fired: Records
) -> tuple[int, int]:
    """Step particles up to `last_step`, and collect the sources that they fire.

    Return the next pack to move and the number of sources in `fired`. If `fired` fills up, the
    function returns early, and the caller must call it again from that pack.
    """
    dt = weather.dt
    fired_count = 0
    for index in range(first_pack, pool.used[PACKS]):
        pack = pool.packs[index]
        if pack.step != last_step:
            prefetch(pool.particles, (index + 2,))
        emitter = tables.emitters[pack.emitter]
        shot = tables.shots[pack.shot]
        is_smoke = emitter.sprite >= records.PUFF  # PUFF and TRACK are the last sprite codes.
        if is_smoke:  # A formula gives the position of smoke, so it takes no steps.
            pack.step = last_step
        # Only fire that starts in the sky goes out at the ground. Snow, confetti and effects that
        # stand near the camera pass in front of it.
        start_y = tables.waypoints[shot.first_waypoint].y
        starts_above_ground = 0 < start_y <= weather.ground < math.inf
        can_land = emitter.blend == records.ADD and starts_above_ground
        whole_pack = together(pool.particles[index], from_bits(pack.alive))
        while pack.step != last_step:
            now = whole_pack.step * dt
            is_due = (whole_pack.step < last_step) & (now <= whole_pack.death)
            moving = from_bits(pack.alive) & is_due
            if not moving:
                pack.step = last_step
                break
            if fired_count + WIDTH * emitter.most_firings > len(fired):
                return index, fired_count
            particles = together(whole_pack, moving)
            begin = most(now, particles.birth)
            end = (particles.step + 1) * dt
            step = StepTimes(begin, end)
            if emitter.trail_points:
                for lane in moving:
                    particle = member(particles, lane)
                    _record_trail_point(
                        particle, emitter, pool.history, pick(begin, lane), shot.scale
                    )
            particles.last_x, particles.last_y = particles.x, particles.y
            held = moving & (end <= particles.release)  # These sparks are part of a word.
            if held:
                _seek_home(together(particles, held), shot, step)
            flying = moving ^ held  # These are all the other moving particles.
            if flying:
                _fly(together(particles, flying), emitter, shot, weather, step)
                if emitter.local:
                    for lane in flying:
                        particle = member(particles, lane)
                        _follow_emitter(
                            particle,
                            emitter,
                            shot,
                            tables.waypoints,
                            pick(begin, lane),
                            pick(end, lane),
                        )
                elif emitter.has_floor:
                    _bounce(particles, flying, emitter, end)
                elif can_land:
                    _burn_out(particles, flying, start_y, weather.ground, end)
            if emitter.most_firings:
                fired_count = fire_children(
                    particles, moving, pack, tables, step, fired, fired_count
                )
            particles.step += 1
    return pool.used[PACKS], fired_count


@helper
def _fly(
    particles: Together, emitter: Record, shot: Record, weather: Weather, step: StepTimes
) -> None:
    """Take one step of semi-implicit Euler. Drag acts on the velocity relative to the wind."""
    begin, end = step
    seconds = as_single(end - begin)
    drag_factor = particles.drag_factor
    is_newborn = begin <= particles.birth
    if is_newborn:
        drag_factor = where(is_newborn, decay(particles.drag * seconds), drag_factor)
    push_x, push_y = particles.gravity_x, particles.gravity_y
    vx, vy = particles.vx, particles.vy
    if emitter.thrust.low != 0 or emitter.thrust.span != 0:
        thrust = (
            as_single(random_in(emitter.thrust, particles.key, particles.shot_key)) * shot.scale
        )
        thrust /= most(math.sqrt(vx * vx + vy * vy), 1e-6)
        push_x += vx * thrust
        push_y += vy * thrust
    if emitter.wander.low != 0 or emitter.wander.span != 0:
        wander = random_in(emitter.wander, particles.key, particles.shot_key) * shot.scale
        phase = (end - particles.birth) * WANDER_RATE
        push_x += as_single(wander * (2 * flicker(derive(particles.key, WANDER_X), phase) - 1))
        push_y += as_single(wander * (2 * flicker(derive(particles.key, WANDER_Y), phase) - 1))
    wind_x, wind_y = (0.0, 0.0) if emitter.local else (weather.wind_x, weather.wind_y)
    if len(weather.forces) and not emitter.local:
        time = begin
        if weather.period:
            time -= math.floor(time / weather.period) * weather.period
        pull_x, pull_y, drag = pull(weather.forces, particles.x, particles.y, time)
        push_x += pull_x
        push_y += pull_y
        drag_factor *= decay(drag * seconds)
    vx = wind_x + (vx - wind_x + push_x * seconds) * drag_factor
    vy = wind_y + (vy - wind_y + push_y * seconds) * drag_factor
    particles.vx, particles.vy = vx, vy
    if emitter.noise_octaves:
        # The pattern of the noise scrolls upward.
        scrolled = (begin - shot.start) * (emitter.noise_scroll / emitter.noise_frequency)
        flow_x, flow_y = curl(
            emitter, shot.key, particles.x / shot.scale, particles.y / shot.scale + scrolled
        )
        vx += as_single(flow_x) * (emitter.noise_strength * shot.scale)
        vy += as_single(flow_y) * (emitter.noise_strength * shot.scale)
    particles.x += vx * seconds
    particles.y += vy * seconds


@helper
def _seek_home(particles: Together, shot: Record, step: StepTimes) -> None:
    """Take one exact step of the critically damped spring that pulls a spark into a word."""
    begin, end = step
    stiffness = SPRING_TIME_CONSTANTS / shot.form
    seconds = as_single(end - begin)
    home_x, home_y = _sagging_home(particles, shot, end - particles.birth)
    damping = decay(stiffness * seconds)
    offset_x, offset_y = particles.x - home_x, particles.y - home_y
    swing_x, swing_y = particles.vx + stiffness * offset_x, particles.vy + stiffness * offset_y
    particles.x = home_x + (offset_x + swing_x * seconds) * damping
    particles.y = home_y + (offset_y + swing_y * seconds) * damping
    # The tiny offset keeps the speed from decaying into denormal floats, which are slow.
    particles.vx = (particles.vx - stiffness * swing_x * seconds) * damping + 1e-12
    particles.vy = (particles.vy - stiffness * swing_y * seconds) * damping + 1e-12


@helper
def _sagging_home(particles: Together, shot: Record, age: Lanes) -> tuple[Lanes, Lanes]:
    """Return the sparks' current targets. A held word sinks unevenly, and its sparks stray."""
    held_seconds = as_single(most(age - shot.form, 0.0))
    wave = as_single(flicker(particles.shot_key, as_double(particles.home_x) / SAG_WAVELENGTH))
    sunk = shot.sag * held_seconds / (held_seconds + SAG_SECONDS) * (1 - SAG_UNEVENNESS * wave)
    across = as_single(flicker(derive(particles.key, WANDER_X), age * DRIFT_RATE))
    down = as_single(flicker(derive(particles.key, WANDER_Y), age * DRIFT_RATE))
    x = particles.home_x + shot.drift * (2 * across - 1)
    y = particles.home_y + sunk + shot.drift * (2 * down - 1)
    return x, y


@helper
def _follow_emitter(
    particle: Member, emitter: Record, shot: Record, waypoints: Records, begin: float, end: float
) -> None:
    """Move a particle with its emitter, for `space: local`. It goes out if the pen is lifted."""
    x0, y0, was_pen_down = _emitter_position(emitter, shot, waypoints, begin)
    x1, y1, is_pen_down = _emitter_position(emitter, shot, waypoints, end)
    if was_pen_down and is_pen_down:
        particle.x += x1 - x0
        particle.y += y1 - y0
    else:
        particle.death = least(particle.death, begin)


@helper
def _emitter_position(
    emitter: Record, shot: Record, waypoints: Records, time: float
) -> tuple[float, float, bool]:
    """Return where an emitter is on its route and its orbit, and whether the pen is down."""
    x, y, pen_down = locate(waypoints, shot, time)
    orbit_x, orbit_y, _ = orbit(emitter, shot, time - shot.start)
    return x + orbit_x, y + orbit_y, pen_down


@helper
def _bounce(particles: Together, flying: Mask, emitter: Record, time: Lanes) -> None:
    """Reflect the particles that have crossed their emitter's floor during this step."""
    crossed = flying & (particles.y > emitter.floor_y) & (particles.last_y <= emitter.floor_y)
    landed = together(particles, crossed)
    hit_hard = together(particles, crossed & (particles.vy > RESTING_SPEED))
    # Moving the start of its life back makes a particle older.
    hit_hard.release -= emitter.life_loss * hit_hard.life
    # If the bounce uses up the life, the particle dies just before the end of this step.
    hit_hard.death = least(hit_hard.death, most(hit_hard.release + hit_hard.life, time - INSTANT))
    landed.y = emitter.floor_y - (landed.y - emitter.floor_y) * emitter.bounce
    landed.vy = abs(landed.vy) * -emitter.bounce
    landed.vx *= 1 - emitter.friction


@helper
def _burn_out(particles: Together, flying: Mask, shot_y: float, ground: float, time: Lanes) -> None:
    """Put out the stars that come close to the ground, each at a random height."""
    burn_out_height = (ground - shot_y) * BURN_OUT_HEIGHT
    near_ground = flying & (particles.y > ground - burn_out_height) & (particles.last_y <= ground)
    if near_ground:
        end_y = ground - burn_out_height * as_single(uniform(particles.key, BURN_OUT))
        # A particle that was born below that height burns until it reaches the ground.
        end_y = where(particles.last_y > end_y, ground, end_y)
        landed = together(particles, near_ground & (particles.y > end_y))
        landed.death = least(landed.death, time - INSTANT)


@helper
def _record_trail_point(
    particle: Member, emitter: Record, history: Records, time: float, scale: float
) -> None:
    """Add the present position to the particle's ring buffer of past points, if a point is due."""
    age = time - particle.birth
    if particle.points_kept:
        newest = history[particle.ring + particle.newest_point]
        moved_x, moved_y = particle.x - newest.x, particle.y - newest.y
        gap = emitter.trail_gap
        intervals = emitter.trail_points - 1
        if (age - newest.age) * intervals < emitter.trail_length * TRAIL_POINT_SLACK:
            return
        if moved_x * moved_x + moved_y * moved_y < gap * gap * scale * scale:
            return
        particle.newest_point = (particle.newest_point + 1) % emitter.trail_points
    point = history[particle.ring + particle.newest_point]
    point.x = particle.x
    point.y = particle.y
    point.age = age
    particle.points_kept = least(particle.points_kept + 1, emitter.trail_points)
