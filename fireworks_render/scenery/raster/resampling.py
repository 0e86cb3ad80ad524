"""Coarse grids of soft light, as float32 [channel, row, column]."""

import numpy as np

from fireworks_render.kernels.jit import kernel
from fireworks_render.scenery.profiles import Array


def shrunk(planes: Array, cell: int) -> Array:
    """The mean of each square of `cell` pixels. Beyond the edges it is dark."""
    channels, height, width = planes.shape
    rows = np.zeros((channels, -(-height // cell), width), np.float32)
    for step in range(cell):
        part = planes[:, step::cell]
        rows[:, : part.shape[1]] += part
    grid = np.zeros((channels, rows.shape[1], -(-width // cell)), np.float32)
    for step in range(cell):
        part = rows[:, :, step::cell]
        grid[:, :, : part.shape[2]] += part
    grid *= np.float32(1 / (cell * cell))
    return grid


def blurred(grid: Array) -> Array:
    """By 1, 2, 1 in each direction."""
    padded = np.pad(grid, ((0, 0), (1, 1), (1, 1)), "edge")
    rows = padded[:, :-1] + padded[:, 1:]
    rows = rows[:, :-1] + rows[:, 1:]
    cells = rows[:, :, :-1] + rows[:, :, 1:]
    return np.asarray((cells[:, :, :-1] + cells[:, :, 1:]) * np.float32(1 / 16))


def enlarged(grid: Array, cell: int, rows: range, width: int) -> Array:
    """Those rows of the grid at `cell` times its size, by bilinear interpolation."""
    planes = np.empty((len(grid), len(rows), width), np.float32)
    place = np.clip((np.arange(width) + 0.5) / cell - 0.5, 0, grid.shape[2] - 1)
    before = place.astype(np.uint32)
    line = np.zeros(grid.shape[2] + 1, np.float32)
    steps = (place - before).astype(np.float32)
    _enlarge(np.ascontiguousarray(grid), cell, rows.start, before, steps, line, planes)
    return planes


@kernel
def _enlarge(
    grid: Array, cell: int, first_row: int, before: Array, steps: Array, line: Array, planes: Array
) -> None:
    channels, rows, columns = grid.shape
    for channel in range(channels):
        for row in range(planes.shape[1]):
            place = min(max((first_row + row + 0.5) / cell - 0.5, 0.0), rows - 1.0)
            upper, lower = grid[channel, int(place)], grid[channel, min(int(place) + 1, rows - 1)]
            step = np.float32(place - int(place))
            for column in range(columns):
                line[column] = upper[column] + (lower[column] - upper[column]) * step
            out, after = planes[channel, row], line[1:]
            for column in range(len(out)):
                left = line[before[column]]
                out[column] = left + (after[before[column]] - left) * steps[column]
