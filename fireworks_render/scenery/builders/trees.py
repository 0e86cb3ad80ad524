"""Conifers and broadleaved trees. They are ragged strokes, and a larger tree has more of them.

Unless a comment says otherwise, a length is a share of the tree's height, and a `SPREAD` is the
standard deviation of a random factor that is centred on 1. `GRAIN` is the size of a texture's
features. The texture changes the brightness by `MOTTLE`, and the outline by `RAGGED`.
"""

from typing import NamedTuple

import numpy as np

from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Drawing, Spots

LEAST_DETAILED_HEIGHT = 34  # Units. A tree of this height or more shows its boughs or its trunk.


class Conifer:
    """The cone of a fir or a spruce."""

    HEIGHT_SPREAD = 0.24
    TALLEST = 1.3  # Times the usual height.
    HALF_WIDTH = (0.15, 0.24)
    LEAN = 0.015
    SHADE_SPREAD = 0.4
    TIP_RADIUS = 0.004
    CORE = 0.42  # The share of the width that is solid in a tree that has boughs.
    FOOT_SHADE = 0.5  # The foot has this share of the tip's brightness.
    DISTANT_SNOW = 0.3  # The share of the snow that shows on a tree too small for boughs.
    GRAIN_WIDTH = 0.4
    GRAIN_HEIGHT = 0.1
    WIDEST_GRAIN = 20  # Units
    TALLEST_GRAIN = 5  # Units
    RAGGED = 0.6
    MOTTLE = 0.9


class Bough:
    """A conifer's branch. It droops from the trunk to an elbow, and lifts a little at its tip."""

    COUNT = 7  # A tree has this many boughs, times the square root of its height in units.
    ALONG_TRUNK = (0.02, 0.93)  # Measured from the top.
    REACH = 1.15  # Times the cone's half width at its height.
    REACH_AT_TOP = 0.04
    REACH_SPREAD = 0.17
    # A bough that points toward the camera looks shorter, by the square root of a number in
    # this range.
    FORESHORTENING = (0.05, 1)
    # The next five are shares of its reach. Young boughs, near the top, point upward.
    DROOP_AT_TOP = -0.22
    EXTRA_DROOP_AT_FOOT = 0.8
    DROOP_DEVIATION = 0.1
    TIP_LIFT = 0.05
    RADIUS = 0.1
    # The elbow lies at these shares of the sideways reach and of the droop.
    ELBOW_OUT = 0.62
    ELBOW_DROOP = 0.85
    # These are shares of the radius at the elbow.
    ROOT_RADIUS = 0.6
    TIP_RADIUS = 0.2
    FINEST_GRAIN = 1.5  # Units
    COARSEST_GRAIN = 5  # Units
    GRAIN = 0.012
    GRAIN_STRETCH = 1.8  # Needles hang, so the grain is this much taller than it is wide.
    RAGGED = 1.1
    MOTTLE = 0.8


class Snow:
    """The snow on a bough."""

    PROBABILITY = 0.6
    # It begins at these shares of the bough's sideways reach and of its droop.
    START_OUT = 0.25
    START_DROOP = 0.3
    # These are shares of the bough's radius.
    START_LIFT = 0.6
    END_LIFT = 0.5
    RADIUS = 0.45
    GRAIN_STRETCH = 1.3
    RAGGED = 1.4


class Broadleaf:
    """A trunk under an oval crown."""

    HEIGHT_SPREAD = 0.27
    HALF_WIDTH = (0.3, 0.52)
    SHADE_SPREAD = 0.45
    TRUNK_HEIGHT = 0.5
    TRUNK_FOOT_RADIUS = 0.022
    TRUNK_TOP_RADIUS = 0.012
    CROWN_MIDDLE = 0.52
    CROWN_HALF_HEIGHT = 0.38
    CROWN_TAPER = 0.15  # The crown is narrower by this share at its top.


class Clump:
    """A clump of leaves in a crown."""

    LEAST_COUNT = 2
    COUNT_PER_UNIT = 0.55  # For each unit of the tree's height.
    RADIUS = 0.4  # This is for a single clump. Several clumps divide its area between them.
    RADIUS_SPREAD = 0.3
    HALF_LENGTH = 0.6  # Radii
    TILT = 0.4  # Radii
    SHADE_SPREAD = 0.5
    UNDERSIDE = 0.3  # The underside has this share of the top's brightness.
    TINT = (0.9, 1.1, 0.7, 1)  # Factors on red, green, blue and albedo.
    FINEST_GRAIN = 1.6  # Units
    COARSEST_GRAIN = 7  # Units
    GRAIN = 0.022
    # Larger trees have more ragged edges.
    LEAST_RAGGED = 0.5
    MOST_RAGGED = 1.5
    RAGGED_PER_UNIT = 1 / 80


class Cones(NamedTuple):
    """The shapes of some conifers, in units."""

    height: Array
    half_width: Array
    lean: Array  # How far the tip is to the right of the foot.
    shade: Array


def conifers(
    drawing: Drawing,
    spots: Spots,
    randoms: Randoms,
    *,
    height: float,
    shade: float = 0.05,
    snow: float = 0,
) -> None:
    """Draw a conifer at each spot.

    `height` is the usual height in metres, and `snow` is the shade of the snow on the boughs.
    """
    variation = np.minimum(randoms.factor(Conifer.HEIGHT_SPREAD, "height"), Conifer.TALLEST)
    heights = spots.in_units(height) * variation
    cones = Cones(
        height=heights,
        half_width=heights * randoms.within(Conifer.HALF_WIDTH, "width"),
        lean=heights * randoms.normal(Conifer.LEAN, "lean"),
        shade=shade * randoms.factor(Conifer.SHADE_SPREAD, "shade"),
    )
    is_small = heights < LEAST_DETAILED_HEIGHT
    core_radius = np.where(is_small, 1, Conifer.CORE) * cones.half_width
    distant_snow = np.where(is_small, Conifer.DISTANT_SNOW * snow, 0)
    grain_width = np.minimum(Conifer.GRAIN_WIDTH * heights, Conifer.WIDEST_GRAIN)
    grain_height = np.minimum(Conifer.GRAIN_HEIGHT * heights, Conifer.TALLEST_GRAIN)
    drawing.strokes(
        spots,
        [(spots.x + cones.lean, spots.y - heights), (spots.x, spots.y - core_radius)],
        drawing.paint(cones.shade + distant_snow),
        foot=drawing.paint(Conifer.FOOT_SHADE * cones.shade),
        radius=(Conifer.TIP_RADIUS * heights, core_radius),
        grain=(grain_width, grain_height),
        ragged=Conifer.RAGGED,
        mottle=Conifer.MOTTLE,
    )

    bough_counts = np.where(is_small, 0, Bough.COUNT * np.sqrt(heights)).astype(int)
    tree_of_bough = np.repeat(np.arange(randoms.count), bough_counts)
    _add_boughs(
        drawing,
        spots.only(tree_of_bough),
        randoms.of("boughs", len(tree_of_bough)),
        Cones(*(field[tree_of_bough] for field in cones)),
        snow,
    )


def _add_boughs(
    drawing: Drawing, spots: Spots, randoms: Randoms, cones: Cones, snow: float
) -> None:
    """Draw one bough for each spot, on the cone that has the same index."""
    from_top = randoms.within(Bough.ALONG_TRUNK, "down")
    reach = Bough.REACH * cones.half_width * (Bough.REACH_AT_TOP + from_top)
    reach *= randoms.factor(Bough.REACH_SPREAD, "reach")
    sideways = reach * randoms.sign("side") * np.sqrt(randoms.within(Bough.FORESHORTENING, "turn"))
    usual_droop = Bough.EXTRA_DROOP_AT_FOOT * from_top + Bough.DROOP_AT_TOP
    droop = reach * (usual_droop + randoms.normal(Bough.DROOP_DEVIATION, "droop"))

    root_x = spots.x + cones.lean * (1 - from_top)
    root_y = spots.y - cones.height * (1 - from_top)
    elbow = (root_x + Bough.ELBOW_OUT * sideways, root_y + Bough.ELBOW_DROOP * droop)
    tip_x = root_x + sideways
    tip_y = root_y + droop - Bough.TIP_LIFT * reach

    radius = Bough.RADIUS * reach + Conifer.TIP_RADIUS * cones.height
    root_radius = Bough.ROOT_RADIUS * radius
    tip_radius = Bough.TIP_RADIUS * radius
    grain = np.minimum(Bough.FINEST_GRAIN + Bough.GRAIN * cones.height, Bough.COARSEST_GRAIN)
    needles = {
        "grain": (grain, Bough.GRAIN_STRETCH * grain),
        "ragged": Bough.RAGGED,
        "mottle": Bough.MOTTLE,
    }
    paint = drawing.paint(cones.shade * randoms.factor(Conifer.SHADE_SPREAD, "shade"))
    drawing.strokes(
        spots, [(root_x, root_y), elbow], paint, radius=(root_radius, radius), **needles
    )
    drawing.strokes(spots, [elbow, (tip_x, tip_y)], paint, radius=(radius, tip_radius), **needles)
    if not snow:
        return

    snow_x = root_x + Snow.START_OUT * sideways
    snow_y = root_y + Snow.START_DROOP * droop - Snow.START_LIFT * radius
    drawing.strokes(
        spots,
        [(snow_x, snow_y), (tip_x, tip_y - Snow.END_LIFT * radius)],
        drawing.paint(snow * randoms.factor(Conifer.SHADE_SPREAD, "snow")),
        foot=paint,
        radius=(Snow.RADIUS * radius, tip_radius),
        grain=(Snow.GRAIN_STRETCH * grain, grain),
        ragged=Snow.RAGGED,
        opacity=randoms.chance(Snow.PROBABILITY, "laden"),
    )


def broadleaves(
    drawing: Drawing, spots: Spots, randoms: Randoms, *, height: float, shade: float = 0.06
) -> None:
    """Draw a broadleaved tree at each spot. `height` is the usual height in metres."""
    heights = spots.in_units(height) * randoms.factor(Broadleaf.HEIGHT_SPREAD, "height")
    half_widths = heights * randoms.within(Broadleaf.HALF_WIDTH, "width")
    shades = shade * randoms.factor(Broadleaf.SHADE_SPREAD, "shade")
    drawing.strokes(
        spots,
        [(spots.x, spots.y), (spots.x, spots.y - Broadleaf.TRUNK_HEIGHT * heights)],
        drawing.paint(shades),
        radius=(Broadleaf.TRUNK_FOOT_RADIUS * heights, Broadleaf.TRUNK_TOP_RADIUS * heights),
        opacity=heights > LEAST_DETAILED_HEIGHT,
    )

    # From here on, the arrays have one value for each clump of leaves.
    clump_counts = Clump.LEAST_COUNT + (Clump.COUNT_PER_UNIT * heights).astype(int)
    tree = np.repeat(np.arange(randoms.count), clump_counts)
    spots = spots.only(tree)
    heights = heights[tree]
    clump_randoms = randoms.of("clumps", len(tree))

    up = clump_randoms.between(-1, 1, "up")  # -1 is the crown's foot, and 1 is its top.
    crown_half_width = half_widths[tree] * np.sqrt(1 - up * up) * (1 - Broadleaf.CROWN_TAPER * up)
    x = spots.x + crown_half_width * clump_randoms.between(-1, 1, "x")
    y = spots.y - heights * (Broadleaf.CROWN_MIDDLE + Broadleaf.CROWN_HALF_HEIGHT * up)
    radius = Clump.RADIUS * heights / np.sqrt(clump_counts[tree])
    radius *= clump_randoms.factor(Clump.RADIUS_SPREAD, "radius")
    half_length = Clump.HALF_LENGTH * radius
    tilt = clump_randoms.normal(Clump.TILT, "tilt") * radius
    paint = (
        drawing.paint(shades[tree] * clump_randoms.factor(Clump.SHADE_SPREAD, "shade")) * Clump.TINT
    )
    grain = np.minimum(Clump.FINEST_GRAIN + Clump.GRAIN * heights, Clump.COARSEST_GRAIN)
    drawing.strokes(
        spots,
        [(x - half_length, y - tilt), (x + half_length, y + tilt)],
        paint,
        foot=Clump.UNDERSIDE * paint,
        radius=(radius, radius),
        grain=(grain, grain),
        ragged=np.minimum(Clump.LEAST_RAGGED + Clump.RAGGED_PER_UNIT * heights, Clump.MOST_RAGGED),
        mottle=1,
    )
