"""Shrinking, blurring and enlarging soft light, which is stored as [channel, row, column].

These serve pictures that are made once. `upsample.py` does the enlarging that each frame needs.
"""

import numpy as np
from numpy.typing import NDArray

from fireworks_render.kernels.arrays import Floats
from fireworks_render.kernels.jit import kernel


def cell_count(pixels: int, cell: int) -> int:
    """Return how many cells it takes to cover some pixels."""
    return (pixels + cell - 1) // cell


def shrunk(planes: Floats, cell: int) -> Floats:
    """Return the mean of each square of `cell` pixels. All beyond the edges counts as dark."""
    channels, height, width = planes.shape
    rows = np.zeros((channels, cell_count(height, cell), width), np.float32)
    for offset in range(cell):
        part = planes[:, offset::cell]
        rows[:, : part.shape[1]] += part
    grid = np.zeros((channels, rows.shape[1], cell_count(width, cell)), np.float32)
    for offset in range(cell):
        part = rows[:, :, offset::cell]
        grid[:, :, : part.shape[2]] += part
    grid *= np.float32(1 / (cell * cell))
    return grid


def blurred(grid: Floats) -> Floats:
    """Blur with the weights 1, 2, 1 in each direction, by adding neighbours twice."""
    padded = np.pad(grid, ((0, 0), (1, 1), (1, 1)), "edge")
    rows = padded[:, :-1] + padded[:, 1:]
    rows = rows[:, :-1] + rows[:, 1:]
    cells = rows[:, :, :-1] + rows[:, :, 1:]
    return np.asarray((cells[:, :, :-1] + cells[:, :, 1:]) * np.float32(1 / 16))


def enlarged(grid: Floats, cell: int, rows: range, width: int) -> Floats:
    """Return some rows of the grid at `cell` times its size, by bilinear interpolation."""
    planes = np.empty((len(grid), len(rows), width), np.float32)
    positions = np.clip((np.arange(width) + 0.5) / cell - 0.5, 0, grid.shape[2] - 1)
    left_columns = positions.astype(np.uint32)
    right_shares = (positions - left_columns).astype(np.float32)
    line = np.zeros(grid.shape[2] + 1, np.float32)
    _enlarge(np.ascontiguousarray(grid), cell, rows.start, left_columns, right_shares, line, planes)
    return planes


@kernel
def _enlarge(
    grid: Floats,
    cell: int,
    first_row: int,
    left_columns: NDArray[np.uint32],
    right_shares: Floats,
    line: Floats,
    planes: Floats,
) -> None:
    """For each pixel row, mix two rows of the grid into `line`, and then stretch that line."""
    channels, rows, columns = grid.shape
    for channel in range(channels):
        for row in range(planes.shape[1]):
            position = min(max((first_row + row + 0.5) / cell - 0.5, 0.0), rows - 1.0)
            upper = grid[channel, int(position)]
            lower = grid[channel, min(int(position) + 1, rows - 1)]
            lower_share = np.float32(position - int(position))
            for column in range(columns):
                line[column] = upper[column] + (lower[column] - upper[column]) * lower_share
            out = planes[channel, row]
            next_in_line = line[1:]
            for column in range(len(out)):
                left = line[left_columns[column]]
                right = next_in_line[left_columns[column]]
                out[column] = left + (right - left) * right_shares[column]
