"""How well a pixel hides an error: hardly at all in a dark, smooth sky, and well in a spark."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from fireworks_render.encode.gif.color_table import channels
from fireworks_render.kernels.jit import helper

# A pixel's light is red + green + blue. Its contrast is the difference in light from a neighbour.
UNMASKED = 12  # The masking of a black sky. Each unit of contrast adds one to this.
MOST_CONTRAST = 240  # Contrast is capped here, or a spark's error could change its hue.
LIGHT_PER_CONTRAST = 8  # Brightness hides errors too, but far less well.


@helper
def masking(pixel: int, contrast: int) -> int:
    """Return how much squared error goes unseen, on a scale where a black sky has `UNMASKED`."""
    return UNMASKED + min(contrast, MOST_CONTRAST) + light(pixel) // LIGHT_PER_CONTRAST


@helper
def contrast_at(frame: NDArray[np.uint32], y: int, x: int) -> int:
    here = light(frame[y, x])
    above = light(frame[max(y - 1, 0), x])
    left = light(frame[y, max(x - 1, 0)])
    return max(abs(here - above), abs(here - left))


@helper
def light(pixel: int) -> int:
    red, green, blue = channels(pixel)
    return red + green + blue
