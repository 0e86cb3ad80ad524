"""Helpers that read values from the tables: ranges, curves over life, routes and orbits."""

import math

from fireworks_render.kernels.hashing import Key, uniform
from fireworks_render.kernels.helpers import clamp, direction, mix
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Numbers, as_double, as_index, most
from fireworks_render.simulate.records import CURVE_STEPS, Record, Records

LEAST_KEPT_SHARE = 0.2  # However small a shot is, it keeps this share of its particles.
ALMOST_ONE = 0.999999  # A share is kept below 1, so that a table has an entry after its index.


@helper
def random_in(bounds: Record, key: Key, shot_key: Key) -> Numbers:
    """Return a random value in a range. A `per_shot` range gives the whole shot one value."""
    if bounds.span == 0:
        return as_double(bounds.low)
    chosen_key = shot_key if bounds.per_shot else key
    return bounds.low + bounds.span * uniform(chosen_key, bounds.purpose)


@helper
def kept_share(emitter: Record, shot: Record) -> Numbers:
    """Return the share of an emitter's particles that a shot keeps. Small shots keep fewer."""
    if shot.scale >= emitter.thin_below:
        return 1.0
    return most(as_double(shot.scale / emitter.thin_below), LEAST_KEPT_SHARE)


@helper
def curve_position(share: Numbers) -> tuple[Numbers, Numbers]:
    """Return the index of a share of life in a curve's table, and the fraction past that index."""
    position = clamp(share, 0.0, ALMOST_ONE) * CURVE_STEPS
    index = as_index(position)
    return index, position - index


@helper
def locate(waypoints: Records, shot: Record, time: float) -> tuple[float, float, bool]:
    """Return the position on a shot's route at a time, and whether the pen is down there."""
    time -= shot.start
    low = shot.first_waypoint
    high = low + shot.waypoint_count - 1
    while high - low > 1:  # This is a binary search for the waypoints on each side of the time.
        middle = (low + high) // 2
        if waypoints[middle].time <= time:
            low = middle
        else:
            high = middle
    before, after = waypoints[low], waypoints[high]
    share = clamp((time - before.time) / most(after.time - before.time, 1e-9), 0.0, 1.0)
    return mix(before.x, after.x, share), mix(before.y, after.y, share), before.pen_down


@helper
def orbit(emitter: Record, shot: Record, seconds_since_firing: float) -> tuple[float, float, float]:
    """Return an orbiting emitter's offset from its centre, and the angle that it has turned."""
    if not emitter.orbits:
        return 0.0, 0.0, 0.0
    degrees_per_second = random_in(emitter.orbit_speed, shot.key, shot.key)
    angle = degrees_per_second * (seconds_since_firing - emitter.delay.low)
    radius = random_in(emitter.orbit_radius, shot.key, shot.key) * shot.scale
    across, down = direction(angle)
    return across * radius, down * radius, angle


@helper
def first_tick(seconds_since_start: Numbers, rate: float) -> Numbers:
    """Return the index of the tick from which emission resumes at a time.

    A source emits at `rate` ticks a second. The result is the latest tick so far, or else 0.
    """
    return math.floor(most(seconds_since_start, 0.0) * rate)
