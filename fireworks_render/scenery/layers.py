"""A landscape as an ordered list of still layers.

    sky, water, far land | fireworks and smoke | near land or a photo's ground | words, captions

A drawn place, a photo and a background with a horizon all give a `Landscape`. The code that draws
frames does not know which of them it came from.
"""

from __future__ import annotations

from typing import NamedTuple

from fireworks_render.kernels.arrays import Bytes, Floats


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
