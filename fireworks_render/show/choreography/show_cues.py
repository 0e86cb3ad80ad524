"""`show` cues: each phrase of a program is given an effect, colours and a place, and fired."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from fireworks_render.errors import Problem, SceneError
from fireworks_render.randomness import Rng
from fireworks_render.scene import ColorChoice, Cue, Emitter, Launch, Position, ShowCue
from fireworks_render.scene.kinds.colors import parse_color
from fireworks_render.scene.values import HORIZON, exactly
from fireworks_render.show.choreography.beat_grid import beat_grid_of
from fireworks_render.show.choreography.endings import fills_scene, last_salvo, music_stops_early
from fireworks_render.show.choreography.music_program import LOUD_PACE, music_program
from fireworks_render.show.choreography.phrases import Phrase
from fireworks_render.show.choreography.placing import Placement, Placer, extent_of
from fireworks_render.show.choreography.programs import PacedProgram, Program, Style
from fireworks_render.show.cues.planned import PlanContext, PlannedCue, Reserved
from fireworks_render.show.cues.rockets import longest_rise
from fireworks_render.show.shots import Shot
from fireworks_render.show.systems.bounds import most_alive

CLOSING_SHELLS = 100  # So many are planned to find when the last light dies.
BURN_SECONDS = 3.0  # How long a shell runs if it is a steady emitter.
MEAN_ALIVE = 0.5  # Of its peak: the particles of a shell, over the time that it is lit.
QUICK_SECONDS = 4.0  # This shortly before a rest, only the shells that die soonest are fired.
BEAT_FLASH = 2.5  # With music, each burst lights the sky this much more, to mark its beat.
KEPT_PARTS = 4
COLOR_ODDS = (0, 0, 1, 1, 2)  # A scheme's first two colours lead, and its third is a highlight.


class _Entry(NamedTuple):
    """One shot of a show, before its rocket."""

    at: float
    effect: Emitter
    color: ColorChoice | None
    placement: Placement
    rng: Rng


class PlannedShow(PlannedCue[ShowCue]):
    def __init__(
        self, cue: ShowCue, rng: Rng, context: PlanContext, others: Sequence[PlannedCue[Cue]]
    ) -> None:
        """It leaves room for the words and pictures of the other cues."""
        super().__init__(cue, rng, context)
        self._others, self._parts = others, dict[int, list[_Entry]]()
        self._area = tuple(context.sky.point(corner, rng) for corner in cue.area or ())
        scene = context.scene
        song = scene.song if scene.sync else None
        self._style = style = self._own_style()
        self.first = rng.draw(cue.at, "at")
        self.last = max(last_salvo(cue, self.first, context), self.first)
        self._program: Program
        if song and cue.show == "music":
            stop = music_stops_early(cue, self.first, context)
            self._program = music_program(self.first, self.last, style, song, rng, stop)
        else:
            grid = beat_grid_of(song) if song else None
            self._program = PacedProgram(self.first, self.last, style, grid, rng)
        self._set_bounds(style.rate * (LOUD_PACE if cue.show == "music" else 1))
        if scene.song and cue.show == "music" and cue.until is None:
            self.light_ends = max(self.light_ends, scene.song.end)

    def _own_style(self) -> Style:
        cue, scene, style = self.cue, self.context.scene, Style.named(self.cue.show)
        has_ground = cue.ground and not cue.area
        return style._replace(
            rate=cue.rate or style.rate,
            tiers={
                tier: own for tier, own in style.tiers.items() if has_ground or tier != "ground"
            },
            salvo=0 if scene.loop and fills_scene(cue, scene) else style.salvo,
        )

    def _set_bounds(self, rate: float) -> None:
        cue, style, context = self.cue, self._style, self.context
        effects = [effect for _, effect in (*cue.shells, *cue.small, *cue.ground, *cue.closers)]
        launches = [effect.launch for effect in effects if effect.launch]
        systems = [context.flattener.flatten(effect, layer=cue.layer) for effect in effects]
        tails = list(map(self.tail_system, launches))
        self.systems = (*systems, *tails)
        self.lead = max(map(longest_rise, launches), default=0.0)
        self.reach = max(system.reach_when_stopped(BURN_SECONDS) for system in self.systems)
        self.reach += context.afterglow
        lit = {
            each: each.reach_when_stopped(BURN_SECONDS, light_only=True) for each in self.systems
        }
        self.smoke_lingers = self.reach - context.afterglow - max(lit.values())
        alive = {each: most_alive(each, BURN_SECONDS) for each in lit}
        # However short a loop is, each turn of it fires something.
        pace = max(rate, 1 / context.closing_time) if context.scene.loop else rate
        self.most_alive = fmean(
            alive[each] * (MEAN_ALIVE * pace * lit[each] + style.salvo) for each in systems
        )
        self.most_alive += max((alive[tail] for tail in tails), default=0.0) * pace * self.lead
        self.light_ends = math.inf
        if math.isfinite(self.last):
            shots_a_shell = sum(tier.share for tier in style.tiers.values())
            self.shot_count = math.ceil((self.last - self.first) * rate * shots_a_shell)
            self.light_ends = self.unless_cut(self._last_light(max(lit.values())))

    def _last_light(self, longest: float) -> float:
        """Exact for the closing shots, and a bound for any before those."""
        since = self.last - min(longest, CLOSING_SHELLS / self._style.rate)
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
        if self.cue.show != "music":
            return
        song = self.context.scene.song
        if not song:
            message = "this show follows a song; add `music: song.mp3`, or choose another show"
            raise SceneError(Problem(message, self.cue.location_of("show")))
        if self.cue.at.low >= song.end:
            message = f"this show follows the song, which ends at {song.end:.1f} s; start earlier"
            raise SceneError(Problem(message, self.cue.location_of("at")))

    def fire(self, earliest: float, latest: float) -> Iterator[Shot]:
        for part in self._program.parts(earliest, latest):
            for at, effect, color, (place, scale, turn, barge), rng in self._entries(part):
                if earliest <= at <= latest:
                    system = self.context.flattener.flatten(effect, color, self.cue.layer)
                    shot = self.shot(system, rng, at, place, at + BURN_SECONDS)
                    shot = replace(shot, scale=scale, turn=turn, yields=True)
                    yield from self.launched(shot, self._from_barge(effect.launch, barge))

    def _from_barge(self, launch: Launch | None, barge: float | None) -> Launch | None:
        if not launch or launch.origin or barge is None:
            return launch
        x = exactly(barge / self.context.sky.width)
        return launch.changed(origin=Position(x, exactly(HORIZON)))

    def _entries(self, part: int) -> list[_Entry]:
        entries = self._parts.get(part)
        if entries is None:
            entries = sorted(self._cast(part), key=lambda entry: entry.at)
            self._parts = dict([*self._parts.items(), (part, entries)][-KEPT_PARTS:])
        return entries

    def _cast(self, part: int) -> Iterator[_Entry]:
        phrases = sorted(self._program.phrases(part), key=lambda phrase: min(phrase.times))
        times = [at for phrase in phrases for at in phrase.times]
        words = self._words(min(times), max(times) + self.reach) if times else []
        site = Rng().of(self.context.scene.seed, "barges")  # So that shows share them.
        placer = Placer(self.context.sky, self._area, words, site, self._style.spread)
        for phrase in phrases:
            scale = self._style.size * phrase.rng.draw(self.cue.scale, "scale")
            if phrase.shape.role not in ("comet", "mine"):
                effect = self._shell(phrase)
                placements = placer.in_sky(phrase, effect, scale)
            elif "ground" in self._style.tiers:
                effect = self.cue.ground[0 if phrase.shape.role == "comet" else -1][1]
                placements = placer.on_ground(phrase, effect, scale)
            else:
                continue
            colors = [self._color(phrase, effect, accent) for accent in (False, True)]
            steps = zip(phrase.shape.steps, phrase.times, placements, strict=True)
            for index, (step, at, placement) in enumerate(steps):
                if placement:
                    yield _Entry(at, effect, colors[step.accent], placement, phrase.rng.of(index))

    def _words(self, start: float, end: float) -> list[Reserved]:
        """The room that other cues keep in a span of time. In a loop, it comes round again."""
        period = self.context.closing_time
        loops = self.context.scene.loop and math.isfinite(period)
        shifts = [turn * period for turn in (-1, 0, 1)] if loops else [0.0]
        return [
            box._replace(start=box.start + shift, end=box.end + shift)
            for shift in shifts
            for other in self._others
            for box in other.reserved(start - shift, end - shift)
        ]

    def _shell(self, phrase: Phrase) -> Emitter:
        cue = self.cue
        listed = {"small": cue.small, "closers": cue.closers}.get(phrase.shape.role, cue.shells)
        shells = [effect for _, effect in listed]
        third = math.ceil(len(shells) / 3)
        if phrase.dark_by - max(phrase.times) < QUICK_SECONDS:
            shells = sorted(shells, key=lambda effect: extent_of(effect).seconds)[:third]
        elif phrase.slow and phrase.shape.role == "shells":
            shells = [*shells[:third], *(effect for _, effect in cue.closers)]
        shell = phrase.look.pick(shells, "shell")
        return _flashing(shell) if self.context.scene.sync else shell

    def _color(self, phrase: Phrase, effect: Emitter, accent: bool) -> ColorChoice | None:
        """One from the phrase's scheme, or None to keep the effect's own."""
        given, schemes = self.cue.color, self._style.schemes
        if given and given.mode != "one_of":
            return given
        if given:
            colors, index = given.colors, phrase.look.of("color").key
        elif effect.color and len(effect.color.colors) == 1:
            return None  # An effect with one fixed colour, such as a gold willow, is known by it.
        else:
            scheme = schemes[phrase.scheme % len(schemes)]
            colors = tuple(filter(None, map(parse_color, scheme)))
            index = phrase.look.pick(COLOR_ODDS, "color")
        return ColorChoice("one_of", (colors[(index + accent) % len(colors)],))


@lru_cache(maxsize=256)  # A new copy would have to work out its digest again.
def _flashing(shell: Emitter) -> Emitter:
    return shell.changed(flash=BEAT_FLASH * shell.flash)
