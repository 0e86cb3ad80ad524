"""Ground, rocks, reeds and mist."""

import numpy as np

from fireworks_render.scenery.profiles import Values
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Drawing, Point, Spots
from fireworks_render.scenery.sites import UPHILL, Site

STRIP = 7  # Units of ground between the points of its outline.
REED_RADIUS = 0.007  # Metres


def add_ground(drawing: Drawing, site: Site, shade: float) -> None:
    """The site's own land, from the top of its hill to its near side."""
    steps = round(site.length / STRIP) + 2 if np.ndim(site.hill) or site.crooked else 2
    share = np.arange(steps + 1) / steps
    crest, shore = site.spots(share, 0.0, 1.0), site.spots(share, 1.0, 0.0)
    # Strips overlap by half, since edges that only met would let a seam of sky through.
    start, end = np.arange(steps - 1), np.arange(steps - 1) + 2
    order = np.full(steps - 1, crest.order.min() - UPHILL)
    spots = crest.only(start)._replace(waterline=shore.y[start + 1], order=order)
    outline = ((crest, start), (crest, end), (shore, end), (shore, start))
    corners, paint = [(side.x[at], side.y[at]) for side, at in outline], drawing.paint(shade)
    drawing.quads(spots, corners, paint, foot=0.55 * paint, key=1, grain=(130, 20), mottle=0.4)


def rocks(
    drawing: Drawing, spots: Spots, randoms: Randoms, *, size: float, shade: float = 0.1
) -> None:
    """`size` is the usual height, in metres."""
    radius = size * spots.size * spots.scale * randoms.factor(0.4, "size") / 2
    long, tilt = radius * randoms.between(0.3, 1.3, "length"), radius * randoms.normal(0.25, "tilt")
    drawing.strokes(
        spots,
        [(spots.x - long, spots.y - tilt), (spots.x + long, spots.y + tilt)],
        drawing.paint(shade * randoms.factor(0.4, "shade")),
        foot=0,
        radius=(radius, radius * randoms.between(0.5, 1, "taper")),
        grain=(1.1 * radius, 0.6 * radius),
        ragged=0.26,
        mottle=1.6,
    )


def reeds(drawing: Drawing, spots: Spots, randoms: Randoms, *, height: float) -> None:
    """Each is a stem that bends with the wind, three leaves, and perhaps a plume."""
    tall = height * spots.size * spots.scale * randoms.factor(0.25, "height")
    bend, paint = 0.12 + randoms.normal(0.13, "bend"), drawing.paint(0.04)
    thick = REED_RADIUS * spots.scale

    def stem(share: Values) -> Point:
        return spots.x + bend * tall * share * share, spots.y - tall * share

    for part in range(4):
        radius = (thick * (1 - 0.15 * part), thick * (0.85 - 0.15 * part))
        drawing.strokes(spots, [stem(part / 4), stem((part + 1) / 4)], paint, radius=radius)
    for leaf in range(3):
        x, y = stem(randoms.between(0.3, 0.9, ("leaf", leaf)))
        reach = tall * (0.05 + randoms.normal(0.1, ("reach", leaf)))
        middle = (x + 0.5 * reach, y - 0.08 * tall)
        tip = (x + 1.2 * reach, y - 0.1 * tall + 0.3 * abs(reach))
        drawing.strokes(spots, [(x, y), middle], paint, radius=(0.6 * thick, 1.4 * thick))
        drawing.strokes(spots, [middle, tip], paint, radius=(1.4 * thick, 0.1 * thick))
    plume = {"radius": (2.6 * thick, thick), "grain": (3, 5), "ragged": 0.9}
    drawing.strokes(
        spots, [stem(0.97), stem(1.1)], paint, opacity=randoms.chance(0.45, "has"), **plume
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
    """Soft banks, `length` by `height` units."""
    long, thick = length * randoms.factor(0.4, "length") / 2, height * randoms.factor(0.3, "height")
    y, tilt = spots.y - 0.4 * thick, randoms.normal(0.15, "tilt") * thick
    drawing.strokes(
        spots,
        [(spots.x - long, y - tilt), (spots.x + long, y + tilt)],
        np.append(1.5 * drawing.air.haze, 0.14),
        radius=(0.5 * thick, 0.15 * thick),
        soft=1.3 * thick,
        grain=(8 * thick, 2 * thick),
        ragged=1,
        opacity=opacity,
    )
