"""What every kind of cue has in common once it is planned."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from fireworks_render.errors import blaming
from fireworks_render.geometry import Point
from fireworks_render.randomness import Rng
from fireworks_render.scene import (
    Cue,
    Launch,
    Scene,
    SpriteSheet,
)
from fireworks_render.show.backgrounds import Foreground
from fireworks_render.show.cues.rockets import solve_flight
from fireworks_render.show.shots import Caption, RoutePoint, Shot
from fireworks_render.show.sky import Sky
from fireworks_render.show.systems.bounds import trail_points
from fireworks_render.show.systems.flattening import Flattener
from fireworks_render.show.systems.particle_system import ParticleSystem, all_emissions

if TYPE_CHECKING:
    from fireworks_render.figures.subjects import Subject

CueType = TypeVar("CueType", bound=Cue, covariant=True)

# After this many times a trail's duration, its light is too faint for an 8-bit pixel.
AFTERGLOW_LENGTHS = 2
# The simulator rounds lives to float32, so particles may outlast their bound by this much.
ROUNDING_SECONDS = 0.002


@dataclass(frozen=True)
class PlanContext:
    """What all of a scene's cues share."""

    scene: Scene
    sky: Sky
    flattener: Flattener
    foreground: Foreground | None = None
    closing_time: float = math.inf  # The scene's end. It is infinite until the duration is known.
    kept: dict[Subject, Subject] = field(default_factory=dict)  # See `keep`.

    @property
    def afterglow(self) -> float:
        """Seconds for which something may still show after its last particle is due to die."""
        return AFTERGLOW_LENGTHS * self.flattener.fade_length + ROUNDING_SECONDS

    def end_for(self, at: float) -> float:
        """Return when a cue with `until: end` stops.

        In a loop, the cue stops at the end of the current *turn*, or repetition. A cue that starts
        before 0 s lasts for exactly one turn.
        """
        if not self.scene.loop or math.isinf(self.closing_time):
            return self.closing_time
        period = self.closing_time
        turn_start = at if at < 0 else at // period * period
        return turn_start + period

    def subject(self, content: str | Path, cue: Cue, height: float, center: Point) -> Subject:
        """Return words or a picture, fitted to the frame."""
        from fireworks_render.show.fitting import fit_subject  # Few scenes need fonts.

        subject = fit_subject(content, cue, height, center, self.sky, self.scene)
        return self.kept.get(subject, subject)

    def keep(self, subject: Subject) -> Subject:
        """Remember a subject, so that equal ones share it and its figure is made only once."""
        return self.kept.setdefault(subject, subject)


class Shown(NamedTuple):
    """One showing of words or a picture. Its times do not depend on the content."""

    start: float
    readable: float  # When it has formed or faded in.
    leaving: float  # When it starts to fall or fade out.
    end: float
    subject: Subject
    center: Point
    layout: tuple[Point, ...] | None = None

    @classmethod
    def of_caption(cls, caption: Caption) -> Shown:
        readable = caption.start + caption.fade
        leaving = caption.stop - caption.fade
        return cls(caption.start, readable, leaving, caption.stop, caption.subject, caption.center)


class Reserved(NamedTuple):
    """A part of the frame that `show` cues must avoid from `start` to `end`."""

    start: float
    end: float
    left: float
    top: float
    right: float
    bottom: float


class PlannedCue(ABC, Generic[CueType]):
    """A cue's shots, made only when they are asked for.

    The cue fires at times from `first` to `last`. A rocket starts at most `lead` seconds before
    its firing, and every shot ends at most `reach` seconds after its firing.
    """

    first: float
    last: float
    lead: float = 0.0
    reach: float
    light_ends: float  # When its last light dies; infinite if it burns to the end of the scene.
    most_alive: float = 0.0  # An upper bound on the number of its live particles.
    smoke_lingers: float = 0.0  # The last seconds of `reach`, in which only smoke is left.
    shot_count: int = 1
    systems: tuple[ParticleSystem, ...] = ()  # Every system that it fires, without colour variants.

    def __init__(self, cue: CueType, rng: Rng, context: PlanContext) -> None:
        self.cue = cue
        self.rng = rng
        self.context = context
        self.stop = math.inf if cue.until is None else cue.until
        if cue.until == math.inf:
            self.stop = context.end_for(cue.at.low)
        self.cut = self.stop if cue.clear else math.inf  # When its particles are removed.

    @abstractmethod
    def fire(self, earliest: float, latest: float) -> Iterator[Shot | Caption]:
        """Yield the shots of all the firings between two times, and perhaps some others."""

    def check(self) -> None:
        """Raise SceneError if a file or a character cannot be used."""

    def shown(self, start: float, end: float) -> Iterator[Shown]:
        """Yield all the words and pictures shown between two times, and perhaps some others."""
        return iter(())

    def reserved(self, start: float, end: float) -> Iterator[Reserved]:
        """Yield the parts of the frame that `show` cues must avoid between two times.

        The room depends on the cue's keys and not on its words, so that a name never moves a shell.
        """
        for shown in self.shown(start, end):
            if shown.start <= end and shown.end > start:
                yield Reserved(
                    shown.start, shown.end, *shown.subject.room(shown.center, shown.layout)
                )

    def sequence_end(self, start: float, usual_seconds: float) -> tuple[float, bool]:
        """Return when a sequence of photos or pages ends, and whether the last stays on screen."""
        scene = self.context.scene
        until = self.cue.until
        if until is not None and math.isfinite(until):
            return until, False
        end = self.context.end_for(start)
        sets_the_duration = until is None and scene.duration is None
        if math.isinf(end) or sets_the_duration:
            return start + usual_seconds, False
        return end, not scene.loop

    def check_sprites(self, key: str) -> None:
        """Raise SceneError, located at this key, if a sprite's picture cannot be read."""
        sprites = dict.fromkeys(
            emission.emitter.sprite for emission in all_emissions(*self.systems)
        )
        for sheet in sprites:
            if isinstance(sheet, SpriteSheet):
                from fireworks_render.media.pictures import read_sprite_sheet  # It loads Pillow.

                with blaming(self.cue.location_of(key)):
                    read_sprite_sheet(sheet.image, sheet.columns, sheet.rows, 1)

    def trail_points_each(self) -> float:
        """Return an upper bound on the points that one particle's history trail holds."""
        return max(map(trail_points, all_emissions(*self.systems)), default=0)

    @property
    def busy_for(self) -> float:
        """The seconds after a firing for which its particles, apart from smoke, are alive."""
        return max(self.reach - self.smoke_lingers, 0)

    def turns(self, period: float) -> int:
        """Return how many turns of a loop can each have `most_alive` particles at the same time."""
        return max(math.ceil((self.lead + self.last - self.first + self.busy_for) / period), 1)

    def unless_cut(self, light_ends: float) -> float:
        """Return `light_ends`, or an earlier time if `clear` removes the particles first."""
        return min(light_ends, self.cut + self.context.flattener.fade_length)

    def shot(
        self, system: ParticleSystem, rng: Rng, start: float, place: Point, stop: float
    ) -> Shot:
        """Return a shot that stays in one place, at scale 1."""
        gone_at = min(start + system.reach_when_stopped(stop - start), self.cut)
        route = (RoutePoint(0.0, *place),)
        end = gone_at + self.context.afterglow
        return Shot(system, rng.key, start, end, route, stop, self.cut)

    def launched(self, shell: Shot, launch: Launch | None) -> Iterator[Shot]:
        """Yield the rocket that carries a shell, if there is one, and then the shell."""
        if not launch:
            yield shell
            return
        rng = Rng(shell.key).of("rocket")
        burst = shell.route[0]
        flight = solve_flight(launch, (burst.x, burst.y), self.context.sky, rng)
        tail = self.tail_system(launch)
        rocket = self.shot(tail, rng, shell.start - flight.rise, (0, 0), shell.start)
        if shell.formation:
            # The rocket's smoke ends with the words, so that a batch can share the later frames.
            rocket = replace(rocket, end=min(rocket.end, shell.end))
        yield replace(
            rocket, route=flight.route, scale=shell.scale, dims_near_words=shell.dims_near_words
        )
        vx, vy = (speed * launch.inherit_velocity for speed in flight.final_velocity)
        yield replace(shell, velocity=(vx, vy))

    def tail_system(self, launch: Launch) -> ParticleSystem:
        # Over a photo, words get a front layer automatically. Their rocket must stay behind the
        # skyline, so it takes only a layer that the scene file gives.
        layer = self.cue.layer if self.cue.is_written("layer") else None
        return self.context.flattener.flatten_rocket(launch.tail, layer)
