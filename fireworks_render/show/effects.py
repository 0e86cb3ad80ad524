"""`effect` cues."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from fireworks_render.scene import EffectCue, Position, Trace
from fireworks_render.scene.problems import blaming
from fireworks_render.scene.values import exactly
from fireworks_render.show.census import most_alive
from fireworks_render.show.dice import Dice
from fireworks_render.show.repeats import Firing, RepeatedRun
from fireworks_render.show.routes import route_along, route_through
from fireworks_render.show.runs import Venue
from fireworks_render.show.shots import Route, Shot, Waypoint

if TYPE_CHECKING:
    from fireworks_render.show.subjects import Subject

DEFAULT_POSITION = Position(exactly(0.5), exactly(0.4))
TRACE_HEIGHT = 420.0  # Units.


class EffectRun(RepeatedRun[EffectCue]):
    def __init__(self, cue: EffectCue, dice: Dice, venue: Venue) -> None:
        waypoints = cue.path if isinstance(cue.path, tuple) else ()
        home = waypoints[0].position if waypoints else cue.effect.position or DEFAULT_POSITION
        super().__init__(cue, dice, venue, home)
        self._rig = venue.rigger.rig(cue.effect)
        self._burns = self._own_burn()
        longest, shortest = (min(self.stop - at, self._burns) for at in (self.first, self.last))
        self.set_bounds(
            self._rig,
            reach=self._rig.reach_when_stopped(longest),
            light_reach=self._rig.reach_when_stopped(shortest, light_only=True),
            alive_each=most_alive(self._rig, max(longest, 0)),
        )
        if waypoints and math.isinf(self.light_ends):
            self.light_ends = self.last + waypoints[-1].at

    def _own_burn(self) -> float:
        """Seconds after which a shot stops when the cue does not say."""
        if self.cue.until is not None:
            return math.inf
        if isinstance(self.cue.path, Trace):
            return self.cue.path.duration
        if self.venue.scene.loop and math.isinf(self._rig.reach):
            return self.venue.closing_time  # Its next turn then takes over.
        return math.inf

    def check(self) -> None:
        self.check_sprites("effect")
        if isinstance(self.cue.path, Trace):
            subject = self._traced(self.cue.path, self.firing(0, self.first))
            with blaming(self.cue.place_of("path")):
                if self.cue.path.text:
                    subject.check()
                self.venue.keep(subject).strokes()

    def fire_one(self, firing: Firing) -> Iterator[Shot]:
        stop = min(self.stop, firing.at + self._burns)
        shot = self.shot(self._rig, firing.dice, firing.at, firing.place, stop)
        shot = replace(shot, route=self._route(firing), scale=firing.scale, turn=firing.turn)
        return self.launched(shot, firing.launch)

    def _route(self, firing: Firing) -> Route:
        path, here = self.cue.path, Waypoint(0.0, *firing.place)
        if path is None:
            return (here,)
        if isinstance(path, Trace):
            strokes = [stroke.tolist() for stroke in self._traced(path, firing).strokes()]
            return route_along(strokes, firing.place, path.duration)
        route = route_through(path, firing.shift, self.venue.sky, firing.dice)
        return (here, *route) if self.cue.position else route

    def _traced(self, path: Trace, firing: Firing) -> Subject:
        from fireworks_render.show.subjects import fit_subject  # Few scenes need fonts.

        height = firing.dice.draw(path.height, "height") if path.height else TRACE_HEIGHT
        content = path.svg or path.text or ""
        return fit_subject(content, path, height * firing.scale, firing.place, self.venue)
