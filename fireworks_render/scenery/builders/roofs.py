"""The tops of buildings: pitched roofs, machine rooms, and a tower's setbacks, crown and mast.

Heights are in metres. Positions on a roof are shares of the building's walls, as in `blocks.py`.
"""

from typing import NamedTuple

import numpy as np

from fireworks_render.scenery.builders.blocks import BuildingBlock, Facade, Footprint, add_storeys
from fireworks_render.scenery.builders.lamps import LAMP_COLORS, LampMix, lamp_colors
from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Drawing

MIDDLE = 0.5
LEAST_TOWER_HEIGHT = 70  # Only towers get setbacks, a special top and beacons.
FINISHES = {"plain": 40, "crown": 26, "sign": 20, "wedge": 14}  # Weights for the kinds of top.
CROWN_COLORS: LampMix = {"white": 4, "cool": 4, "warm": 4, "blue": 3, "red": 2, "violet": 1}


class Gable:
    EAVES = 0.09  # How far the roof overhangs the walls.
    PITCH = (0.2, 0.38)  # The ridge's height above the walls, as a share of the roof's span.
    OVERLAP = 0.2  # The gable wall begins this far down the main wall, to hide the seam.
    FAR_SLOPE_SHADE = 0.6  # The far slope has this share of the near slope's brightness.
    EDGE_RADIUS = 0.2  # Metres
    GRAIN = (3, 2)  # Metres
    MOTTLE = 0.3


class Chimney:
    ALONG_RIDGE = (0.1, 0.9)
    ACROSS_ROOF = 0.42
    BELOW_RIDGE = 0.6
    ABOVE_RIDGE = 0.8
    RADIUS = 0.35  # Metres


class Setback:
    """A narrower tier on top of a tower."""

    MOST_TIERS = 3
    PROBABILITY = 0.45
    INSET = (0.06, 0.14)
    RISE = (0.04, 0.16)  # A share of the height below it.


class Hut:
    """A room for machines or stairs on a flat roof."""

    PROBABILITY = 0.6
    MARGIN = 0.05
    SHORTEST_SIDE = 0.15
    HEIGHT = (1.5, 3.5)  # On a tower it is twice as high.


class Crown:
    """The floodlit top storeys of a tower."""

    SHADE = 0.4
    BRIGHTNESS = 0.7
    BRIGHTNESS_SPREAD = 0.8
    HEIGHT = (4, 18)
    PANE = (0.4, 1)


class Sign:
    """A company's name, which is too far away to read."""

    ENDS = (0.3, 0.7)
    BELOW_TOP = 5
    RADIUS = 1.3  # Metres
    LETTER_SIZE = (3, 5)  # Metres
    MOTTLE = 1.6
    BRIGHTNESS = (7, 7, 7, 0)  # Factors on the crown's red, green, blue and albedo.


class Wedge:
    """A slanting top."""

    SLOPE = (0.3, 0.8)
    OVERLAP = 1  # It begins this far down the walls, to hide the seam.
    LEFT_BRIGHTNESS = 2


class Beacon:
    """Red lamps that warn aircraft, on a mast or at two corners."""

    POWER_SPREAD = 0.5
    MAST_PROBABILITY = 0.25
    MAST_TOP = (1.08, 1.24)  # Times the tower's height.
    MAST_RADII = (0.8, 0.2)  # Metres
    MAST_BRIGHTNESS = 3
    MAST_POWER = 3
    CORNER_PROBABILITY = 0.35
    CORNER_POWER = 1.5


class Tower(NamedTuple):
    block: BuildingBlock
    facade: Facade
    inset: Array  # The margin around its highest tier.
    top: Array  # The height of its highest tier.
    is_tower: Array  # Whether each building is tall enough to be a tower.


def add_gable(
    drawing: Drawing,
    block: BuildingBlock,
    facade: Facade,
    randoms: Randoms,
    top: Array,
    shown: Array,
) -> None:
    """Draw a pitched roof, whose ridge runs along the left wall, and its chimney."""
    spots = block.spots
    near = -Gable.EAVES
    far = 1 + Gable.EAVES
    ridge = top + block.right_length * randoms.within(Gable.PITCH, "pitch")
    # The roof drops from ridge to wall over half its span, and goes on at that slope.
    gutter = top - 2 * Gable.EAVES * (ridge - top)
    ridge_front = block.at(near, MIDDLE, ridge)
    ridge_back = block.at(far, MIDDLE, ridge)
    tiles = {"grain": spots.scaled(Gable.GRAIN), "mottle": Gable.MOTTLE, "opacity": shown}

    far_slope = [ridge_front, ridge_back, block.at(far, far, gutter), block.at(near, far, gutter)]
    drawing.quads(spots, far_slope, facade.roof * Gable.FAR_SLOPE_SHADE, **tiles)

    peak = block.at(0, MIDDLE, ridge)
    base = top - Gable.OVERLAP
    gable_wall = [peak, peak, block.at(0, 1, base), block.at(0, 0, base)]
    drawing.quads(spots, gable_wall, facade.top / facade.contrast[:, None], opacity=shown)

    near_gutter = [block.at(near, near, gutter), block.at(far, near, gutter)]
    drawing.quads(spots, [ridge_back, ridge_front, *near_gutter], facade.roof, **tiles)

    edge = [ridge_front, block.at(near, far, gutter)]
    radius = Gable.EDGE_RADIUS * spots.scale
    drawing.strokes(spots, edge, facade.roof, radius=(radius, radius), opacity=shown)

    along = randoms.within(Chimney.ALONG_RIDGE, "chimney")
    chimney = [
        block.at(along, Chimney.ACROSS_ROOF, ridge - Chimney.BELOW_RIDGE),
        block.at(along, Chimney.ACROSS_ROOF, ridge + Chimney.ABOVE_RIDGE),
    ]
    radius = Chimney.RADIUS * spots.scale
    drawing.strokes(spots, chimney, facade.top, radius=(radius, radius), opacity=shown)


def add_flat_roof(
    drawing: Drawing,
    block: BuildingBlock,
    facade: Facade,
    randoms: Randoms,
    top: Array,
    shown: Array,
) -> None:
    """Draw what stands on a flat roof."""
    is_tower = shown & (top > LEAST_TOWER_HEIGHT)
    tower = Tower(block, facade.without_street_light(), np.zeros(randoms.count), top, is_tower)
    tower = _add_setbacks(drawing, tower, randoms)
    for hut in ("plant room", "stairs"):
        _add_hut(drawing, tower, randoms.of(hut), shown)
    if is_tower.any():
        _add_finish(drawing, tower, randoms)
        _add_beacons(drawing, tower, randoms)


def _add_setbacks(drawing: Drawing, tower: Tower, randoms: Randoms) -> Tower:
    """Draw narrower tiers on some towers. Return the tower with its new top and inset."""
    has_tier = tower.is_tower
    for tier in range(Setback.MOST_TIERS):
        has_tier = has_tier & randoms.chance(Setback.PROBABILITY, ("stepped", tier))
        if not has_tier.any():
            break
        inset = tower.inset + np.where(has_tier, randoms.within(Setback.INSET, ("inset", tier)), 0)
        rise = np.where(has_tier, randoms.within(Setback.RISE, ("rise", tier)), 0)
        top = tower.top * (1 + rise)
        footprint = Footprint.inset(inset)
        add_storeys(
            drawing, tower.block, tower.facade, footprint, foot=tower.top, top=top, shown=has_tier
        )
        tower = tower._replace(inset=inset, top=top)
    return tower


def _add_hut(drawing: Drawing, tower: Tower, randoms: Randoms, has_flat_roof: Array) -> None:
    """Draw a hut on some of the flat roofs, whether or not the building is a tower."""
    near_left = randoms.between(tower.inset + Hut.MARGIN, MIDDLE, "a")
    near_right = randoms.between(tower.inset + Hut.MARGIN, MIDDLE, "b")
    far_left = randoms.between(near_left + Hut.SHORTEST_SIDE, 1 - tower.inset, "c")
    far_right = randoms.between(near_right + Hut.SHORTEST_SIDE, 1 - tower.inset, "d")
    height = randoms.within(Hut.HEIGHT, "height") * np.where(tower.is_tower, 2, 1)
    add_storeys(
        drawing,
        tower.block,
        tower.facade._replace(windows={"run": 1}),  # With no `pane` size, it has no windows.
        Footprint(near_left, near_right, far_left, far_right),
        foot=tower.top,
        top=tower.top + height,
        shown=has_flat_roof & randoms.chance(Hut.PROBABILITY, "built"),
    )


def _add_finish(drawing: Drawing, tower: Tower, randoms: Randoms) -> None:
    """Draw a floodlit crown, a company's sign or a slanting top."""
    block, facade, inset, top, is_tower = tower
    spots = block.spots
    near = inset
    far = 1 - inset
    finish = randoms.pick([*FINISHES.values()], "finish")
    has_finish = {name: is_tower & (finish == index) for index, name in enumerate(FINISHES)}

    color = lamp_colors(CROWN_COLORS, randoms.of("crown"))
    brightness = Crown.BRIGHTNESS * randoms.factor(Crown.BRIGHTNESS_SPREAD, "crown")
    floodlit = drawing.paint(Crown.SHADE, color * brightness[:, None])
    add_storeys(
        drawing,
        block,
        facade._replace(top=floodlit, windows={"pane": Crown.PANE, "run": 1}),
        Footprint.inset(near),
        foot=top - randoms.within(Crown.HEIGHT, "crown depth"),
        top=top,
        shown=has_finish["crown"],
    )

    radius = Sign.RADIUS * spots.scale
    drawing.strokes(
        spots,
        [block.at(end, near, top - Sign.BELOW_TOP) for end in Sign.ENDS],
        floodlit * Sign.BRIGHTNESS,
        opacity=has_finish["sign"],
        radius=(radius, radius),
        grain=spots.scaled(Sign.LETTER_SIZE),
        mottle=Sign.MOTTLE,
    )

    peak = top + randoms.within(Wedge.SLOPE, "slant") * block.left_length
    base = top - Wedge.OVERLAP
    front_peak = block.at(near, near, peak)
    front_base = block.at(near, near, base)
    left_face = [block.at(far, near, top), front_peak, front_base, block.at(far, near, base)]
    right_face = [front_peak, block.at(near, far, peak), block.at(near, far, base), front_base]
    drawing.quads(spots, left_face, Wedge.LEFT_BRIGHTNESS * facade.top, opacity=has_finish["wedge"])
    drawing.quads(spots, right_face, facade.top, opacity=has_finish["wedge"])


def _add_beacons(drawing: Drawing, tower: Tower, randoms: Randoms) -> None:
    block, facade, inset, top, is_tower = tower
    spots = block.spots
    near = inset
    far = 1 - inset
    red = np.array(LAMP_COLORS["red"]) * randoms.factor(Beacon.POWER_SPREAD, "beacon")[:, None]

    has_mast = is_tower & randoms.chance(Beacon.MAST_PROBABILITY, "mast")
    tip = block.at(MIDDLE, MIDDLE, top * randoms.within(Beacon.MAST_TOP, "mast height"))
    drawing.strokes(
        spots,
        [block.at(MIDDLE, MIDDLE, top), tip],
        Beacon.MAST_BRIGHTNESS * facade.top,
        radius=spots.scaled(Beacon.MAST_RADII),
        opacity=has_mast,
    )
    drawing.lamps(spots, tip, Beacon.MAST_POWER * red, opacity=has_mast)

    has_corner_lamps = is_tower & ~has_mast & randoms.chance(Beacon.CORNER_PROBABILITY, "beacons")
    for corner in ((far, near), (near, far)):
        position = block.at(*corner, top + 1)
        drawing.lamps(spots, position, Beacon.CORNER_POWER * red, opacity=has_corner_lamps)
