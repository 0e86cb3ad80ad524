"""Towers, blocks of flats and houses, each with a random orientation and random windows.

A `SPREAD` is the standard deviation of a random factor that is centred on 1.
"""

from typing import NamedTuple

import numpy as np

from fireworks_render.scenery.builders.blocks import BuildingBlock, Facade, Footprint, add_storeys
from fireworks_render.scenery.builders.lamps import LampMix, lamp_colors
from fireworks_render.scenery.builders.roofs import add_flat_roof, add_gable
from fireworks_render.scenery.profiles import Array, Values
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import ALBEDO, Drawing, Spots

LEAST_HEIGHT = 4  # Metres
TALLEST = 1.75  # No tower exceeds this many times the usual height, or it would hide fireworks.
LOW_RISE = 30  # Metres. A taller building has no pitched roof, and may have strips of glass.
TURN = (0.08, 0.92)  # At 0 only the right wall is seen, and at 1 only the left wall.
WIDTH_SPREAD = 0.25
STOREY_SPREAD = 0.1
FLOODLIGHT_COLORS: LampMix = {"sodium": 3, "warm": 5, "white": 3, "cool": 2}


class Usage(NamedTuple):
    """What differs between offices and homes."""

    wall_shade: float
    storey_height: float  # Metres
    window_colors: LampMix
    window_brightness: float
    lit_factor: float  # A factor on the share of windows that are lit.


OFFICE = Usage(
    wall_shade=0.16,
    storey_height=4.2,
    window_colors={"white": 5, "cool": 3, "warm": 3, "mercury": 0.7},
    window_brightness=0.5,
    lit_factor=1.4,
)
HOME = Usage(
    wall_shade=0.26,
    storey_height=3.2,
    window_colors={"warm": 4, "white": 1},
    window_brightness=1.2,
    lit_factor=1,
)


class Wall:
    SHADE_SPREAD = 0.55
    PALEST = 0.8
    CONTRAST_SPREAD = 0.55  # This varies the contrast between the two visible walls.
    # Walls catch the bursts' light at a slant, and their feet are in shadow.
    TOP_ALBEDO = 0.25
    FOOT_ALBEDO = TOP_ALBEDO / 3
    ROOF_SHADE_SPREAD = 0.35


class Floodlight:
    """The light from the street on a building."""

    BUILDING_LAMP_SHARE = 0.4  # The rest of the colour comes from the street's lamps.
    SPREAD = 1.1
    BRIGHTEST = 4  # Times the usual brightness.
    # The light fades up a wall. These two set the share that reaches the wall's top.
    LEAST_AT_TOP = 0.07
    REACH = 1.2  # Metres
    ON_ROOF = 0.008  # The share that reaches the roof.


class Glazing:
    """The sizes of panes are shares of the patch of wall around one window."""

    SPACING = (2.6, 4.6)  # Metres
    PANE_WIDTH = (0.35, 0.65)
    PANE_HEIGHT = (0.36, 0.55)
    BAND_WIDTH = 0.95  # Offices have horizontal bands of glass.
    RIB_PROBABILITY = 0.25  # Some tall buildings have vertical strips of glass instead.
    RIB_HEIGHT = 0.8
    OFFICE_RUN = (2, 9)  # How many windows in a row share a light switch.
    LIT_SPREAD = 0.9
    BRIGHTNESS_SPREAD = 0.55


def buildings(
    drawing: Drawing,
    spots: Spots,
    randoms: Randoms,
    *,
    height: float,
    width: float,
    spread: float = 0.35,
    offices: float = 0.2,
    gabled: float = 0.0,
    roof: float = 0.12,
    glow: float = 1.0,
    lit: float = 0.25,
    window: float = 1.15,
) -> None:
    """Draw a building at each spot.

    `height` and `width` are the usual size in metres, and `spread` varies the height.
    `offices` and `gabled` are the shares of the buildings that are offices and that have a pitched
    roof. `roof` is the roofs' shade, and `glow` is the streets' light on the walls. `lit` is the
    share of windows that are lit, and `window` is their brightness.
    """
    variation = np.minimum(randoms.factor(spread, "height"), TALLEST)
    heights = np.maximum(height * spots.size * variation, LEAST_HEIGHT)
    block = _turned_block(drawing, spots, randoms, width)

    is_office = randoms.chance(offices, "office")
    usual_shade = np.where(is_office, OFFICE.wall_shade, HOME.wall_shade)
    shade = np.minimum(usual_shade * randoms.factor(Wall.SHADE_SPREAD, "shade"), Wall.PALEST)
    roof_shade = np.minimum(roof * randoms.factor(Wall.ROOF_SHADE_SPREAD, "roof"), 1)
    flood = _floodlight(drawing.air.street, randoms, glow)
    share_at_top = Floodlight.LEAST_AT_TOP + Floodlight.REACH / (heights + LEAST_HEIGHT)
    usual_storey = np.where(is_office, OFFICE.storey_height, HOME.storey_height)
    facade = Facade(
        top=drawing.paint(shade, flood * share_at_top[:, None]),
        foot=drawing.paint(shade, flood),
        roof=drawing.paint(roof_shade, Floodlight.ON_ROOF * flood),
        contrast=randoms.factor(Wall.CONTRAST_SPREAD, "contrast"),
        window_spacing=randoms.within(Glazing.SPACING, "bay"),
        storey_height=usual_storey * randoms.factor(STOREY_SPREAD, "storey"),
        windows=_windows(randoms, is_office, heights, lit, window),
    )
    facade.top[:, ALBEDO] *= Wall.TOP_ALBEDO
    facade.foot[:, ALBEDO] *= Wall.FOOT_ALBEDO
    add_storeys(drawing, block, facade, Footprint.inset(0), foot=0, top=heights)

    is_gabled = randoms.chance(gabled, "gabled") & (heights < LOW_RISE)
    if is_gabled.any():
        add_gable(drawing, block, facade, randoms, heights, is_gabled)
    if not is_gabled.all():
        add_flat_roof(drawing, block, facade, randoms, heights, ~is_gabled)


def _turned_block(drawing: Drawing, spots: Spots, randoms: Randoms, width: float) -> BuildingBlock:
    turn = randoms.within(TURN, "turn")
    hypotenuse = np.sqrt(turn * turn + (1 - turn) * (1 - turn))
    return BuildingBlock(
        spots,
        drawing.air.vanishing_point,
        cosine=turn / hypotenuse,
        sine=(1 - turn) / hypotenuse,
        left_length=width * randoms.factor(WIDTH_SPREAD, "left"),
        right_length=width * randoms.factor(WIDTH_SPREAD, "right"),
    )


def _floodlight(street: Array, randoms: Randoms, glow: float) -> Array:
    """Return the linear colour of the light at the foot of each building."""
    building_lamp_color = street.max() * lamp_colors(FLOODLIGHT_COLORS, randoms.of("flood"))
    color = (
        1 - Floodlight.BUILDING_LAMP_SHARE
    ) * street + Floodlight.BUILDING_LAMP_SHARE * building_lamp_color
    variation = np.minimum(randoms.factor(Floodlight.SPREAD, "flood"), Floodlight.BRIGHTEST)
    return np.asarray(color * (glow * variation)[:, None])


def _windows(
    randoms: Randoms, is_office: Array, heights: Array, lit: float, brightness: float
) -> dict[str, Values]:
    """Return the fields of a shape that describe its windows.

    Offices have bands of glass, lit several windows at a time. Homes have small panes, lit singly.
    """
    is_ribbed = randoms.chance(Glazing.RIB_PROBABILITY, "ribbed") & (heights > LOW_RISE)
    has_bands = is_office & ~is_ribbed
    pane_width = randoms.within(Glazing.PANE_WIDTH, "pane width")
    pane_height = randoms.within(Glazing.PANE_HEIGHT, "pane height")

    office_color = lamp_colors(OFFICE.window_colors, randoms.of("office"))
    home_color = lamp_colors(HOME.window_colors, randoms)
    color = np.where(
        is_office[:, None],
        OFFICE.window_brightness * office_color,
        HOME.window_brightness * home_color,
    )
    level = brightness * randoms.factor(Glazing.BRIGHTNESS_SPREAD, "level")
    lit_share = lit * randoms.factor(Glazing.LIT_SPREAD, "lit")
    return {
        "pane": (
            np.where(has_bands, Glazing.BAND_WIDTH, pane_width),
            np.where(is_ribbed, Glazing.RIB_HEIGHT, pane_height),
        ),
        "lit": lit_share * np.where(is_office, OFFICE.lit_factor, HOME.lit_factor),
        "run": np.where(is_office, randoms.within(Glazing.OFFICE_RUN, "run"), 1),
        "window": color * level[:, None],
    }
