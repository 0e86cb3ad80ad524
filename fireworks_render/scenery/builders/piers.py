"""A deck on piles, running along a row of spots."""

import numpy as np

from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Drawing, Point, Spots

BEAM = 0.3  # Metres: the deck's thickness.
RAIL = 1.05  # Metres above the deck.


def pier(
    drawing: Drawing,
    spots: Spots,
    randoms: Randoms,
    *,
    height: float,
    width: float,
    railed: bool = False,
    glow: float = 0,
) -> None:
    """The spots are evenly spaced. `height` is the deck's, above the water, in metres.

    `glow` is the light of its lamps on the deck.
    """
    start, end = spots.only(np.arange(randoms.count - 1)), spots.only(np.arange(1, randoms.count))
    spans = randoms.of("spans", randoms.count - 1)
    dark, planks = (
        drawing.paint(0.03),
        drawing.paint(0.16 * spans.factor(0.15, "shade"), glow * drawing.air.street),
    )

    def at(row: Spots, side: float, up: float) -> Point:
        return row.x + side * width / 2 * row.scale, row.y - up * row.scale

    # The deck goes under all that stands on it.
    low = start._replace(waterline=np.maximum(start.y, end.y), order=start.order - 1)
    for side in (-1, 1):
        x, y = at(spots, side, height + (RAIL if railed else 0.35))
        top = (
            x + randoms.normal(0.03, ("lean", side)) * spots.scale,
            y - randoms.normal(0.1, ("top", side)) * spots.scale * (not railed),
        )
        radius = (0.12 * spots.scale, (0.04 if railed else 0.1) * spots.scale)
        drawing.strokes(spots, [at(spots, side, 0), top], dark, radius=radius)
        beam = [at(start, side, height), at(end, side, height)]
        drawing.quads(
            low, [*beam, at(end, side, height - BEAM), at(start, side, height - BEAM)], dark
        )
        for rail in (RAIL, 0.66 * RAIL, 0.33 * RAIL) if railed else ():
            ends = [at(start, side, height + rail), at(end, side, height + rail)]
            drawing.strokes(low, ends, dark, radius=(0.025 * start.scale, 0.025 * end.scale))
    deck = [at(start, -1, height), at(start, 1, height), at(end, 1, height), at(end, -1, height)]
    for _ in range(2):  # Twice, to close the seams between spans.
        drawing.quads(low, deck, planks, grain=(3 * start.scale, 0.08 * start.scale), mottle=0.8)
