"""The result of planning: shots to simulate and captions to show."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from fireworks_render.geometry import Box, Point, enclose
from fireworks_render.scene import Rgba
from fireworks_render.show.systems.particle_system import ParticleSystem

if TYPE_CHECKING:
    from fireworks_render.figures.subjects import Subject


class RoutePoint(NamedTuple):
    """A point that a shot's emitter passes, in units."""

    after: float  # Seconds after the shot starts.
    x: float
    y: float
    pen_down: bool = True  # Whether the shot emits on the way to the next point.


Route = tuple[RoutePoint, ...]


class PenLine(NamedTuple):
    """The line that a pen leaves along its route."""

    route: Route
    width: float
    lasts: float  # The longest time for which a point of the line stays, in seconds.


@dataclass(frozen=True)
class Formation:
    """Words or a picture that a shot's sparks form, hold and let fall."""

    subject: Subject
    form: float  # Seconds from the burst until the figure is complete.
    hold: float  # Seconds for which it then stays.
    fall: float  # Seconds in which its sparks fall and fade.
    stagger: float  # Seconds from one letter to the next.
    layout: tuple[Point, ...] | None  # A centre for each letter.
    recolored: bool = False  # Whether a picture takes the shot's colour in place of its own.
    line: PenLine | None = None  # It is set if a pen writes the figure, in place of a burst.

    def center_and_half_size(self, center: Point) -> tuple[float, float, float, float]:
        """Return the x and y of the formed figure's middle, half its width and half its height."""
        width, height = self.subject.size
        if not self.layout:
            return *center, width / 2, height / 2
        centers = enclose(Box(x, y, x, y) for x, y in self.layout)
        half_letter = min(height, self.subject.lettering.height) / 2
        half_width = centers.width / 2
        half_height = centers.height / 2
        middle = centers.left + half_width, centers.top + half_height
        return *middle, half_width + half_letter, half_height + half_letter


@dataclass(frozen=True)
class Shot:
    """One firing of an effect. It is visible from `start` to `end`, and affects no other shot."""

    system: ParticleSystem
    key: int  # The seed of its random numbers.
    start: float
    end: float
    route: Route
    stop: float = math.inf  # When emission is stopped.
    cut: float = math.inf  # When its particles are removed.
    scale: float = 1.0
    turn: float = 0.0  # Degrees added to every heading.
    velocity: Point = (0.0, 0.0)  # It is added to the velocity of every particle.
    formation: Formation | None = None
    dims_near_words: bool = False

    def later(self, seconds: float) -> Shot:
        return replace(
            self,
            start=self.start + seconds,
            end=self.end + seconds,
            stop=self.stop + seconds,
            cut=self.cut + seconds,
        )


@dataclass(frozen=True)
class Caption:
    """Crisp words or a picture. It fades in after `start` and out before `stop`."""

    subject: Subject
    key: int
    start: float
    stop: float
    end: float  # Fireworks are dimmed behind a caption, and their trails stay dim until this time.
    center: Point
    color: Rgba
    layer: int
    fade: float
    first_scale: float = 1.0  # If it is below 1, the caption grows steadily to its full size.

    def later(self, seconds: float) -> Caption:
        return replace(
            self, start=self.start + seconds, stop=self.stop + seconds, end=self.end + seconds
        )

    def scale(self, time: float) -> float:
        progress = min(max((time - self.start) / (self.stop - self.start), 0), 1)
        return self.first_scale + (1 - self.first_scale) * progress

    def opacity(self, time: float) -> float:
        if not self.start <= time < self.stop:
            return 0.0
        if not self.fade:
            return 1.0
        return min(time - self.start, self.stop - time, self.fade) / self.fade
