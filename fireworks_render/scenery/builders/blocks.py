"""The walls and the flat roof of a rectangular part of a building, in perspective.

Seen from above, a block is measured from its nearest corner along its two front walls:

            /\\
    left   /  \\   right
      1    \\  /    1
            \\/
            0
"""

from typing import NamedTuple

import numpy as np

from fireworks_render.scenery.profiles import Array, Values
from fireworks_render.scenery.shapes import Drawing, Spots, Vertices

FOCAL_LENGTH = 1500  # Units
STAINS = 0.45  # How unevenly walls and roofs are weathered.
# The width and height of a stain, in metres.
ROOF_GRAIN = (5, 2)
WALL_GRAIN = (2.5, 4)
NARROWEST_WALL = 0.05  # Units. A wall that looks narrower is seen edge on, or from behind.


class Footprint(NamedTuple):
    """A rectangle within a block's floor plan, measured from the block's nearest corner.

    It runs from `near_left` to `far_left` along the left wall, and from `near_right` to
    `far_right` along the right wall. Each value is a share of that wall's length.
    """

    near_left: Values
    near_right: Values
    far_left: Values
    far_right: Values

    @classmethod
    def inset(cls, margin: Values) -> "Footprint":
        """Return the whole plan, less the same margin on every side."""
        return cls(margin, margin, 1 - margin, 1 - margin)


class BuildingBlock(NamedTuple):
    spots: Spots  # The foot of the nearest corner.
    vanishing_point: tuple[float, float]
    # The cosine and sine of the angle by which the left wall turns away from the camera.
    cosine: Array
    sine: Array
    left_length: Array  # Metres
    right_length: Array

    def at(self, left: Values, right: Values, height: Values) -> Vertices:
        """Project a point to the frame. `left` and `right` are shares, and `height` is metres."""
        along_left = left * self.left_length
        along_right = right * self.right_length
        sideways = along_right * self.sine - along_left * self.cosine
        away = along_right * self.cosine + along_left * self.sine
        scale = self.spots.scale
        x = self.spots.x + sideways * scale
        y = self.spots.y - height * scale
        vanishing_x, vanishing_y = self.vanishing_point
        shrink = 1 / (1 + away * scale / FOCAL_LENGTH)
        return vanishing_x + (x - vanishing_x) * shrink, vanishing_y + (y - vanishing_y) * shrink


class Facade(NamedTuple):
    """How a block's outside looks."""

    # These three are paints, as `Drawing.paint` makes them.
    top: Array
    foot: Array
    roof: Array
    contrast: Array  # It multiplies the left wall's light and divides the right wall's.
    window_spacing: Array  # Metres
    storey_height: Array  # Metres
    windows: dict[str, Values]  # The fields of a shape that describe its windows.

    def without_street_light(self) -> "Facade":
        return self._replace(foot=self.top)


def add_storeys(
    drawing: Drawing,
    block: BuildingBlock,
    facade: Facade,
    footprint: Footprint,
    *,
    foot: Values,
    top: Values,
    shown: Values = True,
) -> None:
    """Draw a roof and two walls between the heights `foot` and `top`, which are in metres."""
    near_corner = (footprint.near_left, footprint.near_right)
    left_corner = (footprint.far_left, footprint.near_right)
    far_corner = (footprint.far_left, footprint.far_right)
    right_corner = (footprint.near_left, footprint.far_right)

    roof = [
        block.at(*corner, top) for corner in (near_corner, left_corner, far_corner, right_corner)
    ]
    _, roof_y = roof[0]
    _, eye_level = block.vanishing_point
    drawing.quads(
        block.spots,
        roof,
        facade.roof,
        opacity=shown & (roof_y > eye_level),  # A roof shows only if it is below the camera.
        grain=block.spots.scaled(ROOF_GRAIN),
        mottle=STAINS,
    )

    floors = np.maximum(np.floor((top - foot) / facade.storey_height), 1)

    def add_wall(start: Vertices, end: Vertices, length: Array, light: Array) -> None:
        top_left = block.at(*start, top)
        top_right = block.at(*end, top)
        faces_camera = top_right[0] > top_left[0] + NARROWEST_WALL
        columns = np.maximum(np.floor(length / facade.window_spacing), 1)
        drawing.quads(
            block.spots,
            [top_left, top_right, block.at(*end, foot), block.at(*start, foot)],
            facade.top * light[:, None],
            foot=facade.foot * light[:, None],
            opacity=shown & faces_camera,
            grid=(columns, floors),
            grain=block.spots.scaled(WALL_GRAIN),
            mottle=STAINS,
            **facade.windows,
        )

    left_length = (footprint.far_left - footprint.near_left) * block.left_length
    right_length = (footprint.far_right - footprint.near_right) * block.right_length
    add_wall(left_corner, near_corner, left_length, facade.contrast)
    add_wall(near_corner, right_corner, right_length, 1 / facade.contrast)
