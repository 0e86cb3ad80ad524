"""Choosing one palette for a whole clip from a few of its frames."""

from __future__ import annotations

import heapq
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fireworks_render.encode.gif.nearest import Planes, nearest
from fireworks_render.encode.gif.settings import GifSettings
from fireworks_render.kernels.jit import kernel

SAMPLE_FRAMES = 12
PIXELS_PER_SAMPLE = 20_000
OPAQUE_FROM = 128
REFINEMENTS = 8

Counts = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Palette:
    """A clip's colours, as (n, 3) bytes, and whether it has see-through pixels."""

    colors: NDArray[np.uint8]
    transparent: bool


def choose_palette(
    samples: Iterable[NDArray[np.uint8]], settings: GifSettings, transparent: bool
) -> Palette:
    """The colours that best stand for those in some RGBA frames."""
    colors, weights = _histogram(samples, transparent)
    centres = _split(colors, weights, settings.colors)
    for _ in range(REFINEMENTS):
        centres = _refine(centres, colors, weights)
    return Palette(np.unique(centres.T.astype(np.uint8), axis=0), transparent)


def _histogram(samples: Iterable[NDArray[np.uint8]], transparent: bool) -> tuple[Planes, Counts]:
    random = np.random.default_rng(0)
    picked = [np.zeros((1, 4), np.uint8)]
    for frame in samples:
        pixels = frame.reshape(-1, 4)
        if transparent:
            pixels = pixels[pixels[:, 3] >= OPAQUE_FROM]
        if len(pixels) > PIXELS_PER_SAMPLE:
            pixels = pixels.take(random.integers(len(pixels), size=PIXELS_PER_SAMPLE), axis=0)
        picked.append(pixels.copy())
    packed, counts = np.unique(np.concatenate(picked).view("<u4") & 0xFFFFFF, return_counts=True)
    colors = np.array([packed & 0xFF, packed >> 8 & 0xFF, packed >> 16], np.int32)
    return colors, counts.astype(np.float64)


def _split(colors: Planes, weights: Counts, count: int) -> Planes:
    """Halve the group of colours with the most error until there are `count` groups."""
    groups = []

    def add(colors: Planes, weights: Counts) -> None:
        mean = (colors * weights).sum(axis=1, keepdims=True) / weights.sum()
        errors = (np.square(colors - mean) * weights).sum(axis=1)
        axis = errors.argmax()
        low = colors[axis] <= mean[axis]
        heapq.heappush(groups, (-errors.sum(), tuple(mean[:, 0]), colors, weights, low))

    add(colors, weights)
    while len(groups) < count and groups[0][2].shape[1] > 1:
        _, _, colors, weights, low = heapq.heappop(groups)
        add(colors.compress(low, axis=1), weights[low])
        add(colors.compress(~low, axis=1), weights[~low])
    return np.rint([group[1] for group in groups]).T.astype(np.int32, order="C")


def _refine(centres: Planes, colors: Planes, weights: Counts) -> Planes:
    """Move each centre to the mean of the colours nearest to it: one step of k-means."""
    owners = np.empty(len(weights), np.intp)
    _find_owners(centres, colors, owners)
    totals = np.bincount(owners, weights)
    sums = np.array([np.bincount(owners, channel * weights) for channel in colors])
    return np.rint(sums[:, totals > 0] / totals[totals > 0]).astype(np.int32, order="C")


@kernel
def _find_owners(centres: Planes, colors: Planes, owners: NDArray[np.intp]) -> None:
    for n in range(len(owners)):
        owners[n] = nearest(centres, colors[0, n], colors[1, n], colors[2, n])
