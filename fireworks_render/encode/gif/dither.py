"""Ordered dither. A colour's blend is four palette entries whose mean is close to that colour.

The four entries fill a 2 x 2 pattern that is fixed to the frame, so it is steady. A colour that
is in the palette gets that entry four times, and stays flat.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from fireworks_render.encode.gif.color_table import ColorTable, channels, error, nearest
from fireworks_render.kernels.jit import helper

# A blend is packed into one integer. From the lowest byte up, it holds the four entries in palette
# order, then the nearest entry, and then the three bytes of the colour.
Blends = NDArray[np.int64]
NEAREST_SHIFT = 32
COLOR_SHIFT = 40

# Blends are kept in a hash table of 4 MB. A larger one would miss the CPU's cache instead.
SLOT_BITS = 19
HASH_FACTOR = 0x9E3779B1
# Each further entry corrects this many sixteenths of the error so far. A higher number gives more
# accurate means, but a coarser pattern and a larger file.
STRENGTH = 8
# If a colour is beyond this squared distance from the palette, dither looks worse than bands.
MOST_DITHERED_ERROR = 300


def no_blends() -> Blends:
    """Return an empty hash table."""
    blends = np.zeros(1 << SLOT_BITS, np.int64)
    # Black hashes to slot 0, where a zero would look like black's blend. So that slot is tagged
    # with another colour, which makes the first lookup of black a miss.
    blends[0] = 1 << COLOR_SHIFT
    return blends


@helper
def slot_for(pixel: int) -> int:
    return ((pixel & 0xFFFFFF) * HASH_FACTOR & 0xFFFFFFFF) >> (32 - SLOT_BITS)


@helper
def blend_for(table: ColorTable, blends: Blends, pixel: int) -> int:
    """Return a pixel's blend, computing it only if it is not in the hash table."""
    rgb = pixel & 0xFFFFFF
    slot = slot_for(pixel)
    blend = int(blends[slot])  # Threads share the table, so a slot is read only once.
    if blend >> COLOR_SHIFT & 0xFFFFFF != rgb:
        blend = blends[slot] = rgb << COLOR_SHIFT | _compute_blend(table, rgb)
    return blend


@helper
def plain_entry(blend: int) -> int:
    """Return the nearest entry, with no dither."""
    return blend >> NEAREST_SHIFT & 0xFF


@helper
def dithered_entry(blend: int, y: int, x: int) -> int:
    """Return the one of the blend's four entries that belongs at this pixel.

    The entries are ranked from dark to light. The pattern's top row has ranks 0 and 2, and its
    bottom row has 3 and 1, so the two darker entries lie on a diagonal.
    """
    rank = ((x ^ y) & 1) * 2 + (y & 1)
    return (blend >> (8 * rank)) & 0xFF


@helper
def _compute_blend(table: ColorTable, rgb: int) -> int:
    color = channels(rgb)
    plain = nearest(table, color)
    first = second = third = entry = plain
    if error(table, plain, color) <= MOST_DITHERED_ERROR:
        # The corrections are summed in sixteenths. They start at 8/16, so that `>> 4` rounds them.
        red = green = blue = 8
        for _ in range(3):
            red += (color[0] - table.rgb[entry, 0]) * STRENGTH
            green += (color[1] - table.rgb[entry, 1]) * STRENGTH
            blue += (color[2] - table.rgb[entry, 2]) * STRENGTH
            aim = color[0] + (red >> 4), color[1] + (green >> 4), color[2] + (blue >> 4)
            first, second, third = second, third, entry
            entry = nearest(table, aim)
    return plain << NEAREST_SHIFT | _sorted_bytes(first, second, third, entry)


@helper
def _sorted_bytes(a: int, b: int, c: int, d: int) -> int:
    """Sort four bytes with a sorting network, and pack them with the least in the lowest byte."""
    a, b = min(a, b), max(a, b)
    c, d = min(c, d), max(c, d)
    a, c = min(a, c), max(a, c)
    b, d = min(b, d), max(b, d)
    b, c = min(b, c), max(b, c)
    return a | b << 8 | c << 16 | d << 24
