"""Painting a lit height field, seen from its front."""

import math
from typing import NamedTuple

import numpy as np

from fireworks_render.kernels.jit import kernel
from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.raster.painter import ALPHA

# A ray is a vertical line of samples. It stays this many columns from the grid's end, so that there
# is always a next column to interpolate with.
END_MARGIN = 1.001


class Relief(NamedTuple):
    """A grid over the ground, as [step away from the camera, column]."""

    y: Array  # Where each point is seen, in units from the frame's top.
    paint: Array  # It has one more axis in front, for red, green, blue and albedo.
    column_width: float  # Units


def paint_relief(relief: Relief, planes: Array, first_row: int, pixels_per_unit: float) -> None:
    """Fill empty planes that begin at the frame's `first_row`."""
    _, height, width = planes.shape
    pixels_per_column = relief.column_width * pixels_per_unit
    # A pixel gets several rays if it would otherwise skip some of the grid's columns.
    rays_per_pixel = math.ceil(1 / pixels_per_column)
    ray_x = (np.arange(width * rays_per_pixel) + 0.5) / (rays_per_pixel * pixels_per_column)
    ray_x = np.minimum(ray_x, relief.y.shape[1] - END_MARGIN)
    rows = (relief.y * pixels_per_unit - first_row).astype(np.float32)
    painted_to = np.full(len(ray_x), min(float(rows[0].max()), height))
    _drape(rows, relief.paint, ray_x, painted_to, planes)


@kernel
def _drape(rows: Array, paint: Array, ray_x: Array, painted_to: Array, planes: Array) -> None:
    """Paint the grid from near to far. Nearer steps hide the steps behind them.

    `ray_x` is in columns of the grid, and `painted_to` is each ray's highest painted row.
    """
    rays_per_pixel = len(ray_x) // planes.shape[2]
    for step in range(len(rows)):
        for ray in range(len(ray_x)):
            cell = int(ray_x[ray])
            right_weight = ray_x[ray] - cell
            top = max(
                rows[step, cell] * (1 - right_weight) + rows[step, cell + 1] * right_weight, 0.0
            )
            foot = painted_to[ray]
            if top >= foot:
                continue
            painted_to[ray] = top
            column = ray // rays_per_pixel
            for row in range(int(top), math.ceil(foot)):
                cover = (min(foot, row + 1.0) - max(top, float(row))) / rays_per_pixel
                for plane in range(ALPHA):
                    left_value = paint[plane, step, cell]
                    value = left_value + (paint[plane, step, cell + 1] - left_value) * right_weight
                    planes[plane, row, column] += value * cover
                planes[ALPHA, row, column] += cover
