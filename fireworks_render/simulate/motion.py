"""The fixed step.

Particles never act on each other, so each pack takes all of its steps in a row while it is in the
processor's cache, however far the clock has jumped. Its particles need not be at the same step.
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
from fireworks_render.simulate.children import fire
from fireworks_render.simulate.fields import curl, pull
from fireworks_render.simulate.lookup import draw, locate, orbit
from fireworks_render.simulate.pool import PACKS, Pool
from fireworks_render.simulate.random_purposes import BURN_OUT, WANDER_X, WANDER_Y
from fireworks_render.simulate.records import Record, Records, Tables, Weather

Step = tuple[Lanes, Lanes]  # When it begins and ends.

# A wandering particle changes its mind this often, in Hz.
WANDER_RATE = 7.0
# A trail's point that is due exactly on a step must not depend on rounding, or loops would differ.
SLACK = 0.9999
# A held particle's spring, in time constants per `form`: it arrives within half a percent.
SPRING = 7.5
# A word has sunk half of its sag after this long, so that one held for minutes stays in its place.
SAG_SECONDS = 2.6
SAG_WAVELENGTH, SAG_UNEVENNESS = 330.0, 0.3  # Units, and a share of the sag.
DRIFT_RATE = 1.7  # Hz.
# A shell's stars are made to burn out in the air: up to this share of its height above the ground.
BURN_OUT_HEIGHT = 0.3
# Slower than this many units/s, a particle rests on the floor and does not count a bounce.
RESTING_SPEED = 20.0


@kernel
def move(
    pool: Pool, tables: Tables, weather: Weather, span: tuple[int, int], fired: Records
) -> tuple[int, int]:
    """Step particles and collect the sources that they fire.

    `span` is the first pack to move and the step to reach. Returns the next pack to move, which is
    short of the end if `fired` filled up, and the number of sources fired.
    """
    first, last_step = span
    dt, fired_count = weather.dt, 0
    for index in range(first, pool.used[PACKS]):
        pack = pool.packs[index]
        if pack.step != last_step:
            prefetch(pool.particles, (index + 2,))
        emitter, shot = tables.emitters[pack.emitter], tables.shots[pack.shot]
        if emitter.sprite >= records.PUFF:  # Smoke's place is a closed form.
            pack.step = last_step
        # Only fire that starts in the sky: weather, paper and what stands nearer pass in front.
        start_y = tables.waypoints[shot.first_waypoint].y
        can_land = emitter.blend == records.ADD and 0 < start_y <= weather.ground < math.inf
        everyone = together(pool.particles[index], from_bits(pack.alive))
        while pack.step != last_step:
            now = everyone.step * dt
            moving = from_bits(pack.alive) & (everyone.step < last_step) & (now <= everyone.death)
            if not moving:
                pack.step = last_step
                break
            if fired_count + WIDTH * emitter.most_firings > len(fired):
                return index, fired_count
            particles = together(everyone, moving)
            step = begin, end = most(now, particles.birth), (particles.step + 1) * dt
            if emitter.trail_points:
                for lane in moving:
                    _remember(
                        member(particles, lane),
                        emitter,
                        pool.history,
                        pick(begin, lane),
                        shot.scale,
                    )
            particles.last_x, particles.last_y = particles.x, particles.y
            held = moving & (end <= particles.release)
            if held:
                _seek_home(together(particles, held), shot, step)
            flying = moving ^ held
            if flying:
                _fly(together(particles, flying), emitter, shot, weather, step)
                if emitter.local:
                    for lane in flying:
                        times = (pick(begin, lane), pick(end, lane))
                        _ride(member(particles, lane), emitter, shot, tables.waypoints, times)
                elif emitter.has_floor:
                    _bounce(particles, flying, emitter, end)
                elif can_land:
                    _land(particles, flying, (start_y, weather.ground), end)
            if emitter.most_firings:
                fired_count = fire(
                    (particles, moving), (emitter, shot), tables, step, fired, fired_count
                )
            particles.step += 1
    return pool.used[PACKS], fired_count


@helper
def _fly(particles: Together, emitter: Record, shot: Record, weather: Weather, step: Step) -> None:
    """One step of semi-implicit Euler. Drag acts on the speed through the air."""
    begin, end = step
    span, keep = as_single(end - begin), particles.keep
    is_newborn = begin <= particles.birth
    if is_newborn:
        keep = where(is_newborn, decay(particles.drag * span), keep)
    push_x, push_y, vx, vy = particles.gravity_x, particles.gravity_y, particles.vx, particles.vy
    if emitter.thrust.low != 0 or emitter.thrust.span != 0:
        thrust = as_single(draw(emitter.thrust, particles.key, particles.shot_key)) * shot.scale
        thrust /= most(math.sqrt(vx * vx + vy * vy), 1e-6)
        push_x += vx * thrust
        push_y += vy * thrust
    if emitter.wander.low != 0 or emitter.wander.span != 0:
        wander = draw(emitter.wander, particles.key, particles.shot_key) * shot.scale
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
        keep *= decay(drag * span)
    vx = wind_x + (vx - wind_x + push_x * span) * keep
    vy = wind_y + (vy - wind_y + push_y * span) * keep
    particles.vx, particles.vy = vx, vy
    if emitter.noise_octaves:
        risen = (begin - shot.start) * (emitter.noise_scroll / emitter.noise_frequency)
        flow_x, flow_y = curl(
            emitter, shot.key, particles.x / shot.scale, particles.y / shot.scale + risen
        )
        vx += as_single(flow_x) * (emitter.noise_strength * shot.scale)
        vy += as_single(flow_y) * (emitter.noise_strength * shot.scale)
    particles.x += vx * span
    particles.y += vy * span


@helper
def _seek_home(particles: Together, shot: Record, step: Step) -> None:
    """One exact step of a critically damped spring to each particle's place in a word."""
    begin, end = step
    stiffness, span = SPRING / shot.form, as_single(end - begin)
    home_x, home_y = _sagging_home(particles, shot, end - particles.birth)
    keep = decay(stiffness * span)
    off_x, off_y = particles.x - home_x, particles.y - home_y
    swing_x, swing_y = particles.vx + stiffness * off_x, particles.vy + stiffness * off_y
    particles.x = home_x + (off_x + swing_x * span) * keep
    particles.y = home_y + (off_y + swing_y * span) * keep
    # The offset of a hair keeps a long hold from decaying into slow, denormal numbers.
    particles.vx = (particles.vx - stiffness * swing_x * span) * keep + 1e-12
    particles.vy = (particles.vy - stiffness * swing_y * span) * keep + 1e-12


@helper
def _sagging_home(particles: Together, shot: Record, age: Lanes) -> tuple[Lanes, Lanes]:
    """A held word sinks, unevenly along its length, and each spark strays about its place."""
    held = as_single(most(age - shot.form, 0.0))
    wave = as_single(flicker(particles.shot_key, as_double(particles.home_x) / SAG_WAVELENGTH))
    sunk = shot.sag * held / (held + SAG_SECONDS) * (1 - SAG_UNEVENNESS * wave)
    across = as_single(flicker(derive(particles.key, WANDER_X), age * DRIFT_RATE))
    down = as_single(flicker(derive(particles.key, WANDER_Y), age * DRIFT_RATE))
    x = particles.home_x + shot.drift * (2 * across - 1)
    return x, particles.home_y + sunk + shot.drift * (2 * down - 1)


@helper
def _ride(
    particle: Member, emitter: Record, shot: Record, waypoints: Records, step: tuple[float, float]
) -> None:
    """Carry a local particle as far as its emitter moved. It goes out when the pen lifts."""
    moved_x, moved_y = 0.0, 0.0
    for time in step:
        x, y, pen_down = locate(waypoints, shot, time)
        if not pen_down:
            particle.death = least(particle.death, step[0])
            return
        rim_x, rim_y, _ = orbit(emitter, shot, time - shot.start)
        moved_x, moved_y = x + rim_x - moved_x, y + rim_y - moved_y
    particle.x += moved_x
    particle.y += moved_y


@helper
def _bounce(particles: Together, flying: Mask, emitter: Record, time: Lanes) -> None:
    crossed = flying & (particles.y > emitter.floor_y) & (particles.last_y <= emitter.floor_y)
    landed = together(particles, crossed)
    struck = together(particles, crossed & (particles.vy > RESTING_SPEED))
    struck.release -= emitter.life_loss * struck.life
    # A life that is burnt out ends just inside this step, so that it is the last.
    struck.death = least(struck.death, most(struck.release + struck.life, time - 1e-9))
    landed.y = emitter.floor_y - (landed.y - emitter.floor_y) * emitter.bounce
    landed.vy = abs(landed.vy) * -emitter.bounce
    landed.vx *= 1 - emitter.friction


@helper
def _land(particles: Together, flying: Mask, fall: tuple[float, float], time: Lanes) -> None:
    """`fall` is from the y of the shot to that of the ground."""
    start, ground = fall
    band = (ground - start) * BURN_OUT_HEIGHT
    low = flying & (particles.y > ground - band) & (particles.last_y <= ground)
    if low:
        end = ground - band * as_single(uniform(particles.key, BURN_OUT))
        end = where(particles.last_y > end, ground, end)  # It was born below that.
        landed = together(particles, low & (particles.y > end))
        landed.death = least(landed.death, time - 1e-9)


@helper
def _remember(
    particle: Member, emitter: Record, history: Records, time: float, scale: float
) -> None:
    """Add the present position to the particle's ring of past points, if it is time to."""
    age = time - particle.birth
    if particle.points_kept:
        newest = history[particle.ring + particle.newest_point]
        moved_x, moved_y, gap = particle.x - newest.x, particle.y - newest.y, emitter.trail_gap
        if (age - newest.age) * (emitter.trail_points - 1) < emitter.trail_length * SLACK:
            return
        if moved_x * moved_x + moved_y * moved_y < gap * gap * scale * scale:
            return
        particle.newest_point = (particle.newest_point + 1) % emitter.trail_points
    point = history[particle.ring + particle.newest_point]
    point.x, point.y, point.age = particle.x, particle.y, age
    particle.points_kept = least(particle.points_kept + 1, emitter.trail_points)
