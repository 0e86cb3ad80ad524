"""The small values that a scene is made of."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from fireworks_render.colors import Rgba as Rgba
from fireworks_render.errors import Location


class Range(NamedTuple):
    """A random number, uniform from `low` to `high`. For a fixed number, the two are equal."""

    low: float
    high: float
    per_shot: bool = False  # If this is true, all the particles of a shot share one number.

    @property
    def magnitude(self) -> float:
        """The largest absolute value in the range."""
        return max(abs(self.low), abs(self.high))


class Passage(NamedTuple):
    """A part of a clip, in seconds on the scene's clock."""

    start: Fraction
    end: Fraction


def exactly(number: float) -> Range:
    return Range(float(number), float(number))


# This stands for a y that was written as `horizon`. The planner replaces it with a number.
HORIZON = math.inf


class Position(NamedTuple):
    """A position in fractions of the frame, measured from the top left."""

    x: Range
    y: Range


class Vector(NamedTuple):
    """A length, velocity or acceleration in units and seconds. Its y points down."""

    x: Range
    y: Range


class OwnColor(NamedTuple):
    """The word `color` in a gradient, which stands for the particle's own colour."""

    alpha: float = 1.0


class ColorChoice(NamedTuple):
    """How colours are picked.

    `one_of` and `random` pick one colour for each shot. `mix` and `rainbow` pick one for each
    particle.
    """

    mode: Literal["one_of", "mix", "random", "rainbow"]
    colors: tuple[Rgba, ...] = ()


class PixelSize(NamedTuple):
    width: int
    height: int


class AspectRatio(NamedTuple):
    ratio: Fraction  # Width over height.


Stop = Rgba | OwnColor  # One colour of a gradient.
# A curve or gradient is sorted pairs of a fraction of a particle's life and the value at that age.
Curve = tuple[tuple[float, float], ...]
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
class Locations:
    """Where a mapping and its values were written.

    The fields are not compared, so a cue that moves to another line is still equal to itself.
    """

    whole: Location = field(default=Location("scene"), compare=False, repr=False)
    values: Mapping[str, Location] = field(default_factory=dict, compare=False, repr=False)
