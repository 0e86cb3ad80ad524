"""A landscape as an ordered list of still layers.

From back to front, a frame is stacked like this:

    sky, water, far land | fireworks and smoke | near land or a photo's ground | words, captions

A drawn place, a photo and a background with a horizon all give a `Landscape`. The code that draws
frames does not know which of them it came from.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fireworks_render.grids.layout import TILE, Layout
from fireworks_render.kernels.arrays import Bytes, Floats, aligned_zeros
from fireworks_render.kernels.jit import kernel

# A mirror is the image that flat water would show. It is this many times as tall as the water,
# because ripples can show points from below the frame's bottom edge.
MIRROR_DEPTH = 1.25


class Layer(NamedTuple):
    """A still picture that covers the frame's rows from `top` down, at the frame's full width.

    The colour, the albedo and the water are premultiplied by the alpha.
    """

    top: int
    color: Bytes  # [channel, row, column], in display levels.
    alpha: Bytes  # [row, column]
    albedo: Bytes  # [channel, row, column]: how much of the bursts' light the layer gives back.
    water: Bytes  # [row, column]: how much of each pixel reflects the fireworks.


class Landscape(NamedTuple):
    """The layers on each side of the fireworks, from the furthest to the nearest."""

    behind: tuple[Layer, ...]
    in_front: tuple[Layer, ...]
    # The linear light that flat water would show, as [channel, row below the horizon, column].
    mirror: Floats | None = None
    # How much of the scene's background each pixel of the mirror shows, as [row, column].
    mirror_sky: Floats | None = None


def opaque_layer(color: Bytes, *, top: int = 0, is_water: bool = False) -> Layer:
    """Make a layer that hides all that is behind it, and that no burst lights."""
    alpha = np.full(color.shape[1:], 255, np.uint8)
    water = alpha if is_water else np.zeros(alpha.shape, np.uint8)
    return Layer(top, color, alpha, np.zeros(color.shape, np.uint8), water)


def merged(layers: Sequence[Layer], layout: Layout) -> Layer:
    """Lay each layer over the earlier ones. The result is padded to even rows and whole tiles."""
    planes = aligned_zeros((8, *_padded_shape(layout)), np.uint8)
    result = Layer(top=0, color=planes[:3], alpha=planes[3], albedo=planes[4:7], water=planes[7])
    for index, layer in enumerate(layers):
        sources = (*layer.color, layer.alpha, *layer.albedo, layer.water)
        for source, target in zip(sources, planes, strict=True):
            if index == 0:  # There is nothing beneath it, so a copy will do.
                target[layer.top : layer.top + len(source), : source.shape[1]] = source
            else:
                _lay_over(source, layer, target)
    return result


def merged_alpha(layers: Sequence[Layer], layout: Layout, beneath: Bytes | None = None) -> Bytes:
    """Return the alpha that `merged` would give, laid over the alpha `beneath` if it is given."""
    alpha = np.zeros(_padded_shape(layout), np.uint8) if beneath is None else beneath.copy()
    for layer in layers:
        _lay_over(layer.alpha, layer, alpha)
    return alpha


def _padded_shape(layout: Layout) -> tuple[int, int]:
    return layout.height + layout.height % 2, layout.tiles * TILE


def _lay_over(plane: Bytes, layer: Layer, target: Bytes) -> None:
    """Lay one of a layer's planes over a plane of the whole frame."""
    rows = target[layer.top : layer.top + len(plane)]
    _blend_rows(np.ascontiguousarray(plane), np.ascontiguousarray(layer.alpha), rows)


@kernel
def _blend_rows(plane: Bytes, alpha: Bytes, target: Bytes) -> None:
    for y in range(len(target)):
        values = plane[y]
        alphas = alpha[y]
        row = target[y]
        for x in range(min(len(values), len(row))):
            # Narrow integers let the compiler work on many pixels at once. 127 rounds.
            kept = np.uint16(np.uint16(row[x]) * np.uint16(255 - alphas[x]) + np.uint16(127))
            row[x] = min(np.uint16(kept // np.uint16(255) + values[x]), np.uint16(255))
