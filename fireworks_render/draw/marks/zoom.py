"""Drawing a slideshow's photo at a size that changes with every frame.

The filter is bicubic. It mixes rows of the photo first, and then mixes the columns of the result.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.draw.raster.blocks import BLOCK
from fireworks_render.draw.raster.stamps import TEXEL_BYTES, texel_ink
from fireworks_render.geometry import Box, PixelBox
from fireworks_render.kernels.arrays import Bytes, Floats, Indices
from fireworks_render.kernels.helpers import clamp
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import WIDTH, Lanes, ramp, rgb, splat
from fireworks_render.kernels.memory import gather, load, store

FILTER_RADIUS = 2  # The filter gives weight to the texels within this many pixels.


class Filter(NamedTuple):
    """The texels that make each pixel along one axis. Both arrays are indexed by [tap, pixel]."""

    texels: Indices
    weights: Floats


class ZoomingPicture:
    """A picture that is drawn around a fixed centre, at any scale up to 1."""

    def __init__(self, texels: Bytes, center: tuple[float, float], texels_per_pixel: float) -> None:
        """`texels` is premultiplied, and `center` is in pixels of the frame."""
        self._height, self._width, _ = texels.shape
        self._center = center
        self._texels_per_pixel = texels_per_pixel
        # Kernels read sixteen bytes at a time, so rows are padded to a multiple of four texels.
        padding = (0, -self._width % BLOCK)
        self._texels = np.pad(texels, ((0, 0), padding, (0, 0))).reshape(self._height, -1)
        self._mixed_rows = np.empty((BLOCK, self._texels.shape[1]), np.uint8)

    def blocks_at(self, scale: float) -> tuple[Bytes, PixelBox]:
        """Return the picture in the atlas's block order, and the pixels that it covers."""
        step = self._texels_per_pixel / scale
        area = Box.around(self._center, self._width / step, self._height / step)
        in_blocks = PixelBox.covering(area.padded(FILTER_RADIUS).scaled(1 / BLOCK))
        bounds = PixelBox(*(BLOCK * side for side in in_blocks))
        columns = _filter(bounds.left - area.left, bounds.width, step, self._width)
        rows = _filter(bounds.top - area.top, bounds.height, step, self._height)
        blocks = np.empty((bounds.height, bounds.width, TEXEL_BYTES), np.uint8)
        zoom(self._texels, rows, _for_blocks(columns), self._mixed_rows, blocks.reshape(-1))
        return blocks, bounds


def _filter(start: float, pixel_count: int, step: float, texel_count: int) -> Filter:
    """Make the filter for pixels that begin `start` pixels after the picture's edge.

    A pixel is `step` texels wide. Beyond its edges, the picture is transparent.
    """
    centers = (np.arange(pixel_count) + (start + 0.5)) * step - 0.5
    reach = FILTER_RADIUS * step
    taps = np.arange(math.ceil(2 * reach))[:, None]
    texels = np.ceil(centers - reach) + taps
    weights = _catmull_rom(np.abs(texels - centers) / step)
    weights /= weights.sum(axis=0)
    inside = texels.clip(0, texel_count - 1)
    weights[inside != texels] = 0
    return Filter(inside.astype(np.int32), weights.astype(np.float32))


def _catmull_rom(distances: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return the weights of the usual bicubic filter at some distances, which are in pixels."""
    to_rim = np.maximum(FILTER_RADIUS - distances, 0)
    near = 1 + (1.5 * distances - 2.5) * distances * distances
    far = 0.5 * (to_rim - 1) * to_rim * to_rim
    return np.where(distances < 1, near, far)


def _for_blocks(columns: Filter) -> Filter:
    """Repeat each four columns four times, so that every pixel of a row of blocks has an entry."""
    tap_count = len(columns.texels)
    in_fours = (tap_count, -1, BLOCK)
    return Filter(
        texels=np.tile(columns.texels.reshape(in_fours), BLOCK).reshape(tap_count, -1),
        weights=np.tile(columns.weights.reshape(in_fours), BLOCK).reshape(tap_count, -1),
    )


@kernel
def zoom(texels: Bytes, rows: Filter, columns: Filter, mixed_rows: Bytes, out: Bytes) -> None:
    """Fill `out` with blocks. `mixed_rows` has room for four rows of texels."""
    start = 0
    for top in range(0, rows.texels.shape[1], BLOCK):
        for row in range(BLOCK):
            _mix_rows(texels, rows, top + row, mixed_rows[row])
        for first_pixel in range(0, columns.texels.shape[1], WIDTH):
            for channel in _mix_columns(mixed_rows, columns, first_pixel):
                store(out, (start,), _rounded(channel))
                start += WIDTH


@helper
def _mix_rows(texels: Bytes, rows: Filter, y: int, out: Bytes) -> None:
    for byte in range(0, len(out), WIDTH):
        total = splat(0)
        for tap in range(len(rows.texels)):
            total += load(texels, (rows.texels[tap, y], byte)) * rows.weights[tap, y]
        store(out, (byte,), _rounded(total))


@helper
def _mix_columns(mixed_rows: Bytes, columns: Filter, first_pixel: int) -> tuple[Lanes, ...]:
    """Return the red, green, blue and alpha of one block."""
    row_starts = (ramp() >> 2) * (mixed_rows.shape[1] // TEXEL_BYTES)
    color = rgb(0, 0, 0)
    alpha = splat(0)
    for tap in range(len(columns.texels)):
        at = (tap, first_pixel)
        texel = gather(mixed_rows, (0, 0), row_starts + load(columns.texels, at))
        texel_color, texel_alpha = texel_ink(texel, load(columns.weights, at))
        color += texel_color
        alpha += texel_alpha
    return color.r, color.g, color.b, alpha


@helper
def _rounded(levels: Lanes) -> Lanes:
    """Prepare levels to be stored as bytes. The filter overshoots beside a sharp edge."""
    return clamp(levels + 0.5, 0.0, 255.0)
