"""Framing: where in a sky of any shape each phrase goes, and how large.

Shells gather over three barges, with quiet sky beside them. A phrase is tried in a few places, and
takes the most central one where no shell hides another's heart. A shell that would burst behind
words then moves aside. As in a camera's frame, an edge may cut a shell.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from fireworks_render.geometry import Point
from fireworks_render.kernels.arithmetic import decay
from fireworks_render.randomness import Rng
from fireworks_render.scene import Emitter
from fireworks_render.show.choreography.phrases import Phrase, Step
from fireworks_render.show.cues.planned import Reserved
from fireworks_render.show.sky import SHORT_SIDE, Sky

# Sizes go by the sky's length: its height, or less if it is so narrow or square that shells merge.
WIDTH_SHARE, DIAGONAL_SHARE = 1.0, 0.6
LARGEST_RADIUS = 0.56  # Of that length, however large the effect.
# The least room from a burst to the frame's side, its top and the horizon, in radii.
SIDE_ROOM, TOP_ROOM, GROUND_ROOM = 0.65, 0.88, 0.95
HEADROOM = 0.2  # Of the land's height: a wide view of a place has more sky over the display.
CLEAR_SKY = 0.17  # The share of the sky, above the horizon, that is left to the ground effects.
GROUND_REACH = 0.42  # How high a ground effect of size 1 climbs, as a share of the sky's length.
TRIES = 10
REMEMBERED = 16  # The latest shells, which a phrase keeps clear of.
WIDEST_CLUSTER = 0.7  # Of the frame.
PLAN_WIDTH = 2.2  # In the cluster's breadth. A narrow frame crops the plan, so shapes stay open.
AREA_STRETCH = 1.6  # A written `area` is filled, with no quiet sky beside the shells.
FOCUS_RANGE = (0.04, 0.22)  # How far from the middle of the plan the middle barge lies.
CALIBRES = (0.84, 1.02)  # The seed scales every shell, as if the camera stood nearer or further.
BARGE_GAP = (0.25, 0.42)  # From one to the next, as a share of the sky's length.
# Of a rocket's climb. A shell further out, as beside words, has its own mortar.
STEEPEST_LEAN = 0.4
CLUSTER_STAY_SECONDS = 2.7
OFF_FOCUS_COST = 2.4  # A cluster's breadth away, against 1 for two shells in one place.
NEAREST_BURSTS = 0.9  # Of two shells' radii together. Closer than this, they hide each other.
BRIGHT_SHARE = 0.75  # Of a star's life.
WORD_ROOM = 0.38  # The least room from a burst to words, in radii. Its rim is dimmed behind them.
GROUND_OVERSHOOT = 1.5  # Of the room under words: a ground effect has faded before its top.
WORD_TRIES = 24
LEAST_ROOM = 0.4  # What makes way for words needs room for this much of its size.
KEPT_SIZE = 0.62  # A shell then keeps this much, since tiny ones look like icons.


class Placement(NamedTuple):
    place: Point
    scale: float
    turn: float = 0.0
    barge: float | None = None  # The x from which its rocket rises.


class Extent(NamedTuple):
    """How far and how long an effect's stars fly, at scale 1."""

    radius: float
    drop: float
    seconds: float


class _Burst(NamedTuple):
    x: float
    y: float
    radius: float
    start: float
    end: float


class Placer:
    """Places the phrases of one part of a show, which it is given in order of time."""

    def __init__(
        self, sky: Sky, area: tuple[Point, ...], words: Sequence[Reserved], site: Rng, spread: float
    ) -> None:
        self._sky, self._area, self._words = sky, area, words
        diagonal = math.sqrt(sky.width * sky.horizon)
        self._length = min(sky.horizon, WIDTH_SHARE * sky.width, DIAGONAL_SHARE * diagonal)
        self._breadth = min(spread * self._length, WIDEST_CLUSTER * sky.width)  # Of the cluster.
        self._stretch = AREA_STRETCH if area else max(PLAN_WIDTH * self._breadth / sky.width, 1)
        reach = 0.0 if area else min(sky.width / sky.height, 1)
        self._focus = site.pick((-reach, reach), "side") * site.between(*FOCUS_RANGE, "focus")
        middle = (1 + self._focus) * sky.width / 2
        self._barges = {
            side: middle + side * self._length * site.between(*BARGE_GAP, side)
            for side in (-1, 0, 1)
        }
        self._site = site
        self._calibre = site.between(*CALIBRES, "calibre")
        self._bursts = deque[_Burst](maxlen=REMEMBERED)

    def on_ground(self, phrase: Phrase, effect: Emitter, scale: float) -> list[Placement | None]:
        """Nothing is fired where words leave no room above the ground."""
        sky, (radius, drop, seconds) = self._sky, extent_of(effect)
        side = phrase.rng.pick((-1, 1), "side")
        upright = min(sky.width / sky.horizon / 1.5, 1)  # Fans close up in a narrow frame.
        placements: list[Placement | None] = []
        for step, at in zip(phrase.shape.steps, phrase.times, strict=True):
            x = self._mortar(side * step.across)
            wanted = GROUND_REACH * step.size * scale * math.sqrt(self._length * sky.horizon)
            above = (
                box
                for box in self._shown(at, at + seconds)
                if box.top < sky.horizon and box.left - wanted / 2 < x < box.right + wanted / 2
            )
            reach = min([wanted, *(GROUND_OVERSHOOT * (sky.horizon - box.bottom) for box in above)])
            turn = side * step.turn * math.sqrt(upright)
            placement = Placement((x, sky.horizon), reach / (radius - drop), turn)
            placements.append(placement if reach >= LEAST_ROOM * wanted else None)
        return placements

    def in_sky(self, phrase: Phrase, effect: Emitter, scale: float) -> list[Placement | None]:
        extent, timed = extent_of(effect), list(zip(phrase.shape.steps, phrase.times, strict=True))

        def tried(steps: list[tuple[Step, float]], rng: Rng) -> list[_Burst]:
            side, shift, lift = _variation(phrase, rng)
            moved = (
                (step._replace(across=side * step.across + shift, height=step.height + lift), at)
                for step, at in steps
            )
            return [self._burst(step, extent, scale, at) for step, at in moved]

        gathers = not (phrase.is_salvo or self._area)
        center = self._cluster_center(min(phrase.times)) if gathers else None
        placements: list[Placement | None] = []
        # A salvo fills the sky and cannot move as one, so each of its shells finds its own room.
        for group in [[one] for one in timed] if phrase.is_salvo else [timed]:
            rng = phrase.rng.of("place", len(placements))
            tries = (tried(group, rng.of(number)) for number in range(TRIES))
            best = min(tries, key=lambda bursts: self._cost(bursts, center))
            for index, burst in enumerate(best):
                x, y, radius, *_ = aside = self._beside_words(burst, rng.of("aside", index))
                self._bursts.append(aside)
                placements.append(
                    Placement((x, y), radius / extent.radius, barge=self._barge(x, y))
                )
        return placements

    def _cluster_center(self, time: float) -> float:
        """The x that shells gather around. It moves along the line of barges now and then."""
        stay = math.floor(time / CLUSTER_STAY_SECONDS)
        return self._mortar(self._site.between(-1, 1, ("cluster", stay)))

    def _mortar(self, across: float) -> float:
        """The x of a point on the line of barges, which stand at -1, 0 and 1."""
        middle = self._barges[0]
        outer = self._barges[1 if across > 0 else -1]
        return middle + abs(across) * (outer - middle)

    def _barge(self, x: float, y: float) -> float | None:
        nearest = min(self._barges.values(), key=lambda barge: abs(barge - x))
        return nearest if abs(nearest - x) < STEEPEST_LEAN * (self._sky.horizon - y) else None

    def _burst(self, step: Step, extent: Extent, scale: float, at: float) -> _Burst:
        natural = extent.radius * step.size * self._length / SHORT_SIDE
        radius = self._calibre * scale * min(natural, LARGEST_RADIUS * self._length)
        across = self._focus + self._stretch * step.across
        x, y = self._point(across, step.height, radius, extent.drop / extent.radius)
        return _Burst(x, y, radius, at, at + BRIGHT_SHARE * extent.seconds)

    def _point(self, across: float, height: float, radius: float, droop: float = 0.0) -> Point:
        """A place on the plan of the sky, or of the cue's area, for a shell of some size."""
        sky = self._sky
        if self._area:
            (left, right), (top, bottom) = (sorted(both) for both in zip(*self._area, strict=True))
        else:
            left, top = min(SIDE_ROOM * radius, sky.width / 2), TOP_ROOM * radius
            top += HEADROOM * min(sky.height - sky.horizon, sky.horizon)
            right = sky.width - left
            bottom = (1 - CLEAR_SKY) * sky.horizon - (GROUND_ROOM + droop / 3) * radius
            top, bottom = min(top, sky.horizon / 2), max(bottom, min(top, sky.horizon / 2))
        across, height = (min(max(across, -1), 1) + 1) / 2, min(max(height, 0), 1)
        return left + (right - left) * across, bottom + (top - bottom) * height

    def _cost(self, bursts: Sequence[_Burst], center: float | None = None) -> float:
        """How much some bursts would hide or be hidden, and how far they are from `center`."""
        cost = 0.0
        for burst in bursts:
            if center is not None:
                off = (burst.x - center) / self._breadth
                cost += OFF_FOCUS_COST * off * off
            for other in self._bursts:
                together = min(burst.end, other.end) - max(burst.start, other.start)
                if together > 0:
                    apart = _length(burst.x - other.x, burst.y - other.y)
                    overlap = max(1 - apart / (NEAREST_BURSTS * (burst.radius + other.radius)), 0)
                    cost += overlap * overlap * min(together, 1)
        return cost

    def _beside_words(self, burst: _Burst, rng: Rng) -> _Burst:
        """The burst if it is clear of words, or else the best of some other places and sizes."""
        boxes = self._shown(burst.start, burst.end)

        def fitted(x: float, y: float) -> _Burst:
            room = min((_distance(x, y, box) for box in boxes), default=math.inf)
            edges = () if self._area else (min(x, self._sky.width - x) / SIDE_ROOM, y / SIDE_ROOM)
            return burst._replace(x=x, y=y, radius=min(burst.radius, room / WORD_ROOM, *edges))

        if all(_distance(burst.x, burst.y, box) >= WORD_ROOM * burst.radius for box in boxes):
            return burst
        least = LEAST_ROOM * burst.radius
        places = (
            self._point(rng.between(-1, 1, ("x", n)), rng.between(0, 1, ("y", n)), least)
            for n in range(WORD_TRIES)
        )
        best = max(
            (fitted(*place) for place in ((burst.x, burst.y), *places)),
            key=lambda other: other.radius / burst.radius - 2 * self._cost([other]),
        )
        return best._replace(radius=max(best.radius, KEPT_SIZE * burst.radius))

    def _shown(self, start: float, end: float) -> list[Reserved]:
        return [box for box in self._words if box.start < end and box.end > start]


def _variation(phrase: Phrase, rng: Rng) -> tuple[int, float, float]:
    """Which way round a phrase is fired, and how far it is moved across and up."""
    if phrase.is_salvo:
        return 1, rng.between(-0.07, 0.07, "shift"), rng.between(-0.15, 0.15, "lift")
    side = rng.pick((-1, 1), "side")
    return side, rng.between(-0.6, 0.6, "shift"), rng.between(-0.3, 0.3, "lift")


def _length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


def _distance(x: float, y: float, box: Reserved) -> float:
    """To a box with round ends, since words seldom fill the corners. It is negative inside."""
    half_width, half_height = (box.right - box.left) / 2, (box.bottom - box.top) / 2
    corner = min(half_width, half_height)
    across = max(abs(x - box.left - half_width) - half_width + corner, 0)
    down = max(abs(y - box.top - half_height) - half_height + corner, 0)
    return _length(across, down) - corner


@lru_cache(maxsize=1024)
def extent_of(effect: Emitter) -> Extent:
    """By the closed form of flight under gravity and drag, with those of its second break."""
    if effect.parts and not (effect.burst.high or effect.rate.high):
        return max(map(extent_of, effect.parts))
    life, drag = (effect.life.low + effect.life.high) / 2, max(effect.drag.low, 1e-3)
    travel = (1 - decay(drag * life)) / drag
    speed = effect.speed.magnitude
    radius, drop = speed * travel, max(effect.gravity.y.high, 0) * max(life - travel, 0) / drag
    late = [extent_of(child.effect) for child in effect.children if child.on == "death"]
    return Extent(
        radius + max((child.radius for child in late), default=1.0),
        drop + max((child.drop for child in late), default=0.0),
        life + max((child.seconds for child in late), default=0.0),
    )
