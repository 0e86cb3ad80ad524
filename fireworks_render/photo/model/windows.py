"""Fitting straight sides to the rounded blobs that the network gives for windows."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.geometry import PixelBox
from fireworks_render.photo.filters import Planes, blurred
from fireworks_render.photo.regions import find_regions

# The slopes that are tried for a window's top and bottom, which perspective tilts.
SLOPES = (0.0, 0.07, -0.07, 0.15, -0.15, 0.27, -0.27, 0.42, -0.42, 0.6, -0.6)
# The share of its score that a fit loses for each unit of slope.
SLOPE_COST = 0.35
# How far from the blob's side the window's side is sought, in patches.
REACH = 0.55
# Smaller blobs, in square patches, are noise.
LEAST_AREA = 0.2


class _Sides(NamedTuple):
    start: int
    end: int
    strength: float  # Of the photo's edges along both sides.


def straight_windows(
    brightness: Planes, is_blob: NDArray[np.bool_], patch: float
) -> NDArray[np.bool_]:
    """Replaces each blob by a parallelogram. `patch` is a patch's side in these pixels."""
    smooth = blurred(brightness, max(patch / 40, 0.7))
    is_window = np.zeros_like(is_blob)
    blobs = find_regions(is_blob)
    for box, area in zip(blobs.boxes, blobs.sums()[1:], strict=True):
        if area >= LEAST_AREA * patch * patch:
            rows, columns = _fitted(smooth, is_blob, box, REACH * patch)
            is_window[rows, columns] = True
    return is_window


def _fitted(
    brightness: Planes, is_blob: NDArray[np.bool_], box: PixelBox, reach: float
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows and columns of the pixels of the parallelogram that fits the photo's edges best."""
    height, width = brightness.shape
    margin = round(reach) + 2
    columns = np.arange(box.left - margin, box.left + box.width + margin)
    from_middle = columns - (box.left + box.width / 2)
    columns = np.clip(columns, 0, width - 1)
    level_rows = np.arange(box.top - margin, box.top + box.height + margin)[:, None]
    # The rounded corners make a blob's box a little larger than its window.
    filling = float(is_blob[box.slices].mean())
    inset = (1 - np.sqrt(filling)) / 2

    fits = []
    for slope in SLOPES:
        rows = np.clip(level_rows + np.rint(from_middle * slope).astype(np.intp), 0, height - 1)
        upright = brightness[rows, columns]
        down = _sides(upright[:, margin:-margin], margin, inset, reach)
        fits.append((down.strength * (1 - SLOPE_COST * abs(slope)), rows, upright, down))
    _, rows, upright, down = max(fits, key=lambda fit: fit[0])
    across = _sides(upright[down.start : down.end].T, margin, inset, reach)
    inside = slice(across.start, across.end)
    return rows[down.start : down.end, inside], columns[inside]


def _sides(lines: Planes, margin: int, inset: float, reach: float) -> _Sides:
    """The strongest edges between rows that are near the start and the end of the blob."""
    edges = np.abs(np.diff(lines, axis=0).mean(axis=1)) + 1e-3
    positions = np.arange(1, len(lines))
    length = len(lines) - 2 * margin
    reach = min(reach, 0.4 * length + 1)
    expected_start = margin + inset * length

    def scores_near(expected: float) -> Planes:
        return np.asarray(edges * np.maximum(1 - np.square((positions - expected) / reach), 0))

    starts = scores_near(expected_start)
    ends = scores_near(len(lines) - expected_start)
    start = int(starts.argmax()) + 1
    end = max(int(ends.argmax()) + 1, start + 1)
    return _Sides(start, end, float(starts.max() + ends.max()))
