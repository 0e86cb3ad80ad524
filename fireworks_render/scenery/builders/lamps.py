"""Points of light, alone and in rows along roads."""

from collections.abc import Mapping

import numpy as np

from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Drawing, Spots

# Linear colours of real lamps, as a camera set for daylight sees them.
LAMP_COLORS = {
    "sodium": (1, 0.34, 0.05),
    "warm": (1, 0.58, 0.22),
    "white": (1, 0.86, 0.62),
    "cool": (0.68, 0.86, 1),
    "mercury": (0.55, 1, 0.72),
    "red": (1, 0.025, 0.02),
    "green": (0.04, 1, 0.35),
    "blue": (0.04, 0.16, 1),
    "violet": (0.4, 0.08, 1),
    "pink": (1, 0.08, 0.4),
}
LampMix = str | Mapping[str, float]  # The name of a colour, or several names with their weights.
TOWN_MIX: LampMix = {
    "sodium": 34,
    "warm": 28,
    "white": 16,
    "cool": 12,
    "mercury": 4,
    "red": 2.5,
    "blue": 1.5,
    "green": 1,
    "violet": 0.5,
    "pink": 0.5,
}

# This is added to a lamp's drawing order, so that the lamp is in front of a wall at the same depth.
IN_FRONT = 2e-4
RADIUS = 0.4  # Metres
WORKING_PROBABILITY = 0.88
SHORTEST_ROW = 0.3  # A share of the longest row.
UNEVEN_SPACING = 0.12  # A lamp is out of place by about this share of a gap.
# These are the standard deviations of random factors that are centred on 1.
HEIGHT_SPREAD = 0.35
GAP_SPREAD = 0.3
POWER_SPREAD_IN_ROW = 0.6


def lamp_colors(mix: LampMix, randoms: Randoms) -> Array:
    """Return one linear colour for each thing, chosen by the weights of the mix."""
    weights = {mix: 1} if isinstance(mix, str) else mix
    colors = np.array([LAMP_COLORS[name] for name in weights])
    return colors[randoms.pick([*weights.values()], "color")]


def lamps(
    drawing: Drawing,
    spots: Spots,
    randoms: Randoms,
    *,
    power: float,
    height: float = 6,
    spread: float = 1,
    color: LampMix = TOWN_MIX,
    row: int = 1,
    gap: float = 30,
    slope: float = 0.02,
) -> None:
    """Draw at each spot a row of at most `row` lamps of one colour.

    They are about `gap` metres apart and `height` metres up. `spread` varies their `power`, and
    `slope` is the usual gradient of a row.
    """
    # These have one value for each row, which is repeated for each of its lamps.
    colors = lamp_colors(color, randoms).repeat(row, axis=0)
    powers = (power * randoms.factor(spread, "power")).repeat(row)
    heights = (height * randoms.factor(HEIGHT_SPREAD, "height")).repeat(row)
    gaps = (gap * randoms.factor(GAP_SPREAD, "gap")).repeat(row)
    slopes = randoms.normal(slope, "slope").repeat(row)
    lamp_counts = randoms.between(SHORTEST_ROW * row, row, "length").repeat(row)

    spots = spots._replace(order=spots.order + IN_FRONT).repeated(row)
    lamp_randoms = randoms.of("each", randoms.count * row)
    index_in_row = np.tile(np.arange(row), randoms.count)
    gaps_from_middle = (
        index_in_row - (lamp_counts - 1) / 2 + lamp_randoms.normal(UNEVEN_SPACING, "step")
    )
    offset = gaps_from_middle * gaps
    x = spots.x + offset * spots.scale
    y = spots.y - (heights + offset * slopes) * spots.scale
    powers *= lamp_randoms.factor(POWER_SPREAD_IN_ROW, "power")
    is_lit = (index_in_row < lamp_counts) & lamp_randoms.chance(WORKING_PROBABILITY, "working")
    light = colors * powers[:, None]
    drawing.lamps(spots, (x, y), light, opacity=is_lit, radius=(RADIUS * spots.scale, 0))
