"""`show` cues: seeded, choreographed runs of shells.

A show is cut into movements. Each has its own scheme of colours, quickens from a slow start, takes
a breath and closes with a salvo. A movement depends only on its number, so any part of a long show
is planned without the rest.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from fireworks_render import catalog
from fireworks_render.kernels.arithmetic import decay
from fireworks_render.scene import ColorChoice, Emitter, Rgba, ShowCue, builtin_effect
from fireworks_render.show.census import most_alive
from fireworks_render.show.dice import Dice
from fireworks_render.show.effects import check_sprites
from fireworks_render.show.phrases import GROUND_PHRASES, PHRASES, Phrase, Step, salvo
from fireworks_render.show.rockets import longest_rise
from fireworks_render.show.runs import Run, Venue
from fireworks_render.show.shots import Shot
from fireworks_render.show.sky import SHORT_SIDE, Point

DEFAULT_SECONDS = 10.0
MOVEMENT_SECONDS = 15.0
FIRST_PACE, LAST_PACE = 0.7, 1.45  # Of the show's rate, through a movement.
BREATH_BEATS, LONGEST_BREATH = 2.2, 1.1  # The pause before a salvo, and its limit in seconds.
LONGEST_BEAT = 0.55  # Seconds. Slower than this, the shells of a phrase no longer seem related.
CLOSING_SECONDS = 4.6  # A show that runs to the end leaves this long for its salvo to die.
BURN_SECONDS = 3.0  # How long a shell runs if it is a steady emitter.
EDGE = 24.0  # Units between a shell's stars and the side of the frame.
LOWEST_BURST = 0.64  # Of the frame's height.


class Extent(NamedTuple):
    """How far a shell's stars get from the burst while they are bright, at scale 1."""

    radius: float
    drop: float


class Cast(NamedTuple):
    effect: Emitter
    color: ColorChoice | None  # None keeps the effect's own.


class ShowRun(Run[ShowCue]):
    def __init__(self, cue: ShowCue, dice: Dice, venue: Venue) -> None:
        super().__init__(cue, dice, venue)
        self._style = catalog.read_data("shows.yaml")[cue.show]
        self._rate = cue.rate or self._style["rate"]
        self._shells = [effect for _, effect in cue.shells]
        self._ground = [effect for _, effect in cue.ground]
        self._closers = self._shells
        if cue.ground:  # The cue names no shells of its own.
            self._closers = [builtin_effect(name) for name in self._style["closers"]]
        self._phrases = [
            name
            for name, weight in self._style["phrases"].items()
            for _ in range(weight)
            if name not in GROUND_PHRASES or (self._ground and not cue.area)
        ]

        self.first = dice.draw(cue.at, "at")
        fills_scene = cue.until == math.inf or (cue.until is None and venue.scene.duration)
        self._is_endless = bool(fills_scene and venue.scene.loop)
        self.last = self.first + DEFAULT_SECONDS if cue.until is None else self.stop
        if self._is_endless:
            self.last = venue.closing_time + min(self.first, 0)
        elif fills_scene and math.isfinite(venue.closing_time):
            room = venue.closing_time - self.first
            self.last = max(venue.closing_time - min(CLOSING_SECONDS, room * 0.45), self.first)

        effects = [*self._shells, *self._ground, *self._closers]
        self._rigs = [venue.rigger.rig(effect, layer=cue.layer) for effect in effects]
        launches = [effect.launch for effect in effects if effect.launch]
        self._rigs += map(self.tail_rig, launches)
        self.lead = max(map(longest_rise, launches), default=0.0)
        reach = max(rig.reach_when_stopped(BURN_SECONDS) for rig in self._rigs)
        light_reach = max(
            rig.reach_when_stopped(BURN_SECONDS, light_only=True) for rig in self._rigs
        )
        self.reach = reach + venue.afterglow
        self.light_ends = math.inf
        if math.isfinite(self.last):
            shots = self.fire(self.last - light_reach, self.last)
            self.light_ends = min(max(map(_last_light, shots), default=self.last), self.cut)
            self.shot_count = math.ceil((self.last - self.first) * self._rate)
        alive_each = sum(map(most_alive, self._rigs)) / len(self._rigs)
        self.most_alive = alive_each * (self._rate * light_reach + self._style["salvo"])

    def check(self) -> None:
        with self.blaming("shells"):
            check_sprites(*self._rigs)

    def fire(self, earliest: float, latest: float) -> Iterator[Shot]:
        count = max(round((self.last - self.first) / MOVEMENT_SECONDS), 1)
        length = (self.last - self.first) / count
        if length <= 0:
            return
        first = int(max(earliest - self.first, 0) / length - 1e-6)
        for number in range(first, min(int(max(latest - self.first, 0) / length) + 1, count)):
            dice, start = self.dice.of("movement", number), self.first + number * length
            # Later movements wait for the last one's salvo to open.
            wait = min(1.6, length / 4) if number else 0.0
            for at, phrase, phrase_dice in self._movement(start + wait, start + length, dice):
                beat = min(1 / self._rate, LONGEST_BEAT)
                times = [min(at + step.beat * beat, start + length) for step in phrase.steps]
                if min(times) <= latest and max(times) >= earliest:
                    casts = self._casts(phrase, phrase_dice, self._scheme(number))
                    for index, (time, step) in enumerate(zip(times, phrase.steps, strict=True)):
                        if max(earliest, self.first) <= time <= latest:
                            cast, on_ground = casts[step.accent], phrase.ground is not None
                            yield from self._fire(
                                cast, step, time, phrase_dice.of(index), on_ground
                            )

    def _movement(
        self, start: float, end: float, dice: Dice
    ) -> Iterator[tuple[float, Phrase, Dice]]:
        breath = 0.0 if self._is_endless else min(BREATH_BEATS / self._rate, LONGEST_BREATH)
        time, index, recent = start, 0, ""
        while time < end - breath or not index:
            phrase_dice = dice.of(index)
            # Never the same figure twice running; the first, like any after the ground, is aerial.
            banned = {recent, *(GROUND_PHRASES if recent in ("", *GROUND_PHRASES) else ())}
            recent = phrase_dice.pick([n for n in self._phrases if n not in banned], "phrase")
            phrase = PHRASES[recent](phrase_dice)
            yield time, phrase, phrase_dice
            progress = (time - start) / (end - start)
            pace = 1.0 if self._is_endless else FIRST_PACE + (LAST_PACE - FIRST_PACE) * progress
            time += phrase.weight / (self._rate * pace) * phrase_dice.between(0.85, 1.15, "gap")
            index += 1
        if not self._is_endless:
            yield end, salvo(self._style["salvo"]), dice.of("salvo")

    def _scheme(self, movement: int) -> list[ColorChoice]:
        """The colours that a movement picks from."""
        given = self.cue.color
        if given and given.mode != "one_of":
            return [given]
        schemes = self._style["schemes"]
        codes = schemes[(self.dice.of("scheme").key + movement) % len(schemes)]
        colors = given.colors if given else [_from_hex(code) for code in codes]
        return [ColorChoice("one_of", (color,)) for color in colors]

    def _casts(self, phrase: Phrase, dice: Dice, scheme: list[ColorChoice]) -> list[Cast]:
        """A phrase's effect and colour, and those of its accents."""
        casts = []
        for accent in range(2):
            effect = dice.pick(self._closers if phrase.closes else self._shells, ("shell", accent))
            if phrase.ground is not None:
                effect = self._ground[phrase.ground]
            color = scheme[(dice.of("color").key + accent) % len(scheme)]
            # An effect with one fixed colour, such as a gold willow, is known by it.
            keeps_own = not self.cue.color and effect.color and len(effect.color.colors) == 1
            casts.append(Cast(effect, None if keeps_own else color))
        return casts

    def _fire(
        self, cast: Cast, step: Step, at: float, dice: Dice, on_ground: bool
    ) -> Iterator[Shot]:
        sky, cue = self.venue.sky, self.cue
        scale = step.size * dice.draw(cue.scale, "scale")
        if on_ground:
            scale *= min(math.sqrt(sky.height / SHORT_SIDE), 1.3)
            place = (sky.width * (0.5 + 0.42 * step.across), sky.height)
            step = step._replace(turn=step.turn * min(sky.width / sky.height, 1))
        else:
            scale *= self._style["size"] * dice.between(0.94, 1.06, "size")
            scale *= min(0.5 + 0.55 * sky.width / sky.height, 1)  # Or pairs merge in a tall frame.
            place, scale = self._placed(step, extent_of(cast.effect), scale)
        rig = self.venue.rigger.rig(cast.effect, cast.color, cue.layer)
        shot = self.shot(rig, dice, at, place, at + BURN_SECONDS)
        shot = replace(shot, scale=scale, turn=step.turn, yields=True)
        launch = cast.effect.launch if cue.launch is None or on_ground else cue.launch
        if cast.effect in self._shells:  # The cue's own rocket is already folded into these.
            launch = cast.effect.launch
        return self.launched(shot, launch or None)

    def _placed(self, step: Step, extent: Extent, scale: float) -> tuple[Point, float]:
        """Where a shell bursts, and its scale once it is small enough to stay in the frame."""
        sky = self.venue.sky
        scale = min(
            scale,
            (sky.width / 2 - EDGE) / extent.radius,
            (sky.height - 2 * EDGE) / (2 * extent.radius + extent.drop),
        )
        clearance = extent.radius * scale + EDGE
        left, right, top = clearance, sky.width - clearance, clearance
        bottom = max(
            min(LOWEST_BURST * sky.height, sky.height - clearance - extent.drop * scale), top
        )
        if self.cue.area:
            (x0, y0), (x1, y1) = (sky.point(corner, self.dice) for corner in self.cue.area)
            (left, right), (top, bottom) = sorted((x0, x1)), sorted((y0, y1))
        across = min(max(step.across, -1), 1)
        return (
            left + (right - left) * (across + 1) / 2,
            bottom + (top - bottom) * step.height,
        ), scale


def extent_of(effect: Emitter) -> Extent:
    """By the closed form of flight under gravity and drag, through parts and children."""
    life, drag = (effect.life.low + effect.life.high) / 2, max(effect.drag.low, 1e-3)
    travel = (1 - decay(drag * life)) / drag
    speed = max(abs(effect.speed.low), abs(effect.speed.high)) * (1 + effect.speed_jitter)
    radius, drop = speed * travel, max(effect.gravity.y.high, 0) * (life - travel) / drag
    late = [extent_of(child.effect) for child in effect.children if child.on == "death"]
    own = Extent(
        radius + max((child.radius for child in late), default=1.0),
        drop + max((child.drop for child in late), default=0.0),
    )
    return max([own, *map(extent_of, effect.parts)])


def _last_light(shot: Shot) -> float:
    return shot.start + shot.rig.reach_when_stopped(shot.stop - shot.start, light_only=True)


def _from_hex(code: str) -> Rgba:
    return Rgba(*(level / 255 for level in bytes.fromhex(code[1:])))
