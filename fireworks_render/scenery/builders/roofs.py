"""What tops a building: a gable, plant rooms, or a tower's setbacks, crown and mast."""

from typing import NamedTuple

import numpy as np

from fireworks_render.scenery.builders.boxes import Box, Facade, add_storeys
from fireworks_render.scenery.builders.lamps import COLORS, Mix, colors_of
from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Drawing

TOWER_FROM = 70  # Metres, from which a building is finished as a tower.
EAVES = 0.09  # How far a pitched roof overhangs, as a share of the walls.
CROWN_LIGHT: Mix = {"white": 4, "cool": 4, "warm": 4, "blue": 3, "red": 2, "violet": 1}
FINISHES = {"plain": 40, "crown": 26, "sign": 20, "wedge": 14}  # How often a tower has each.


class Tower(NamedTuple):
    box: Box
    facade: Facade
    inset: Array  # Of its highest part, as a share of the walls.
    top: Array
    shown: Array


def add_gable(
    drawing: Drawing, box: Box, facade: Facade, randoms: Randoms, top: Array, shown: Array
) -> None:
    """A pitched roof, whose ridge runs along the left wall, and its chimney."""
    spots, near, far = box.spots, -EAVES, 1 + EAVES
    ridge = top + box.right * randoms.between(0.2, 0.38, "pitch")
    gutter = top - 2 * EAVES * (ridge - top)
    front, back, peak = box.at(near, 0.5, ridge), box.at(far, 0.5, ridge), box.at(0, 0.5, ridge)
    texture = {"grain": (3 * spots.scale, 2 * spots.scale), "mottle": 0.3, "opacity": shown}
    far_slope = [front, back, box.at(far, far, gutter), box.at(near, far, gutter)]
    drawing.quads(spots, far_slope, facade.roof * 0.6, **texture)
    gable = [peak, peak, box.at(0, 1, top - 0.2), box.at(0, 0, top - 0.2)]
    drawing.quads(spots, gable, facade.top / facade.contrast[:, None], opacity=shown)
    near_slope = [back, front, box.at(near, near, gutter), box.at(far, near, gutter)]
    drawing.quads(spots, near_slope, facade.roof, **texture)
    verge = [front, box.at(near, far, gutter)]
    drawing.strokes(spots, verge, facade.roof, radius=(0.2 * spots.scale,) * 2, opacity=shown)
    place = randoms.between(0.1, 0.9, "chimney")
    chimney = [box.at(place, 0.42, ridge - 0.6), box.at(place, 0.42, ridge + 0.8)]
    drawing.strokes(spots, chimney, facade.top, radius=(0.35 * spots.scale,) * 2, opacity=shown)


def add_flat_roof(
    drawing: Drawing, box: Box, facade: Facade, randoms: Randoms, top: Array, shown: Array
) -> None:
    is_tower, facade = shown & (top > TOWER_FROM), facade.aloft()
    inset, stepped, tier = np.zeros(randoms.count), is_tower, 0
    while tier < 3 and (stepped := stepped & randoms.chance(0.45, ("stepped", tier))).any():
        inset = inset + stepped * randoms.between(0.06, 0.14, ("inset", tier))
        higher = top * (1 + stepped * randoms.between(0.04, 0.16, ("rise", tier)))
        plan = (inset, inset, 1 - inset, 1 - inset)
        add_storeys(drawing, box, facade, plan, (top, higher), stepped)
        top, tier = higher, tier + 1

    blind = facade._replace(windows={"run": 1})
    for room in (randoms.of("plant room"), randoms.of("stairs")):
        a, b = room.between(inset + 0.05, 0.5, "a"), room.between(inset + 0.05, 0.5, "b")
        c, d = room.between(a + 0.15, 1 - inset, "c"), room.between(b + 0.15, 1 - inset, "d")
        heights = top, top + room.between(1.5, 3.5, "height") * (1 + is_tower)
        add_storeys(drawing, box, blind, (a, b, c, d), heights, shown & room.chance(0.6, "built"))
    if is_tower.any():
        tower = Tower(box, facade, inset, top, is_tower)
        _add_finish(drawing, tower, randoms)
        _add_beacons(drawing, tower, randoms)


def _add_finish(drawing: Drawing, tower: Tower, randoms: Randoms) -> None:
    """A floodlit crown, a company's sign, or a slanting top."""
    box, facade, near, top, shown = tower
    spots, far = box.spots, 1 - near
    finish = randoms.pick([*FINISHES.values()], "finish")
    has = {name: shown & (finish == index) for index, name in enumerate(FINISHES)}
    color = colors_of(CROWN_LIGHT, randoms.of("crown"))
    glowing = drawing.paint(0.4, color * (0.7 * randoms.factor(0.8, "crown"))[:, None])

    crown = facade._replace(top=glowing, windows={"pane": (0.4, 1), "run": 1})
    heights = top - randoms.between(4, 18, "crown depth"), top
    add_storeys(drawing, box, crown, (near, near, far, far), heights, has["crown"])

    scale, sign = spots.scale, [box.at(0.3, near, top - 5), box.at(0.7, near, top - 5)]
    letters = {"radius": (1.3 * scale,) * 2, "grain": (3 * scale, 5 * scale), "mottle": 1.6}
    drawing.strokes(spots, sign, glowing * (7, 7, 7, 0), opacity=has["sign"], **letters)

    peak, low = top + randoms.between(0.3, 0.8, "slant") * box.left, top - 1
    left = [box.at(far, near, top), box.at(near, near, peak)]
    left += [box.at(near, near, low), box.at(far, near, low)]
    right = [left[1], box.at(near, far, peak), box.at(near, far, low), left[2]]
    drawing.quads(spots, left, 2 * facade.top, opacity=has["wedge"])
    drawing.quads(spots, right, facade.top, opacity=has["wedge"])


def _add_beacons(drawing: Drawing, tower: Tower, randoms: Randoms) -> None:
    """Red lamps, on a mast or at two corners."""
    box, facade, near, top, shown = tower
    spots, far = box.spots, 1 - near
    has_mast = shown & randoms.chance(0.25, "mast")
    tip = box.at(0.5, 0.5, top * randoms.between(1.08, 1.24, "mast height"))
    mast, taper = [box.at(0.5, 0.5, top), tip], (0.8 * spots.scale, 0.2 * spots.scale)
    drawing.strokes(spots, mast, 3 * facade.top, radius=taper, opacity=has_mast)
    red = np.array(COLORS["red"]) * randoms.factor(0.5, "beacon")[:, None]
    drawing.lamps(spots, tip, 3 * red, opacity=has_mast)
    at_corners = shown & ~has_mast & randoms.chance(0.35, "beacons")
    for corner in ((far, near), (near, far)):
        drawing.lamps(spots, box.at(*corner, top + 1), 1.5 * red, opacity=at_corners)
