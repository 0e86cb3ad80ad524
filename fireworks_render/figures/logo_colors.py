"""The versions of a logo that a brand's guide would have: in one colour, and for dark grounds."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from fireworks_render.figures.masks import HALF_COVERED, Bitmap, dilate, erode, flood, rim
from fireworks_render.figures.picture_ink import (
    SOFT_EDGE_PX,
    Plane,
    color_edges,
    ink_mask,
    largest_channel,
)
from fireworks_render.media.pictures import Pixels
from fireworks_render.scene import Rgba

# A mark inside a shape is cut out of it as its tone goes from this far to this far, in levels,
# from the tones of the shape's outline. Colours side by side, which share the outline, all stay.
KNOCKOUT_LEVELS = (45, 65)
OUTLINE_PERCENTILES = (12, 88)
PAPER_NOISE = 16  # Levels from the paper that JPEG's ringing stays under.
INVISIBLE_LUMA = 48  # Levels. Darker ink is lost on a night sky,
INVISIBLE_CHANNEL = 110  # unless it is a strong colour, such as pure blue.


def in_one_color(pixels: Pixels, paper: NDArray[np.int16] | None, color: Rgba) -> Pixels:
    """A logo's shape in a colour. A photo keeps its tones, as shades of that colour."""
    result = np.empty_like(pixels)
    levels = np.float32(255) * np.array(color[:3], np.float32)
    cover, shape, luma = pixels[..., 3].astype(np.float32), ink_mask(pixels, paper), _luma(pixels)
    result[..., :3] = np.rint(levels)
    if paper is not None:
        contrast = largest_channel(np.abs(pixels - paper))
        solid = np.percentile(contrast[shape], OUTLINE_PERCENTILES[0]) if shape.any() else 255
        cover *= _ramp(contrast, PAPER_NOISE, max(float(solid), 2 * PAPER_NOISE))
    elif shape.all() and np.ptp(np.percentile(luma[rim(shape)], OUTLINE_PERCENTILES)) > PAPER_NOISE:
        result[..., :3] = np.rint(luma[..., None] / 255 * levels)
        shape = ~shape
    inside = erode(shape, SOFT_EDGE_PX)
    marked = flood(color_edges(pixels) & inside, shape)
    if (outline := rim(inside) & marked).any():
        darkest, lightest = np.percentile(luma[outline], OUTLINE_PERCENTILES).round()
        unlike = _ramp(np.maximum(darkest - luma, luma - lightest), *KNOCKOUT_LEVELS)
        cover *= 1 - unlike * _with_fringe(marked)
    result[..., 3] = np.rint(cover * np.float32(color.a))
    return result


def reversed_for_dark(pixels: Pixels) -> Pixels | None:
    """The logo with each wholly dark piece in white, or None if it has no such piece."""
    shape = pixels[..., 3] >= HALF_COVERED
    is_dark = (_luma(pixels) < INVISIBLE_LUMA) & (largest_channel(pixels) < INVISIBLE_CHANNEL)
    lost = shape & ~flood(erode(shape & ~is_dark), shape) & is_dark
    if not lost.any():
        return None
    light = pixels.copy()
    light[_with_fringe(lost), :3] = 255
    return light


def _with_fringe(mask: Bitmap) -> Bitmap:
    return dilate(dilate(mask))


def _luma(pixels: Pixels) -> Plane:
    red, green, blue = (pixels[..., channel].astype(np.float32) for channel in range(3))
    return np.asarray(0.3 * red + 0.59 * green + 0.11 * blue)


def _ramp(values: NDArray[np.number], low: float, high: float) -> Plane:
    return np.asarray(np.clip((values.astype(np.float32) - low) / (high - low), 0, 1), np.float32)
