"""What the drawing kernels pass to one another.

Particles become *marks*, in units. Marks are sorted into *bands* of sixteen pixel rows, and each
band is drawn and developed while it is in cache. Pixel buffers are stored by 16 x 16 *tile*, as
[tile, row, channel, column], so that an unlit tile costs no memory traffic.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.kernels.lanes import WIDTH
from fireworks_render.simulate.records import Records, record_type

Floats = NDArray[np.float32]
Bytes = NDArray[np.uint8]
Indices = NDArray[np.int32]

TILE = WIDTH

# What a mark is. A streak is a stroke that stays in the fade buffer; a stamp has a STAMP record;
# smoke and flashes go to the glow grid alone.
STREAK, STROKE, STAMPED, PICTURE, PUFF, FLARE = range(6)

# A round brush swept from (x0, y0) to (x1, y1). Its weight runs from `tail` to `head`: at weight
# 1, a still brush gives off as much light as a disc of that colour, `radius` / BRUSH_RADIUS across.
# Colours are linear where the blend is ADD and sRGB where it is not.
MARK = record_type(f4="x0 y0 x1 y1 radius r g b tail head", i4="stamp", i2="layer", u1="kind blend")

BRUSH_RADIUS = 0.75  # In diameters of the particle: the brush is at half strength near its edge.

# The rest of a solid shape or sprite, which is centred on (x1, y1), its core on (x0, y0).
STAMP = record_type(
    f4="""
        cosine sine squash core_r core_g core_b outline_width outline_r outline_g outline_b
        outline_a
    """,
    i4="sheet cell",
    u1="sprite",
)

# A picture in the atlas: [cell, channel, row, column], premultiplied, with a clear border.
SHEET = record_type(i8="offset", i4="width height")

# A box in which the shells of a show dim, so that words stay readable.
CLEARING = record_type(f4="x y half_width half_height strength")

# Bits that say which buffers of a tile hold anything.
HAS_FADE, HAS_FRESH, HAS_PAINT = 1, 2, 4

# Channels of the paint buffer. After three of colour: how much of the backdrop's three channels
# is hidden, and how much of the faded light and glow.
HIDDEN, SHADE, PAINT_CHANNELS = 3, 6, 7


class Drawing(NamedTuple):
    """One frame's marks, by band."""

    marks: Records
    stamps: Records
    band_starts: Indices  # Band n draws marks[by_band[band_starts[n] : band_starts[n + 1]]].
    by_band: Indices
    sheets: Records
    atlas: Bytes
    pixels_per_unit: float


class Easel(NamedTuple):
    """One band's worth of buffers, which belong to one thread and are left clear."""

    fresh: Floats  # Light of this frame alone.
    paint: Floats
    glow_rows: Floats  # Rows of the glow grid, stretched across one tile.


class Fading(NamedTuple):
    """What becomes of lasting light from one moment to the next."""

    keep: float
    tint: tuple[float, float, float]  # What one unit of it, summed over channels, turns into.


class Fade(NamedTuple):
    """The light that outlasts a frame."""

    light: Floats  # [band, tile, row, channel, column]
    contents: Bytes  # [band, tile]
    fading: Fading


class Glow(NamedTuple):
    """The glow grid, and the weights that stretch it to pixels."""

    grid: Floats  # [row, channel, column]
    first_columns: Indices  # [tile]
    column_weights: Floats  # [tile, grid column from the first, pixel]
    rows: Indices  # [pixel row]: the grid row above it
    row_shares: Floats  # [pixel row]: how far it is toward the next


class Backdrop(NamedTuple):
    """What lies behind the light: sky + gain * picture, in levels from 0 to 255."""

    sky: Floats  # [pixel row, channel]
    picture: Bytes  # [band, tile, row, channel, column]
    pictured: Bytes  # [band, tile]: whether the picture has anything there
    gain: float
    grain: float  # 1 where even the unlit sky needs dither, otherwise 0
    dither: Floats  # [row, column] of a tile
    transparent: bool


class Print(NamedTuple):
    """Where finished pixels go. An array with no rows is not wanted."""

    luma: Bytes
    chroma: Bytes  # [plane, row, column]
    rgba: Bytes
    width: int
    height: int
