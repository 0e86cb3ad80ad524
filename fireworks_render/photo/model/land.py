"""Deciding which material each pixel of the land shows."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from fireworks_render.photo.filters import (
    Planes,
    blurred,
    dilated,
    mix,
    resized,
)
from fireworks_render.photo.mask import Material
from fireworks_render.photo.model.backdrops import backdrop_by_color
from fireworks_render.photo.model.color_grid import ColorGrid
from fireworks_render.photo.model.encoder import PATCH_SIDE
from fireworks_render.photo.model.windows import straight_windows
from fireworks_render.photo.regions import find_regions

VOTING_DISTANCE = 0.7  # In patches.
OWN_VOTE = 0.25  # The share of a pixel's result that is its own probability.
# This is less than 0.5 because a small window fills only part of its patch.
LEAST_WINDOW_PROBABILITY = 0.38
# A blob of windows is a whole facade if it has more than this many patches, and if its mean
# probability is under SURE_WINDOW.
LEAST_FACADE_PATCHES = 10
SURE_WINDOW = 0.62
# Smaller pieces of water, as shares of the photo, are usually puddles or mistakes.
LEAST_WATER = 0.015
# Smaller holes in a person, as shares of the photo, are filled.
LARGEST_HOLE = 0.0015
LIKELY = 0.5  # A pixel shows a material if its probability is higher than this.
LEAST_PERSON_PROBABILITY = 0.6  # A pixel with a lower probability may be a hole in a person.
LEAST_WATER_PROBABILITY = 0.3
PAINT_BLUR_RADIUS = 0.7  # In pixels. It smooths the outline of each material.
# A facade must lie within TOWN_DISTANCE pixels of a pixel with this probability of being a town.
SURE_TOWN = 0.6
TOWN_DISTANCE = 3 * PATCH_SIDE


def land_by_color(
    colors: Planes, grid: ColorGrid, coarse: Planes, sky: Planes, brightness: Planes
) -> NDArray[np.uint8]:
    """Return the material of each pixel, at the full size that `brightness` has."""
    # These probabilities assume that the pixel is not sky. The extra 0.0001 avoids dividing by 0.
    shares = coarse / (1.0001 - coarse[Material.SKY])
    voting = _Voting(colors, sky)
    land = np.zeros(brightness.shape, np.uint8)

    built = shares[Material.WALL] + shares[Material.WINDOW] + shares[Material.TOWN]
    building = voting.result(built)
    window = voting.result(shares[Material.WINDOW])
    is_facade = _facades(window, shares[Material.TOWN])
    is_town = blurred(shares[Material.TOWN], PATCH_SIDE) > 0.5 * blurred(built, PATCH_SIDE)
    _paint(land, Material.WALL, building)
    _paint(land, Material.TOWN, building * (is_town | is_facade))

    is_blob = resized(window * ~is_facade, land.shape) > LEAST_WINDOW_PROBABILITY
    patch_side = PATCH_SIDE * len(land) / len(sky)
    land[straight_windows(brightness, is_blob, patch_side)] = Material.WINDOW

    person = coarse[Material.BODY] + coarse[Material.HEAD]
    if person.max() > LIKELY:
        person = 1 - backdrop_by_color(grid, 1 - person)
        # Buttons, watches and prints leave holes.
        is_other_land = (person < LEAST_PERSON_PROBABILITY) & (sky < LIKELY)
        person = np.maximum(person, _small_regions(is_other_land, LARGEST_HOLE))
        _paint(land, Material.BODY, person)
        _paint(land, Material.HEAD, person * (shares[Material.HEAD] > shares[Material.BODY]))

    if coarse[Material.WATER].max() > LIKELY:
        water = backdrop_by_color(grid, coarse[Material.WATER])
        is_water = water * (1 - sky) > LEAST_WATER_PROBABILITY
        is_water &= ~_small_regions(is_water, LEAST_WATER)
        _paint(land, Material.WATER, water * dilated(is_water, 2))
    return land


class _Voting:
    """Nearby pixels of the land that have a similar colour vote together on their material."""

    def __init__(self, colors: Planes, sky: Planes) -> None:
        self._grid = ColorGrid(colors, VOTING_DISTANCE * PATCH_SIDE)
        self._weights = 1.001 - sky  # Sky keeps a tiny weight, so that no sum of weights is 0.
        self._voters = self._grid.similar_sums(self._weights)

    def result(self, probability: Planes) -> Planes:
        votes = self._grid.similar_sums(probability * self._weights) / self._voters
        return mix(votes, probability, OWN_VOTE)


def _paint(land: NDArray[np.uint8], material: Material, probability: Planes) -> None:
    if probability.max() > LIKELY:
        full_size = resized(blurred(probability, PAINT_BLUR_RADIUS), land.shape)
        land[full_size > LIKELY] = material


def _facades(window: Planes, town: Planes) -> NDArray[np.bool_]:
    """Find large, uncertain blobs of window, which are really many small windows merged."""
    blobs = find_regions(window > LEAST_WINDOW_PROBABILITY)
    areas = blobs.sums()
    is_large = areas > LEAST_FACADE_PATCHES * PATCH_SIDE * PATCH_SIDE
    # The probability of a town is doubled, and subtracted from that of a single window.
    is_doubtful = blobs.sums(window - 2 * town) < SURE_WINDOW * areas
    is_in_town = blobs.sums(dilated(town > SURE_TOWN, TOWN_DISTANCE)) > 0
    return dilated(blobs.where(is_large & is_doubtful & is_in_town), PATCH_SIDE // 2)


def _small_regions(is_inside: NDArray[np.bool_], largest_share: float) -> NDArray[np.bool_]:
    regions = find_regions(is_inside)
    return regions.where(regions.sums() < largest_share * is_inside.size)
