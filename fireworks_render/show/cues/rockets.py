"""Rockets, solved backward from the burst.

A rocket climbs against gravity and drag and bursts at its apex. Its flight is a closed form, laid
out as a route for its tail to follow, so it arrives at the cue's time and place exactly.
"""

import math
from functools import lru_cache
from typing import NamedTuple

from fireworks_render.geometry import Point
from fireworks_render.kernels.arithmetic import decay
from fireworks_render.randomness import Rng
from fireworks_render.scene import Launch
from fireworks_render.show.shots import Route, RoutePoint
from fireworks_render.show.sky import Sky

GRAVITY = 560.0  # Units/s^2. It is stronger than for stars, so that rockets rise quickly.
DRAG = 0.5  # 1/s
LEAN = 0.09  # The most that a rocket drifts sideways, as a share of its climb.
OUT_OF_SIGHT = 1.01  # A mortar just below the frame stands at this share of the frame's height.
SHORTEST_RISE = 0.3  # Seconds, unless the cue gives the rise.
LONGEST_RISE = 3.0
NEWTON_STEPS = 4
HIGHEST_APEX = 1e4  # Units. Any higher apex has the same rise time, which is LONGEST_RISE.
WAYPOINTS = 24
# A rocket stands still at its apex, so stars inherit its mean velocity over these last seconds.
HANDOVER_SECONDS = 0.12


class Flight(NamedTuple):
    rise: float  # Seconds from launch to burst.
    route: Route
    final_velocity: Point


def longest_rise(launch: Launch) -> float:
    return launch.rise.high if launch.rise else LONGEST_RISE


def ground_under(burst: Point, sky: Sky) -> float:
    """Return the y of a burst's mortar. It is on the horizon, or else below the frame."""
    x, y = burst
    ground = sky.ground_at(x)
    return ground if y < ground < sky.height else sky.height * OUT_OF_SIGHT


@lru_cache(maxsize=256)  # A shot is planned for its bounds, its sound and its pictures.
def solve_flight(launch: Launch, burst: Point, sky: Sky, rng: Rng) -> Flight:
    x, y = burst
    if launch.origin:
        from_x, from_y = sky.point(launch.origin, rng.of("from"))
    else:
        from_y = ground_under(burst, sky)
        from_x = x + (from_y - y) * rng.between(-LEAN, LEAN, "lean")
    rise = rng.draw(launch.rise, "rise") if launch.rise else rise_time(abs(from_y - y))

    def position_at(time: float) -> Point:
        share_drifted = (1 - decay(DRAG * time)) / (1 - decay(DRAG * rise))
        share_left_to_climb = _last_climb(rise - time) / _last_climb(rise)
        return from_x + (x - from_x) * share_drifted, y + (from_y - y) * share_left_to_climb

    times = (rise * index / WAYPOINTS for index in range(WAYPOINTS + 1))
    handover = min(HANDOVER_SECONDS, rise)
    near_x, near_y = position_at(rise - handover)
    velocity = ((x - near_x) / handover, (y - near_y) / handover)
    return Flight(rise, tuple(RoutePoint(time, *position_at(time)) for time in times), velocity)


def rise_time(height: float) -> float:
    """Seconds to an apex at this height, by Newton's method from the time without drag."""
    height = min(height, HIGHEST_APEX)
    time = max(math.sqrt(2 * height / GRAVITY), SHORTEST_RISE)
    for _ in range(NEWTON_STEPS):
        speed = GRAVITY / DRAG * (1 / decay(DRAG * time) - 1)
        time -= (_last_climb(time) - height) / speed
    return min(max(time, SHORTEST_RISE), LONGEST_RISE)


def _last_climb(seconds: float) -> float:
    """The height gained in the last seconds before the apex."""
    return GRAVITY / DRAG * ((1 / decay(DRAG * seconds) - 1) / DRAG - seconds)
