"""The records of *marks*, which are the shapes to draw at one time. Lengths are in units."""

from typing import NamedTuple

from fireworks_render.kernels.arrays import Bytes
from fireworks_render.kernels.packs import padded
from fireworks_render.simulate.records import Records, record_type

# These are the kinds of mark. The first three are drawn with the round brush.
STREAK = 0  # The newest piece of a fade trail. It is added to a buffer that fades over time.
STROKE = 1  # A piece of a history trail, which is drawn anew through a particle's past points.
SPARK = 2  # A glowing particle itself.
STAMPED = 3  # A solid shape, a flame or a sprite. It also has a STAMP record.
PICTURE = 4  # A caption or another picture. It also has a STAMP record.
FLARE = 5  # The flash of a burst, which only lights the air and the land.

# A mark is a round brush swept from (x0, y0) to (x1, y1). Its weight changes from `tail` to `head`
# along the way. At weight 1, a brush at rest gives as much light as a disc of the particle's size.
# The colour is linear light if the blend is ADD, and otherwise sRGB. `slot` is the particle's index
# in the pool, and also the index of its STAMP record.
MARK = padded(record_type(f4="x0 y0 x1 y1 radius r g b tail head", i4="slot layer kind blend"))

# The brush's radius, as a share of the particle's diameter. The brush is then at about half
# strength at the particle's edge.
BRUSH_RADIUS = 0.75

# A stamp holds the further details of a STAMPED or PICTURE mark. The shape is centred on the mark's
# (x1, y1), and its core on (x0, y0). Read a flame's state with `flame_stamps.flame_state`.
STAMP = padded(
    record_type(
        f4="""
            cosine sine squash core_r core_g core_b outline_width outline_r outline_g outline_b
            outline_a eddies_per_unit flame_time
        """,
        i4="sheet cell sprite",
    )
)

# A sheet says where a premultiplied picture lies in the atlas. A sprite's texels are indexed by
# [cell, row, column, channel].
SHEET = record_type(i8="offset", i4="width height")
SHEET_BORDER = 1  # This many transparent texels surround each cell, so that its edge is smooth.


# A smoke mark is centred on (x, y), and is either a puff or a piece of a star's track.
# A piece of track has `texels` = 0, and its ends are at (x, y) plus and minus (across, down).
# A puff shows a disc of the smoke texture, with its centre at (u, v) and the radius `texels`. The
# disc is rotated by the unit vector (across, down). As the puff ages, its `crispness` falls from 1,
# and the wind widens it by the factor `stretch`.
SMOKE = padded(record_type(f4="x y radius density across down texels u v crispness stretch"))


class Marks(NamedTuple):
    """The marks of one moment, in the order in which they are drawn."""

    records: Records
    stamps: Records
    smoke: Records
    dimmed_boxes: Records
    sheets: Records
    texels: Bytes
    time: float
    visible: bool  # If this is false, the marks only update the fade buffer.
