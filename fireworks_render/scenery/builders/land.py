"""Ground, rocks, reeds and mist.

A `SPREAD` is the standard deviation of a random factor that is centred on 1. `GRAIN` is the size of
a texture's features. The texture changes the brightness by `MOTTLE`, and the outline by `RAGGED`.
"""

import numpy as np

from fireworks_render.scenery.profiles import Values
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Drawing, Spots, Vertices
from fireworks_render.scenery.sites import UPHILL_ORDER, Site


class Ground:
    STRIP_WIDTH = 7  # Units between the points of its outline.
    FOOT_SHADE = 0.55  # The near side has this share of the crest's brightness.
    GRAIN = (130, 20)  # Units
    MOTTLE = 0.4


class Rock:
    """A rock is a short, fat stroke. Its lengths are multiples of its radius."""

    SIZE_SPREAD = 0.4
    SHADE_SPREAD = 0.4
    HALF_LENGTH = (0.3, 1.3)
    TILT = 0.25
    END_RADIUS = (0.5, 1)
    GRAIN_WIDTH = 1.1
    GRAIN_HEIGHT = 0.6
    RAGGED = 0.26
    MOTTLE = 1.6


class Reed:
    """A reed is a bent stem with leaves and perhaps a plume. Lengths are shares of its height."""

    SHADE = 0.04
    HEIGHT_SPREAD = 0.25
    BEND = 0.12  # The wind moves its tip this far to the side.
    BEND_DEVIATION = 0.13
    RADIUS = 0.007  # Metres
    SEGMENT_COUNT = 4
    TAPER = 0.15  # Each segment loses this share of the radius.
    LEAF_COUNT = 3
    LEAVES_ALONG_STEM = (0.3, 0.9)
    LEAF_REACH = 0.05
    LEAF_REACH_DEVIATION = 0.1
    LEAF_MIDDLE_RISE = 0.08
    LEAF_TIP_RISE = 0.1
    LEAF_TIP_OUT = 1.2  # Times the leaf's reach.
    LEAF_TIP_DROOP = 0.3  # Times the leaf's reach.
    LEAF_RADII = (0.6, 1.4, 0.1)  # At its root, middle and tip, in radii of the stem.
    PLUME_PROBABILITY = 0.45
    PLUME_ALONG_STEM = (0.97, 1.1)
    PLUME_RADIUS = 2.6  # Radii of the stem.
    PLUME_GRAIN = (3, 5)  # Units
    PLUME_RAGGED = 0.9


class Mist:
    """A bank of mist is a long, soft stroke. Its lengths are shares of its height."""

    LENGTH_SPREAD = 0.4
    HEIGHT_SPREAD = 0.3
    LIFT = 0.4
    TILT = 0.15
    START_RADIUS = 0.5
    END_RADIUS = 0.15
    SOFT_EDGE = 1.3
    GRAIN_WIDTH = 8
    GRAIN_HEIGHT = 2
    BRIGHTNESS = 1.5  # Times the colour of the haze.
    ALBEDO = 0.14


def add_ground(drawing: Drawing, site: Site, shade: float) -> None:
    """Draw the site's ground, from the top of its hill to its near side."""
    has_varying_hill = np.ndim(site.hill) > 0
    is_uneven = has_varying_hill or site.crooked
    # A strip spans two steps, so two is the least number of steps.
    steps = round(site.length / Ground.STRIP_WIDTH) + 2 if is_uneven else 2
    share = np.arange(steps + 1) / steps
    crest = site.spots(share, nearer=0, up=1)
    shore = site.spots(share, nearer=1, up=0)

    # Strips overlap by half, since edges that only met would let a seam of sky through.
    left = np.arange(steps - 1)
    right = left + 2
    behind_everything = np.full(len(left), crest.order.min() - UPHILL_ORDER)
    strips = crest.only(left)._replace(waterline=shore.y[left + 1], order=behind_everything)
    corners = [
        (crest.x[left], crest.y[left]),
        (crest.x[right], crest.y[right]),
        (shore.x[right], shore.y[right]),
        (shore.x[left], shore.y[left]),
    ]
    paint = drawing.paint(shade)
    drawing.quads(
        strips,
        corners,
        paint,
        foot=Ground.FOOT_SHADE * paint,
        key=1,  # The strips share a texture seed, so the texture has no seams.
        grain=Ground.GRAIN,
        mottle=Ground.MOTTLE,
    )


def rocks(
    drawing: Drawing, spots: Spots, randoms: Randoms, *, size: float, shade: float = 0.1
) -> None:
    """Draw a rock at each spot. `size` is the usual height, in metres."""
    radius = spots.in_units(size) * randoms.factor(Rock.SIZE_SPREAD, "size") / 2
    half_length = radius * randoms.within(Rock.HALF_LENGTH, "length")
    tilt = radius * randoms.normal(Rock.TILT, "tilt")
    drawing.strokes(
        spots,
        [(spots.x - half_length, spots.y - tilt), (spots.x + half_length, spots.y + tilt)],
        drawing.paint(shade * randoms.factor(Rock.SHADE_SPREAD, "shade")),
        foot=0,
        radius=(radius, radius * randoms.within(Rock.END_RADIUS, "taper")),
        grain=(Rock.GRAIN_WIDTH * radius, Rock.GRAIN_HEIGHT * radius),
        ragged=Rock.RAGGED,
        mottle=Rock.MOTTLE,
    )


def reeds(drawing: Drawing, spots: Spots, randoms: Randoms, *, height: float) -> None:
    """Draw a reed at each spot. `height` is the usual height, in metres."""
    heights = spots.in_units(height) * randoms.factor(Reed.HEIGHT_SPREAD, "height")
    bend = Reed.BEND + randoms.normal(Reed.BEND_DEVIATION, "bend")
    radius = Reed.RADIUS * spots.scale
    paint = drawing.paint(Reed.SHADE)

    def on_stem(share: Values) -> Vertices:
        return spots.x + bend * heights * share * share, spots.y - heights * share

    for segment in range(Reed.SEGMENT_COUNT):
        ends = [on_stem(segment / Reed.SEGMENT_COUNT), on_stem((segment + 1) / Reed.SEGMENT_COUNT)]
        lower_radius = radius * (1 - Reed.TAPER * segment)
        upper_radius = lower_radius - radius * Reed.TAPER
        drawing.strokes(spots, ends, paint, radius=(lower_radius, upper_radius))

    root_radius, middle_radius, tip_radius = (share * radius for share in Reed.LEAF_RADII)
    for leaf in range(Reed.LEAF_COUNT):
        x, y = on_stem(randoms.within(Reed.LEAVES_ALONG_STEM, ("leaf", leaf)))
        deviation = randoms.normal(Reed.LEAF_REACH_DEVIATION, ("reach", leaf))
        reach = heights * (Reed.LEAF_REACH + deviation)
        middle = (x + reach / 2, y - Reed.LEAF_MIDDLE_RISE * heights)
        tip_y = y - Reed.LEAF_TIP_RISE * heights + Reed.LEAF_TIP_DROOP * abs(reach)
        tip = (x + Reed.LEAF_TIP_OUT * reach, tip_y)
        drawing.strokes(spots, [(x, y), middle], paint, radius=(root_radius, middle_radius))
        drawing.strokes(spots, [middle, tip], paint, radius=(middle_radius, tip_radius))

    has_plume = randoms.chance(Reed.PLUME_PROBABILITY, "has")
    drawing.strokes(
        spots,
        [on_stem(share) for share in Reed.PLUME_ALONG_STEM],
        paint,
        opacity=has_plume,
        radius=(Reed.PLUME_RADIUS * radius, radius),
        grain=Reed.PLUME_GRAIN,
        ragged=Reed.PLUME_RAGGED,
    )


def mist(
    drawing: Drawing,
    spots: Spots,
    randoms: Randoms,
    *,
    length: float,
    height: float,
    opacity: float,
) -> None:
    """Draw a bank of mist at each spot. `length` and `height` are its usual size, in units."""
    half_length = length * randoms.factor(Mist.LENGTH_SPREAD, "length") / 2
    heights = height * randoms.factor(Mist.HEIGHT_SPREAD, "height")
    y = spots.y - Mist.LIFT * heights
    tilt = randoms.normal(Mist.TILT, "tilt") * heights
    drawing.strokes(
        spots,
        [(spots.x - half_length, y - tilt), (spots.x + half_length, y + tilt)],
        np.append(Mist.BRIGHTNESS * drawing.air.haze, Mist.ALBEDO),
        radius=(Mist.START_RADIUS * heights, Mist.END_RADIUS * heights),
        soft=Mist.SOFT_EDGE * heights,
        grain=(Mist.GRAIN_WIDTH * heights, Mist.GRAIN_HEIGHT * heights),
        ragged=1,
        opacity=opacity,
    )
