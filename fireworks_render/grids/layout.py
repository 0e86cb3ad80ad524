"""How a frame's pixels are divided, and how they relate to units.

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
        # Rounding to whole pixels can change the shape slightly, but the sky must still fill it.
        return max(self.width / self.sky.width, self.height / self.sky.height)

    @property
    def bands(self) -> int:
        return math.ceil(self.height / TILE)

    @property
    def tiles(self) -> int:
        return math.ceil(self.width / TILE)

    def centers(self) -> tuple[Coordinates, Coordinates]:
        """Return the x of each pixel column and the y of each row in units, for whole tiles."""
        x, y = (np.arange(count * TILE) + 0.5 for count in (self.tiles, self.bands))
        return x / self.pixels_per_unit, y / self.pixels_per_unit
