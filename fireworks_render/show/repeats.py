"""Cues that fire at set times and places: `at`, `position` and `repeat`."""

from __future__ import annotations

from abc import abstractmethod
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from fireworks_render.kernels.arithmetic import direction
from fireworks_render.scene import Launch, Position
from fireworks_render.scene.values import exactly
from fireworks_render.show.census import most_alive
from fireworks_render.show.dice import Dice
from fireworks_render.show.rockets import GROUND, longest_rise
from fireworks_render.show.runs import C, Run, Venue
from fireworks_render.show.shots import Shot
from fireworks_render.show.sky import Point


class Firing(NamedTuple):
    number: int  # In the order of the repeat, from 0.
    dice: Dice
    at: float
    place: Point
    scale: float
    turn: float
    launch: Launch | None


class RepeatedRun(Run[C]):
    """A cue that fires once for each count of its `repeat`."""

    def __init__(self, cue: C, dice: Dice, venue: Venue, default_position: Position) -> None:
        super().__init__(cue, dice, venue)
        self.position = cue.position or default_position
        self.launch = cue.launch or None
        self.lead = longest_rise(self.launch) if self.launch else 0.0
        count, every = cue.repeat.count, cue.repeat.every
        gaps = (dice.draw(every, ("every", number)) for number in range(1, count))
        times = array("d", accumulate(gaps, initial=0.0))
        for number in range(count):
            # Rounding undoes the drift of the sum, so that 0.1 three times is the frame at 0.3.
            times[number] = round(times[number] + dice.draw(cue.at, ("at", number)), 7)
        numbers = (number for number in range(count) if times[number] < self.stop)
        self._numbers = array("q", sorted(numbers, key=times.__getitem__))
        self._times = array("d", map(times.__getitem__, self._numbers))
        self.first, self.last = (self._times[0], self._times[-1]) if self._times else (0.0, 0.0)
        self.shot_count = len(self._times)

    def bound(self, reach: float, alive_each: float) -> None:
        """Set the run's bounds from those of one shot, and add its rocket's."""
        if self.launch:
            tail = self.tail_rig(self.launch)
            reach = max(reach, tail.reach_when_stopped(0))
            alive_each = max(alive_each, most_alive(tail))
        self.reach = reach + self.venue.afterglow
        overlapping = (
            number + 1 - bisect_left(self._times, time - reach)
            for number, time in enumerate(self._times)
        )
        self.most_alive = alive_each * max(overlapping, default=0)

    def fire(self, earliest: float, latest: float) -> Iterator[Shot]:
        for index in range(bisect_left(self._times, earliest), bisect_right(self._times, latest)):
            yield from self.fire_one(self.firing(self._numbers[index], self._times[index]))

    @abstractmethod
    def fire_one(self, firing: Firing) -> Iterator[Shot]: ...

    def firing(self, number: int, at: float) -> Firing:
        repeat, sky, dice = self.cue.repeat, self.venue.sky, self.dice.of(number)
        share = number / (repeat.count - 1) if repeat.count > 1 else 0.0
        x, y = sky.point(self.position, dice)
        if repeat.to:
            to_x, to_y = sky.point(repeat.to, dice)
            x, y = x + (to_x - x) * share, y + (to_y - y) * share
        turn = repeat.fan * (0.5 - share) if repeat.count > 1 else 0.0
        launch = self.launch
        if repeat.fan and launch:
            # Shells fan out by their rockets: the bursts lie on an arc round one mortar.
            mortar = launch.origin or Position(exactly(x / sky.width), exactly(GROUND))
            launch = launch.model_copy(update={"origin": mortar})
            foot_x, foot_y = sky.point(mortar, dice)
            cosine, sine = direction(turn)
            across, down = x - foot_x, y - foot_y
            x, y = foot_x + across * cosine - down * sine, foot_y + across * sine + down * cosine
        return Firing(number, dice, at, (x, y), dice.draw(self.cue.scale, "scale"), turn, launch)
