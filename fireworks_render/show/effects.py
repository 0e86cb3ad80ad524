"""`effect` cues."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from fireworks_render.scene import EffectCue, Position, SpriteSheet, Trace
from fireworks_render.scene.values import exactly
from fireworks_render.show.census import most_alive
from fireworks_render.show.dice import Dice
from fireworks_render.show.repeats import Firing, RepeatedRun
from fireworks_render.show.rigs import Rig
from fireworks_render.show.routes import route_along, route_through
from fireworks_render.show.runs import Venue
from fireworks_render.show.shots import Route, Shot, Waypoint

DEFAULT_POSITION = Position(exactly(0.5), exactly(0.4))
TRACE_HEIGHT = 420.0  # Units.


class EffectRun(RepeatedRun[EffectCue]):
    def __init__(self, cue: EffectCue, dice: Dice, venue: Venue) -> None:
        super().__init__(cue, dice, venue, cue.effect.position or DEFAULT_POSITION)
        self.rig = venue.rigger.rig(cue.effect)
        path = cue.path
        # A tracing stops when it is done, unless the cue says when.
        self._burns = path.duration if isinstance(path, Trace) and not cue.until else math.inf
        self.bound(self._reach(self.first, light_only=False), most_alive(self.rig))
        self.light_ends = self.last + self._reach(self.last, light_only=True)
        if isinstance(path, tuple) and math.isinf(self.light_ends):
            self.light_ends = self.last + path[-1].at

    def _reach(self, at: float, *, light_only: bool) -> float:
        stop = min(self.stop - at, self._burns)
        return min(self.rig.reach_when_stopped(stop, light_only=light_only), self.cut - at)

    def check(self) -> None:
        with self.blaming("effect"):
            check_sprites(self.rig, *([self.tail_rig(self.launch)] if self.launch else []))
        if isinstance(self.cue.path, Trace):
            with self.blaming("path"):
                self._route(self.firing(0, self.first))

    def fire_one(self, firing: Firing) -> Iterator[Shot]:
        stop = min(self.stop, firing.at + self._burns)
        shot = self.shot(self.rig, firing.dice, firing.at, firing.place, stop)
        shot = replace(shot, route=self._route(firing), scale=firing.scale, turn=firing.turn)
        return self.launched(shot, firing.launch)

    def _route(self, firing: Firing) -> Route:
        path, venue = self.cue.path, self.venue
        if path is None:
            return (Waypoint(0.0, *firing.place),)
        if isinstance(path, tuple):
            start = firing.place if self.cue.position else None
            return route_through(path, start, venue.sky, firing.dice)
        from fireworks_render.show.subjects import fit_subject  # Few scenes need fonts.

        height = firing.dice.draw(path.height, "height") if path.height else TRACE_HEIGHT
        content = path.svg or path.text or ""
        subject = fit_subject(content, path, height * firing.scale, firing.place, venue)
        strokes = [stroke.tolist() for stroke in subject.strokes()]
        return route_along(strokes, firing.place, path.duration)


def check_sprites(*rigs: Rig) -> None:
    """Raises MediaError if a sprite of these rigs, or of their children, cannot be read."""
    waiting, seen = list(rigs), set(rigs)
    while waiting:
        for train in waiting.pop().trains:
            if isinstance(sheet := train.emitter.sprite, SpriteSheet):
                from fireworks_render.media.pictures import read_sprite_sheet

                read_sprite_sheet(sheet.image, sheet.columns, sheet.rows, 1)
            unseen = {link.rig for link in train.links} - seen
            seen |= unseen
            waiting += unseen
