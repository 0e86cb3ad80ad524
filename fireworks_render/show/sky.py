"""The frame, measured in units."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from fireworks_render.geometry import Box, Point
from fireworks_render.randomness import Rng
from fireworks_render.scene import HORIZON, Position

SHORT_SIDE = 1080


class Sky(NamedTuple):
    """The frame, and the part of it that is open sky. Every y is measured from the top."""

    width: float
    height: float
    horizon: float  # Rockets start here, and water begins here. It is `height` in an open sky.
    # The y of the lowest open sky in each of some equal columns. It is empty if the sky is open
    # all the way down to the horizon.
    skyline: tuple[float, ...] = ()
    heads: tuple[Box, ...] = ()  # The heads of the people in a photo.

    @classmethod
    def shaped(
        cls,
        aspect: Fraction,
        horizon: float = 1.0,
        skyline: Sequence[float] = (),
        heads: Sequence[Box] = (),
    ) -> Sky:
        """Make the sky of a frame. The horizon, skyline and heads are given as shares of it."""
        width = float(SHORT_SIDE * max(aspect, Fraction(1)))
        height = float(SHORT_SIDE / min(aspect, Fraction(1)))
        return cls(
            width=width,
            height=height,
            horizon=horizon * height,
            skyline=tuple(min(share, horizon) * height for share in skyline),
            heads=tuple(
                Box(left * width, top * height, right * width, bottom * height)
                for left, top, right, bottom in heads
            ),
        )

    def point(self, position: Position, rng: Rng) -> Point:
        y = rng.between(self.y(position.y.low), self.y(position.y.high), "y")
        return rng.draw(position.x, "x") * self.width, y

    def y(self, level: float) -> float:
        """Convert a share of the frame's height, or the word `horizon`, to units."""
        return self.horizon if level == HORIZON else level * self.height
