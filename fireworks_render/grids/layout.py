"""How a frame's pixels are divided, and how they relate to the scene's units of length.

A *band* is sixteen rows of pixels, and a *tile* is sixteen columns of a band.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from fireworks_render.grids.upsample import Coordinates
from fireworks_render.kernels.lanes import WIDTH
from fireworks_render.show.sky import Sky

TILE = WIDTH


@dataclass(frozen=True)
class Layout:
    width: int
    height: int
    sky: Sky

    @property
    def pixels_per_unit(self) -> float:
        # Rounding to whole pixels can change the frame's shape, but the sky must still fill it.
        return max(self.width / self.sky.width, self.height / self.sky.height)

    @property
    def bands(self) -> int:
        """The number of bands in the frame."""
        return math.ceil(self.height / TILE)

    @property
    def tiles(self) -> int:
        """The number of tiles in each band."""
        return math.ceil(self.width / TILE)

    def centers(self) -> tuple[Coordinates, Coordinates]:
        """Return the x of each column and the y of each row, in units, padded to whole tiles."""
        x = np.arange(self.tiles * TILE) + 0.5
        y = np.arange(self.bands * TILE) + 0.5
        return x / self.pixels_per_unit, y / self.pixels_per_unit
