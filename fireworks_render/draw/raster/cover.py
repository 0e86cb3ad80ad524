"""The *cover*, which is the scenery in front of the fireworks: near land or a photo's ground.

Its colours are already in the backdrop. Here its alpha only erases the fireworks of layer 0 and
below, so that the backdrop shows again. `blocks.py` explains bands, tiles and blocks.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from fireworks_render.draw.raster.blocks import (
    BLOCK,
    LIT,
    PAINTED,
    TILE_FLOATS,
    BandBuffers,
    block_offset,
)
from fireworks_render.grids.backdrop import TileFlags, tiles_in_use
from fireworks_render.grids.layout import TILE, Layout
from fireworks_render.kernels.arrays import Bytes
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import WIDTH, Lanes, ones_in
from fireworks_render.kernels.memory import load, load_rgb, store_rgb


class Cover(NamedTuple):
    """An alpha channel, stored in both of the orders in which it is read."""

    covered: TileFlags
    rows: Bytes  # [row, column]
    blocks: Bytes  # [band, tile, the pixels of each of its blocks]


def cover_of(alpha: Bytes | None, layout: Layout) -> Cover:
    """Make a cover from an alpha that is a whole number of tiles wide, or an empty cover."""
    if alpha is None or not alpha.any():
        nowhere = np.zeros((layout.bands, layout.tiles), bool)
        return Cover(nowhere, np.empty((0, 0), np.uint8), np.empty((0, 0, 0), np.uint8))
    rows = np.pad(alpha, [(0, layout.bands * TILE - len(alpha)), (0, 0)])
    # The axes are: band, row of blocks, pixel row, tile, column of blocks, pixel column.
    split = rows.reshape(layout.bands, BLOCK, BLOCK, layout.tiles, BLOCK, BLOCK)
    blocks = split.transpose(0, 3, 4, 1, 2, 5).reshape(layout.bands, layout.tiles, TILE * TILE)
    return Cover(tiles_in_use(rows), rows, np.ascontiguousarray(blocks))


@helper
def uncovered_share(cover: Cover, band: int, tile: int, block: int) -> Lanes:
    """Return the share of each pixel that is not covered, in a block of a `covered` tile."""
    return (255 - load(cover.blocks, (band, tile, block * WIDTH))) * (1 / 255)


@helper
def uncovered_share_of_row(cover: Cover, y: int, tile: int) -> Lanes:
    """Return the share of each pixel that is not covered, in a pixel row of a `covered` tile."""
    return (255 - load(cover.rows, (y, tile * TILE))) * (1 / 255)


@helper
def hide_behind(cover: Cover, band: int, out: BandBuffers) -> None:
    """Erase the light and paint drawn so far in a band, wherever the cover hides them."""
    for tile in range(cover.covered.shape[1]):
        if not cover.covered[band, tile]:
            continue
        for block in ones_in(out.used[LIT, tile]):
            at = (0, tile * TILE_FLOATS + block_offset(block))
            uncovered = uncovered_share(cover, band, tile, block)
            # Linear light is about the square of display brightness, so its factor is squared.
            store_rgb(out.light, at, load_rgb(out.light, at) * (uncovered * uncovered))
        for block in ones_in(out.used[PAINTED, tile]):
            at = (0, tile * TILE_FLOATS + block_offset(block))
            uncovered = uncovered_share(cover, band, tile, block)
            store_rgb(out.paint, at, load_rgb(out.paint, at) * uncovered)
            store_rgb(out.hidden, at, load_rgb(out.hidden, at) * uncovered)
