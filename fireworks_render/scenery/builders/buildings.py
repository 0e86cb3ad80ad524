"""Towers, blocks and houses, each turned its own way and with its own windows."""

import numpy as np

from fireworks_render.scenery.builders.boxes import WHOLE, Box, Facade, add_storeys
from fireworks_render.scenery.builders.lamps import Mix, colors_of
from fireworks_render.scenery.builders.roofs import add_flat_roof, add_gable
from fireworks_render.scenery.profiles import Array, Values
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Drawing, Spots

TALLEST = 1.75  # Times the usual height, so that no tower stands in the fireworks' way.
LOW_RISE = 30  # Metres, up to which a roof may be pitched.
WALL_ALBEDO = 0.25  # Walls catch the bursts' light at a slant, and their feet are in shadow.
OFFICE_LIGHT: Mix = {"white": 5, "cool": 3, "warm": 3, "mercury": 0.7}
HOME_LIGHT: Mix = {"warm": 4, "white": 1}
FLOODLIGHT: Mix = {"sodium": 3, "warm": 5, "white": 3, "cool": 2}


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
    """`height` and `width` are the usual ones, in metres. `offices` and `gabled` are shares.

    `roof` is the roofs' shade, `glow` the streets' light on the walls, `lit` the share of windows
    that are lit, and `window` their brightness.
    """
    tall = np.maximum(
        height * spots.size * np.minimum(randoms.factor(spread, "height"), TALLEST), 4
    )
    turn = randoms.between(0.08, 0.92, "turn")
    length = np.sqrt(turn * turn + (1 - turn) * (1 - turn))
    left, right = (width * randoms.factor(0.25, side) for side in ("left", "right"))
    box = Box(spots, drawing.air.vanishing_point, turn / length, (1 - turn) / length, left, right)

    is_office = randoms.chance(offices, "office")
    shade = np.minimum(np.where(is_office, 0.16, 0.26) * randoms.factor(0.55, "shade"), 0.8)
    street = drawing.air.street
    flood = 0.6 * street + 0.4 * street.max() * colors_of(FLOODLIGHT, randoms.of("flood"))
    flood *= (glow * np.minimum(randoms.factor(1.1, "flood"), 4))[:, None]
    facade = Facade(
        top=drawing.paint(shade, flood * (0.07 + 1.2 / (tall + 4))[:, None]),
        foot=drawing.paint(shade, flood),
        roof=drawing.paint(np.minimum(roof * randoms.factor(0.35, "roof"), 1), 0.008 * flood),
        contrast=randoms.factor(0.55, "contrast"),
        bay=randoms.between(2.6, 4.6, "bay"),
        storey=np.where(is_office, 4.2, 3.2) * randoms.factor(0.1, "storey"),
        windows=_windows(randoms, is_office, tall, lit, window),
    )
    facade.top[:, 3] *= WALL_ALBEDO
    facade.foot[:, 3] *= WALL_ALBEDO / 3
    add_storeys(drawing, box, facade, WHOLE, (0, tall))
    is_gabled = randoms.chance(gabled, "gabled") & (tall < LOW_RISE)
    if is_gabled.any():
        add_gable(drawing, box, facade, randoms, tall, is_gabled)
    if not is_gabled.all():
        add_flat_roof(drawing, box, facade, randoms, tall, ~is_gabled)


def _windows(
    randoms: Randoms, is_office: Array, tall: Array, lit: float, level: float
) -> dict[str, Values]:
    """Offices have bands of glass, lit in runs. Homes have small panes, lit singly."""
    is_ribbed = randoms.chance(0.25, "ribbed") & (tall > LOW_RISE)
    office, home = colors_of(OFFICE_LIGHT, randoms.of("office")), colors_of(HOME_LIGHT, randoms)
    color = np.where(is_office[:, None], 0.5 * office, 1.2 * home)
    return {
        "pane": (
            np.where(is_office & ~is_ribbed, 0.95, randoms.between(0.35, 0.65, "pane width")),
            np.where(is_ribbed, 0.8, randoms.between(0.36, 0.55, "pane height")),
        ),
        "lit": lit * randoms.factor(0.9, "lit") * np.where(is_office, 1.4, 1),
        "run": np.where(is_office, randoms.between(2, 9, "run"), 1),
        "window": color * (level * randoms.factor(0.55, "level"))[:, None],
    }
