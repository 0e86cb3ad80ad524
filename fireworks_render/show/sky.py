"""The frame, measured in units."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from fireworks_render.scene import Position
from fireworks_render.show.rng import Rng

SHORT_SIDE = 1080

Point = tuple[float, float]


class Sky(NamedTuple):
    width: float
    height: float
    horizon: float  # From the top. In an open sky it is the frame's foot.

    @classmethod
    def shaped(cls, aspect: Fraction, horizon: float = 1.0) -> Sky:
        """`horizon` is a share of the frame's height."""
        height = float(SHORT_SIDE / min(aspect, Fraction(1)))
        return cls(float(SHORT_SIDE * max(aspect, Fraction(1))), height, horizon * height)

    def point(self, position: Position, rng: Rng) -> Point:
        return rng.draw(position.x, "x") * self.width, rng.draw(position.y, "y") * self.height
