"""`show` cues: each entry of a program is given an effect, a colour and a place, and fired."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from fireworks_render import catalog
from fireworks_render.scene import ColorChoice, Emitter, Scene, ShowCue
from fireworks_render.scene.kinds.colors import parse_color
from fireworks_render.show.choreography.phrases import GROUND_PHRASES
from fireworks_render.show.choreography.placing import Placement, in_sky, on_ground
from fireworks_render.show.choreography.programs import Entry, Program
from fireworks_render.show.cues.planned import PlanContext, PlannedCue
from fireworks_render.show.cues.rockets import longest_rise
from fireworks_render.show.rng import Rng
from fireworks_render.show.shots import Shot
from fireworks_render.show.systems.bounds import most_alive

DEFAULT_SECONDS = 10.0
CLOSING_SECONDS = 5.2  # A show that runs to the end leaves this long for its salvo to die,
CLOSING_SHARE = 0.45  # or this share of a short scene.
CLOSING_SHELLS = 100  # So many are planned to find when the last light dies.
BURN_SECONDS = 3.0  # How long a shell runs if it is a steady emitter.
SIZE_VARIETY = (0.94, 1.06)  # No two real shells break quite alike.


class Style(NamedTuple):
    """A show's figures, as the catalogue explains them. Its effects are already in the cue."""

    rate: float
    size: float
    phrases: dict[str, int]
    salvo: int
    schemes: list[list[str]]

    @classmethod
    def named(cls, name: str) -> Style:
        entry = catalog.read_data("shows.yaml")[name]
        return cls(*(entry[field] for field in cls._fields))


class PlannedShow(PlannedCue[ShowCue]):
    def __init__(self, cue: ShowCue, rng: Rng, context: PlanContext) -> None:
        super().__init__(cue, rng, context)
        self._style = Style.named(cue.show)
        self._area = tuple(context.sky.point(corner, rng) for corner in cue.area or ())
        self.first = rng.draw(cue.at, "at")
        self.last = max(self._last_salvo(), self.first)
        self._program = Program(
            start=self.first,
            end=self.last,
            rate=cue.rate or self._style.rate,
            phrases=_phrases(cue, self._style),
            salvo_size=0
            if _fills(cue, context.scene) and context.scene.loop
            else self._style.salvo,
            rng=rng,
        )
        self._set_bounds()

    def _last_salvo(self) -> float:
        cue, context = self.cue, self.context
        if not _fills(cue, context.scene):
            return self.first + DEFAULT_SECONDS if cue.until is None else cue.until
        end = context.end_for(self.first)
        if context.scene.loop:
            return end
        return end - min(CLOSING_SECONDS, (end - self.first) * CLOSING_SHARE)

    def _set_bounds(self) -> None:
        cue, rate = self.cue, self._program.rate
        effects = [effect for _, effect in (*cue.shells, *cue.ground, *cue.closers)]
        launches = [effect.launch for effect in effects if effect.launch]
        systems = [self.context.flattener.flatten(effect, layer=cue.layer) for effect in effects]
        tails = list(map(self.tail_system, launches))
        self.systems = (*systems, *tails)
        self.lead = max(map(longest_rise, launches), default=0.0)
        self.reach = max(system.reach_when_stopped(BURN_SECONDS) for system in self.systems)
        self.reach += self.context.afterglow
        lit = max(
            system.reach_when_stopped(BURN_SECONDS, light_only=True) for system in self.systems
        )
        alive_each = sum(most_alive(system, BURN_SECONDS) for system in self.systems) / len(
            self.systems
        )
        # However short a loop is, each turn of it fires something.
        pace = max(rate, 1 / self.context.closing_time) if self.context.scene.loop else rate
        self.most_alive = alive_each * (pace * lit + self._style.salvo)
        alive_in_tail = max((most_alive(tail, self.lead) for tail in tails), default=0.0)
        self.most_alive += alive_in_tail * pace * self.lead
        self.light_ends = math.inf
        if math.isfinite(self.last):
            self.shot_count = math.ceil((self.last - self.first) * rate)
            self.light_ends = self.unless_cut(self._last_light(lit))

    def _last_light(self, longest: float) -> float:
        """Exact for the closing shots, and a bound for any before those."""
        since = self.last - min(longest, CLOSING_SHELLS / self._program.rate)
        ends = (
            shot.start + shot.system.reach_when_stopped(shot.stop - shot.start, light_only=True)
            for shot in self.fire(since, self.last)
        )
        return max([since + longest, *ends])

    def turns(self, period: float) -> int:
        """Its bound is for a steady pace, so only turns that fire at the same time add up."""
        return max(math.ceil((self.last - self.first) / period), 1)

    def check(self) -> None:
        self.check_sprites("shells")

    def fire(self, earliest: float, latest: float) -> Iterator[Shot]:
        for entry in self._program.between(earliest, latest):
            effect = self._effect(entry)
            system = self.context.flattener.flatten(
                effect, self._color(entry, effect), self.cue.layer
            )
            place, scale, turn = self._placement(entry, effect)
            shot = self.shot(system, entry.rng, entry.at, place, entry.at + BURN_SECONDS)
            shot = replace(shot, scale=scale, turn=turn, yields=True)
            yield from self.launched(shot, effect.launch)

    def _effect(self, entry: Entry) -> Emitter:
        if entry.phrase.ground is not None:
            return self.cue.ground[entry.phrase.ground][1]
        shells = self.cue.closers if entry.phrase.closes else self.cue.shells
        return entry.phrase_rng.pick(shells, ("shell", int(entry.step.accent)))[1]

    def _color(self, entry: Entry, effect: Emitter) -> ColorChoice | None:
        """One from its movement's scheme, or None to keep the effect's own."""
        given, schemes = self.cue.color, self._style.schemes
        if given and given.mode != "one_of":
            return given
        # An effect with one fixed colour, such as a gold willow, is known by it.
        if not given and effect.color and len(effect.color.colors) == 1:
            return None
        scheme = schemes[(self.rng.of("scheme").key + entry.movement) % len(schemes)]
        colors = given.colors if given else tuple(filter(None, map(parse_color, scheme)))
        index = entry.phrase_rng.of("color").key + entry.step.accent
        return ColorChoice("one_of", (colors[index % len(colors)],))

    def _placement(self, entry: Entry, effect: Emitter) -> Placement:
        scale = entry.step.size * entry.rng.draw(self.cue.scale, "scale")
        if entry.phrase.ground is not None:
            return on_ground(entry.step, scale, self.context.sky)
        scale *= self._style.size * entry.rng.between(*SIZE_VARIETY, "size")
        return in_sky(entry.step, effect, scale, self.context.sky, self._area)


def _fills(cue: ShowCue, scene: Scene) -> bool:
    """Whether a show runs to the end of the scene."""
    return cue.until == math.inf or (cue.until is None and scene.duration is not None)


def _phrases(cue: ShowCue, style: Style) -> tuple[str, ...]:
    has_ground = cue.ground and not cue.area
    names = (name for name in style.phrases if has_ground or name not in GROUND_PHRASES)
    return tuple(name for name in names for _ in range(style.phrases[name]))
