"""Reading the tables: ranges, curves over life and routes."""

import math

from fireworks_render.kernels.hashing import Key, uniform
from fireworks_render.kernels.helpers import clamp, direction, mix
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Numbers, as_double, as_index, most
from fireworks_render.simulate.records import CURVE_STEPS, Record, Records

THINNEST = 0.2  # The least share of its particles that a small shot keeps.


@helper
def draw(span: Record, key: Key, shot_key: Key) -> Numbers:
    """A range's value for a particle, or for its whole shot if the range says so."""
    if span.span == 0:
        return as_double(span.low)
    return span.low + span.span * uniform(shot_key if span.per_shot else key, span.purpose)


@helper
def kept_share(emitter: Record, shot: Record) -> Numbers:
    """The share of an emitter's particles that a shot of its scale has."""
    if shot.scale >= emitter.thin_below:
        return 1.0
    return most(as_double(shot.scale / emitter.thin_below), THINNEST)


@helper
def curve_position(share: Numbers) -> tuple[Numbers, Numbers]:
    """The interval of a table over life that holds a share, and how far into it the share is."""
    position = clamp(share, 0.0, 0.999999) * CURVE_STEPS
    index = as_index(position)
    return index, position - index


@helper
def locate(waypoints: Records, shot: Record, time: float) -> tuple[float, float, bool]:
    """Where a shot's route is at a time, and whether the pen is down there."""
    time -= shot.start
    low = shot.first_waypoint
    high = low + shot.waypoint_count - 1
    while high - low > 1:
        middle = (low + high) >> 1
        if waypoints[middle].time <= time:
            low = middle
        else:
            high = middle
    before, after = waypoints[low], waypoints[high]
    share = clamp((time - before.time) / most(after.time - before.time, 1e-9), 0.0, 1.0)
    return mix(before.x, after.x, share), mix(before.y, after.y, share), before.pen_down


@helper
def orbit(emitter: Record, shot: Record, since_firing: float) -> tuple[float, float, float]:
    """How far an orbiting emitter is from its centre, and the angle that it has turned."""
    if not emitter.orbits:
        return 0.0, 0.0, 0.0
    angle = draw(emitter.orbit_speed, shot.key, shot.key) * (since_firing - emitter.delay.low)
    radius = draw(emitter.orbit_radius, shot.key, shot.key) * shot.scale
    across, down = direction(angle)
    return across * radius, down * radius, angle


@helper
def first_tick(since_start: Numbers, rate: float) -> Numbers:
    """The last tick of an emission that is not after `since_start` seconds, or else its first."""
    return math.floor(most(since_start, 0.0) * rate)
