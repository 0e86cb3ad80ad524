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
    dot,
    eroded,
    filled,
    luminance,
    mix,
    resized,
    smoothstep,
)
from fireworks_render.photo.mask import Material, PhotoMask
from fireworks_render.photo.model.color_grid import ColorGrid
from fireworks_render.photo.model.windows import straight_windows
from fireworks_render.photo.regions import find_regions

# The side of one of the network's patches in the reduced photo, in pixels.
PATCH = 14
# The least probability of being backdrop that the outer part of a thing is given.
EDGE_DOUBT = 0.3
# The density that a colour has even if it was seen nowhere nearby. Things have the more colours.
UNSEEN_IN_BACKDROP = 0.001
UNSEEN_IN_THING = 0.008
# This is under a half because a small window fills only part of its patch.
LEAST_WINDOW_PROBABILITY = 0.38
# A blob of more patches than the first, with a lower mean probability than the second, is a facade.
LEAST_FACADE = 7
SURE_WINDOW = 0.62
# The probability of sky that a patch must have for its piece of sky to be believed.
SURE_SKY = 0.9
# Smaller pieces of water, as shares of the photo, are usually puddles or mistakes.
LEAST_WATER = 0.015
# Smaller holes in a person, as shares of the photo, are filled.
LARGEST_HOLE = 0.0015


def refined_mask(colors: Planes, probabilities: Planes) -> PhotoMask:
    """`colors` is the photo, and `probabilities` is [material, patch row, patch column]."""
    small_shape = tuple(side * PATCH for side in probabilities.shape[1:])
    small = resized(colors, small_shape)
    scores = resized(
        np.log(_believable(probabilities) + 1e-4), small_shape, Image.Resampling.BICUBIC
    )
    coarse = np.exp(scores)
    coarse /= coarse.sum(axis=0)
    grid = ColorGrid(small, 1.5 * PATCH)
    sky = _backdrop_by_color(grid, coarse[Material.SKY])
    land = _land_by_color(small, grid, coarse, sky, luminance(colors))
    return PhotoMask(_fine_sky(colors, small, sky, coarse), land)


def _believable(probabilities: Planes) -> Planes:
    """Removes weak islands of sky inside buildings, which are white walls and reflections."""
    sky = probabilities[Material.SKY]
    islands = find_regions(sky > 0.1)
    is_weak = islands.sums(sky > SURE_SKY) == 0
    built = blurred(probabilities[Material.WALL] + probabilities[Material.WINDOW], 1.5)
    is_doubted = islands.where(is_weak) & (built > 0.4)
    result = probabilities.copy()
    result[Material.SKY, is_doubted] *= 0.01
    return result


def _backdrop_by_color(grid: ColorGrid, coarse: Planes) -> Planes:
    """The probability at each pixel of a backdrop, such as sky or water, that things stand before.

    It follows by Bayes' rule from local histograms of colour. The network gives a patch to any
    thing that reaches into it, so the outer part of each thing is doubted.
    """
    widened = blurred(dilated(coarse, PATCH // 2), PATCH / 3)
    prior = np.clip(np.maximum(coarse, EDGE_DOUBT * widened), 1e-4, 1 - 1e-4)
    prior_odds = prior / (1 - prior)

    def density(weights: Planes) -> Planes:
        nearby = blurred(weights, grid.cell) * np.square(2.4 * grid.cell)
        return np.asarray(grid.similar_sums(weights) / (nearby + PATCH))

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


def _land_by_color(
    colors: Planes, grid: ColorGrid, coarse: Planes, sky: Planes, brightness: Planes
) -> NDArray[np.uint8]:
    """The material at each pixel of the full photo, whose `brightness` is given."""
    shape = brightness.shape
    land = np.zeros(shape, np.uint8)

    def paint(material: Material, probability: Planes) -> None:
        if probability.max() > 0.5:
            land[resized(blurred(probability, 0.7), shape) > 0.5] = material

    shares = coarse / (1.0001 - coarse[Material.SKY])
    close_grid = ColorGrid(colors, 0.7 * PATCH)
    is_land = 1.001 - sky
    voters = close_grid.similar_sums(is_land)

    def by_vote(share: Planes) -> Planes:
        """Nearby pixels of one colour vote together."""
        if share.max() < 0.3:
            return share
        return mix(close_grid.similar_sums(share * is_land) / voters, share, 0.25)

    built = shares[Material.WALL] + shares[Material.WINDOW] + shares[Material.TOWN]
    building = by_vote(built)
    is_town = blurred(shares[Material.TOWN], PATCH) > 0.5 * blurred(built, PATCH)
    paint(Material.WALL, building)
    paint(Material.TOWN, building * is_town)
    window = by_vote(shares[Material.WINDOW])
    is_facade = _facades(window, shares[Material.TOWN])
    paint(Material.TOWN, building * is_facade)
    is_blob = resized(window * ~is_facade, shape) > LEAST_WINDOW_PROBABILITY
    patch = PATCH * shape[0] / len(sky)
    land[straight_windows(brightness, is_blob, patch)] = Material.WINDOW

    person = coarse[Material.BODY] + coarse[Material.HEAD]
    if person.max() > 0.5:
        is_head = shares[Material.HEAD] > shares[Material.BODY]
        person = 1 - _backdrop_by_color(grid, 1 - person)
        # Buttons, watches and prints leave holes.
        person = np.maximum(person, _small_regions((person < 0.6) & (sky < 0.5), LARGEST_HOLE))
        paint(Material.BODY, person)
        paint(Material.HEAD, person * is_head)
    if coarse[Material.WATER].max() > 0.5:
        water = _backdrop_by_color(grid, coarse[Material.WATER])
        is_wet = water * is_land > 0.3
        is_wet &= ~_small_regions(is_wet, LEAST_WATER)
        paint(Material.WATER, water * dilated(is_wet, 2))
    return land


def _facades(window: Planes, town: Planes) -> NDArray[np.bool_]:
    """Large blobs that are only probably a window. They are many small windows, run together."""
    blobs = find_regions(window > LEAST_WINDOW_PROBABILITY)
    areas = blobs.sums()
    is_large = areas > LEAST_FACADE * PATCH * PATCH
    is_doubtful = blobs.sums(window - 2 * town) < SURE_WINDOW * areas
    return dilated(blobs.where(is_large & is_doubtful), PATCH // 2)


def _small_regions(is_inside: NDArray[np.bool_], largest_share: float) -> NDArray[np.bool_]:
    regions = find_regions(is_inside)
    return regions.where(regions.sums() < largest_share * is_inside.size)


def _fine_sky(colors: Planes, small: Planes, sky: Planes, coarse: Planes) -> Planes:
    """The share of sky in each pixel: where its colour lies between the sky's and the land's."""
    shape = colors.shape[1:]
    sure_sky = eroded(smoothstep(0.7, 0.95, sky))
    if not sure_sky.any():
        return np.zeros(shape, np.float32)
    # Twigs only darken the sky, so its brightest pixels are the purest.
    brightness = luminance(small)
    purity = smoothstep(0.06, 0, dilated(brightness * sure_sky, 2) - brightness)
    sky_color = filled(small, sure_sky * (purity + 0.01), 2)
    difference = small - sky_color
    contrast = np.sqrt(dot(difference, difference))
    # Likewise, the land's purest pixels are those that differ most from the sky.
    is_land = smoothstep(0.4, 0.1, sky)
    land_purity = np.square(np.square(contrast / (dilated(contrast * is_land, 2) + 0.01)))
    land_color = filled(small, is_land * land_purity, 2)
    span = sky_color - land_color
    span_squared = dot(span, span)

    slope = span / (span_squared + 1e-5)
    by_color = dot(colors, resized(slope, shape)) - resized(dot(land_color, slope), shape)
    by_color = np.clip((by_color - 0.2) / 0.7, 0, 1)
    by_shape = smoothstep(0.3, 0.7, resized(blurred(sky, 1), shape))
    is_distinct = smoothstep(0.003, 0.02, span_squared)
    share = mix(by_shape, by_color, resized(is_distinct, shape))

    # Far from any edge, the colours of clouds and of walls must not count.
    foliage = smoothstep(0.02, 0.15, blurred(coarse[Material.OTHER], PATCH / 2))
    near_land = np.maximum(dilated(smoothstep(0.7, 0.4, sky), 2), foliage)
    # Gaps in a tree are much brighter than its leaves, and have the colour of the sky nearby.
    among_leaves = smoothstep(0.2, 0.4, eroded(dilated(contrast, 3), 2)) * smoothstep(
        0.12, 0.06, contrast
    )
    in_tree = smoothstep(0.6, 0.9, coarse[Material.OTHER] + coarse[Material.SKY])
    in_tree *= smoothstep(0.02, 0.08, blurred(sky, 2.5 * PATCH))
    gaps = among_leaves * in_tree * smoothstep(0.002, 0.01, coarse[Material.SKY])
    near_sky = dilated(np.maximum(smoothstep(0.2, 0.5, sky), gaps), 2)
    lowest = resized(1 - near_land, shape)
    highest = resized(near_sky, shape)
    return np.minimum(np.maximum(share, lowest), highest)
