"""How well a pixel hides an error: hardly at all in a dark, smooth sky, and well in a spark."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from fireworks_render.encode.gif.color_table import channels
from fireworks_render.kernels.jit import helper

# Light is red + green + blue, and contrast is its step to a neighbour.
UNMASKED = 12  # Each step of contrast of this size hides as much squared error again.
MOST_CONTRAST = 240  # Beyond it, a spark would lose its hue.
LIGHT_PER_CONTRAST = 8  # Brightness hides errors too, but far less well.


@helper
def masking(pixel: int, contrast: int) -> int:
    """The squared error that goes unseen, where that of a black sky is `UNMASKED`."""
    return UNMASKED + min(contrast, MOST_CONTRAST) + light(pixel) // LIGHT_PER_CONTRAST


@helper
def contrast_at(frame: NDArray[np.uint32], y: int, x: int) -> int:
    own = light(frame[y, x])
    return max(abs(own - light(frame[max(y - 1, 0), x])), abs(own - light(frame[y, max(x - 1, 0)])))


@helper
def light(pixel: int) -> int:
    red, green, blue = channels(pixel)
    return red + green + blue
