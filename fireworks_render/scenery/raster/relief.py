"""Painting a lit height field, seen from its front."""

import math
from typing import NamedTuple

import numpy as np

from fireworks_render.kernels.jit import kernel
from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.raster.painter import ALPHA


class Relief(NamedTuple):
    """A grid over the ground, as [step away from the camera, column]."""

    y: Array  # Where each point is seen, in units from the frame's top.
    paint: Array  # Red, green, blue and albedo come first.
    cell: float  # Units between columns.


def paint_relief(relief: Relief, planes: Array, first_row: int, pixels_per_unit: float) -> None:
    """Fill empty planes that begin at the frame's `first_row`."""
    pixels_per_cell = relief.cell * pixels_per_unit
    rays = math.ceil(1 / pixels_per_cell)  # To a pixel, so that none of the grid is skipped.
    place = (np.arange(planes.shape[2] * rays) + 0.5) / (rays * pixels_per_cell)
    place = np.minimum(place, relief.y.shape[1] - 1.001)
    rows = (relief.y * pixels_per_unit - first_row).astype(np.float32)
    skyline = np.full(len(place), min(float(rows[0].max()), planes.shape[1]))
    _drape(rows, relief.paint, place, skyline, planes)


@kernel
def _drape(rows: Array, paint: Array, place: Array, skyline: Array, planes: Array) -> None:
    """Each step shows only where it rises above the skyline of the steps before it."""
    rays = len(place) // planes.shape[2]
    for step in range(len(rows)):
        for ray in range(len(place)):
            cell = int(place[ray])
            right = place[ray] - cell
            top = max(rows[step, cell] * (1 - right) + rows[step, cell + 1] * right, 0.0)
            foot = skyline[ray]
            if top >= foot:
                continue
            skyline[ray], column = top, ray // rays
            for row in range(int(top), math.ceil(foot)):
                cover = (min(foot, row + 1.0) - max(top, row * 1.0)) / rays
                for plane in range(ALPHA):
                    left = paint[plane, step, cell]
                    value = left + (paint[plane, step, cell + 1] - left) * right
                    planes[plane, row, column] += value * cover
                planes[ALPHA, row, column] += cover
