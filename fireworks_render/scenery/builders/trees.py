"""Trees: ragged strokes, as many as their size on screen calls for."""

import numpy as np

from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Drawing, Spots

BRANCHED = 34  # Units. A taller tree is drawn branch by branch.
LEAF_TINT = (0.9, 1.1, 0.7, 1)


def conifers(
    drawing: Drawing,
    spots: Spots,
    randoms: Randoms,
    *,
    height: float,
    shade: float = 0.05,
    snow: float = 0,
) -> None:
    """`height` is the usual one in metres, and `snow` the shade of what lies on their boughs."""
    tall = height * spots.size * spots.scale * np.minimum(randoms.factor(0.24, "height"), 1.3)
    wide = tall * randoms.between(0.15, 0.24, "width")
    lean = tall * randoms.normal(0.015, "lean")
    shades, is_small = shade * randoms.factor(0.4, "shade"), tall < BRANCHED
    core = np.where(is_small, 1, 0.42) * wide
    drawing.strokes(
        spots,
        [(spots.x + lean, spots.y - tall), (spots.x, spots.y - core)],
        drawing.paint(shades + 0.3 * snow * is_small),
        foot=drawing.paint(0.5 * shades),
        radius=(0.004 * tall, core),
        grain=(np.minimum(0.4 * tall, 20), np.minimum(0.1 * tall, 5)),
        ragged=0.6,
        mottle=0.9,
    )
    tree = np.repeat(np.arange(randoms.count), np.where(is_small, 0, 7 * np.sqrt(tall)).astype(int))
    sizes = tall[tree], wide[tree], lean[tree]
    _add_boughs(
        drawing, spots.only(tree), randoms.of("boughs", len(tree)), sizes, shades[tree], snow
    )


def _add_boughs(
    drawing: Drawing,
    spots: Spots,
    randoms: Randoms,
    sizes: tuple[Array, Array, Array],
    shades: Array,
    snow: float,
) -> None:
    tall, wide, lean = sizes
    down = randoms.between(0.02, 0.93, "down")
    reach = 1.15 * wide * (0.04 + down) * randoms.factor(0.17, "reach")
    out = np.where(randoms.chance(0.5, "side"), reach, -reach) * np.sqrt(
        randoms.between(0.05, 1, "turn")
    )
    droop = reach * (0.8 * down - 0.22 + randoms.normal(0.1, "droop"))  # Young boughs point upward.
    x, y = spots.x + lean * (1 - down), spots.y - tall * (1 - down)
    elbow, tip = (x + 0.62 * out, y + 0.85 * droop), (x + out, y + droop - 0.05 * reach)
    thick, grain = 0.1 * reach + 0.004 * tall, np.minimum(1.5 + 0.012 * tall, 5)
    needles = {"grain": (grain, 1.8 * grain), "ragged": 1.1, "mottle": 0.8}
    paint = drawing.paint(shades * randoms.factor(0.4, "shade"))
    drawing.strokes(spots, [(x, y), elbow], paint, radius=(0.6 * thick, thick), **needles)
    drawing.strokes(spots, [elbow, tip], paint, radius=(thick, 0.2 * thick), **needles)
    if snow:
        drawing.strokes(
            spots,
            [(x + 0.25 * out, y + 0.3 * droop - 0.6 * thick), (tip[0], tip[1] - 0.5 * thick)],
            drawing.paint(snow * randoms.factor(0.4, "snow")),
            foot=paint,
            radius=(0.45 * thick, 0.2 * thick),
            grain=(1.3 * grain, grain),
            ragged=1.4,
            opacity=randoms.chance(0.6, "laden"),
        )


def broadleaves(
    drawing: Drawing, spots: Spots, randoms: Randoms, *, height: float, shade: float = 0.06
) -> None:
    """A trunk, under clumps of leaves that fill an oval."""
    tall = height * spots.size * spots.scale * randoms.factor(0.27, "height")
    wide = tall * randoms.between(0.3, 0.52, "width")
    shades = shade * randoms.factor(0.45, "shade")
    trunk = [(spots.x, spots.y), (spots.x, spots.y - 0.5 * tall)]
    taper = (0.022 * tall, 0.012 * tall)
    drawing.strokes(spots, trunk, drawing.paint(shades), radius=taper, opacity=tall > BRANCHED)

    clumps = 2 + (0.55 * tall).astype(int)
    tree = np.repeat(np.arange(randoms.count), clumps)
    spots, each, tall = spots.only(tree), randoms.of("clumps", len(tree)), tall[tree]
    up = each.between(-1, 1, "up")
    x = spots.x + wide[tree] * each.between(-1, 1, "x") * np.sqrt(1 - up * up) * (1 - 0.15 * up)
    y = spots.y - tall * (0.52 + 0.38 * up)
    radius = 0.4 * tall / np.sqrt(clumps[tree]) * each.factor(0.3, "radius")
    tilt = each.normal(0.4, "tilt") * radius
    paint = drawing.paint(shades[tree] * each.factor(0.5, "shade")) * LEAF_TINT
    drawing.strokes(
        spots,
        [(x - 0.6 * radius, y - tilt), (x + 0.6 * radius, y + tilt)],
        paint,
        foot=0.3 * paint,
        radius=(radius, radius),
        grain=(np.minimum(1.6 + 0.022 * tall, 7),) * 2,
        ragged=np.minimum(0.5 + tall / 80, 1.5),
        mottle=1,
    )
