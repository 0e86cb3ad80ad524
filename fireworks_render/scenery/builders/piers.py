"""A deck on piles, running along a row of spots. Lengths are in metres."""

import numpy as np

from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Drawing, Spots, Vertices

LEFT = -1
RIGHT = 1

TIMBER_SHADE = 0.03
DECK_SHADE = 0.16
DECK_SHADE_SPREAD = 0.15
DECK_THICKNESS = 0.3
PLANK_GRAIN = (3, 0.08)
PLANK_MOTTLE = 0.8

PILE_RADII = (0.12, 0.1)  # At the water and at the top.
PILE_ABOVE_DECK = 0.35
PILE_LEAN = 0.03
PILE_UNEVENNESS = 0.1

# On a pier with a railing, the piles continue upward as the railing's posts.
POST_RADII = (0.12, 0.04)
RAILING_HEIGHT = 1.05
RAIL_HEIGHTS = (1, 0.66, 0.33)  # Shares of the railing's height.
RAIL_RADIUS = 0.025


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
    """Draw a pier along evenly spaced spots. Each spot has two piles, and a span to the next spot.

    `height` is the deck's height above the water, and `glow` is the light of lamps on the deck.
    """
    starts = spots.only(np.arange(randoms.count - 1))
    ends = spots.only(np.arange(1, randoms.count))
    # The spans are drawn before everything that stands on them.
    spans = starts._replace(waterline=np.maximum(starts.y, ends.y), order=starts.order - 1)
    timber = drawing.paint(TIMBER_SHADE)

    def at(row: Spots, side: int, above_water: float) -> Vertices:
        """Return the points on one edge of the pier, at a height above the water."""
        return row.x + side * width / 2 * row.scale, row.y - above_water * row.scale

    for side in (LEFT, RIGHT):
        pile_height = height + (RAILING_HEIGHT if railed else PILE_ABOVE_DECK)
        top_x, top_y = at(spots, side, pile_height)
        top_x += randoms.normal(PILE_LEAN, ("lean", side)) * spots.scale
        if not railed:
            top_y -= randoms.normal(PILE_UNEVENNESS, ("top", side)) * spots.scale
        radii = spots.scaled(POST_RADII if railed else PILE_RADII)
        drawing.strokes(spots, [at(spots, side, 0), (top_x, top_y)], timber, radius=radii)

        beam = [
            at(starts, side, height),
            at(ends, side, height),
            at(ends, side, height - DECK_THICKNESS),
            at(starts, side, height - DECK_THICKNESS),
        ]
        drawing.quads(spans, beam, timber)

        for share in RAIL_HEIGHTS if railed else ():
            rail_height = height + share * RAILING_HEIGHT
            rail = [at(starts, side, rail_height), at(ends, side, rail_height)]
            radii = (RAIL_RADIUS * starts.scale, RAIL_RADIUS * ends.scale)
            drawing.strokes(spans, rail, timber, radius=radii)

    deck = [
        at(starts, LEFT, height),
        at(starts, RIGHT, height),
        at(ends, RIGHT, height),
        at(ends, LEFT, height),
    ]
    variation = randoms.of("spans", randoms.count - 1).factor(DECK_SHADE_SPREAD, "shade")
    planks = drawing.paint(DECK_SHADE * variation, glow * drawing.air.street)
    for _ in range(2):  # Drawing the deck twice closes the seams between the spans.
        drawing.quads(spans, deck, planks, grain=starts.scaled(PLANK_GRAIN), mottle=PLANK_MOTTLE)
