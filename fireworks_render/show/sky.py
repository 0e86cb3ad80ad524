"""The frame, measured in units."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from fireworks_render.geometry import Point
from fireworks_render.randomness import Rng
from fireworks_render.scene import HORIZON, Position

SHORT_SIDE = 1080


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
        y = rng.between(self.y(position.y.low), self.y(position.y.high), "y")
        return rng.draw(position.x, "x") * self.width, y

    def y(self, level: float) -> float:
        """Of a fraction of the frame, or of `horizon`."""
        return self.horizon if level == HORIZON else level * self.height
