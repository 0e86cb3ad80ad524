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
# A window's side is sought within this many patches of the blob's side.
REACH = 0.55
# Smaller blobs, in square patches, are noise.
LEAST_AREA = 0.2
# Noise is blurred away first, with a radius of a patch's side over this divisor, or at least this.
BLUR_DIVISOR = 40
LEAST_BLUR_RADIUS = 0.7
FARTHEST_SEARCH = 0.4  # A side is sought no further than this share of the blob's length.
LEAST_EDGE = 1e-3  # With this floor, a window with no visible edges keeps its expected sides.


class _Sides(NamedTuple):
    start: int
    end: int
    strength: float  # The sum of the photo's contrast across both sides.


def straight_windows(
    brightness: Planes, is_blob: NDArray[np.bool_], patch_side: float
) -> NDArray[np.bool_]:
    """Replace each blob by a parallelogram. `patch_side` is in the pixels of `brightness`."""
    smooth = blurred(brightness, max(patch_side / BLUR_DIVISOR, LEAST_BLUR_RADIUS))
    is_window = np.zeros_like(is_blob)
    blobs = find_regions(is_blob)
    for box, area in zip(blobs.boxes, blobs.sums()[1:], strict=True):
        if area >= LEAST_AREA * patch_side * patch_side:
            rows, columns = _fitted(smooth, is_blob, box, REACH * patch_side)
            is_window[rows, columns] = True
    return is_window


def _fitted(
    brightness: Planes, is_blob: NDArray[np.bool_], box: PixelBox, reach: float
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Fit a parallelogram to the photo's edges, and return its pixels' rows and columns."""
    height, width = brightness.shape
    margin = round(reach) + 2
    columns = np.arange(box.left - margin, box.left + box.width + margin)
    from_middle = columns - (box.left + box.width / 2)
    columns = np.clip(columns, 0, width - 1)
    unsloped_rows = np.arange(box.top - margin, box.top + box.height + margin)[:, None]
    # The rounded corners make a blob's box a little larger than its window.
    filled_share = float(is_blob[box.slices].mean())
    inset = (1 - np.sqrt(filled_share)) / 2

    fits = []
    for slope in SLOPES:
        rows = np.clip(unsloped_rows + np.rint(from_middle * slope).astype(np.intp), 0, height - 1)
        unsheared = brightness[rows, columns]
        down = _sides(unsheared[:, margin:-margin], margin, inset, reach)
        score = down.strength * (1 - SLOPE_COST * abs(slope))
        fits.append((score, rows, unsheared, down))
    _, rows, unsheared, down = max(fits, key=lambda fit: fit[0])
    across = _sides(unsheared[down.start : down.end].T, margin, inset, reach)
    inside = slice(across.start, across.end)
    return rows[down.start : down.end, inside], columns[inside]


def _sides(lines: Planes, margin: int, inset: float, reach: float) -> _Sides:
    """Find the strongest edge between rows near the blob's start, and near its end."""
    edges = np.abs(np.diff(lines, axis=0).mean(axis=1)) + LEAST_EDGE
    positions = np.arange(1, len(lines))
    length = len(lines) - 2 * margin
    reach = min(reach, FARTHEST_SEARCH * length + 1)
    expected_start = margin + inset * length

    def scores_near(expected: float) -> Planes:
        return np.asarray(edges * np.maximum(1 - np.square((positions - expected) / reach), 0))

    start_scores = scores_near(expected_start)
    end_scores = scores_near(len(lines) - expected_start)
    start = int(start_scores.argmax()) + 1
    end = max(int(end_scores.argmax()) + 1, start + 1)
    return _Sides(start, end, float(start_scores.max() + end_scores.max()))
