"""The vocabulary that every kind of font shares with the typesetter."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, Protocol


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def center(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def moved(self, x: float, y: float) -> Box:
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def centered(self) -> Box:
        return Box(-self.width / 2, -self.height / 2, self.width / 2, self.height / 2)

    def scaled(self, factor: float) -> Box:
        return Box(*(side * factor for side in self))

    def meets(self, other: Box) -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, other: Box) -> bool:
        return enclose((self, other)) == self


NO_INK = Box(0.0, 0.0, 0.0, 0.0)


def enclose(boxes: Iterable[Box]) -> Box:
    sides = list(zip(*boxes, strict=True))
    return Box(min(sides[0]), min(sides[1]), max(sides[2]), max(sides[3])) if sides else NO_INK


class Shape(Protocol):
    """Something that a font can draw."""

    @property
    def box(self) -> Box:
        """The bounds of its ink."""


class Run(NamedTuple):
    """Neighbouring letters in one font, script and direction."""

    letters: tuple[str, ...]
    right_to_left: bool
    language: str


class Shaped(NamedTuple):
    """A shape, its offset from the pen and how far it moves the pen. `letter` indexes the run."""

    shape: Shape
    x: float
    y: float
    advance: float
    letter: int


class Glyph(NamedTuple):
    """A shape in its place. `letter` counts the text's visible letters in reading order."""

    shape: Shape
    x: float
    y: float
    letter: int

    @property
    def box(self) -> Box:
        return self.shape.box.moved(self.x, self.y)


class Font(Protocol):
    def covers(self, letter: str) -> bool: ...

    def script_of(self, letter: str) -> str | None:
        """The script whose rules shape the letter, or None if it goes with any."""

    def shape(self, run: Run) -> list[Shaped]:
        """The run's shapes from left to right."""
