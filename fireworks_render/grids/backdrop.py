"""The picture that the compositor draws the fireworks over.

A *band* is sixteen rows of pixels, and a *tile* is sixteen columns of a band.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.grids.layout import TILE
from fireworks_render.kernels.arrays import Bytes, Floats
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Color, rgb
from fireworks_render.kernels.memory import load_rgb

TileFlags = NDArray[np.bool_]  # [band, tile]


class Backdrop(NamedTuple):
    """The sum of a sky colour for each row and a picture. Both have values from 0 to 255."""

    sky: Floats  # [pixel row, channel]
    picture: Bytes  # [channel, pixel], as `flat_planes` gives it.
    pictured: TileFlags  # The tiles in which the picture is not black.


def flat_planes(planes: Bytes) -> Bytes:
    """Pad the width to a multiple of TILE and the height to even, and flatten each plane."""
    _, height, width = planes.shape
    padding = [(0, 0), (0, height % 2), (0, -width % TILE)]
    padded = np.pad(planes, padding) if np.any(padding) else planes
    return padded.reshape(len(planes), -1)


def tiles_in_use(plane: Bytes) -> TileFlags:
    """Find the tiles with any value above zero. The plane is a whole number of tiles wide."""
    band_maxima = np.maximum.reduceat(plane, np.arange(0, len(plane), TILE))
    return np.asarray(band_maxima.reshape(len(band_maxima), -1, TILE).any(axis=2))


@helper
def sky_at(backdrop: Backdrop, y: int) -> Color:
    return rgb(backdrop.sky[y, 0], backdrop.sky[y, 1], backdrop.sky[y, 2])


@helper
def picture_at(backdrop: Backdrop, y: int, tile: int) -> Color:
    """Read one pixel row of a tile that is `pictured`."""
    tiles_across = backdrop.pictured.shape[1]
    return load_rgb(backdrop.picture, (0, (y * tiles_across + tile) * TILE))
