"""The buffers into which sparks (*light*) and opaque shapes (*paint*) are drawn.

They hold *blocks* of 4 x 4 pixels, which fit a spark more closely than rows do. A *band* is sixteen
rows of pixels. It consists of *columns* that are four blocks high, and four columns make a *tile*:

    blocks of a band:  0  4  8 12 | 16 ...
                       1  5  9 13 | 17
                       2  6 10 14 | 18
                       3  7 11 15 | 19

With this numbering, a column's top block has the same number as the x of its first pixel. In this
package, `>> 2` divides by 4, as from pixels to blocks, and `& 3` gives the remainder.

A column stores all its red, then its green, then its blue. Any four pixel rows of one channel are
therefore sixteen consecutive numbers, even if they straddle two blocks. A bit for each block says
whether it is in use, so that empty blocks can be skipped.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.draw.fading import Fading
from fireworks_render.grids.layout import TILE, Layout
from fireworks_render.kernels.arrays import Floats, aligned_zeros
from fireworks_render.kernels.helpers import clamp
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Lanes, Numbers, as_index, ramp

BlockBits = NDArray[np.uint16]  # For each tile, a bit for each of its blocks.

BLOCK = 4  # Pixels on a side.
# Each row of a buffer's array is one channel of one column. Kernels index the array as (0, offset),
# where the offset counts floats from the start of the array.
CHANNEL_FLOATS = TILE * BLOCK
COLUMN_FLOATS = 3 * CHANNEL_FLOATS
TILE_FLOATS = BLOCK * COLUMN_FLOATS

LIT, PAINTED = range(2)  # The rows of `BandBuffers.used`.


class BandBuffers(NamedTuple):
    """One thread's buffers. The compositor leaves them clear for the next band."""

    used: BlockBits  # [LIT or PAINTED, tile]
    light: Floats  # The light of this frame alone.
    paint: Floats
    hidden: Floats  # The share of the backdrop that paint covers.
    shade: Floats  # The share of the trails and the glow that paint covers.


class FadeBuffer(NamedTuple):
    """The light of the trails in all bands, which lasts from frame to frame."""

    lit: BlockBits  # [band, tile]
    light: Floats
    fading: Fading


def band_buffers(layout: Layout) -> BandBuffers:
    return BandBuffers(
        used=np.zeros((2, layout.tiles), np.uint16),
        light=_blocks(layout.tiles),
        paint=_blocks(layout.tiles),
        hidden=_blocks(layout.tiles),
        shade=_blocks(layout.tiles),
    )


def fade_buffer(layout: Layout, fading: Fading) -> FadeBuffer:
    lit = np.zeros((layout.bands, layout.tiles), np.uint16)
    return FadeBuffer(lit, _blocks(lit.size), fading)


def clear_trails(fade: FadeBuffer) -> None:
    """Clear only the tiles that are lit, since pages that are never written take no memory."""
    tiles = fade.light.reshape(*fade.lit.shape, -1)
    tiles[fade.lit != 0] = 0
    fade.lit[:] = 0


def _blocks(tiles: int) -> Floats:
    return aligned_zeros((tiles * TILE_FLOATS // CHANNEL_FLOATS, CHANNEL_FLOATS), np.float32)


@helper
def pixels_between(low: Numbers, high: Numbers, pixel_count: int) -> tuple[Numbers, Numbers]:
    """Return the range of pixels whose centres lie between two coordinates."""
    first = as_index(clamp(low + 0.5, 0.0, pixel_count))
    end = as_index(clamp(high + 0.5, 0.0, pixel_count))
    return first, end


@helper
def pixels_of_block(left: int, top: int) -> tuple[Lanes, Lanes]:
    """Return the x and y of the centres of a block's pixels."""
    return ((ramp() & 3) + 0.5) + left, ((ramp() >> 2) + 0.5) + top


@helper
def block_offset(block: int) -> int:
    """Return the index in a band's buffer at which a block's red starts."""
    return (block >> 2) * COLUMN_FLOATS + (block & 3) * (BLOCK * BLOCK)
