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
from fireworks_render.figures.styles import PictureLimits

# Spark spacing = this factor * sqrt(mean side). A square logo of 400 units gets 4.8 units.
_SPACING_PER_ROOT_SIDE = 0.24
_PHOTO_BLACK_LEVEL = 24  # Darker pixels of a photo get no spark, and so show as sky.
# Dark colours in a logo are lifted towards this brightness, and brighter ones are left alone.
_FULL_BRIGHTNESS = 0.85
_BLACK_BESIDE_LIGHT = 0.4  # Black is lifted only to this brightness where it adjoins other colours.
_HUE_FLOOR = 0.05  # This is added to each channel, so that noise in black does not become a hue.


def image_figure(path: Path, limits: PictureLimits) -> Figure:
    survey = survey_picture(path, find_paper=True)
    width, height = limits.fit(survey.ink)
    mean_side = math.sqrt(width * height)
    spacing = _SPACING_PER_ROOT_SIDE * math.sqrt(mean_side)
    pixels = read_ink(path, survey, height * mask_scale(width, height, spacing))
    shape = ink_mask(pixels, survey.paper)
    inner_edges = color_edges(pixels) & erode(shape, SOFT_EDGE_PX)
    is_photo = not survey.has_plain_border and bool(shape.all())
    if is_photo:
        shape = largest_channel(pixels) > _PHOTO_BLACK_LEVEL
    rows, columns, spacings_px = stipple(shape, None if is_photo else inner_edges)
    if not len(rows):
        raise MediaError(f"{path} is too dark or too fine to show as sparks; use a bolder picture")
    colors = pixels[rows, columns, :3] / 255
    if not is_photo:
        deep_edges = inner_edges & erode(shape, 2 * SOFT_EDGE_PX)
        adjoins_other_color = flood(deep_edges, shape)[rows, columns, None]
        black_brightness = np.where(adjoins_other_color, _BLACK_BESIDE_LIGHT, _FULL_BRIGHTNESS)
        colors = _lift(colors, black_brightness)
    height_px, width_px = shape.shape
    fractions = (np.column_stack([columns, rows]) + 0.5) / (width_px, height_px)
    spacing_px = float(np.median(spacings_px))
    return Figure(
        points=((fractions - 0.5) * (width, height)).astype(np.float32),
        colors=colors.astype(np.float32),
        letters=np.zeros(len(rows), np.int32),
        letter_centers=np.zeros((1, 2), np.float32),
        sizes=(spacings_px / spacing_px).astype(np.float32),
        spacing=spacing_px * height / height_px,
        width=width,
        height=height,
    )


def _lift(
    colors: NDArray[np.float64], black_brightness: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Brighten dark colours, so that they show on a night sky. Their hues do not change."""
    brightness = colors.max(axis=1, keepdims=True)
    # This maps 0 to `black_brightness` in a straight line, and leaves _FULL_BRIGHTNESS unchanged.
    new_brightness = black_brightness + brightness * (1 - black_brightness / _FULL_BRIGHTNESS)
    brightened = (colors + _HUE_FLOOR) / (brightness + _HUE_FLOOR) * new_brightness
    return np.where(brightness < _FULL_BRIGHTNESS, brightened, colors)
