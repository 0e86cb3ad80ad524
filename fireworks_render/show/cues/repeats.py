"""Cues that fire at set times and places: `at`, `position` and `repeat`."""

from __future__ import annotations

import math
from abc import abstractmethod
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from fireworks_render.geometry import Point
from fireworks_render.kernels.arithmetic import direction
from fireworks_render.randomness import Rng
from fireworks_render.scene import Launch, Position, Range, Repeat
from fireworks_render.scene.values import exactly
from fireworks_render.show.cues.planned import C, PlanContext, PlannedCue
from fireworks_render.show.cues.rockets import ground_under, longest_rise
from fireworks_render.show.shots import Shot
from fireworks_render.show.systems.bounds import most_alive
from fireworks_render.show.systems.particle_system import ParticleSystem

DECIMALS = 7  # Times are rounded, so that three steps of 0.1 s fall exactly on the frame at 0.3 s.


class Schedule:
    """The times of the shots that come before `stop`. Evenly spaced times are not stored."""

    def __init__(self, at: Range, repeat: Repeat, stop: float, rng: Rng) -> None:
        self._start = at.low
        self._every = repeat.every.low
        self._drawn: Sequence[float] = repeat.times  # The time of each shot, if they are uneven.
        numbers: Sequence[int] = range(repeat.count)
        if at.low < at.high or repeat.every.low < repeat.every.high:
            gaps = (rng.draw(repeat.every, ("every", number)) for number in numbers[1:])
            offsets = enumerate(accumulate(gaps, initial=0.0))
            self._drawn = array("d", (offset + rng.draw(at, ("at", n)) for n, offset in offsets))
            numbers = array("q", sorted(numbers, key=self._drawn.__getitem__))
        self._numbers = numbers[: bisect_left(numbers, stop, key=self._time_of)]
        self.first = self._time_of(numbers[0])
        self.last = self._time_of(self._numbers[-1]) if self._numbers else self.first

    def __len__(self) -> int:
        return len(self._numbers)

    def between(self, earliest: float, latest: float) -> Iterator[tuple[int, float]]:
        """The number in the repeat and the time of each shot from one time to another."""
        first = bisect_left(self._numbers, earliest, key=self._time_of)
        end = bisect_right(self._numbers, latest, key=self._time_of)
        return ((number, self._time_of(number)) for number in self._numbers[first:end])

    def most_within(self, seconds: float) -> int:
        """The largest number of shots in any span of this many seconds."""
        if seconds >= self.last - self.first:
            return len(self)
        if not self._drawn:
            return math.floor(seconds / self._every) + 1
        times = [self._drawn[number] for number in self._numbers]
        return max(count - bisect_left(times, at - seconds) for count, at in enumerate(times, 1))

    def _time_of(self, number: int) -> float:
        time = self._drawn[number] if self._drawn else self._start + number * self._every
        return round(time, DECIMALS)


class Firing(NamedTuple):
    """One count of a repeat, with its random values drawn."""

    number: int  # Its place in the repeat, counted from 0.
    rng: Rng
    at: float
    place: Point
    shift: Point  # How far the repeat has moved it from the cue's position.
    scale: float
    turn: float
    launch: Launch | None


class RepeatedCue(PlannedCue[C]):
    """A cue that fires once for each count of its `repeat`."""

    def __init__(self, cue: C, rng: Rng, context: PlanContext, default_position: Position) -> None:
        super().__init__(cue, rng, context)
        self._position = cue.position or default_position
        self._schedule = Schedule(cue.at, cue.repeat, self.stop, rng)
        self.first, self.last = self._schedule.first, self._schedule.last
        self.shot_count = len(self._schedule)

    def set_bounds(
        self, system: ParticleSystem, *, reach: float, light_reach: float, alive_each: float
    ) -> None:
        """Set the cue's bounds from those of its shots, and add their rockets.

        `reach` is that of the first shot, and `light_reach` that of the last.
        """
        self.systems = (system,)
        launch = self.cue.launch
        if launch:
            tail = self.tail_system(launch)
            self.systems = (system, tail)
            self.lead = longest_rise(launch)
            reach = max(reach, tail.reach_when_stopped(0))
            light_reach = max(light_reach, tail.reach_when_stopped(0, light_only=True))
            alive_each = max(alive_each, most_alive(tail, self.lead))
        busy = max(min(reach - self.smoke_lingers, self.cut - self.first), 0)
        reach = max(min(reach, self.cut - self.first), 0)
        self.smoke_lingers = reach - busy if busy < reach else 0.0
        self.reach = reach + self.context.afterglow
        self.light_ends = self.unless_cut(self.last + light_reach)
        self.most_alive = alive_each * self._schedule.most_within(max(busy, self.lead))

    def fire(self, earliest: float, latest: float) -> Iterator[Shot]:
        for number, at in self._schedule.between(earliest, latest):
            yield from self.fire_one(self.firing(number, at))

    @abstractmethod
    def fire_one(self, firing: Firing) -> Iterator[Shot]: ...

    def firing(self, number: int, at: float) -> Firing:
        repeat = self.cue.repeat
        sky = self.context.sky
        rng = self.rng.of(number)
        share = number / (repeat.count - 1) if repeat.count > 1 else 0.0
        turn = repeat.fan * (0.5 - share) if repeat.count > 1 else 0.0
        home_x, home_y = sky.point(self._position, rng)
        to_x, to_y = sky.point(repeat.to, rng) if repeat.to else (home_x, home_y)
        x = home_x + (to_x - home_x) * share
        y = home_y + (to_y - home_y) * share
        launch = self.cue.launch or None
        if repeat.fan and launch:
            # Shells fan out by their rockets: the bursts lie on an arc round one mortar.
            ground = ground_under((x, y), sky) / sky.height
            mortar = launch.origin or Position(exactly(x / sky.width), exactly(ground))
            launch = launch.changed(origin=mortar)
            x, y = _turned((x, y), sky.point(mortar, rng), turn)
        scale = rng.draw(self.cue.scale, "scale")
        return Firing(number, rng, at, (x, y), (x - home_x, y - home_y), scale, turn, launch)


def _turned(point: Point, pivot: Point, degrees: float) -> Point:
    cosine, sine = direction(degrees)
    across = point[0] - pivot[0]
    down = point[1] - pivot[1]
    return pivot[0] + across * cosine - down * sine, pivot[1] + across * sine + down * cosine
