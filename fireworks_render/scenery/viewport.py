"""The frame that a place is composed for."""

from typing import NamedTuple

import numpy as np

from fireworks_render.scenery.profiles import Values
from fireworks_render.show.sky import Sky

# Places are designed for a frame of this width, sky height and ground height, in units.
USUAL_WIDTH = 1920
USUAL_SKY = 810
USUAL_GROUND = 270

# The zoom of far things is a base, plus terms for the frame's width and for the height of its sky.
# Both are measured as shares of their usual values.
FAR_ZOOM_BASE = 0.5
FAR_ZOOM_BY_WIDTH = 0.3
FAR_ZOOM_BY_SKY = 0.2
# Under a very small sky, this second formula gives a lower zoom, and is used instead.
SMALL_SKY_ZOOM_BASE = 0.25
SMALL_SKY_ZOOM_BY_SKY = 0.8
NEAR_ZOOM_BY_GROUND = 0.7  # Near things grow by 70% if the ground is twice its usual height.


class Canvas(NamedTuple):
    """The frame in pixels."""

    width: int
    height: int
    pixels_per_unit: float


class Viewport(NamedTuple):
    sky: Sky
    flipped: bool  # Whether left and right are swapped.
    nearness: float  # A factor on the size of far things.

    def x(self, share: Values) -> Values:
        return self.turned(share) * self.sky.width

    def turned(self, share: Values) -> Values:
        """Mirror a share of the frame's width if the place is flipped."""
        return 1 - share if self.flipped else share

    def y(self, depth: Values) -> Values:
        """Return the y of a depth, which runs from 0 on the horizon to 1 at the frame's foot."""
        return self.sky.horizon + depth * (self.sky.height - self.sky.horizon)

    @property
    def ground(self) -> float:
        """The frame's height below the horizon, divided by `USUAL_GROUND`."""
        return (self.sky.height - self.sky.horizon) / USUAL_GROUND

    def zoom(self, depth: Values = 0) -> Values:
        """Return a factor on the size of things at a depth.

        Far things shrink in a narrow frame and under a small sky, to leave room for the fireworks.
        Near things grow with the ground that they have to fill.
        """
        relative_width = min(self.sky.width / USUAL_WIDTH, 1)
        relative_sky = self.sky.horizon / USUAL_SKY
        usual_zoom = (
            FAR_ZOOM_BASE + FAR_ZOOM_BY_WIDTH * relative_width + FAR_ZOOM_BY_SKY * relative_sky
        )
        small_sky_zoom = SMALL_SKY_ZOOM_BASE + SMALL_SKY_ZOOM_BY_SKY * relative_sky
        by_frame = min(usual_zoom, small_sky_zoom, 1)
        depth = np.clip(depth, 0, 1)
        by_seed = self.nearness + (1 - self.nearness) * depth
        by_ground = 1 + NEAR_ZOOM_BY_GROUND * depth * (self.ground - 1)
        return by_frame * by_seed * by_ground
