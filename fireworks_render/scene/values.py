"""The small values that a scene is made of."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from fireworks_render.errors import Place


class Range(NamedTuple):
    """A number drawn evenly from low to high. A plain number has low == high."""

    low: float
    high: float
    per_shot: bool = False  # An emitter key drawn once for the shot, not for each particle.

    @property
    def magnitude(self) -> float:
        """The furthest that it gets from zero."""
        return max(abs(self.low), abs(self.high))


class Passage(NamedTuple):
    """A part of a clip, in seconds on the scene's clock."""

    start: Fraction
    end: Fraction


def exactly(number: float) -> Range:
    return Range(float(number), float(number))


# Stands for the word `horizon` as a y, which only the frame's shape can turn into a number.
HORIZON = math.inf


class Position(NamedTuple):
    """Fractions of the frame, from the top left."""

    x: Range
    y: Range


class Vector(NamedTuple):
    """Units, or units per second (squared), with y down."""

    x: Range
    y: Range


class Rgba(NamedTuple):
    """An sRGB colour with straight alpha, each channel from 0 to 1."""

    r: float
    g: float
    b: float
    a: float = 1.0


class OwnColor(NamedTuple):
    """The word `color`: whatever colour the particle was given."""

    alpha: float = 1.0


class ColorChoice(NamedTuple):
    """`one_of` and `random` are drawn for each shot, `mix` and `rainbow` for each particle."""

    mode: Literal["one_of", "mix", "random", "rainbow"]
    colors: tuple[Rgba, ...] = ()


class Pixels(NamedTuple):
    width: int
    height: int


class Shape(NamedTuple):
    ratio: Fraction  # Width over height.


Stop = Rgba | OwnColor
Curve = tuple[tuple[float, float], ...]  # (share of life, value), sorted by share.
Gradient = tuple[tuple[float, Stop], ...]
Easing = Literal["linear", "in", "out", "in_out"]
TrailMode = Literal["fade", "history", "hybrid", "none"]
Stroke = Literal["gradient", "segments", "ribbon", "fade"]

ZERO = exactly(0)
ONE = exactly(1)
ZERO_VECTOR = Vector(ZERO, ZERO)


@dataclass(frozen=True)
class Glyphs(Mapping[str, tuple[str, ...]]):
    """Dot-matrix characters, each as rows of `#` and `.`. Unlike a dict, it can be hashed."""

    rows: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def __getitem__(self, character: str) -> tuple[str, ...]:
        return self.rows[character]

    def __iter__(self) -> Iterator[str]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __hash__(self) -> int:
        return hash(frozenset(self.rows.items()))


@dataclass(frozen=True)
class Places:
    """Where a mapping and its values were written. All are equal: moving a cue changes nothing."""

    whole: Place = field(default=Place("scene"), compare=False, repr=False)
    values: Mapping[str, Place] = field(default_factory=dict, compare=False, repr=False)
