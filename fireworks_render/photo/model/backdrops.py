"""Telling sky or water from the things that stand before it, by the colours nearby."""

from __future__ import annotations

import numpy as np

from fireworks_render.photo.filters import (
    Planes,
    blurred,
    dilated,
    smoothstep,
)
from fireworks_render.photo.model.color_grid import ColorGrid
from fireworks_render.photo.model.encoder import PATCH_SIDE

# The least probability of being backdrop that the outer part of a thing is given.
EDGE_DOUBT = 0.3
# The density that a colour has even if it was seen nowhere nearby. Things have the more colours.
UNSEEN_IN_BACKDROP = 0.001
UNSEEN_IN_THING = 0.008


def backdrop_by_color(grid: ColorGrid, coarse: Planes) -> Planes:
    """The probability at each pixel of a backdrop, such as sky or water, that things stand before.

    It follows by Bayes' rule from local histograms of colour. The network gives a patch to any
    thing that reaches into it, so the outer part of each thing is doubted.
    """
    widened = blurred(dilated(coarse, PATCH_SIDE // 2), PATCH_SIDE / 3)
    prior = np.clip(np.maximum(coarse, EDGE_DOUBT * widened), 1e-4, 1 - 1e-4)
    prior_odds = prior / (1 - prior)

    def density(weights: Planes) -> Planes:
        # This counts the weights of all colours over the same area, which is 2.4 cells wide.
        nearby = blurred(weights, grid.cell) * np.square(2.4 * grid.cell)
        return np.asarray(grid.similar_sums(weights) / (nearby + PATCH_SIDE))

    sure_backdrop = smoothstep(0.6, 0.95, coarse)
    sure_thing = smoothstep(0.5, 0.1, widened)
    for _ in range(2):
        in_backdrop = density(sure_backdrop) + UNSEEN_IN_BACKDROP
        in_thing = density(sure_thing) + UNSEEN_IN_THING
        odds = prior_odds * in_backdrop / in_thing
        backdrop = (odds / (1 + odds)).astype(np.float32)
        sure_backdrop = smoothstep(0.6, 0.95, backdrop)
        sure_thing = smoothstep(0.3, 0.05, backdrop)
    return np.asarray(backdrop)
