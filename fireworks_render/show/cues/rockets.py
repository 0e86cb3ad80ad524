"""Rockets, solved backward from the burst.

A rocket climbs against gravity and drag and bursts at its apex. Its flight has a closed-form
solution, so it arrives exactly at the cue's time and place. Its tail follows that route.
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
ROUTE_SEGMENTS = 24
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


@lru_cache(maxsize=256)  # A flight is needed again for bounds, for sound and for frames.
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
        share_left_to_climb = _climb_before_apex(rise - time) / _climb_before_apex(rise)
        return from_x + (x - from_x) * share_drifted, y + (from_y - y) * share_left_to_climb

    times = (rise * index / ROUTE_SEGMENTS for index in range(ROUTE_SEGMENTS + 1))
    handover = min(HANDOVER_SECONDS, rise)
    near_x, near_y = position_at(rise - handover)
    velocity = ((x - near_x) / handover, (y - near_y) / handover)
    return Flight(rise, tuple(RoutePoint(time, *position_at(time)) for time in times), velocity)


def rise_time(height: float) -> float:
    """Return the seconds to climb to an apex. Newton's method starts from the drag-free time."""
    height = min(height, HIGHEST_APEX)
    time = max(math.sqrt(2 * height / GRAVITY), SHORTEST_RISE)
    for _ in range(NEWTON_STEPS):
        speed = GRAVITY / DRAG * (1 / decay(DRAG * time) - 1)
        time -= (_climb_before_apex(time) - height) / speed
    return min(max(time, SHORTEST_RISE), LONGEST_RISE)


def _climb_before_apex(seconds: float) -> float:
    """Return the height that a rocket gains in its last `seconds` before the apex."""
    return GRAVITY / DRAG * ((1 / decay(DRAG * seconds) - 1) / DRAG - seconds)
