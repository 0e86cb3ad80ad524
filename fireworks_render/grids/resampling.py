"""Shrinking, blurring and enlarging soft light, which is stored as [channel, row, column].

These functions are for pictures that are made once. `upsample.py` does the work of each frame.
"""

import numpy as np
from numpy.typing import NDArray

from fireworks_render.kernels.arrays import Floats
from fireworks_render.kernels.jit import kernel


def cell_count(pixels: int, cell_side: int) -> int:
    """Return how many cells it takes to cover some pixels."""
    return (pixels + cell_side - 1) // cell_side


def shrunk(planes: Floats, cell_side: int) -> Floats:
    """Return the mean of each square cell. Pixels beyond the edges count as black."""
    channels, height, width = planes.shape
    rows = np.zeros((channels, cell_count(height, cell_side), width), np.float32)
    for offset in range(cell_side):
        part = planes[:, offset::cell_side]
        rows[:, : part.shape[1]] += part
    grid = np.zeros((channels, rows.shape[1], cell_count(width, cell_side)), np.float32)
    for offset in range(cell_side):
        part = rows[:, :, offset::cell_side]
        grid[:, :, : part.shape[2]] += part
    grid *= np.float32(1 / (cell_side * cell_side))
    return grid


def blurred(grid: Floats) -> Floats:
    """Blur with the weights 1, 2, 1 in each direction, as two sums of neighbouring cells."""
    padded = np.pad(grid, ((0, 0), (1, 1), (1, 1)), "edge")
    rows = padded[:, :-1] + padded[:, 1:]
    rows = rows[:, :-1] + rows[:, 1:]
    cells = rows[:, :, :-1] + rows[:, :, 1:]
    return np.asarray((cells[:, :, :-1] + cells[:, :, 1:]) * np.float32(1 / 16))


def enlarged(grid: Floats, cell_side: int, rows: range, width: int) -> Floats:
    """Return some rows of the grid at `cell_side` times its size, by bilinear interpolation."""
    planes = np.empty((len(grid), len(rows), width), np.float32)
    positions = np.clip((np.arange(width) + 0.5) / cell_side - 0.5, 0, grid.shape[2] - 1)
    left_columns = positions.astype(np.uint32)
    right_shares = (positions - left_columns).astype(np.float32)
    # The extra element is the right neighbour of the last column, and has a weight of 0.
    line = np.zeros(grid.shape[2] + 1, np.float32)
    _enlarge(
        np.ascontiguousarray(grid), cell_side, rows.start, left_columns, right_shares, line, planes
    )
    return planes


@kernel
def _enlarge(
    grid: Floats,
    cell_side: int,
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
            position = (first_row + row + 0.5) / cell_side - 0.5
            position = min(max(position, 0.0), rows - 1.0)
            upper = grid[channel, int(position)]
            lower = grid[channel, min(int(position) + 1, rows - 1)]
            lower_share = np.float32(position - int(position))
            for column in range(columns):
                line[column] = upper[column] + (lower[column] - upper[column]) * lower_share
            out = planes[channel, row]
            right_neighbours = line[1:]
            for column in range(len(out)):
                left = line[left_columns[column]]
                right = right_neighbours[left_columns[column]]
                out[column] = left + (right - left) * right_shares[column]
