"""Ordered dither: for a colour, four palette entries whose mean is close to it.

The four fill a 2 x 2 pattern that is fixed to the frame, so it cannot crawl. A colour that is in
the palette gets that entry four times, and stays flat.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from fireworks_render.encode.gif.color_table import Table, channels, error, nearest
from fireworks_render.kernels.jit import helper

# A blend is one number. From the lowest byte: the four entries in palette order, the nearest
# entry, and three bytes of the colour that it stands for.
Blends = NDArray[np.int64]
NEAREST_SHIFT = 32
COLOR_SHIFT = 40

# Blends are kept in a hash table of 4 MB. A larger one would miss the CPU's cache instead.
SLOT_BITS = 19
HASH_FACTOR = 0x9E3779B1
# The share, in sixteenths, of the error so far that each further entry makes up for. More gives
# truer means, but a coarser pattern and a larger file.
STRENGTH = 8
# Further from the palette than this squared distance, the pattern would be worse than the bands.
MOST_DITHERED_ERROR = 300


def no_blends() -> Blends:
    """An empty store. Zeros would pass for black, so black's slot holds another colour."""
    blends = np.zeros(1 << SLOT_BITS, np.int64)
    blends[0] = 1 << COLOR_SHIFT
    return blends


@helper
def slot_for(pixel: int) -> int:
    return ((pixel & 0xFFFFFF) * HASH_FACTOR & 0xFFFFFFFF) >> 32 - SLOT_BITS


@helper
def blend_for(table: Table, blends: Blends, pixel: int) -> int:
    """A pixel's blend, worked out unless it is in the store."""
    rgb, slot = pixel & 0xFFFFFF, slot_for(pixel)
    blend = int(blends[slot])  # Read once and written whole, since threads share the store.
    if blend >> COLOR_SHIFT & 0xFFFFFF != rgb:
        blend = blends[slot] = rgb << COLOR_SHIFT | _choose(table, rgb)
    return blend


@helper
def plain_entry(blend: int) -> int:
    """The nearest entry, with no dither."""
    return blend >> NEAREST_SHIFT & 0xFF


@helper
def dithered_entry(blend: int, y: int, x: int) -> int:
    """The entry for a place. The pattern is 0 2 over 3 1: the darker two lie on a diagonal."""
    rank = ((x ^ y) & 1) * 2 + (y & 1)
    return blend >> 8 * rank & 0xFF


@helper
def _choose(table: Table, rgb: int) -> int:
    color = channels(rgb)
    plain = a = b = c = entry = nearest(table, color)
    if error(table, plain, color) <= MOST_DITHERED_ERROR:
        red = green = blue = 8  # Half of a sixteenth's divisor, to round to nearest.
        for _ in range(3):
            red += (color[0] - table.rgb[entry, 0]) * STRENGTH
            green += (color[1] - table.rgb[entry, 1]) * STRENGTH
            blue += (color[2] - table.rgb[entry, 2]) * STRENGTH
            aim = color[0] + (red >> 4), color[1] + (green >> 4), color[2] + (blue >> 4)
            a, b, c, entry = b, c, entry, nearest(table, aim)
    return plain << NEAREST_SHIFT | _sorted_bytes(a, b, c, entry)


@helper
def _sorted_bytes(a: int, b: int, c: int, d: int) -> int:
    a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
    a, b, c, d = min(a, c), max(a, c), min(b, d), max(b, d)
    return a | min(b, c) << 8 | max(b, c) << 16 | d << 24
