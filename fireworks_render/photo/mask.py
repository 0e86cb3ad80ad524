"""The mask: a picture that says what each pixel of a photo shows."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.photo.filters import Planes


class Material(IntEnum):
    OTHER = 0
    SKY = 1
    WATER = 2
    WALL = 3
    WINDOW = 4
    BODY = 5
    HEAD = 6
    TOWN = 7  # Towers and distant buildings, whose windows are too small to be found one by one.


# Only the sky has any blue, so a pixel that is partly sky still tells what its other part is.
MASK_COLORS = {
    Material.OTHER: (0, 0, 0),
    Material.SKY: (0, 0, 255),
    Material.WATER: (0, 255, 0),
    Material.WALL: (128, 0, 0),
    Material.WINDOW: (255, 255, 0),
    Material.BODY: (255, 0, 0),
    Material.HEAD: (255, 128, 0),
    Material.TOWN: (128, 128, 0),
}


class PhotoMask(NamedTuple):
    """Both arrays are [row, column]."""

    sky: Planes  # The share of each pixel that is sky. Twigs and hair cover only part of a pixel.
    land: NDArray[np.uint8]  # The Material of the rest of the pixel, which is never SKY.

    @classmethod
    def from_colors(cls, colors: NDArray[np.uint8]) -> PhotoMask:
        """Decode [row, column, channel] colours. Each counts as the nearest of MASK_COLORS."""
        red, green, blue = (colors[..., channel].astype(np.int32) for channel in range(3))
        # White, cyan and magenta are full of blue too, but they must not count as sky.
        sky = np.minimum(blue, 255 - np.maximum(red, green))
        # Dividing by the land's share of the pixel undoes its mixture with the sky's colour.
        land_share = np.maximum(255 - sky, 1)
        land = _nearest_materials()[red * 255 // land_share, green * 255 // land_share]
        return cls(sky.astype(np.float32) / 255, land)

    def colors(self) -> NDArray[np.uint8]:
        palette = np.array([MASK_COLORS[material] for material in Material], np.uint16)
        sky = np.rint(self.sky * 255).astype(np.uint16)
        colors = palette[self.land] * (255 - sky)[..., None] // 255
        colors[..., 2] = sky
        return np.asarray(colors.astype(np.uint8))

    def share_of(self, *materials: Material) -> Planes:
        """Return the share of each pixel that shows any of these materials of the land."""
        return np.asarray(np.isin(self.land, materials) * (1 - self.sky), np.float32)


def _nearest_materials() -> NDArray[np.uint8]:
    """Return a table of land materials, indexed by the levels of red and green."""
    red, green = np.ogrid[:256, :256]
    materials = [material for material in Material if material != Material.SKY]
    distances = [
        np.square(red - MASK_COLORS[material][0]) + np.square(green - MASK_COLORS[material][1])
        for material in materials
    ]
    return np.asarray(np.array(materials, np.uint8)[np.argmin(distances, axis=0)])
