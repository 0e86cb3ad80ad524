"""What the drawing kernels pass to one another.

Particles become *marks*, in units, and those become *sweeps*, in pixels. Sweeps are sorted into
*bands* of sixteen pixel rows, and each band is drawn and developed while it is in cache. Pixel
buffers are stored by 16 x 16 *tile*, so that an unlit tile costs no memory traffic.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.draw.fading import Fading
from fireworks_render.kernels.lanes import WIDTH
from fireworks_render.kernels.packs import padded
from fireworks_render.simulate.records import Records, record_type

Floats = NDArray[np.float32]
Bytes = NDArray[np.uint8]
Shorts = NDArray[np.int16]
Indices = NDArray[np.int32]
Blocks = NDArray[np.uint16]  # For each tile, a bit for each of its blocks.

TILE = WIDTH

# What a mark is. The brush draws streaks, which stay in the fade buffer, strokes of a history trail
# and sparks, which are heads. Stamps and pictures have a STAMP record. Puffs of smoke and flares go
# to the glow grid alone.
STREAK, STROKE, SPARK, STAMPED, PICTURE, PUFF, FLARE = range(7)

# A round brush swept from (x0, y0) to (x1, y1). Its weight runs from `tail` to `head`: at weight
# 1, a still brush gives off as much light as a disc of that colour, `radius` / BRUSH_RADIUS across.
# Colours are linear where the blend is ADD and sRGB where it is not.
# `seat` is its particle's place in the pool, and the index of its stamp.
MARK = padded(record_type(f4="x0 y0 x1 y1 radius r g b tail head", i4="seat layer kind blend"))

# A mark as a band draws it. (x, y) is its middle, in pixels, and other lengths are in brush radii.
# One pixel to the right is `cosine` along it. Ends that are not round are ramps. `slope` is the
# change in weight along it. `left` to `bottom` bound the pixels that it touches.
# `ink` is the buffer that a stroke of light goes to, or for anything else the index of its mark.
SWEEP = record_type(
    f4="x y cosine sine half_length weight slope r g b", i4="is_round left right top bottom ink"
)
FRESH_LIGHT, LASTING_LIGHT = -1, -2

BRUSH_RADIUS = 0.75  # In diameters of the particle: the brush is at half strength near its edge.

# The rest of a solid shape or sprite, which is centred on (x1, y1), its core on (x0, y0).
STAMP = padded(
    record_type(
        f4="""
            cosine sine squash core_r core_g core_b outline_width outline_r outline_g outline_b
            outline_a
        """,
        i4="sheet cell sprite",
    )
)

# A premultiplied picture in the atlas. A sprite is [cell, row, column, channel], with a border.
SHEET = record_type(i8="offset", i4="width height")

# A box in which the shells of a show dim, so that words stay readable.
CLEARING = record_type(f4="x y half_width half_height strength")

FRESH, PAINTED = range(2)  # The rows of an easel's `lit`.


class Drawing(NamedTuple):
    """One frame's sweeps, by band."""

    inks: Records  # At their own indices, the marks that are more than strokes of light.
    stamps: Records
    sweeps: Records
    band_starts: Indices  # Band n draws sweeps[by_band[band_starts[n] : band_starts[n + 1]]].
    by_band: Indices
    sheets: Records
    atlas: Bytes
    pixels_per_unit: float


class Easel(NamedTuple):
    """One thread's buffers; see `blocks`."""

    lit: Blocks  # [FRESH or PAINTED, tile]
    # A band of blocks each, left clear after use.
    fresh: Floats  # Light of this frame alone.
    paint: Floats
    hidden: Floats  # The share of the backdrop that paint covers.
    shade: Floats  # The share of the trails and the glow that it covers.
    dark: Floats  # One tile's blocks, while they are developed.
    # Rings of the latest rows of the glow grid, at each pixel across. Their length is a power of 2.
    across: Floats  # [row, a cell for each tile]
    washes: Shorts  # [row, tile, luma and then chroma]
    # Finished rows of bytes. Those of chroma are blueness and redness by turns.
    luma: Bytes
    chroma: Bytes
    rgba: Bytes


class Fade(NamedTuple):
    """The light that outlasts a frame."""

    light: Floats  # Every band's blocks.
    lit: Blocks  # [band, tile]
    fading: Fading


class Glow(NamedTuple):
    """The glow grid, and the weights that stretch it to pixels."""

    grid: Floats  # Display brightness, [row, channel, column].
    first_columns: Indices  # [tile]
    column_weights: Floats  # [tile, grid column from the first, pixel]
    rows_above: Indices  # [band, row]: the grid row above it
    row_shares: Floats  # [band, row]: how far it is from one grid row to the next
    pixel_rows: Indices  # [grid row]: the nearest
    block_rows: Indices  # [row of blocks]: the first grid row that it takes
    block_weights: Floats  # [row of blocks, grid row from that, pixel]


class Backdrop(NamedTuple):
    """What lies behind the light: sky + picture, in levels from 0 to 255."""

    sky: Floats  # [pixel row, channel]
    sky_blocks: Floats  # The same as darkness: a cell for each row of blocks.
    picture: Bytes  # [channel, row, column], of a whole number of blocks
    pictured: Blocks  # [band, tile]: where the picture has anything
    is_washable: bool  # Whether `wash` may print the blocks that show only sky and glow.


class Rounding(NamedTuple):
    """What is added to each pixel of a tile before it is rounded down: a half, or a dither."""

    rows: Floats  # [row, column]. The first eight serve chroma too: blueness left, redness right.
    blocks: Floats  # The same, a block at a time.
    chroma_blocks: Floats  # Lanes for each block's samples; see `square_sums`.


class Print(NamedTuple):
    """Where finished pixels go. An array with no rows is not wanted."""

    luma: Bytes
    chroma: Bytes  # [plane, row, column]
    rgba: Bytes  # [row, byte]
    transparent: bool
    yuv_rounding: Rounding
    rgb_rounding: Rounding
