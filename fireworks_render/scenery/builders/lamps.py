"""Points of light, alone and in rows along roads."""

from collections.abc import Mapping

import numpy as np

from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Drawing, Spots

# Linear colours of real lamps, as a camera set for daylight sees them.
COLORS = {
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
IN_FRONT = 2e-4  # A lamp stands before a wall that is as far off.
Mix = str | Mapping[str, float]  # A colour, or colours with their weights.
TOWN: Mix = {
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


def colors_of(mix: Mix, randoms: Randoms) -> Array:
    weights = {mix: 1.0} if isinstance(mix, str) else mix
    return np.array([COLORS[name] for name in weights])[randoms.pick([*weights.values()], "color")]


def lamps(
    drawing: Drawing,
    spots: Spots,
    randoms: Randoms,
    *,
    power: float,
    height: float = 6,
    spread: float = 1,
    color: Mix = TOWN,
    row: int = 1,
    gap: float = 30,
    slope: float = 0.02,
) -> None:
    """Up to `row` of a kind at each spot, about `gap` metres apart and `height` metres up."""
    light = colors_of(color, randoms) * (power * randoms.factor(spread, "power"))[:, None]
    lift = height * randoms.factor(0.35, "height")
    gaps, slopes = gap * randoms.factor(0.3, "gap"), randoms.normal(slope, "slope")
    length = randoms.between(0.3 * row, row, "length")
    spots = spots._replace(order=spots.order + IN_FRONT)
    spots, each = spots.each(row), randoms.of("each", randoms.count * row)
    step = np.tile(np.arange(row), randoms.count)
    run = (step - (length.repeat(row) - 1) / 2 + each.normal(0.12, "step")) * gaps.repeat(row)
    x = spots.x + run * spots.scale
    y = spots.y - (lift.repeat(row) + run * slopes.repeat(row)) * spots.scale
    light = light.repeat(row, axis=0) * each.factor(0.6, "power")[:, None]
    working = (step < length.repeat(row)) & each.chance(0.88, "working")
    drawing.lamps(spots, (x, y), light, opacity=working, radius=(0.4 * spots.scale, 0))
