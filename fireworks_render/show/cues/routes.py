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
    """The route through timed positions, all moved by `shift`."""
    route = []
    for index, waypoint in enumerate(path):
        x, y = sky.point(waypoint.position, rng.of("waypoint", index))
        route.append(RoutePoint(waypoint.at, x + shift[0], y + shift[1]))
    return tuple(route)


def route_along(strokes: Sequence[Sequence[Point]], center: Point, duration: float) -> Route:
    """The route that draws strokes at an even speed, lifting the pen between them."""
    stops = [
        (center[0] + x, center[1] + y, index < len(stroke) - 1)
        for stroke in strokes
        for index, (x, y) in enumerate(stroke)
    ] or [(*center, False)]
    relative_times = [
        math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))
        / (1 if pen_down else LIFTED_PEN_SPEED)
        for (x0, y0, pen_down), (x1, y1, _) in pairwise(stops)
    ]
    arrivals = list(accumulate(relative_times, initial=0.0))
    pace = duration / (arrivals[-1] or 1)
    return tuple(RoutePoint(time * pace, *stop) for time, stop in zip(arrivals, stops, strict=True))
