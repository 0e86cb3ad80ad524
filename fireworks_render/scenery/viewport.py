"""The frame that a place is composed for."""

from typing import NamedTuple

import numpy as np

from fireworks_render.scenery.profiles import Values
from fireworks_render.show.sky import Sky

# Places are written for a frame this wide, with this much above and below the horizon, in units.
USUAL_WIDTH, USUAL_SKY, USUAL_GROUND = 1920, 810, 270


class Canvas(NamedTuple):
    """The frame in pixels."""

    width: int
    height: int
    pixels_per_unit: float


class Viewport(NamedTuple):
    sky: Sky
    flipped: bool  # Left for right.
    nearness: float  # A factor on the size of what is far.

    def x(self, share: Values) -> Values:
        return self.turned(share) * self.sky.width

    def turned(self, share: Values) -> Values:
        """A share of the frame's width, counted from the other side if the place is flipped."""
        return 1 - share if self.flipped else share

    def y(self, depth: Values) -> Values:
        """Depth runs from 0 on the horizon to 1 at the frame's foot."""
        return self.sky.horizon + depth * (self.sky.height - self.sky.horizon)

    @property
    def ground(self) -> float:
        """The room below the horizon, where 1 is usual."""
        return (self.sky.height - self.sky.horizon) / USUAL_GROUND

    def zoom(self, depth: Values = 0) -> Values:
        """A factor on the size of things.

        Far ones shrink in a narrow frame and under a small sky, to leave the fireworks room. Near
        ones grow with the ground that they have to fill.
        """
        width = min(self.sky.width / USUAL_WIDTH, 1)
        sky = self.sky.horizon / USUAL_SKY
        far = min(0.5 + 0.3 * width + 0.2 * sky, 0.25 + 0.8 * sky, 1)
        near = np.clip(depth, 0, 1)
        return (
            far
            * (self.nearness + (1 - self.nearness) * near)
            * (1 + 0.7 * near * (self.ground - 1))
        )
