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
# This is under a half because a small window fills only part of its patch.
LEAST_WINDOW_PROBABILITY = 0.38
# A blob of windows is a whole facade if it has more than this many patches, and if its mean
# probability is under SURE_WINDOW.
LEAST_FACADE = 10
SURE_WINDOW = 0.62
# Smaller pieces of water, as shares of the photo, are usually puddles or mistakes.
LEAST_WATER = 0.015
# Smaller holes in a person, as shares of the photo, are filled.
LARGEST_HOLE = 0.0015


def land_by_color(
    colors: Planes, grid: ColorGrid, coarse: Planes, sky: Planes, brightness: Planes
) -> NDArray[np.uint8]:
    """The material at each pixel of the full photo, whose `brightness` is given."""
    # These are the materials' shares of the land alone.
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
    patch = PATCH_SIDE * len(land) / len(sky)
    land[straight_windows(brightness, is_blob, patch)] = Material.WINDOW

    person = coarse[Material.BODY] + coarse[Material.HEAD]
    if person.max() > 0.5:
        person = 1 - backdrop_by_color(grid, 1 - person)
        # Buttons, watches and prints leave holes.
        person = np.maximum(person, _small_regions((person < 0.6) & (sky < 0.5), LARGEST_HOLE))
        _paint(land, Material.BODY, person)
        _paint(land, Material.HEAD, person * (shares[Material.HEAD] > shares[Material.BODY]))

    if coarse[Material.WATER].max() > 0.5:
        water = backdrop_by_color(grid, coarse[Material.WATER])
        is_wet = water * (1 - sky) > 0.3
        is_wet &= ~_small_regions(is_wet, LEAST_WATER)
        _paint(land, Material.WATER, water * dilated(is_wet, 2))
    return land


class _Voting:
    """Nearby pixels of the land that have one colour vote together on their material."""

    def __init__(self, colors: Planes, sky: Planes) -> None:
        self._grid = ColorGrid(colors, VOTING_DISTANCE * PATCH_SIDE)
        self._weights = 1.001 - sky
        self._voters = self._grid.similar_sums(self._weights)

    def result(self, probability: Planes) -> Planes:
        votes = self._grid.similar_sums(probability * self._weights) / self._voters
        return mix(votes, probability, OWN_VOTE)


def _paint(land: NDArray[np.uint8], material: Material, probability: Planes) -> None:
    if probability.max() > 0.5:
        land[resized(blurred(probability, 0.7), land.shape) > 0.5] = material


def _facades(window: Planes, town: Planes) -> NDArray[np.bool_]:
    """Large blobs that are only probably a window. They are many small windows, run together."""
    blobs = find_regions(window > LEAST_WINDOW_PROBABILITY)
    areas = blobs.sums()
    is_large = areas > LEAST_FACADE * PATCH_SIDE * PATCH_SIDE
    # Any sign of a town counts twice against a single window.
    is_doubtful = blobs.sums(window - 2 * town) < SURE_WINDOW * areas
    is_in_town = blobs.sums(dilated(town > 0.6, 3 * PATCH_SIDE)) > 0
    return dilated(blobs.where(is_large & is_doubtful & is_in_town), PATCH_SIDE // 2)


def _small_regions(is_inside: NDArray[np.bool_], largest_share: float) -> NDArray[np.bool_]:
    regions = find_regions(is_inside)
    return regions.where(regions.sums() < largest_share * is_inside.size)
