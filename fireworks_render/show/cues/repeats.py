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
from fireworks_render.show.cues.planned import CueType, PlanContext, PlannedCue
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
        self._uneven_times: Sequence[float] = repeat.times
        numbers: Sequence[int] = range(repeat.count)
        has_random_times = at.low < at.high or repeat.every.low < repeat.every.high
        if has_random_times:
            gaps = (rng.draw(repeat.every, ("every", number)) for number in numbers[1:])
            offsets = accumulate(gaps, initial=0.0)
            times = (offset + rng.draw(at, ("at", number)) for number, offset in enumerate(offsets))
            # Arrays of doubles and integers keep a long repeat small in memory.
            self._uneven_times = array("d", times)
            numbers = array("q", sorted(numbers, key=self._uneven_times.__getitem__))
        # These are the numbers of the shots that fire, in order of time.
        self._numbers = numbers[: bisect_left(numbers, stop, key=self._time_of)]
        self.first = self._time_of(numbers[0])
        self.last = self._time_of(self._numbers[-1]) if self._numbers else self.first

    def __len__(self) -> int:
        return len(self._numbers)

    def between(self, earliest: float, latest: float) -> Iterator[tuple[int, float]]:
        """Yield the index and the time of each shot from `earliest` to `latest`."""
        first = bisect_left(self._numbers, earliest, key=self._time_of)
        end = bisect_right(self._numbers, latest, key=self._time_of)
        return ((number, self._time_of(number)) for number in self._numbers[first:end])

    def most_within(self, seconds: float) -> int:
        """Return the largest number of shots in any span of this many seconds."""
        if seconds >= self.last - self.first:
            return len(self)
        if not self._uneven_times:
            return math.floor(seconds / self._every) + 1
        times = [self._uneven_times[number] for number in self._numbers]
        # Count the shots in the span that ends at each shot.
        counts = (
            shots_so_far - bisect_left(times, at - seconds)
            for shots_so_far, at in enumerate(times, 1)
        )
        return max(counts)

    def _time_of(self, number: int) -> float:
        if self._uneven_times:
            return round(self._uneven_times[number], DECIMALS)
        return round(self._start + number * self._every, DECIMALS)


class Firing(NamedTuple):
    """One of the firings of a `repeat`, with its random values chosen."""

    number: int  # Its index in the repeat.
    rng: Rng
    at: float
    place: Point
    shift: Point  # How far the repeat has moved it from the cue's position.
    scale: float
    turn: float  # The degrees by which `fan` rotates it.
    launch: Launch | None


class RepeatedCue(PlannedCue[CueType]):
    """A cue that fires once for each count of its `repeat`."""

    def __init__(
        self, cue: CueType, rng: Rng, context: PlanContext, default_position: Position
    ) -> None:
        super().__init__(cue, rng, context)
        self._position = cue.position or default_position
        self._schedule = Schedule(cue.at, cue.repeat, self.stop, rng)
        self.first = self._schedule.first
        self.last = self._schedule.last
        self.shot_count = len(self._schedule)

    def set_bounds(
        self, system: ParticleSystem, *, reach: float, light_reach: float, alive_each: float
    ) -> None:
        """Set the cue's bounds from those of its shots, and add their rockets.

        `reach` is how long the first shot lasts, and `light_reach` is how long the last shot gives
        light. `alive_each` is the most live particles in one shot.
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
        until_cut = self.cut - self.first
        burning_seconds = max(min(reach - self.smoke_lingers, until_cut), 0)
        reach = max(min(reach, until_cut), 0)
        # Both may be infinite, and subtracting them would then give NaN.
        self.smoke_lingers = reach - burning_seconds if burning_seconds < reach else 0.0
        self.reach = reach + self.context.afterglow
        self.light_ends = self.unless_cut(self.last + light_reach)
        self.most_alive = alive_each * self._schedule.most_within(max(burning_seconds, self.lead))

    def fire(self, earliest: float, latest: float) -> Iterator[Shot]:
        for number, at in self._schedule.between(earliest, latest):
            yield from self.fire_one(self.firing(number, at))

    @abstractmethod
    def fire_one(self, firing: Firing) -> Iterator[Shot]: ...

    def firing(self, number: int, at: float) -> Firing:
        repeat = self.cue.repeat
        sky = self.context.sky
        rng = self.rng.of(number)
        progress = number / (repeat.count - 1) if repeat.count > 1 else 0.0
        turn = repeat.fan * (0.5 - progress) if repeat.count > 1 else 0.0
        start_x, start_y = sky.point(self._position, rng)
        to_x, to_y = sky.point(repeat.to, rng) if repeat.to else (start_x, start_y)
        x = start_x + (to_x - start_x) * progress
        y = start_y + (to_y - start_y) * progress
        launch = self.cue.launch or None
        if repeat.fan and launch:
            # The rockets start from one mortar at different angles, so the bursts lie on an arc.
            ground = ground_under((x, y), sky) / sky.height
            mortar = launch.origin or Position(exactly(x / sky.width), exactly(ground))
            launch = launch.changed(origin=mortar)
            x, y = _rotated((x, y), sky.point(mortar, rng), turn)
        scale = rng.draw(self.cue.scale, "scale")
        return Firing(number, rng, at, (x, y), (x - start_x, y - start_y), scale, turn, launch)


def _rotated(point: Point, pivot: Point, degrees: float) -> Point:
    cosine, sine = direction(degrees)
    across = point[0] - pivot[0]
    down = point[1] - pivot[1]
    return pivot[0] + across * cosine - down * sine, pivot[1] + across * sine + down * cosine
