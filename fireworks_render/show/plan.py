"""A scene, planned: its shape, its duration, and the shots of any stretch of time."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from fireworks_render.errors import SceneError
from fireworks_render.scene import (
    CaptionCue,
    Cue,
    EffectCue,
    ImageCue,
    Pixels,
    Scene,
    Shape,
    ShowCue,
    TextCue,
)
from fireworks_render.scene.problems import Report
from fireworks_render.show.choreography import ShowRun
from fireworks_render.show.dice import Dice
from fireworks_render.show.effects import EffectRun
from fireworks_render.show.excesses import excesses
from fireworks_render.show.rigging import Rigger
from fireworks_render.show.runs import Run, Venue
from fireworks_render.show.scenery import check_scenery
from fireworks_render.show.shots import Caption, Shot
from fireworks_render.show.sky import Sky
from fireworks_render.show.sounds import SoundEvent, longest_sound, sounds_of

ENDLESS_SECONDS = 10  # How long `auto` lets a scene run when no cue ever ends.
LATECOMER_SECONDS = 2  # How long it shows an endless cue that starts after all else has ended.
# An automatic duration is a multiple of this: whole frames at 25, 30, 50 and 60 fps.
DURATION_STEP = Fraction(1, 5)


@dataclass(frozen=True)
class Plan:
    scene: Scene
    duration: Fraction
    aspect: Fraction  # Width over height.
    native_size: tuple[int, int] | None  # The background's, for `size: background`.
    sky: Sky
    fade_length: float  # Of the trails in the fade buffer; 0 if there is none.
    runs: tuple[Run[Cue], ...]

    def shots(self, start: float, end: float) -> Iterator[Shot | Caption]:
        """Every shot that can show at some time from `start` to `end`."""
        found = self._fire(lambda run: start - run.reach, end)
        return (shot for shot in found if shot.start <= end and shot.end > start)

    def shots_starting(self, after: float, end: float) -> Iterator[Shot | Caption]:
        """Every shot that starts after one time, up to and at another."""
        found = self._fire(lambda run: after, end)
        return (shot for shot in found if after < shot.start <= end)

    def sounds(self, start: float, end: float) -> Iterator[SoundEvent]:
        for shot in self.shots(start - self._longest_sound, end):
            if isinstance(shot, Shot):
                yield from sounds_of(shot, self.sky, start, end)

    @cached_property
    def _longest_sound(self) -> float:
        return longest_sound(*(rig for run in self.runs for rig in run.rigs))

    def _fire(
        self, earliest_of: Callable[[Run[Cue]], float], end: float
    ) -> Iterator[Shot | Caption]:
        period = float(self.duration)
        for run in self.runs:
            # A hair of slack, so that rounding in a shifted time loses no shot.
            earliest, latest = earliest_of(run) - 1e-6, end + run.lead + 1e-6
            if not self.scene.loop:
                if run.first <= latest and run.last >= earliest:
                    yield from run.fire(earliest, latest)
                continue
            first_turn = math.ceil((earliest - run.last) / period)
            for turn in range(first_turn, math.floor((latest - run.first) / period) + 1):
                shift = turn * period
                yield from (
                    shot.later(shift) for shot in run.fire(earliest - shift, latest - shift)
                )


def plan(scene: Scene) -> Plan:
    """Raises SceneError with every problem that loading the scene could not see."""
    report = Report()
    native_size = check_scenery(scene, report)
    aspect = _aspect(scene, native_size)
    venue = Venue(scene, Sky.shaped(aspect), Rigger(scene.trails, scene.look))
    duration = scene.duration or _natural_duration(_runs(venue))
    runs = _runs(replace(venue, closing_time=float(duration)))
    for run in runs:
        with report:
            run.check()
    for problem in excesses(runs, duration, loops=scene.loop):
        report.add(SceneError(problem))
    report.check()
    native_size = native_size if scene.size == "background" else None
    return Plan(scene, duration, aspect, native_size, venue.sky, venue.rigger.fade_length, runs)


def _aspect(scene: Scene, background_size: tuple[int, int] | None) -> Fraction:
    if isinstance(scene.size, Shape):
        return scene.size.ratio
    if isinstance(scene.size, Pixels):
        return Fraction(*scene.size)
    return Fraction(*background_size or (1, 1))  # An unreadable one is among the problems.


def _runs(venue: Venue) -> tuple[Run[Cue], ...]:
    dice, twins = Dice().of(venue.scene.seed), Counter[object]()
    runs = []
    for cue in venue.scene.timeline:
        name = (cue.name if isinstance(cue, EffectCue) else type(cue).__name__, *cue.at[:2])
        twins[name] += cue.id is None
        own_dice = dice.of(name, twins[name]) if cue.id is None else dice.of(cue.id)
        runs.append(_run(cue, own_dice, venue))
    return tuple(runs)


def _run(cue: Cue, dice: Dice, venue: Venue) -> Run[Cue]:
    if isinstance(cue, EffectCue):
        return EffectRun(cue, dice, venue)
    if isinstance(cue, ShowCue):
        return ShowRun(cue, dice, venue)
    from fireworks_render.show.greetings import CaptionRun, FormationRun  # These load fonts.

    if isinstance(cue, CaptionCue):
        return CaptionRun(cue, dice, venue)
    assert isinstance(cue, TextCue | ImageCue)
    return FormationRun(cue, dice, venue)


def _natural_duration(runs: tuple[Run[Cue], ...]) -> Fraction:
    ends = [run.light_ends for run in runs if 0 < run.light_ends < math.inf]
    last_start = max(0, *(run.first for run in runs))
    seconds = max(ends, default=last_start + ENDLESS_SECONDS)
    if last_start >= seconds:
        seconds = last_start + LATECOMER_SECONDS
    return max(math.ceil(seconds / DURATION_STEP - 1e-6), 1) * DURATION_STEP
