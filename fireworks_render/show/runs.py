"""What every kind of cue has in common once it is planned: a run of shots."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Generic, TypeVar

from fireworks_render.scene import Cue, Launch, Scene, SpriteSheet
from fireworks_render.scene.problems import blaming
from fireworks_render.show.dice import Dice
from fireworks_render.show.rigging import Rigger
from fireworks_render.show.rigs import Rig, all_trains
from fireworks_render.show.rockets import solve_flight
from fireworks_render.show.shots import Caption, Shot, Waypoint
from fireworks_render.show.sky import Point, Sky

if TYPE_CHECKING:
    from fireworks_render.show.subjects import Subject

C = TypeVar("C", bound=Cue, covariant=True)

# Faded light is gone, to within a level, after this many trail lengths.
AFTERGLOW_LENGTHS = 2
# The simulator rounds lives to float32, so a family of particles may outlast its bound by a hair.
ROUNDING_SECONDS = 0.002


@dataclass(frozen=True)
class Venue:
    """What all of a scene's cues share."""

    scene: Scene
    sky: Sky
    rigger: Rigger
    closing_time: float = math.inf  # What `until: end` means; unknown while `auto` is worked out.
    kept: dict[Subject, Subject] = field(default_factory=dict)

    @property
    def afterglow(self) -> float:
        """Seconds for which something may still show after its last particle is due to die."""
        return AFTERGLOW_LENGTHS * self.rigger.fade_length + ROUNDING_SECONDS

    def end_for(self, at: float) -> float:
        """The scene's end for a cue that starts at a time. In a loop it never overlaps itself."""
        if not self.scene.loop or math.isinf(self.closing_time):
            return self.closing_time
        return self.closing_time + (at if at < 0 else at // self.closing_time * self.closing_time)

    def keep(self, subject: Subject) -> Subject:
        """Let shots use this very subject, so that what is made to check it is not made again."""
        return self.kept.setdefault(subject, subject)


class Run(ABC, Generic[C]):
    """A cue's shots, made only when they are asked for.

    Each firing has a time from `first` to `last`. Its shots start at most `lead` seconds before
    that, with a rocket, and end at most `reach` seconds after.
    """

    first: float
    last: float
    lead: float = 0.0
    reach: float
    light_ends: float  # When its last light dies; infinite if it burns to the end of the scene.
    most_alive: float = 0.0  # A bound on its live particles.
    shot_count: int = 1
    rigs: tuple[Rig, ...] = ()  # All that it fires, their colours apart.

    def __init__(self, cue: C, dice: Dice, venue: Venue) -> None:
        self.cue, self.dice, self.venue = cue, dice, venue
        self.stop = math.inf if cue.until is None else cue.until
        if cue.until == math.inf:
            self.stop = venue.end_for(cue.at.low)
        self.cut = self.stop if cue.clear else math.inf

    @abstractmethod
    def fire(self, earliest: float, latest: float) -> Iterator[Shot | Caption]:
        """The shots of at least the firings from one time to another."""

    def check(self) -> None:
        """Raises SceneError if a file or a character cannot be used."""

    def check_sprites(self, key: str) -> None:
        sprites = dict.fromkeys(train.emitter.sprite for train in all_trains(*self.rigs))
        for sheet in sprites:
            if isinstance(sheet, SpriteSheet):
                from fireworks_render.media.pictures import read_sprite_sheet  # It loads Pillow.

                with blaming(self.cue.place_of(key)):
                    read_sprite_sheet(sheet.image, sheet.columns, sheet.rows, 1)

    def turns(self, period: float) -> int:
        """In a loop, how many times over it may have `most_alive` particles."""
        return max(math.ceil((self.lead + self.last - self.first + self.reach) / period), 1)

    def unless_cut(self, light_ends: float) -> float:
        """When light ends if `clear` may remove it first. What is in the fade buffer stays."""
        return min(light_ends, self.cut + self.venue.rigger.fade_length)

    def shot(self, rig: Rig, dice: Dice, start: float, place: Point, stop: float) -> Shot:
        """A shot that stays in one place, at scale 1."""
        end = min(start + rig.reach_when_stopped(stop - start), self.cut) + self.venue.afterglow
        return Shot(rig, dice.key, start, end, (Waypoint(0.0, *place),), stop, self.cut)

    def launched(self, shell: Shot, launch: Launch | None) -> Iterator[Shot]:
        """A shell, after the rocket that carries it if it has one."""
        if not launch:
            yield shell
            return
        dice, burst = Dice(shell.key).of("rocket"), shell.route[0]
        flight = solve_flight(launch, (burst.x, burst.y), self.venue.sky, dice)
        tail = self.tail_rig(launch)
        rocket = self.shot(tail, dice, shell.start - flight.rise, (0, 0), shell.start)
        yield replace(rocket, route=flight.route, scale=shell.scale, yields=shell.yields)
        vx, vy = (speed * launch.inherit_velocity for speed in flight.final_velocity)
        yield replace(shell, velocity=(vx, vy))

    def tail_rig(self, launch: Launch) -> Rig:
        return self.venue.rigger.rig(launch.tail, layer=self.cue.layer)
