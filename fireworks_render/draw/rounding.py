"""How levels are rounded to bytes."""

from __future__ import annotations

import numpy as np

from fireworks_render.draw.blocks import BLOCK
from fireworks_render.draw.records import TILE, Rounding


def rounding(is_dithered: bool) -> Rounding:
    """To the nearest level, or by a Bayer matrix, whose values lie strictly between 0 and 1."""
    matrix = np.zeros((1, 1), np.float32)
    while len(matrix) < TILE:
        matrix = np.block([[4 * matrix, 4 * matrix + 2], [4 * matrix + 3, 4 * matrix + 1]])
    rows = (matrix + 0.5) / matrix.size if is_dithered else np.full_like(matrix, 0.5)
    # Blocks are numbered down each column. In a block, chroma goes by row, plane and column.
    blocks = rows.reshape(BLOCK, BLOCK, BLOCK, BLOCK).transpose(2, 0, 1, 3).ravel()
    chroma = rows[: TILE // 2].reshape(BLOCK, 2, 2, BLOCK, 2).transpose(3, 0, 1, 2, 4)
    return Rounding(rows, blocks, np.tile(chroma.reshape(TILE, -1), 2).ravel())
