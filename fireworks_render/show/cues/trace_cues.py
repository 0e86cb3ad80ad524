"""Planning `effect` cues that trace words or a drawing.

An effect that follows its path leaves a line. A trail would cut the corners that the pen passes
within one step, so the line is a separate formation, laid exactly along the strokes.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from fireworks_render.errors import blaming
from fireworks_render.figures.subjects import Subject
from fireworks_render.randomness import Rng
from fireworks_render.scene import EffectCue, Trace, builtin_effect
from fireworks_render.show.cues.effect_cues import PlannedEffect
from fireworks_render.show.cues.planned import PlanContext, Shown
from fireworks_render.show.cues.repeats import Firing
from fireworks_render.show.cues.routes import route_along
from fireworks_render.show.cues.text_cues import SPARKS_PER_FORMATION
from fireworks_render.show.shots import Formation, PenLine, Route, Shot

TRACE_HEIGHT = 420.0  # Units.
LIGHTING_SECONDS = 0.03  # How long each point of a line takes to light up.
FALL_SECONDS = 1.2  # How long each point takes to fall and fade.
READING_SECONDS = 2.0  # How long an automatic duration shows a finished line.
# With a pen of the usual size and weight, line width = WIDTH_PER_ROOT_EM * sqrt(font size).
WIDTH_PER_ROOT_EM = 0.5
USUAL_PEN_SIZE = 10.0
USUAL_WEIGHT = 400
THINNEST_LINE = 1.0  # Units.
# A fringe of sparks falls from the line. They shrink on a thinner line, so as not to hide it.
FULL_FRINGE_WIDTH = 7.5
LARGEST_FRINGE_SCALE = 1.25


class PlannedTrace(PlannedEffect):
    def __init__(self, cue: EffectCue, rng: Rng, context: PlanContext) -> None:
        assert isinstance(cue.path, Trace)
        self._trace = cue.path
        pen = cue.effect
        trails = pen.trails
        has_trails = trails is not False and not (trails and trails.mode == "none")
        self._leaves_line = pen.space == "local" and has_trails
        # Each point of the line stays for the length of the trail, or else until the cue stops.
        self._line_seconds = trails.length if trails and trails.length else math.inf
        bare_pen = pen.changed(trails=False) if self._leaves_line else pen
        super().__init__(cue.changed(effect=bare_pen), rng, context)
        if self._leaves_line:
            self._add_line()

    def _natural_burn_seconds(self) -> float:
        if self._leaves_line or self.cue.until is None:
            return self._trace.duration
        return math.inf

    def _add_line(self) -> None:
        """Add the line's particle system, and widen the cue's bounds to include it."""
        pen = self.cue.effect
        context = self.context
        self._line_system = context.flattener.flatten(
            builtin_effect("words-written"), pen.color, pen.layer
        )
        self.systems += (self._line_system,)
        ember_seconds = (
            FALL_SECONDS + self._line_system.light_reach - self._line_system.effect.life.high
        )
        ends = self.last + self._hold_seconds(self.last) + ember_seconds
        if self.cue.until is None and math.isinf(self._line_seconds):
            # The words stay to the end, so an automatic duration only leaves time to read them.
            ends = self.last + self._trace.duration + READING_SECONDS
        self.light_ends = max(self.light_ends, self.unless_cut(ends))
        # In a loop, a later firing may be the one that is held longest.
        hold = min(
            self._trace.duration + self._line_seconds, self._stop_for(self.last) - self.first
        )
        reach = min(self._reach_of(hold), self.cut - self.first)
        self.reach = max(self.reach, reach + context.afterglow)
        self.most_alive += SPARKS_PER_FORMATION * self._schedule.most_within(max(reach, 0))

    def _stop_for(self, at: float) -> float:
        return self.context.end_for(at) if self.cue.until is None else self.stop

    def _hold_seconds(self, at: float) -> float:
        """Return the seconds from a firing until the last point of its line starts to fall."""
        return max(min(self._trace.duration + self._line_seconds, self._stop_for(at) - at), 0.0)

    def _reach_of(self, hold: float) -> float:
        return LIGHTING_SECONDS + hold + FALL_SECONDS + self._line_system.reach

    def check(self) -> None:
        super().check()
        subject = self.context.keep(self._subject(self.firing(0, self.first)))
        with blaming(self.cue.location_of("path")):
            if self._trace.text:
                subject.check()
            else:
                _ = subject.strokes  # Making the strokes raises any error in the drawing.

    def shown(self, start: float, end: float) -> Iterator[Shown]:
        for number, at in self._schedule.between(start - self.reach, end):
            firing = self.firing(number, at)
            stop = at + (self._hold_seconds(at) if self._leaves_line else self._trace.duration)
            yield Shown(at, at, stop, stop + FALL_SECONDS, self._subject(firing), firing.place)

    def fire_one(self, firing: Firing) -> Iterator[Shot]:
        shots = list(super().fire_one(firing))
        yield from shots
        if self._leaves_line:
            pen = shots[-1]  # Any rocket comes before the pen.
            yield self._line_shot(firing, pen)

    def _line_shot(self, firing: Firing, pen: Shot) -> Shot:
        subject = self._subject(firing)
        hold = self._hold_seconds(firing.at)
        width = (
            WIDTH_PER_ROOT_EM * math.sqrt(subject.em) * self.cue.effect.size.high / USUAL_PEN_SIZE
        )
        width *= math.sqrt((self._trace.weight or USUAL_WEIGHT) / USUAL_WEIGHT)
        line = PenLine(pen.route, max(width, THINNEST_LINE), self._line_seconds)
        formation = Formation(
            subject, LIGHTING_SECONDS, hold, FALL_SECONDS, stagger=0.0, layout=None, line=line
        )
        # The line uses the pen's random numbers, so that it picks the same colour.
        shot = self.shot(self._line_system, firing.rng, firing.at, firing.place, firing.at + hold)
        end = min(firing.at + self._reach_of(hold), self.cut) + self.context.afterglow
        return replace(
            shot,
            end=end,
            scale=min(line.width / FULL_FRINGE_WIDTH, LARGEST_FRINGE_SCALE),
            formation=formation,
        )

    def _route(self, firing: Firing) -> Route:
        strokes = [stroke.tolist() for stroke in self._subject(firing).strokes]
        return route_along(strokes, firing.place, self._trace.duration)

    def _subject(self, firing: Firing) -> Subject:
        trace = self._trace
        height = firing.rng.draw(trace.height, "height") if trace.height else TRACE_HEIGHT
        content = trace.svg or trace.text or ""
        return self.context.subject(content, self.cue, height * firing.scale, firing.place)
