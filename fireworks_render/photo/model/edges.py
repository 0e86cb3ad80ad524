"""Turning the network's coarse probabilities into a mask that follows the photo's edges.

The network labels whole patches. Each doubtful pixel is then compared with the colours of nearby
pixels that are surely sky or land, first on a reduced photo, and then for the sky at full size.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fireworks_render.photo.filters import (
    Planes,
    blurred,
    dilated,
    distance,
    filled,
    luminance,
    resized,
    smoothstep,
)
from fireworks_render.photo.mask import Material, PhotoMask
from fireworks_render.photo.model.backdrops import backdrop_by_color
from fireworks_render.photo.model.color_grid import ColorGrid
from fireworks_render.photo.model.encoder import PATCH_SIDE
from fireworks_render.photo.model.land import land_by_color
from fireworks_render.photo.model.sky_edge import fine_sky
from fireworks_render.photo.regions import find_regions

# An island of sky is *weak* unless one of its patches has this probability of sky.
SURE_SKY = 0.9
# A piece of sky that begins lower than this share of the photo is not believed.
LOWEST_SKY = 0.75
# Land is hard to tell from the sky if their colours are closer than this.
FAINT_CONTRAST = 0.35
LEAST_PROBABILITY = 1e-4  # This keeps the logarithm finite.
GRID_CELL = 1.5 * PATCH_SIDE  # Pixels within this distance share their histogram of colours.
POSSIBLE_SKY = 0.1  # Patches with a higher probability of sky are grouped into islands.
# A weak island is doubted where buildings have this probability within this radius, in patches.
LIKELY_BUILDING = 0.4
BUILDING_RADIUS = 1.5
DOUBTED_SKY_FACTOR = 0.01
# A pixel counts as land below the first probability of sky, and as pure sky above the second.
MOSTLY_SKY = 0.7
PURE_SKY = 0.95
SKY_COLOR_CELL = 4  # The sky's colour is smoothed over this many pixels.


def refined_mask(colors: Planes, probabilities: Planes) -> PhotoMask:
    """Make a photo's mask from `probabilities`, which is [material, patch row, patch column]."""
    small_shape = tuple(side * PATCH_SIDE for side in probabilities.shape[1:])
    small = resized(colors, small_shape)
    scores = resized(
        np.log(_believable(probabilities) + LEAST_PROBABILITY),
        small_shape,
        Image.Resampling.BICUBIC,
    )
    coarse = np.exp(scores)
    coarse /= coarse.sum(axis=0)
    grid = ColorGrid(small, GRID_CELL)
    sky = backdrop_by_color(grid, coarse[Material.SKY])
    is_mist = _floating_mist(small, sky, coarse)
    sky[is_mist] = 1
    # Otherwise the fine edge would take the mist for foliage, and bring it back.
    coarse[Material.OTHER] *= ~dilated(is_mist, PATCH_SIDE)
    land = land_by_color(small, grid, coarse, sky, luminance(colors))
    return PhotoMask(fine_sky(colors, small, sky, coarse), land)


def _believable(probabilities: Planes) -> Planes:
    """Remove weak or low islands of sky. They are white walls, reflections and snow."""
    sky = probabilities[Material.SKY]
    islands = find_regions(sky > POSSIBLE_SKY)
    is_weak = islands.sums(sky > SURE_SKY) == 0
    built = blurred(probabilities[Material.WALL] + probabilities[Material.WINDOW], BUILDING_RADIUS)
    is_doubted = islands.where(is_weak) & (built > LIKELY_BUILDING)

    # Region numbers start at 1, so the list begins with a placeholder.
    starts_low = np.array([False, *(box.top > LOWEST_SKY * len(sky) for box in islands.boxes)])
    is_doubted |= islands.where(starts_low)
    result = probabilities.copy()
    result[Material.SKY, is_doubted] *= DOUBTED_SKY_FACTOR
    return result


def _border(shape: tuple[int, ...]) -> NDArray[np.bool_]:
    is_border = np.ones(shape, bool)
    is_border[1:-1, 1:-1] = False
    return is_border


def _floating_mist(colors: Planes, sky: Planes, coarse: Planes) -> NDArray[np.bool_]:
    """Find faint pieces of land that touch no other land, such as a hilltop above clouds."""
    pieces = find_regions(sky < MOSTLY_SKY)
    sky_color = filled(colors, smoothstep(MOSTLY_SKY, PURE_SKY, sky), SKY_COLOR_CELL)
    contrast = distance(colors, sky_color)
    is_faint = pieces.sums(contrast) < FAINT_CONTRAST * pieces.sums()
    is_person = coarse[Material.BODY] + coarse[Material.HEAD] > 0.5
    is_floating = pieces.sums(_border(sky.shape) | is_person) == 0
    return dilated(pieces.where(is_faint & is_floating), 2)
