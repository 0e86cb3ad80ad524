"""Choosing one palette for a whole clip from a few of its frames."""

from __future__ import annotations

import heapq
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.encode.gif.color_table import Table, lay_out, nearest
from fireworks_render.encode.gif.masking import UNMASKED, contrast_at, masking
from fireworks_render.encode.gif.quality import GifSettings
from fireworks_render.kernels.jit import kernel

# More frames, or more pixels of each, no longer make a measurably better palette.
SAMPLE_FRAMES = 16
PIXELS_PER_SAMPLE = 12_000
REFINEMENTS = 8
# The alpha from which a pixel of a transparent GIF is drawn.
OPAQUE_FROM = 128
# A colour with the pixels of this many average entries is a flat area, such as a plain sky.
FLAT_ENTRIES = 4
# It is weighted so heavily that it becomes an entry, exactly.
FLAT_WEIGHT = 1000
# A shell may burn out between two sample frames. So that its colour is still roughly right, each
# of a coarse grid of colours counts as this share of the pixels.
UNSEEN_COLORS = tuple(product((0, 85, 170, 255), repeat=3))
UNSEEN_SHARE = 4e-6
# Even a perfect palette leaves a tolerance something to scale: about a level on each channel.
LEAST_TYPICAL_ERROR = 2.0

Colors = NDArray[np.int32]  # (channel, n)


@dataclass(frozen=True, eq=False)
class Palette:
    """A clip's colours."""

    colors: NDArray[np.uint8]  # (n, 3), from dark to light.
    # The mean squared distance to the nearest entry, weighted by where it shows, flat areas apart.
    typical_error: float
    transparent: bool


class _Cloud(NamedTuple):
    """Colours, and how much each one matters."""

    colors: Colors
    weights: NDArray[np.float64]


def choose_palette(
    samples: Iterable[NDArray[np.uint8]], settings: GifSettings, transparent: bool
) -> Palette:
    """The colours that best stand for those in some RGBA frames."""
    seen = _count_colors(samples, transparent)
    unseen = np.array(UNSEEN_COLORS, np.int32).T
    is_flat = seen.weights > seen.weights.sum() * FLAT_ENTRIES / settings.colors
    if len(seen.weights) <= settings.colors:
        entries = np.hstack([seen.colors, unseen])[:, : settings.colors]
    else:
        seen_weights = np.where(is_flat, FLAT_WEIGHT, 1) * seen.weights
        unseen_weights = np.full(len(UNSEEN_COLORS), UNSEEN_SHARE * seen.weights.sum())
        cloud = _Cloud(np.hstack([seen.colors, unseen]), np.hstack([seen_weights, unseen_weights]))
        entries = _split(cloud, settings.colors)
        for _ in range(REFINEMENTS):
            entries = _refine(entries, cloud)

    errors = np.square(seen.colors - entries[:, _owners(entries, seen.colors)]).sum(axis=0)
    typical_error = (errors * seen.weights)[~is_flat].sum() / max(seen.weights[~is_flat].sum(), 1)
    dark_to_light = entries.T[np.argsort(entries.sum(axis=0), kind="stable")].astype(np.uint8)
    return Palette(dark_to_light, max(float(typical_error), LEAST_TYPICAL_ERROR), transparent)


def _count_colors(samples: Iterable[NDArray[np.uint8]], transparent: bool) -> _Cloud:
    """Each pixel counts as much as an error in it would show."""
    random = np.random.default_rng(0)
    colors, weights, before = [np.empty(0, np.uint32)], [np.empty(0)], None
    for frame in samples:
        pixels = np.array(frame).view("<u4")[..., 0]
        places = np.flatnonzero(pixels >> 24 >= OPAQUE_FROM * transparent)
        if len(places) > PIXELS_PER_SAMPLE:
            places = random.choice(places, PIXELS_PER_SAMPLE)
        maskings = np.empty(len(places), np.intp)
        _find_maskings(pixels, places, maskings)
        picked = pixels.take(places)
        if before is not None:  # The eye has time for what stays, such as a face.
            maskings[picked == before.take(places)] = UNMASKED
        colors.append(picked & 0xFFFFFF)
        weights.append(UNMASKED / maskings)
        before = pixels
    packed, owners = np.unique(np.concatenate(colors), return_inverse=True)
    channels = np.array([packed & 0xFF, packed >> 8 & 0xFF, packed >> 16], np.int32)
    return _Cloud(channels, np.bincount(owners, np.concatenate(weights)).astype(np.float64))


@kernel
def _find_maskings(
    pixels: NDArray[np.uint32], places: NDArray[np.intp], maskings: NDArray[np.intp]
) -> None:
    for n in range(len(places)):
        y, x = divmod(places[n], pixels.shape[1])
        maskings[n] = masking(pixels[y, x], contrast_at(pixels, y, x))


class _Cluster(NamedTuple):
    """Some of the colours. In a heap, the cluster with the most error comes first."""

    negated_error: float
    mean: tuple[float, ...]
    widest_channel: int
    cloud: _Cloud


def _split(cloud: _Cloud, count: int) -> Colors:
    """Cut the cluster with the most error in two, until there are `count`. Returns their means."""
    clusters = [_cluster(cloud)]
    while len(clusters) < count:
        _, mean, channel, (colors, weights) = heapq.heappop(clusters)
        is_low = colors[channel] <= mean[channel]
        for side in (is_low, ~is_low):
            heapq.heappush(clusters, _cluster(_Cloud(colors.compress(side, axis=1), weights[side])))
    return np.rint([cluster.mean for cluster in clusters]).T.astype(np.int32)


def _cluster(cloud: _Cloud) -> _Cluster:
    mean = (cloud.colors * cloud.weights).sum(axis=1) / cloud.weights.sum()
    errors = (np.square(cloud.colors - mean[:, None]) * cloud.weights).sum(axis=1)
    return _Cluster(-errors.sum(), tuple(mean), int(errors.argmax()), cloud)


def _refine(entries: Colors, cloud: _Cloud) -> Colors:
    """Move each entry to the mean of the colours that are nearest to it: one step of k-means."""
    owners = _owners(entries, cloud.colors)
    totals = np.bincount(owners, cloud.weights)
    sums = np.array([np.bincount(owners, channel * cloud.weights) for channel in cloud.colors])
    return np.asarray(np.rint(sums[:, totals > 0] / totals[totals > 0]), np.int32)


def _owners(entries: Colors, colors: Colors) -> NDArray[np.intp]:
    owners = np.empty(colors.shape[1], np.intp)
    _find_owners(lay_out(entries.T), np.ascontiguousarray(colors), owners)
    return owners


@kernel
def _find_owners(table: Table, colors: Colors, owners: NDArray[np.intp]) -> None:
    for n in range(len(owners)):
        owners[n] = nearest(table, (colors[0, n], colors[1, n], colors[2, n]))
