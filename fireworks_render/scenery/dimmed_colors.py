"""Darkening a picture without losing its colours.

Less light looks less colourful: a pale violet turns grey, a peach turns brown, and a burst's warm
glow then decides the hue. So a picture that is darkened is also made more saturated.
"""

from __future__ import annotations

import numpy as np
from PIL import Image

from fireworks_render.kernels.arrays import Bytes
from fireworks_render.kernels.jit import kernel

SATURATION_PER_DIM = 2.0  # At `dim: 0.5`, a faint tint is twice as saturated.


def dimmed(pixels: Bytes, dim: float) -> Image.Image:
    """Darken the colours of RGBA pixels, and leave their alpha as it is."""
    levels = [round(level * (1 - dim)) for level in range(256)]
    alpha_levels = list(range(256))
    lookup_table = 3 * levels + alpha_levels  # It lists red, green, blue and then alpha.
    return Image.fromarray(pixels).point(lookup_table)


def restore_color(planes: Bytes, dim: float, bars: tuple[int, ...] = (0, 0, 0)) -> Bytes:
    """Saturate a dimmed picture of [channel, row, column] in place.

    Pixels with the colour `bars` are the empty margins beside a fitted picture, and do not change.
    """
    if dim:
        red, green, blue = planes.reshape(3, -1)
        _saturate(red, green, blue, np.float32(SATURATION_PER_DIM * dim), np.array(bars, np.uint8))
    return planes


@kernel
def _saturate(red: Bytes, green: Bytes, blue: Bytes, boost: np.float32, bars: Bytes) -> None:
    """Move each channel away from the largest channel. The hue and the brightness do not change."""
    half = np.float32(0.5)
    bars_r, bars_g, bars_b = bars[0], bars[1], bars[2]
    for index in range(len(red)):
        r, g, b = np.float32(red[index]), np.float32(green[index]), np.float32(blue[index])
        largest = max(r, max(g, b))
        smallest = min(r, min(g, b))
        # The extra saturation falls to nothing for a pure colour, so no channel can pass zero.
        extra = boost * smallest / (largest + boost * (largest - smallest) + half)
        if (red[index] == bars_r) & (green[index] == bars_g) & (blue[index] == bars_b):
            extra = np.float32(0)
        red[index] = np.int32(r - (largest - r) * extra + half)
        green[index] = np.int32(g - (largest - g) * extra + half)
        blue[index] = np.int32(b - (largest - b) * extra + half)
