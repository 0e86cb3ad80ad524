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

    @classmethod
    def shaped(cls, aspect: Fraction) -> Sky:
        if aspect >= 1:
            return cls(float(SHORT_SIDE * aspect), float(SHORT_SIDE))
        return cls(float(SHORT_SIDE), float(SHORT_SIDE / aspect))

    def point(self, position: Position, rng: Rng) -> Point:
        return rng.draw(position.x, "x") * self.width, rng.draw(position.y, "y") * self.height
