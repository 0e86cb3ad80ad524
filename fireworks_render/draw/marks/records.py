"""Marks: all that the later stages know of a moment. Lengths are in units."""

from typing import NamedTuple

from fireworks_render.kernels.arrays import Bytes
from fireworks_render.kernels.packs import padded
from fireworks_render.simulate.records import Records, record_type

# What a mark is. The brush draws streaks, which stay in the fade buffer, strokes of a history trail
# and sparks, which are heads. Stamps and pictures have a STAMP record. Flares go to the glow alone.
STREAK, STROKE, SPARK, STAMPED, PICTURE, FLARE = range(6)

# A round brush swept from (x0, y0) to (x1, y1). Its weight runs from `tail` to `head`: at weight
# 1, a still brush gives off as much light as a disc of that colour, `radius` / BRUSH_RADIUS across.
# Colours are linear where the blend is ADD and sRGB where it is not.
# `slot` is its particle's place in the pool, and the index of its stamp.
MARK = padded(record_type(f4="x0 y0 x1 y1 radius r g b tail head", i4="slot layer kind blend"))

BRUSH_RADIUS = 0.75  # In diameters of the particle: the brush is at half strength near its edge.

# The rest of a solid shape or sprite, which is centred on (x1, y1), its core on (x0, y0).
# The record is full, so a flame, which has no outline, keeps its turbulence, the share of it that
# has burnt and its seed in the outline's red, green and blue.
STAMP = padded(
    record_type(
        f4="""
            cosine sine squash core_r core_g core_b outline_width outline_r outline_g outline_b
            outline_a eddies_per_unit flame_time
        """,
        i4="sheet cell sprite",
    )
)

# A premultiplied picture in the atlas. A sprite is [cell, row, column, channel], with a border.
SHEET = record_type(i8="offset", i4="width height")
SHEET_BORDER = 1  # Clear texels round each cell, which give a sprite a smooth edge.


# A puff, or with no `texels` a piece of a track, centred on (x, y). A track runs (across, down) to
# either side. A puff is turned by that unit vector, and shows so many `texels` of the texture round
# (u, v). As it ages, `crispness` falls from 1 and the wind draws it out by `stretch`.
SMOKE = padded(record_type(f4="x y radius density across down texels u v crispness stretch"))


class Marks(NamedTuple):
    """Those of one moment, in the order in which they are drawn."""

    records: Records
    stamps: Records
    smoke: Records
    dimmed_boxes: Records
    sheets: Records
    texels: Bytes
    time: float
    visible: bool  # Otherwise only the fade buffer is being brought up to date.
