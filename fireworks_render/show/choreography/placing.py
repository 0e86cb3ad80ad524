"""Fitting the steps of a show into a frame of any shape."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

from fireworks_render.kernels.arithmetic import decay
from fireworks_render.scene import Emitter
from fireworks_render.show.choreography.phrases import Step
from fireworks_render.show.sky import SHORT_SIDE, Point, Sky

EDGE = 24.0  # Units between a shell's stars and the side of the frame.
LOWEST_BURST = 0.64  # Of the frame's height.
GROUND_HALF_WIDTH = 0.42  # Of the frame: sprays from the outermost mortars stay inside it.
TALLEST_GROUND = 1.3  # The most that ground effects grow to fill a tall frame.
# Shells shrink in a narrow frame, or pairs would merge: this scale, plus so much per aspect ratio.
NARROWEST_SCALE, SCALE_PER_ASPECT = 0.5, 0.55


class Placement(NamedTuple):
    place: Point
    scale: float
    turn: float = 0.0


class Extent(NamedTuple):
    """How far a shell's stars get from the burst while they are bright, at scale 1."""

    radius: float
    drop: float


def on_ground(step: Step, scale: float, sky: Sky) -> Placement:
    return Placement(
        place=(sky.width * (0.5 + GROUND_HALF_WIDTH * step.across), sky.height),
        scale=scale * min(math.sqrt(sky.height / SHORT_SIDE), TALLEST_GROUND),
        turn=step.turn * min(sky.width / sky.height, 1),
    )


def in_sky(
    step: Step, effect: Emitter, scale: float, sky: Sky, area: tuple[Point, ...]
) -> Placement:
    """A shell made small enough to stay in the frame. It bursts in `area` if there is one."""
    radius, drop = extent_of(effect)
    scale = min(
        scale * min(NARROWEST_SCALE + SCALE_PER_ASPECT * sky.width / sky.height, 1),
        (sky.width / 2 - EDGE) / radius,
        (sky.height - 2 * EDGE) / (2 * radius + drop),
    )
    if area:
        (left, right), (top, bottom) = (sorted(sides) for sides in zip(*area, strict=True))
    else:
        left = top = radius * scale + EDGE
        right = sky.width - left
        bottom = max(min(LOWEST_BURST * sky.height, sky.height - top - drop * scale), top)
    share_across = (min(max(step.across, -1), 1) + 1) / 2
    place = (left + (right - left) * share_across, bottom + (top - bottom) * step.height)
    return Placement(place, scale)


@lru_cache(maxsize=1024)
def extent_of(effect: Emitter) -> Extent:
    """By the closed form of flight under gravity and drag, through parts and children."""
    life, drag = (effect.life.low + effect.life.high) / 2, max(effect.drag.low, 1e-3)
    travel = (1 - decay(drag * life)) / drag
    speed = max(abs(effect.speed.low), abs(effect.speed.high)) * (1 + effect.speed_jitter)
    radius, drop = speed * travel, max(effect.gravity.y.high, 0) * max(life - travel, 0) / drag
    late = [extent_of(child.effect) for child in effect.children if child.on == "death"]
    own = Extent(
        radius + max((child.radius for child in late), default=1.0),
        drop + max((child.drop for child in late), default=0.0),
    )
    return max([own, *map(extent_of, effect.parts)])
