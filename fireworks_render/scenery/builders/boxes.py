"""The walls and flat roof of a building's part, in perspective."""

from typing import NamedTuple

import numpy as np

from fireworks_render.scenery.profiles import Array, Values
from fireworks_render.scenery.shapes import Drawing, Point, Spots

FOCAL_LENGTH = 1500  # Units
STAINS = 0.45  # How unevenly walls and roofs are weathered.

# Of a part: its near and its far corner, as shares of the left and the right wall.
Footprint = tuple[Values, Values, Values, Values]
WHOLE: Footprint = (0, 0, 1, 1)


class Box(NamedTuple):
    """In metres. Its plan runs from its nearest corner along a left wall and a right wall."""

    spots: Spots
    vanishing_point: tuple[float, float]
    cosine: Array  # Of the angle by which the left wall turns away.
    sine: Array
    left: Array
    right: Array

    def at(self, left: Values, right: Values, height: Values) -> Point:
        """The point at shares of the two walls' lengths."""
        left, right = left * self.left, right * self.right
        sideways = right * self.sine - left * self.cosine
        away = right * self.cosine + left * self.sine
        scale, (far_x, far_y) = self.spots.scale, self.vanishing_point
        shrink = 1 / (1 + away * scale / FOCAL_LENGTH)
        x, y = self.spots.x + sideways * scale, self.spots.y - height * scale
        return far_x + (x - far_x) * shrink, far_y + (y - far_y) * shrink


class Facade(NamedTuple):
    top: Array  # Paint
    foot: Array
    roof: Array
    contrast: Array  # A factor on the left wall's light. The right wall has its inverse.
    bay: Array  # Metres between windows.
    storey: Array
    windows: dict[str, Values]  # Fields of a shape.

    def aloft(self) -> "Facade":
        """For a part that the street's light does not reach."""
        return self._replace(foot=self.top)


def add_storeys(
    drawing: Drawing,
    box: Box,
    facade: Facade,
    plan: Footprint,
    heights: tuple[Values, Values],
    shown: Values = True,
) -> None:
    (a, b, c, d), (low, high), scale = plan, heights, box.spots.scale
    roof = [box.at(left, right, high) for left, right in ((a, b), (c, b), (c, d), (a, d))]
    is_below_eye = roof[0][1] > box.vanishing_point[1]
    texture = {"grain": (5 * scale, 2 * scale), "mottle": STAINS}
    drawing.quads(box.spots, roof, facade.roof, opacity=shown & is_below_eye, **texture)

    floors = np.maximum(np.floor((high - low) / facade.storey), 1)
    texture["grain"] = (2.5 * scale, 4 * scale)
    for start, end, length, light in (
        ((c, b), (a, b), (c - a) * box.left, facade.contrast[:, None]),
        ((a, b), (a, d), (d - b) * box.right, 1 / facade.contrast[:, None]),
    ):
        corners = [box.at(*start, high), box.at(*end, high), box.at(*end, low), box.at(*start, low)]
        faces_us = corners[1][0] > corners[0][0] + 0.05
        drawing.quads(
            box.spots,
            corners,
            facade.top * light,
            foot=facade.foot * light,
            opacity=shown & faces_us,
            grid=(np.maximum(np.floor(length / facade.bay), 1), floors),
            **facade.windows,
            **texture,
        )
