"""The frame and its open sky, measured in units. The frame's short side is 1080 units long."""

from __future__ import annotations

import operator
from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from fireworks_render.geometry import Box, Point
from fireworks_render.randomness import Rng
from fireworks_render.scene import HORIZON, Position

SHORT_SIDE = 1080
# Over a photo, shells are sized as if this share of the land's height were sky too.
BEHIND_ROOFS_SHARE = 0.6
# A column attracts the most shells once its sky reaches this share of the way down to the horizon.
AMPLE_DEPTH = 0.6


class Sky(NamedTuple):
    """The frame, and the part of it that is open sky. Every y is measured from the top."""

    width: float
    height: float
    horizon: float  # Rockets start here, and water begins here. With no land, it is `height`.
    # The frame is divided into equal columns, and this holds the y of the lowest open sky in each.
    # It is empty if the sky is open all the way down to the horizon.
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
            skyline=tuple(share * height for share in skyline),
            heads=tuple(
                Box(left * width, top * height, right * width, bottom * height)
                for left, top, right, bottom in heads
            ),
        )

    @property
    def ground(self) -> float:
        """The y below which no sky shows. Falling stars and smoke end there."""
        return max((self.horizon, *self.skyline))

    def skyline_at(self, x: float) -> float:
        """Return the y of the lowest open sky at some x."""
        return self.skyline_between(x, x)[0]

    def skyline_between(self, left: float, right: float) -> tuple[float, ...]:
        """Return the skyline of every column from one x to another."""
        if not self.skyline:
            return (self.horizon,)
        return self.skyline[self._column(left) : self._column(right) + 1]

    def _column(self, x: float) -> int:
        return min(max(int(x / self.width * len(self.skyline)), 0), len(self.skyline) - 1)

    @property
    def open_height(self) -> float:
        """The height by which shells are sized. Over flat land it is the horizon's y.

        Over a photo, a shell may open partly behind the roofs, so this y lies between the
        skyline and the bottom of the frame.
        """
        weights = self._weights()
        if not weights:
            return self.horizon
        depths = (min(y, self.horizon) for y in self.skyline)
        usual_depth = sum(map(operator.mul, depths, weights)) / sum(weights)
        return usual_depth + BEHIND_ROOFS_SHARE * (self.height - usual_depth)

    def toward_open_sky(self, x: float) -> float:
        """Shift an x toward deep sky, such as a gap between towers.

        This inverts the cumulative sum of the columns' weights, so evenly spread inputs gather in
        the columns with the most weight.
        """
        totals = [0.0, *accumulate(self._weights())]
        if len(totals) == 1:
            return x
        wanted = min(max(x / self.width, 0), 1) * totals[-1]
        column = min(bisect_right(totals, wanted), len(self.skyline)) - 1
        share = (wanted - totals[column]) / (totals[column + 1] - totals[column])
        return (column + share) * self.width / len(self.skyline)

    def _weights(self) -> list[float]:
        """Return how strongly each column attracts shells. No column's weight is quite zero."""
        depths = (max(min(y, AMPLE_DEPTH * self.horizon), 1.0) for y in self.skyline)
        return [depth * depth * depth for depth in depths]

    def ground_at(self, x: float) -> float:
        """Return the y on which a mortar stands. It is on the horizon or hidden by the skyline."""
        return max(self.horizon, self.skyline_at(x))

    def point(self, position: Position, rng: Rng) -> Point:
        x = rng.draw(position.x, "x") * self.width
        low, high = (
            self.ground_at(x) if level == HORIZON else level * self.height
            for level in (position.y.low, position.y.high)
        )
        return x, rng.between(low, high, "y")

    def y(self, level: float) -> float:
        """Convert a share of the frame's height, or the word `horizon`, to units."""
        return self.horizon if level == HORIZON else level * self.height
