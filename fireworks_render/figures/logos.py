"""Turning a picture into points that have its colours."""

from __future__ import annotations

import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fireworks_render.errors import MediaError
from fireworks_render.figures.figure import Figure
from fireworks_render.figures.masks import erode, flood
from fireworks_render.figures.picture_ink import (
    SOFT_EDGE_PX,
    color_edges,
    ink_mask,
    largest_channel,
    read_ink,
    survey_picture,
)
from fireworks_render.figures.stipple import mask_scale, stipple
from fireworks_render.figures.styles import SizeLimits

# The spacing is this times the square root of the side. A logo of 400 units has a spacing of 4.8.
_SPACING_PER_ROOT_SIDE = 0.24
_PHOTO_BLACK = 24  # A photo's pixels darker than this get no spark, and so show as sky.
# Dark colours in a logo are lifted towards this brightness, and brighter ones are left alone.
_FULL_BRIGHTNESS = 0.85
_BLACK_BESIDE_LIGHT = 0.4  # Black is lifted only to this brightness where it adjoins other colours.
_HUE_FLOOR = 0.05  # Added to each channel, so that noise in near-black is not taken for a hue.


def image_figure(path: Path, limits: SizeLimits) -> Figure:
    survey = survey_picture(path, find_paper=True)
    width, height = limits.fit(survey.ink)
    spacing = _SPACING_PER_ROOT_SIDE * math.sqrt(math.sqrt(width * height))
    pixels = read_ink(path, survey, height * mask_scale(width, height, spacing))
    shape = ink_mask(pixels, survey.paper)
    inner_edges = color_edges(pixels) & erode(shape, SOFT_EDGE_PX)
    is_photo = not survey.has_plain_border and bool(shape.all())
    if is_photo:
        shape = largest_channel(pixels) > _PHOTO_BLACK
    rows, columns, spacings_px = stipple(shape, None if is_photo else inner_edges)
    if not len(rows):
        raise MediaError(f"{path} is too dark or too fine to show as sparks; use a bolder picture")
    colors = pixels[rows, columns, :3] / 255
    if not is_photo:
        deep_edges = inner_edges & erode(shape, 2 * SOFT_EDGE_PX)
        has_contrast = flood(deep_edges, shape)[rows, columns, None]
        colors = _lift(colors, np.where(has_contrast, _BLACK_BESIDE_LIGHT, _FULL_BRIGHTNESS))
    shares = (np.column_stack([columns, rows]) + 0.5) / shape.shape[::-1]
    spacing_px = float(np.median(spacings_px))
    return Figure(
        points=((shares - 0.5) * (width, height)).astype(np.float32),
        colors=colors.astype(np.float32),
        letters=np.zeros(len(rows), np.int32),
        letter_centers=np.zeros((1, 2), np.float32),
        sizes=(spacings_px / spacing_px).astype(np.float32),
        spacing=spacing_px * height / shape.shape[0],
        width=width,
        height=height,
    )


def _lift(colors: NDArray[np.float64], black: NDArray[np.float64]) -> NDArray[np.float64]:
    """Brighten dark colours for a night sky. Black becomes `black`, and hues do not change."""
    brightness = colors.max(axis=1, keepdims=True)
    lifted = black + brightness * (1 - black / _FULL_BRIGHTNESS)
    raised = (colors + _HUE_FLOOR) / (brightness + _HUE_FLOOR) * lifted
    return np.where(brightness < _FULL_BRIGHTNESS, raised, colors)
