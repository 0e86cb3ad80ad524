"""Separating a *backdrop*, such as sky or water, from the objects in front of it, by colour."""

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

# Near an object's edge, the prior probability of backdrop is at least this.
EDGE_DOUBT = 0.3
# A colour that is not seen nearby still has this density. Objects vary more than backdrops do.
UNSEEN_IN_BACKDROP = 0.001
UNSEEN_IN_OBJECT = 0.008
# Each pair is the probability at which a pixel starts to count as a sample, and then counts fully.
BACKDROP_SAMPLE_RAMP = (0.6, 0.95)
FIRST_OBJECT_SAMPLE_RAMP = (0.5, 0.1)
OBJECT_SAMPLE_RAMP = (0.3, 0.05)
PASSES = 2  # Each pass takes its samples of colour from the result of the pass before.
LEAST_PROBABILITY = 1e-4  # This keeps the odds finite.
HISTOGRAM_WIDTH = 2.4  # `ColorGrid.similar_sums` covers a square that is this many cells wide.


def backdrop_by_color(grid: ColorGrid, coarse: Planes) -> Planes:
    """Refine the network's `coarse` probability that each pixel is backdrop.

    This applies Bayes' rule to local histograms of colour. The network assigns a whole patch to
    any object that reaches into it, so the edge of each object is treated as uncertain.
    """
    widened = blurred(dilated(coarse, PATCH_SIDE // 2), PATCH_SIDE / 3)
    prior = np.clip(
        np.maximum(coarse, EDGE_DOUBT * widened), LEAST_PROBABILITY, 1 - LEAST_PROBABILITY
    )
    prior_odds = prior / (1 - prior)

    def density(weights: Planes) -> Planes:
        # The sum over similar colours is divided by the sum over all colours in the same area.
        nearby = blurred(weights, grid.cell) * np.square(HISTOGRAM_WIDTH * grid.cell)
        return np.asarray(grid.similar_sums(weights) / (nearby + PATCH_SIDE))

    sure_backdrop = smoothstep(*BACKDROP_SAMPLE_RAMP, coarse)
    sure_object = smoothstep(*FIRST_OBJECT_SAMPLE_RAMP, widened)
    for _ in range(PASSES):
        in_backdrop = density(sure_backdrop) + UNSEEN_IN_BACKDROP
        in_object = density(sure_object) + UNSEEN_IN_OBJECT
        odds = prior_odds * in_backdrop / in_object
        backdrop = (odds / (1 + odds)).astype(np.float32)
        sure_backdrop = smoothstep(*BACKDROP_SAMPLE_RAMP, backdrop)
        sure_object = smoothstep(*OBJECT_SAMPLE_RAMP, backdrop)
    return np.asarray(backdrop)
