"""Planning a `show` cue.

A *program* lists the show's *phrases*, which are groups of shots, in numbered *parts*. This module
gives each phrase an effect, colours and positions, and fires its shots.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from statistics import fmean
from typing import NamedTuple

from fireworks_render.errors import Problem, SceneError
from fireworks_render.geometry import Box
from fireworks_render.randomness import Rng
from fireworks_render.scene import ColorChoice, Cue, Emitter, Launch, Position, ShowCue
from fireworks_render.scene.kinds.colors import parse_color
from fireworks_render.scene.values import HORIZON, exactly
from fireworks_render.show.choreography.beat_grid import beat_grid_of
from fireworks_render.show.choreography.endings import early_music_stop, fills_scene, last_salvo
from fireworks_render.show.choreography.extents import extent_of
from fireworks_render.show.choreography.music_program import LOUD_PACE, music_program
from fireworks_render.show.choreography.phrases import Phrase
from fireworks_render.show.choreography.placing import Placement, Placer, ShowRoom
from fireworks_render.show.choreography.programs import PacedProgram, Program, ShowStyle
from fireworks_render.show.cues.planned import PlanContext, PlannedCue, Reserved
from fireworks_render.show.cues.rockets import longest_rise
from fireworks_render.show.shots import Shot
from fireworks_render.show.sky import Sky
from fireworks_render.show.systems.bounds import most_alive

CLOSING_SHELLS = 100  # At most this many of the last shells are planned to find the show's end.
BURN_SECONDS = 3.0  # A steady emitter that is listed as a shell runs for this long.
MEAN_ALIVE_SHARE = 0.5  # On average, a shell has this share of its peak particle count.
QUICK_SECONDS = 4.0  # This soon before a rest in the music, only short-lived shells are fired.
BEAT_FLASH = 2.5  # With music, each burst lights the sky this much more, to mark its beat.
SHORTLIST_DIVISOR = 3  # A phrase that needs quick or slow shells picks from a third of the list.
CACHED_PARTS = 4
# One of these indexes into a colour scheme is picked, so the third colour is the rarest.
COLOR_INDEXES = (0, 0, 1, 1, 2)


class _ShowShot(NamedTuple):
    """One shot of a show, before it is given a rocket."""

    at: float
    effect: Emitter
    color: ColorChoice | None
    placement: Placement
    rng: Rng


class PlannedShow(PlannedCue[ShowCue]):
    def __init__(
        self, cue: ShowCue, rng: Rng, context: PlanContext, others: Sequence[PlannedCue[Cue]]
    ) -> None:
        """Plan a show that leaves room for the words and pictures of the `others`."""
        super().__init__(cue, rng, context)
        self._others = others
        self._parts: dict[int, list[_ShowShot]] = {}
        self._room = ShowRoom(
            area=_box_of(cue.area, context.sky, rng),
            keep_clear=_box_of(cue.keep_clear, context.sky, rng),
        )
        scene = context.scene
        song = scene.song if scene.sync else None
        style = self._adjusted_style()
        self._style = style
        self.first = rng.draw(cue.at, "at")
        self.last = max(last_salvo(cue, self.first, context), self.first)
        self._program: Program
        if song and cue.show == "music":
            stop = early_music_stop(cue, self.first, context)
            self._program = music_program(self.first, self.last, style, song, rng, stop)
        else:
            grid = beat_grid_of(song) if song else None
            self._program = PacedProgram(self.first, self.last, style, grid, rng)
        self._set_bounds(style.rate * (LOUD_PACE if cue.show == "music" else 1))

    def _adjusted_style(self) -> ShowStyle:
        """Return the catalogue's style, with the changes that the cue and the scene ask for."""
        cue = self.cue
        scene = self.context.scene
        style = ShowStyle.named(self.cue.show)
        has_ground = cue.ground and not cue.area
        return style._replace(
            rate=cue.rate or style.rate,
            tiers={
                tier: settings
                for tier, settings in style.tiers.items()
                if has_ground or tier != "ground"
            },
            salvo=0 if scene.loop and fills_scene(cue, scene) else style.salvo,
        )

    def _set_bounds(self, rate: float) -> None:
        """Estimate the show's span of time and its particle count, without planning every shot."""
        cue = self.cue
        style = self._style
        context = self.context
        effects = [effect for _, effect in (*cue.shells, *cue.small, *cue.ground, *cue.closers)]
        launches = [effect.launch for effect in effects if effect.launch]
        systems = [context.flattener.flatten(effect, layer=cue.layer) for effect in effects]
        tails = list(map(self.tail_system, launches))
        self.systems = (*systems, *tails)
        self.lead = max(map(longest_rise, launches), default=0.0)
        self.reach = max(system.reach_when_stopped(BURN_SECONDS) for system in self.systems)
        self.reach += context.afterglow
        lit_seconds = {
            system: system.reach_when_stopped(BURN_SECONDS, light_only=True)
            for system in self.systems
        }
        self._longest_lit_seconds = max(lit_seconds.values())
        self.smoke_lingers = self.reach - context.afterglow - self._longest_lit_seconds
        alive = {system: most_alive(system, BURN_SECONDS) for system in self.systems}
        # Even a very short loop fires at least one shot in each repetition.
        pace = max(rate, 1 / context.closing_time) if context.scene.loop else rate
        self.most_alive = fmean(
            alive[system] * (MEAN_ALIVE_SHARE * pace * lit_seconds[system] + style.salvo)
            for system in systems
        )
        self.most_alive += max((alive[tail] for tail in tails), default=0.0) * pace * self.lead
        if math.isfinite(self.last):
            shots_per_shell = sum(tier.share for tier in style.tiers.values())
            self.shot_count = math.ceil((self.last - self.first) * rate * shots_per_shell)

    @cached_property
    def light_ends(self) -> float:  # type: ignore[override]  # Other cues have a plain attribute.
        """When the last light dies. It is slow to find, and most scenes do not need it."""
        if math.isinf(self.last):
            return math.inf
        light_ends = self.unless_cut(self._last_shell_fades())
        song = self.context.scene.song
        if song and self.cue.show == "music" and self.cue.until is None:
            return max(light_ends, song.end)
        return light_ends

    def _last_shell_fades(self) -> float:
        """Return when the last shell goes dark. Only the closing shots are planned to find it."""
        since = self.last - min(self._longest_lit_seconds, CLOSING_SHELLS / self._style.rate)
        ends = (
            shot.start + shot.system.reach_when_stopped(shot.stop - shot.start, light_only=True)
            for shot in self.fire(since, self.last)
        )
        return max([since + self._longest_lit_seconds, *ends])

    def turns(self, period: float) -> int:
        """Return how many repetitions of a loop overlap, not counting those that only fade."""
        return max(math.ceil((self.last - self.first) / period), 1)

    def check(self) -> None:
        self.check_sprites("shells")
        if not self._room.has_open_sky(self.context.sky):
            message = "this box leaves no sky for the shells; make it smaller"
            raise SceneError(Problem(message, self.cue.location_of("keep_clear")))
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
            for at, effect, color, placement, rng in self._shots_of_part(part):
                if earliest <= at <= latest:
                    system = self.context.flattener.flatten(effect, color, self.cue.layer)
                    shot = self.shot(system, rng, at, placement.position, at + BURN_SECONDS)
                    shot = replace(
                        shot, scale=placement.scale, turn=placement.turn, dims_near_words=True
                    )
                    yield from self.launched(shot, self._from_barge(effect.launch, placement.barge))

    def _from_barge(self, launch: Launch | None, barge: float | None) -> Launch | None:
        if not launch or launch.origin or barge is None:
            return launch
        x = exactly(barge / self.context.sky.width)
        return launch.changed(origin=Position(x, exactly(HORIZON)))

    def _shots_of_part(self, part: int) -> list[_ShowShot]:
        shots = self._parts.get(part)
        if shots is None:
            shots = sorted(self._plan_part(part), key=lambda shot: shot.at)
            # The cache is replaced and never changed, since other threads may be reading it.
            cached = [*self._parts.items(), (part, shots)]
            self._parts = dict(cached[-CACHED_PARTS:])
        return shots

    def _plan_part(self, part: int) -> Iterator[_ShowShot]:
        """Give each phrase of a part its effect, its colours and its positions."""
        phrases = sorted(self._program.phrases(part), key=lambda phrase: min(phrase.times))
        times = [at for phrase in phrases for at in phrase.times]
        words = self._reserved_boxes(min(times), max(times) + self.reach) if times else []
        site_rng = Rng().of(self.context.scene.seed, "barges")  # All shows share the same barges.
        placer = Placer(
            self.context.sky, self._room._replace(words=words), site_rng, self._style.spread
        )
        for phrase in phrases:
            scale = self._style.size * phrase.rng.draw(self.cue.scale, "scale")
            if phrase.arrangement.role not in ("comet", "mine"):
                effect = self._shell(phrase)
                placements = placer.in_sky(phrase, effect, scale)
            elif "ground" in self._style.tiers:
                # The list of ground effects starts with the comet and ends with the mine.
                _, effect = self.cue.ground[0 if phrase.arrangement.role == "comet" else -1]
                placements = placer.on_ground(phrase, effect, scale)
            else:
                continue
            main_color = self._color(phrase, effect, accent=False)
            accent_color = self._color(phrase, effect, accent=True)
            placed = zip(phrase.arrangement.shots, phrase.times, placements, strict=True)
            for index, (shot, at, placement) in enumerate(placed):
                if placement:
                    color = accent_color if shot.accent else main_color
                    yield _ShowShot(at, effect, color, placement, phrase.rng.of(index))

    def _reserved_boxes(self, start: float, end: float) -> list[Reserved]:
        """Return the boxes that other cues reserve in a span of time. In a loop, they recur."""
        period = self.context.closing_time
        is_loop = self.context.scene.loop and math.isfinite(period)
        shifts = [turn * period for turn in (-1, 0, 1)] if is_loop else [0.0]
        return [
            box._replace(start=box.start + shift, end=box.end + shift)
            for shift in shifts
            for other in self._others
            for box in other.reserved(start - shift, end - shift)
        ]

    def _shell(self, phrase: Phrase) -> Emitter:
        """Pick the effect of a phrase in the sky."""
        cue = self.cue
        lists_by_role = {"small": cue.small, "closers": cue.closers}
        listed = lists_by_role.get(phrase.arrangement.role, cue.shells)
        shells = [effect for _, effect in listed]
        shortlist_length = math.ceil(len(shells) / SHORTLIST_DIVISOR)
        if phrase.dark_by - max(phrase.times) < QUICK_SECONDS:
            shells = sorted(shells, key=lambda effect: extent_of(effect).seconds)[:shortlist_length]
        elif phrase.slow and phrase.arrangement.role == "shells":
            shells = [*shells[:shortlist_length], *(effect for _, effect in cue.closers)]
        shell = phrase.style_rng.pick(shells, "shell")
        return _flashing(shell) if self.context.scene.sync else shell

    def _color(self, phrase: Phrase, effect: Emitter, *, accent: bool) -> ColorChoice | None:
        """Pick a colour from the cue or from the phrase's scheme. None means no change."""
        given = self.cue.color
        schemes = self._style.schemes
        if given and given.mode != "one_of":
            return given
        if given:
            colors = given.colors
            index = phrase.style_rng.of("color").key
        elif effect.color and len(effect.color.colors) == 1:
            return None  # An effect with one fixed colour, such as a gold willow, keeps it.
        else:
            scheme = schemes[phrase.scheme % len(schemes)]
            colors = tuple(filter(None, map(parse_color, scheme)))
            index = phrase.style_rng.pick(COLOR_INDEXES, "color")
        if accent:
            index += 1
        return ColorChoice("one_of", (colors[index % len(colors)],))


def _box_of(corners: Sequence[Position] | None, sky: Sky, rng: Rng) -> Box | None:
    if not corners:
        return None
    (x0, y0), (x1, y1) = (sky.point(corner, rng) for corner in corners)
    return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


@lru_cache(maxsize=256)  # Each new copy of an effect would have to compute its digest again.
def _flashing(shell: Emitter) -> Emitter:
    return shell.changed(flash=BEAT_FLASH * shell.flash)
