"""A cue's `path`, as the route that its emitter follows."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

from fireworks_render.geometry import Point
from fireworks_render.randomness import Rng
from fireworks_render.scene import Waypoint
from fireworks_render.show.shots import Route, RoutePoint
from fireworks_render.show.sky import Sky

LIFTED_PEN_SPEED = 3.0  # A lifted pen moves this many times as fast as one that writes.


def route_through(path: Sequence[Waypoint], shift: Point, sky: Sky, rng: Rng) -> Route:
    """Return the route through timed positions, all moved by `shift`."""
    route = []
    for index, waypoint in enumerate(path):
        x, y = sky.point(waypoint.position, rng.of("waypoint", index))
        route.append(RoutePoint(waypoint.at, x + shift[0], y + shift[1]))
    return tuple(route)


def route_along(strokes: Sequence[Sequence[Point]], center: Point, duration: float) -> Route:
    """Return the route that draws strokes at an even speed, lifting the pen between them."""
    center_x, center_y = center
    points = [
        RoutePoint(0.0, center_x + x, center_y + y, pen_down=index < len(stroke) - 1)
        for stroke in strokes
        for index, (x, y) in enumerate(stroke)
    ]
    if not points:
        return (RoutePoint(0.0, center_x, center_y, pen_down=False),)
    steps = (_time_at_unit_speed(start, end) for start, end in pairwise(points))
    arrivals = list(accumulate(steps, initial=0.0))
    time_scale = duration / (arrivals[-1] or 1)
    return tuple(
        point._replace(after=arrival * time_scale)
        for point, arrival in zip(points, arrivals, strict=True)
    )


def _time_at_unit_speed(start: RoutePoint, end: RoutePoint) -> float:
    across = end.x - start.x
    down = end.y - start.y
    distance = math.sqrt(across * across + down * down)
    return distance if start.pen_down else distance / LIFTED_PEN_SPEED
