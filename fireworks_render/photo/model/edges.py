"""From the network's coarse probabilities to a mask that follows the photo's own edges.

The network says what is roughly where. The colours that are sure to be sky or land nearby then
decide each doubtful pixel, first on a reduced photo, and then for the sky at full size.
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

# The probability of sky that a patch must have for its piece of sky to be believed.
SURE_SKY = 0.9
# A piece of sky that begins lower than this share of the photo is not believed.
LOWEST_SKY = 0.75
# A distance between colours, under which land is hard to tell from the sky.
FAINT_CONTRAST = 0.35


def refined_mask(colors: Planes, probabilities: Planes) -> PhotoMask:
    """`colors` is the photo, and `probabilities` is [material, patch row, patch column]."""
    small_shape = tuple(side * PATCH_SIDE for side in probabilities.shape[1:])
    small = resized(colors, small_shape)
    scores = resized(
        np.log(_believable(probabilities) + 1e-4), small_shape, Image.Resampling.BICUBIC
    )
    coarse = np.exp(scores)
    coarse /= coarse.sum(axis=0)
    grid = ColorGrid(small, 1.5 * PATCH_SIDE)
    sky = backdrop_by_color(grid, coarse[Material.SKY])
    is_mist = _floating_mist(small, sky, coarse)
    sky[is_mist] = 1
    # Otherwise the fine edge would take the mist for foliage, and bring it back.
    coarse[Material.OTHER] *= ~dilated(is_mist, PATCH_SIDE)
    land = land_by_color(small, grid, coarse, sky, luminance(colors))
    return PhotoMask(fine_sky(colors, small, sky, coarse), land)


def _believable(probabilities: Planes) -> Planes:
    """Removes weak or low islands of sky. They are white walls, reflections and snow."""
    sky = probabilities[Material.SKY]
    islands = find_regions(sky > 0.1)
    is_weak = islands.sums(sky > SURE_SKY) == 0
    built = blurred(probabilities[Material.WALL] + probabilities[Material.WINDOW], 1.5)
    is_doubted = islands.where(is_weak) & (built > 0.4)

    starts_low = np.array([False, *(box.top > LOWEST_SKY * len(sky) for box in islands.boxes)])
    is_doubted |= islands.where(starts_low)
    result = probabilities.copy()
    result[Material.SKY, is_doubted] *= 0.01
    return result


def _border(shape: tuple[int, ...]) -> NDArray[np.bool_]:
    is_border = np.ones(shape, bool)
    is_border[1:-1, 1:-1] = False
    return is_border


def _floating_mist(colors: Planes, sky: Planes, coarse: Planes) -> NDArray[np.bool_]:
    """Faint pieces of land that touch no other land, such as a hilltop above the clouds."""
    pieces = find_regions(sky < 0.7)
    contrast = distance(colors, filled(colors, smoothstep(0.7, 0.95, sky), 4))
    is_faint = pieces.sums(contrast) < FAINT_CONTRAST * pieces.sums()
    is_person = coarse[Material.BODY] + coarse[Material.HEAD] > 0.5
    is_floating = pieces.sums(_border(sky.shape) | is_person) == 0
    return dilated(pieces.where(is_faint & is_floating), 2)
