"""Cues that fire at set times and places: `at`, `position` and `repeat`."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from fireworks_render.kernels.arithmetic import direction
from fireworks_render.scene import Launch, Position
from fireworks_render.scene.values import exactly
from fireworks_render.show.census import most_alive
from fireworks_render.show.dice import Dice
from fireworks_render.show.rigs import Rig
from fireworks_render.show.rockets import GROUND, longest_rise
from fireworks_render.show.runs import C, Run, Venue
from fireworks_render.show.schedules import Schedule
from fireworks_render.show.shots import Shot
from fireworks_render.show.sky import Point


class Firing(NamedTuple):
    number: int  # In the order of the repeat, from 0.
    dice: Dice
    at: float
    place: Point
    shift: Point  # How far the repeat has moved it from the cue's position.
    scale: float
    turn: float
    launch: Launch | None


class RepeatedRun(Run[C]):
    """A cue that fires once for each count of its `repeat`."""

    def __init__(self, cue: C, dice: Dice, venue: Venue, default_position: Position) -> None:
        super().__init__(cue, dice, venue)
        self._position = cue.position or default_position
        self._schedule = Schedule(cue.at, cue.repeat, self.stop, dice)
        self.first, self.last = self._schedule.first, self._schedule.last
        self.shot_count = len(self._schedule)

    def set_bounds(self, rig: Rig, *, reach: float, light_reach: float, alive_each: float) -> None:
        """From the first shot's reach and the last one's light. Their rockets are added here."""
        self.rigs = (rig,)
        if launch := self.cue.launch:
            tail = self.tail_rig(launch)
            self.rigs, self.lead = (rig, tail), longest_rise(launch)
            reach = max(reach, tail.reach_when_stopped(0))
            light_reach = max(light_reach, tail.reach_when_stopped(0, light_only=True))
            alive_each = max(alive_each, most_alive(tail, self.lead))
        reach = max(min(reach, self.cut - self.first), 0)
        self.reach = reach + self.venue.afterglow
        self.light_ends = self.unless_cut(self.last + light_reach)
        self.most_alive = alive_each * self._schedule.most_within(max(reach, self.lead))

    def fire(self, earliest: float, latest: float) -> Iterator[Shot]:
        for number, at in self._schedule.between(earliest, latest):
            yield from self.fire_one(self.firing(number, at))

    @abstractmethod
    def fire_one(self, firing: Firing) -> Iterator[Shot]: ...

    def firing(self, number: int, at: float) -> Firing:
        repeat, sky, dice = self.cue.repeat, self.venue.sky, self.dice.of(number)
        share = number / (repeat.count - 1) if repeat.count > 1 else 0.0
        turn = repeat.fan * (0.5 - share) if repeat.count > 1 else 0.0
        x, y = home_x, home_y = sky.point(self._position, dice)
        if repeat.to:
            to_x, to_y = sky.point(repeat.to, dice)
            x, y = x + (to_x - x) * share, y + (to_y - y) * share
        launch = self.cue.launch or None
        if repeat.fan and launch:
            # Shells fan out by their rockets: the bursts lie on an arc round one mortar.
            mortar = launch.origin or Position(exactly(x / sky.width), exactly(GROUND))
            launch = launch.changed(origin=mortar)
            x, y = _turned((x, y), sky.point(mortar, dice), turn)
        scale = dice.draw(self.cue.scale, "scale")
        return Firing(number, dice, at, (x, y), (x - home_x, y - home_y), scale, turn, launch)


def _turned(point: Point, pivot: Point, degrees: float) -> Point:
    cosine, sine = direction(degrees)
    across, down = point[0] - pivot[0], point[1] - pivot[1]
    return pivot[0] + across * cosine - down * sine, pivot[1] + across * sine + down * cosine
