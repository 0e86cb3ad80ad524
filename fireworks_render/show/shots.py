"""What the planner hands on: shots to simulate and captions to show."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from fireworks_render.geometry import Point
from fireworks_render.scene import Rgba
from fireworks_render.show.systems.particle_system import ParticleSystem

if TYPE_CHECKING:
    from fireworks_render.figures.subjects import Subject


class Waypoint(NamedTuple):
    after: float  # Seconds after the shot starts.
    x: float
    y: float
    pen_down: bool = True  # Whether the shot emits on the way to the next.


Route = tuple[Waypoint, ...]


class Line(NamedTuple):
    """What a pen leaves along its route."""

    route: Route
    width: float
    lasts: float  # The most seconds for which any point stays behind the pen.


@dataclass(frozen=True)
class Formation:
    """Words or a picture that a shot's sparks form, hold and let fall."""

    subject: Subject
    form: float
    hold: float
    fall: float
    stagger: float  # Seconds from one letter to the next.
    layout: tuple[Point, ...] | None  # A centre for each letter.
    recolored: bool = False  # Whether a picture takes the shot's colour in place of its own.
    line: Line | None = None  # If it is written by a pen, and not formed by a burst.

    def box(self, center: Point) -> tuple[float, float, float, float]:
        """The middle, half width and half height of the held figure."""
        width, height = self.subject.size
        if not self.layout:
            return *center, width / 2, height / 2
        across, down = zip(*self.layout, strict=True)
        left, right, top, bottom = min(across), max(across), min(down), max(down)
        letter = min(height, self.subject.lettering.height) / 2
        half_width, half_height = (right - left) / 2, (bottom - top) / 2
        return left + half_width, top + half_height, half_width + letter, half_height + letter


@dataclass(frozen=True)
class Shot:
    """One firing. Shots never act on each other, and show only from `start` until `end`."""

    system: ParticleSystem
    key: int
    start: float
    end: float
    route: Route
    stop: float = math.inf  # When emission is stopped.
    cut: float = math.inf  # When its particles are removed.
    scale: float = 1.0
    turn: float = 0.0  # Degrees added to every heading.
    velocity: Point = (0.0, 0.0)  # Added to every particle's.
    formation: Formation | None = None
    yields: bool = False  # Whether it dims behind words.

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
    end: float  # Until then, trails may still show that a show was dimmed behind it.
    center: Point
    color: Rgba
    layer: int
    fade: float

    def later(self, seconds: float) -> Caption:
        return replace(
            self, start=self.start + seconds, stop=self.stop + seconds, end=self.end + seconds
        )

    def opacity(self, time: float) -> float:
        if not self.start <= time < self.stop:
            return 0.0
        return min(time - self.start, self.stop - time, self.fade) / self.fade if self.fade else 1.0
