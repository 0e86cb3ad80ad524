"""Recolouring a logo, either in a single colour or so that it shows on a dark background.

A *level* is a channel's value from 0 to 255. A *piece* is a connected area of ink. A *knockout* is
a mark inside a piece, such as white lettering on a disc, that becomes a hole in a one-colour logo.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from fireworks_render.figures.masks import HALF_COVERED, Bitmap, dilate, erode, flood, rim
from fireworks_render.figures.picture_ink import (
    SOFT_EDGE_PX,
    Plane,
    RgbaLevels,
    color_edges,
    ink_mask,
    largest_channel,
)
from fireworks_render.media.pictures import Pixels
from fireworks_render.scene import Rgba

# A mark is knocked out if its luma differs from the luma on the outline of its piece. It starts to
# turn transparent at the first of these differences, and is fully transparent at the second.
KNOCKOUT_LEVELS = (45, 65)
TONE_PERCENTILES = (12, 88)  # A range of tones is measured between these, to skip stray pixels.
PAPER_NOISE = 16  # JPEG artefacts differ from the paper by fewer levels than this.
# Ink cannot be seen on a night sky if its luma and all its channels are below these levels.
INVISIBLE_LUMA = 48
INVISIBLE_CHANNEL = 110
LUMA_WEIGHTS = (0.3, 0.59, 0.11)


def in_one_color(pixels: Pixels, paper: RgbaLevels | None, color: Rgba) -> Pixels:
    """Recolour a logo in one colour. A photo keeps its tones, as shades of that colour."""
    levels = np.float32(255) * np.array(color[:3], np.float32)
    shape = ink_mask(pixels, paper)
    luma = _luma(pixels)
    alpha = pixels[..., 3].astype(np.float32)
    result = np.empty_like(pixels)
    result[..., :3] = np.rint(levels)
    if paper is not None:
        alpha *= _ink_coverage(pixels, paper, shape)
    if paper is None and _is_photo(shape, luma):
        result[..., :3] = np.rint(luma[..., None] / 255 * levels)
    else:
        alpha *= 1 - _knockout(pixels, shape, luma)
    result[..., 3] = np.rint(alpha * np.float32(color.a))
    return result


def _ink_coverage(pixels: Pixels, paper: RgbaLevels, shape: Bitmap) -> Plane:
    """Return how much of each pixel is ink and not paper, from 0 to 1."""
    contrast = largest_channel(np.abs(pixels - paper))
    low_percentile, _ = TONE_PERCENTILES
    solid_contrast = np.percentile(contrast[shape], low_percentile) if shape.any() else 255
    return _share_between(contrast, PAPER_NOISE, max(float(solid_contrast), 2 * PAPER_NOISE))


def _is_photo(shape: Bitmap, luma: Plane) -> bool:
    """Detect a photo, which fills its rectangle and varies in tone along its edge."""
    if not shape.all():
        return False
    return bool(np.ptp(np.percentile(luma[rim(shape)], TONE_PERCENTILES)) > PAPER_NOISE)


def _knockout(pixels: Pixels, shape: Bitmap, luma: Plane) -> Plane:
    """Return how much of each pixel is a contrasting mark inside a shape, from 0 to 1."""
    inside = erode(shape, SOFT_EDGE_PX)
    marked_pieces = flood(color_edges(pixels) & inside, shape)
    outline = rim(inside) & marked_pieces
    if not outline.any():
        return np.zeros_like(luma)
    darkest, lightest = np.percentile(luma[outline], TONE_PERCENTILES).round()
    difference = np.maximum(darkest - luma, luma - lightest)
    return _share_between(difference, *KNOCKOUT_LEVELS) * _with_fringe(marked_pieces)


def reversed_for_dark(pixels: Pixels) -> Pixels | None:
    """Make each wholly dark piece of a logo white. Return None if there is no such piece."""
    shape = pixels[..., 3] >= HALF_COVERED
    is_dark = (_luma(pixels) < INVISIBLE_LUMA) & (largest_channel(pixels) < INVISIBLE_CHANNEL)
    light_pieces = flood(erode(shape & ~is_dark), shape)
    dark_pieces = shape & is_dark & ~light_pieces
    if not dark_pieces.any():
        return None
    recolored = pixels.copy()
    recolored[_with_fringe(dark_pieces), :3] = 255
    return recolored


def _with_fringe(mask: Bitmap) -> Bitmap:
    """Grow the mask by two pixels, so that it includes its soft edge."""
    return dilate(dilate(mask))


def _luma(pixels: Pixels) -> Plane:
    red, green, blue = (pixels[..., channel].astype(np.float32) for channel in range(3))
    red_weight, green_weight, blue_weight = LUMA_WEIGHTS
    return np.asarray(red_weight * red + green_weight * green + blue_weight * blue)


def _share_between(values: NDArray[np.number], low: float, high: float) -> Plane:
    """Map `low` to 0 and `high` to 1, and clip the results to that range."""
    return np.asarray(np.clip((values.astype(np.float32) - low) / (high - low), 0, 1), np.float32)
