"""The fixed step.

Particles never act on each other, so each one takes all of its steps in a row while it is in the
processor's cache, however far the clock has jumped.
"""

import math

from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.scalars import decay, derive, flicker, mix, uniform
from fireworks_render.simulate import records
from fireworks_render.simulate.fields import curl, pull
from fireworks_render.simulate.lookup import curve_position, draw, first_tick, locate, orbit
from fireworks_render.simulate.records import Record, Records, Tables, Weather

# Purposes of random draws, apart from those at birth.
WANDER_X, WANDER_Y, CHANCE, FIRST_LINK = range(48, 52)

# A wandering particle changes its mind this often, in Hz.
WANDER_RATE = 7.0
# A held particle's spring, in time constants per `form`: it arrives within half a percent.
SPRING = 7.5
# Slower than this many units/s, a particle rests on the floor and does not count a bounce.
RESTING_SPEED = 20.0


@kernel
def move(
    pool: tuple[Records, Records],
    tables: Tables,
    weather: Weather,
    span: tuple[int, int],
    fired: Records,
) -> tuple[int, int]:
    """Step particles and collect the sources that they fire.

    `span` is the first particle to move and the step to reach. Returns the next particle to move,
    which is short of the end if `fired` filled up, and the number of sources fired.
    """
    particles, history = pool
    first, last_step = span
    dt = weather.dt
    fired_count = 0
    for index in range(first, len(particles)):
        particle = particles[index]
        emitter, shot = tables.emitters[particle.emitter], tables.shots[particle.shot]
        while particle.step < last_step and particle.step * dt <= particle.death:
            if fired_count + emitter.most_firings > len(fired):
                return index, fired_count
            begin, end = max(particle.step * dt, particle.birth), (particle.step + 1) * dt
            if emitter.trail_points:
                _remember(particle, emitter, history, begin, shot.scale)
            particle.last_x, particle.last_y = particle.x, particle.y
            if end <= particle.release:
                _seek_home(particle, SPRING / shot.form, end - begin)
            else:
                _fly(particle, emitter, shot, weather, begin, end)
                if emitter.local:
                    _ride(particle, emitter, shot, tables.waypoints, begin, end)
                elif emitter.has_floor and particle.y > emitter.floor_y >= particle.last_y:
                    _bounce(particle, emitter, end)
            if emitter.most_firings:
                fired_count = _fire(particle, tables, begin, end, fired, fired_count)
            particle.step += 1
    return len(particles), fired_count


@helper
def _fly(
    particle: Record, emitter: Record, shot: Record, weather: Weather, begin: float, end: float
) -> None:
    """One step of semi-implicit Euler. Drag acts on the speed through the air."""
    span = end - begin
    push_x, push_y = float(particle.gravity_x), float(particle.gravity_y)
    keep = float(particle.keep) if begin > particle.birth else decay(particle.drag * span)
    vx, vy = float(particle.vx), float(particle.vy)
    if emitter.thrust.low != 0 or emitter.thrust.span != 0:
        thrust = draw(emitter.thrust, particle.key, particle.shot_key) * shot.scale
        thrust /= max(math.sqrt(vx * vx + vy * vy), 1e-6)
        push_x += vx * thrust
        push_y += vy * thrust
    if emitter.wander.low != 0 or emitter.wander.span != 0:
        wander = draw(emitter.wander, particle.key, particle.shot_key) * shot.scale
        phase = (end - particle.birth) * WANDER_RATE
        push_x += wander * (2 * flicker(derive(particle.key, WANDER_X), phase) - 1)
        push_y += wander * (2 * flicker(derive(particle.key, WANDER_Y), phase) - 1)
    wind_x, wind_y = (0.0, 0.0) if emitter.local else (weather.wind_x, weather.wind_y)
    if len(weather.forces) and not emitter.local:
        time = begin
        if weather.period:
            time -= math.floor(time / weather.period) * weather.period
        pull_x, pull_y, drag = pull(weather.forces, float(particle.x), float(particle.y), time)
        push_x += pull_x
        push_y += pull_y
        keep *= decay(drag * span)
    vx = wind_x + (vx - wind_x + push_x * span) * keep
    vy = wind_y + (vy - wind_y + push_y * span) * keep
    particle.vx, particle.vy = vx, vy
    if emitter.noise_octaves:
        risen = emitter.noise_scroll * (begin - shot.start) / emitter.noise_frequency
        flow_x, flow_y = curl(
            emitter, shot.key, particle.x / shot.scale, particle.y / shot.scale + risen
        )
        vx += flow_x * emitter.noise_strength * shot.scale
        vy += flow_y * emitter.noise_strength * shot.scale
    particle.x += vx * span
    particle.y += vy * span


@helper
def _seek_home(particle: Record, stiffness: float, span: float) -> None:
    """One exact step of a critically damped spring to the particle's place in a word."""
    keep = decay(stiffness * span)
    off_x, off_y = particle.x - particle.home_x, particle.y - particle.home_y
    swing_x, swing_y = particle.vx + stiffness * off_x, particle.vy + stiffness * off_y
    particle.x = particle.home_x + (off_x + swing_x * span) * keep
    particle.y = particle.home_y + (off_y + swing_y * span) * keep
    # The offset of a hair keeps a long hold from decaying into slow, denormal numbers.
    particle.vx = (particle.vx - stiffness * swing_x * span) * keep + 1e-12
    particle.vy = (particle.vy - stiffness * swing_y * span) * keep + 1e-12


@helper
def _ride(
    particle: Record, emitter: Record, shot: Record, waypoints: Records, begin: float, end: float
) -> None:
    """Carry a local particle as far as its emitter moved. It goes out when the pen lifts."""
    moved_x, moved_y = 0.0, 0.0
    for is_end in range(2):
        time = end if is_end else begin
        x, y, pen_down = locate(waypoints, shot, time)
        if not pen_down:
            particle.death = min(particle.death, begin)
            return
        rim_x, rim_y, _ = orbit(emitter, shot, time - shot.start)
        moved_x, moved_y = x + rim_x - moved_x, y + rim_y - moved_y
    particle.x += moved_x
    particle.y += moved_y


@helper
def _bounce(particle: Record, emitter: Record, time: float) -> None:
    particle.y = emitter.floor_y - (particle.y - emitter.floor_y) * emitter.bounce
    if particle.vy > RESTING_SPEED:
        particle.release -= emitter.life_loss * particle.life
        # A life that is burnt out ends just inside this step, so that it is the last.
        particle.death = min(particle.death, max(particle.release + particle.life, time - 1e-9))
    particle.vy = -abs(particle.vy) * emitter.bounce
    particle.vx *= 1 - emitter.friction


@helper
def _remember(
    particle: Record, emitter: Record, history: Records, time: float, scale: float
) -> None:
    """Add the present position to the particle's ring of past points, if it is time to."""
    age = time - particle.birth
    if particle.points_kept:
        newest = history[particle.ring + (particle.points_kept - 1) % emitter.trail_points]
        moved_x, moved_y, gap = particle.x - newest.x, particle.y - newest.y, emitter.trail_gap
        if (age - newest.age) * (emitter.trail_points - 1) < emitter.trail_length:
            return
        if moved_x * moved_x + moved_y * moved_y < gap * gap * scale * scale:
            return
    point = history[particle.ring + particle.points_kept % emitter.trail_points]
    point.x, point.y, point.age = particle.x, particle.y, age
    particle.points_kept += 1


@helper
def _fire(
    particle: Record, tables: Tables, begin: float, end: float, fired: Records, count: int
) -> int:
    """Append the sources that a particle's links fire during one step. Returns the new count."""
    emitter = tables.emitters[particle.emitter]
    share = max((end - particle.release) / particle.life, 0.0)
    for index in range(emitter.first_link, emitter.end_link):
        link = tables.links[index]
        link_key = derive(particle.key, FIRST_LINK + link.purpose)
        in_flight = link.share == records.IN_FLIGHT
        if not in_flight and not particle.progress < link.share <= share:
            continue
        # Siblings start their trains at different phases, or their sparks would form rings.
        start = particle.birth + uniform(link_key, -1) / link.rate
        tick = first_tick(begin - start, link.rate) if in_flight else 0
        while True:
            chance = float(link.chance)
            if in_flight:
                time = start + tick / link.rate
                if time >= min(end, particle.death):
                    break
                chance *= link.rate_curve[curve_position(share)[0]] if time >= begin else 0
            else:
                due = particle.release + link.share * particle.life if link.share else begin
                time = min(max(due, begin), end)
            key = derive(link_key, tick)
            if uniform(key, CHANCE) < chance:
                source = fired[count]
                source.start, source.stop = time, math.inf
                source.key = derive(key, tables.emitters[link.emitter].part)
                source.shot_key = particle.shot_key if in_flight else key
                _hand_down(particle, link, (time - begin) / max(end - begin, 1e-12), source)
                count += 1
            tick += 1
            if not in_flight:
                break
    particle.progress = share
    return count


@helper
def _hand_down(particle: Record, link: Record, along_step: float, source: Record) -> None:
    source.x = mix(particle.last_x, particle.x, along_step)
    source.y = mix(particle.last_y, particle.y, along_step)
    source.vx, source.vy = particle.vx * link.inherit, particle.vy * link.inherit
    source.r, source.g, source.b, source.a = particle.r, particle.g, particle.b, particle.a
    source.nearness = particle.nearness
    source.emitter, source.shot, source.is_root = link.emitter, particle.shot, False


@helper
def position_at(particle: Record, time: float, dt: float) -> tuple[float, float]:
    """Where a particle is at a time within its latest step."""
    end = particle.step * dt
    share = max((end - time) / max(min(dt, end - particle.birth), 1e-12), 0.0)
    share = min(share, 1.0)
    return mix(particle.x, particle.last_x, share), mix(particle.y, particle.last_y, share)


@kernel
def reap(pool: tuple[Records, Records], tables: Tables, time: float, dt: float) -> tuple[int, int]:
    """Drop the particles that show no more after `time`, and note where the others are then.

    Order is kept. Returns how many particles and past points remain.
    """
    particles, history = pool
    count, points = 0, 0
    for index in range(len(particles)):
        particle = particles[index]
        emitter = tables.emitters[particle.emitter]
        if min(particle.death + emitter.lingers, tables.shots[particle.shot].cut) <= time:
            continue
        particle.drawn_x, particle.drawn_y = position_at(particle, time, dt)
        if count < index:
            for point in range(min(particle.points_kept, emitter.trail_points)):
                history[points + point] = history[particle.ring + point]
            particle.ring = points
            particles[count] = particle
        count, points = count + 1, points + emitter.trail_points
    return count, points
