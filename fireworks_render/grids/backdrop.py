"""The picture that the compositor draws the fireworks over."""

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
    """A colour for each row plus a picture, both in levels from 0 to 255."""

    sky: Floats  # [pixel row, channel]
    picture: Bytes  # [channel, pixel], as `flat_planes` gives it.
    pictured: TileFlags  # The tiles in which the picture is not black.


def flat_planes(planes: Bytes) -> Bytes:
    """Pad [plane, row, column] to whole tiles across and an even height, as [plane, pixel]."""
    spare = [(0, 0), (0, planes.shape[1] % 2), (0, -planes.shape[2] % TILE)]
    padded = np.pad(planes, spare) if np.any(spare) else planes
    return padded.reshape(len(planes), -1)


def tiles_in_use(plane: Bytes) -> TileFlags:
    """Find the tiles with any value above zero. The plane is a whole number of tiles wide."""
    bands = np.maximum.reduceat(plane, np.arange(0, len(plane), TILE))
    return np.asarray(bands.reshape(len(bands), -1, TILE).any(axis=2))


@helper
def sky_at(backdrop: Backdrop, y: int) -> Color:
    return rgb(backdrop.sky[y, 0], backdrop.sky[y, 1], backdrop.sky[y, 2])


@helper
def picture_at(backdrop: Backdrop, y: int, tile: int) -> Color:
    """Read one pixel row of a tile that is `pictured`."""
    return load_rgb(backdrop.picture, (0, (y * backdrop.pictured.shape[1] + tile) * TILE))
