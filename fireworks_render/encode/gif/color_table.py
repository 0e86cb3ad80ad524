"""Comparing colours with palette entries. Integer values give the same result on every CPU."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import WIDTH, least, pick, splat
from fireworks_render.kernels.memory import load

Levels = tuple[int, int, int]  # Red, green and blue, from 0 to 255.

ENTRIES = 256
GROUPS = ENTRIES // WIDTH
# An unused entry has this level in each channel. It is too far from any colour to be picked.
UNUSED = 2000


class ColorTable(NamedTuple):
    """A palette, laid out for kernels."""

    rgb: NDArray[np.int32]  # (entry, channel)
    groups: NDArray[np.float32]  # (group, channel, lane), to search a group at once
    # The entry after the last colour is transparent, so it leaves a pixel as it is.
    transparent_entry: int


def lay_out(colors: NDArray[np.integer]) -> ColorTable:
    """Return the table of at most 255 colours, given as (n, 3)."""
    rgb = np.full((ENTRIES, 3), UNUSED, np.int32)
    rgb[: len(colors)] = colors
    groups = rgb.reshape(GROUPS, WIDTH, 3).transpose(0, 2, 1).astype(np.float32, order="C")
    return ColorTable(rgb, groups, len(colors))


@helper
def channels(pixel: int) -> Levels:
    """Return the colour of RGBA bytes that were read as one little-endian number."""
    return pixel & 0xFF, pixel >> 8 & 0xFF, pixel >> 16 & 0xFF


@helper
def error(table: ColorTable, entry: int, color: Levels) -> int:
    """Return the squared distance from an entry to a colour."""
    rgb = table.rgb
    red = rgb[entry, 0] - color[0]
    green = rgb[entry, 1] - color[1]
    blue = rgb[entry, 2] - color[2]
    return int(red * red + green * green + blue * blue)


@helper
def nearest(table: ColorTable, color: Levels) -> int:
    """Return the entry that is closest to a colour."""
    # A score has the error in its high bits and the entry's number in its low bits, so the lowest
    # score gives both the least error and the entry that has it.
    scores = splat(np.inf)
    for group in range(GROUPS):
        red = load(table.groups, (group, 0, 0)) - color[0]
        green = load(table.groups, (group, 1, 0)) - color[1]
        blue = load(table.groups, (group, 2, 0)) - color[2]
        scores = least(scores, (red * red + green * green + blue * blue) * GROUPS + group)
    best = 1 << 62  # This is larger than any score.
    for lane in range(WIDTH):
        best = min(best, int(pick(scores, lane)) * WIDTH + lane)
    return best & 0xFF  # The low byte is the entry's number.
