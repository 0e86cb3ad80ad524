"""Choosing one palette for a whole clip from a few of its frames."""

from __future__ import annotations

import heapq
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.encode.gif.color_table import ColorTable, lay_out, nearest
from fireworks_render.encode.gif.masking import UNMASKED, contrast_at, masking
from fireworks_render.encode.gif.quality import GifSettings
from fireworks_render.kernels.jit import kernel

# More frames, or more pixels of each, no longer make a measurably better palette.
SAMPLE_FRAMES = 16
PIXELS_PER_SAMPLE = 12_000
REFINEMENTS = 8
# A pixel of a transparent GIF is drawn if its alpha is at least this.
OPAQUE_FROM = 128
# A colour counts as a flat area, such as a plain sky, if it has more than this many times the
# pixels of an average palette entry.
FLAT_ENTRIES = 4
# Such a colour is weighted so heavily that it gets an exact entry.
FLAT_WEIGHT = 1000
# A shell may burn out between two sample frames. So that its colour is still roughly right, each
# colour of a coarse grid counts as this share of the pixels.
UNSEEN_COLORS = tuple(product((0, 85, 170, 255), repeat=3))
UNSEEN_SHARE = 4e-6
# The tolerance multiplies the palette's error. This floor leaves some slack for a perfect palette.
LEAST_TYPICAL_ERROR = 2.0

ColorArray = NDArray[np.int32]  # (channel, n)


@dataclass(frozen=True, eq=False)
class GifPalette:
    """A clip's colours."""

    colors: NDArray[np.uint8]  # (n, 3), from dark to light.
    # The mean squared distance to the nearest entry, weighted by visibility, without flat areas.
    typical_error: float
    transparent: bool


class _WeightedColors(NamedTuple):
    """Colours, and how much each one matters."""

    colors: ColorArray
    weights: NDArray[np.float64]


def choose_palette(
    samples: Iterable[NDArray[np.uint8]], settings: GifSettings, transparent: bool
) -> GifPalette:
    """Return the palette that best represents the colours of some RGBA frames."""
    seen = _count_colors(samples, transparent)
    unseen = np.array(UNSEEN_COLORS, np.int32).T
    is_flat = seen.weights > seen.weights.sum() * FLAT_ENTRIES / settings.colors
    if len(seen.weights) <= settings.colors:
        entries = np.hstack([seen.colors, unseen])[:, : settings.colors]
    else:
        seen_weights = np.where(is_flat, FLAT_WEIGHT, 1) * seen.weights
        unseen_weights = np.full(len(UNSEEN_COLORS), UNSEEN_SHARE * seen.weights.sum())
        weighted = _WeightedColors(
            np.hstack([seen.colors, unseen]), np.hstack([seen_weights, unseen_weights])
        )
        entries = _split(weighted, settings.colors)
        for _ in range(REFINEMENTS):
            entries = _refine(entries, weighted)

    nearest_colors = entries[:, _nearest_entries(entries, seen.colors)]
    errors = np.square(seen.colors - nearest_colors).sum(axis=0)
    typical_error = (errors * seen.weights)[~is_flat].sum() / max(seen.weights[~is_flat].sum(), 1)
    dark_to_light = entries.T[np.argsort(entries.sum(axis=0), kind="stable")].astype(np.uint8)
    return GifPalette(dark_to_light, max(float(typical_error), LEAST_TYPICAL_ERROR), transparent)


def _count_colors(samples: Iterable[NDArray[np.uint8]], transparent: bool) -> _WeightedColors:
    """Count the colours of sampled pixels, weighting each pixel by how visible its error is."""
    random = np.random.default_rng(0)
    least_alpha = OPAQUE_FROM if transparent else 0
    colors = [np.empty(0, np.uint32)]
    weights = [np.empty(0)]
    before = None
    for frame in samples:
        pixels = np.array(frame).view("<u4")[..., 0]
        positions = np.flatnonzero((pixels >> 24) >= least_alpha)
        if len(positions) > PIXELS_PER_SAMPLE:
            positions = random.choice(positions, PIXELS_PER_SAMPLE)
        maskings = np.empty(len(positions), np.intp)
        _find_maskings(pixels, positions, maskings)
        picked = pixels.take(positions)
        if before is not None:  # Errors are easier to see in what stays still, such as a face.
            maskings[picked == before.take(positions)] = UNMASKED
        colors.append(picked & 0xFFFFFF)
        weights.append(UNMASKED / maskings)
        before = pixels
    packed, indexes = np.unique(np.concatenate(colors), return_inverse=True)
    channels = np.array([packed & 0xFF, packed >> 8 & 0xFF, packed >> 16], np.int32)
    return _WeightedColors(
        channels, np.bincount(indexes, np.concatenate(weights)).astype(np.float64)
    )


@kernel
def _find_maskings(
    pixels: NDArray[np.uint32], positions: NDArray[np.intp], maskings: NDArray[np.intp]
) -> None:
    for n in range(len(positions)):
        y, x = divmod(positions[n], pixels.shape[1])
        maskings[n] = masking(pixels[y, x], contrast_at(pixels, y, x))


class _Cluster(NamedTuple):
    """Some of the colours. In a heap, the cluster with the most error comes first."""

    negated_error: float
    mean: tuple[float, ...]
    widest_channel: int
    weighted: _WeightedColors


def _split(weighted: _WeightedColors, count: int) -> ColorArray:
    """Cut the cluster with the most error in two, until there are `count`. Return their means."""
    clusters = [_cluster(weighted)]
    while len(clusters) < count:
        _, mean, channel, (colors, weights) = heapq.heappop(clusters)
        is_low = colors[channel] <= mean[channel]
        for side in (is_low, ~is_low):
            heapq.heappush(
                clusters, _cluster(_WeightedColors(colors.compress(side, axis=1), weights[side]))
            )
    return np.rint([cluster.mean for cluster in clusters]).T.astype(np.int32)


def _cluster(weighted: _WeightedColors) -> _Cluster:
    mean = (weighted.colors * weighted.weights).sum(axis=1) / weighted.weights.sum()
    errors = (np.square(weighted.colors - mean[:, None]) * weighted.weights).sum(axis=1)
    return _Cluster(-errors.sum(), tuple(mean), int(errors.argmax()), weighted)


def _refine(entries: ColorArray, weighted: _WeightedColors) -> ColorArray:
    """Move each entry to the mean of the colours that are nearest to it: one step of k-means."""
    indexes = _nearest_entries(entries, weighted.colors)
    totals = np.bincount(indexes, weighted.weights)
    sums = np.array(
        [np.bincount(indexes, channel * weighted.weights) for channel in weighted.colors]
    )
    return np.asarray(np.rint(sums[:, totals > 0] / totals[totals > 0]), np.int32)


def _nearest_entries(entries: ColorArray, colors: ColorArray) -> NDArray[np.intp]:
    indexes = np.empty(colors.shape[1], np.intp)
    _find_nearest_entries(lay_out(entries.T), np.ascontiguousarray(colors), indexes)
    return indexes


@kernel
def _find_nearest_entries(table: ColorTable, colors: ColorArray, indexes: NDArray[np.intp]) -> None:
    for n in range(len(indexes)):
        indexes[n] = nearest(table, (colors[0, n], colors[1, n], colors[2, n]))
