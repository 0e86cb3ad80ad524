"""How a frame's pixels relate to units, tiles and the glow grid."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fireworks_render.draw.blocks import BLOCK
from fireworks_render.draw.grid import CELL, MARGIN
from fireworks_render.draw.records import TILE, Floats, Glow, Indices
from fireworks_render.show.sky import Sky


@dataclass(frozen=True)
class Layout:
    width: int
    height: int
    sky: Sky

    @property
    def pixels_per_unit(self) -> float:
        # Rounding to whole pixels can change the shape by a hair. The sky then still fills it.
        return max(self.width / self.sky.width, self.height / self.sky.height)

    @property
    def bands(self) -> int:
        return math.ceil(self.height / TILE)

    @property
    def tiles(self) -> int:
        return math.ceil(self.width / TILE)

    @property
    def glow_shape(self) -> tuple[int, int, int]:
        """Rows, channels and columns of the glow grid, which is a whole number of lanes wide."""
        sides = self.sky.height, self.sky.width
        rows, columns = (math.ceil(side / CELL) + 2 * MARGIN for side in sides)
        return rows, 3, math.ceil(columns / TILE) * TILE

    def glow_stretch(self, grid: Floats) -> Glow:
        """Weights that stretch the grid: a quadratic spline across, and straight lines down."""
        across = self._cells(self.tiles * TILE, self.width).reshape(self.tiles, 1, TILE)
        first_columns = np.floor(across[:, 0, 0] - 0.5).astype(np.int32)
        taps = int((np.floor(across[:, 0, -1] + 1.5) - first_columns).max()) + 1
        first_columns = np.minimum(first_columns, grid.shape[2] - taps).astype(np.int32)
        distance = np.abs(across - first_columns[:, None, None] - np.arange(taps)[:, None])
        edge = np.maximum(1.5 - distance, 0)
        weights = np.where(distance < 0.5, 0.75 - distance * distance, edge * edge / 2)
        rows, shares = np.divmod(self._cells(self.bands * TILE, self.height).reshape(-1, TILE), 1)
        down = (rows.astype(np.int32), shares.astype(np.float32))
        centers = (np.arange(len(grid)) - (MARGIN - 0.5)) * (self.pixels_per_unit * CELL)
        pixel_rows = centers.clip(0, self.height - 1).astype(np.int32)
        blocks = _block_weights(np.add(rows, shares).reshape(-1, BLOCK))
        return Glow(grid, first_columns, weights.astype(np.float32), *down, pixel_rows, *blocks)

    def _cells(self, count: int, side: int) -> NDArray[np.float64]:
        """Where on the grid the centre of each pixel is. Those past the edge repeat the last."""
        centers = np.minimum(np.arange(count), side - 1) + 0.5
        return np.asarray(centers / (self.pixels_per_unit * CELL) + (MARGIN - 0.5))


def _block_weights(places: NDArray[np.float64]) -> tuple[Indices, Floats]:
    """From where on the grid the pixel rows of each row of blocks are."""
    first_rows, last_rows = places[:, 0].astype(np.int32), places[:, -1].astype(np.int32) + 1
    taps = first_rows[:, None] + np.arange((last_rows - first_rows).max() + 1)
    weights = np.maximum(1 - np.abs(places[:, None] - taps[..., None]), 0)
    return first_rows, weights.repeat(BLOCK, axis=2).astype(np.float32)
