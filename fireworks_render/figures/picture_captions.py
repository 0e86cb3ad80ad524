"""Pictures as crisp captions: as they are, in one colour, or cropped and framed as a portrait."""

from __future__ import annotations

import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fireworks_render.figures.figure import fit_size
from fireworks_render.figures.logo_colors import in_one_color, reversed_for_dark
from fireworks_render.figures.masks import HALF_COVERED
from fireworks_render.figures.picture_ink import (
    Pixels,
    Plane,
    Survey,
    read_ink,
    survey_picture,
)
from fireworks_render.figures.picture_style import PictureStyle
from fireworks_render.geometry import Box, mask_bounds
from fireworks_render.media.pictures import resize_pixels, scale_pixels, scaled_size
from fireworks_render.scene import Rgba

CORNER_RADII = {None: 0.0, "square": 0.0, "rounded": 0.16, "circle": 0.5}  # Of the shorter side.
BORDER_WIDTH = 0.028  # Likewise.
FACE_DEPTH = 0.4  # How far down an upright photo the crop is centred: heads are above the middle.
LOGO_ROOM = 0.8  # A logo is never cut. It reaches this far from the middle to the frame.
# A picture with less of its bounds or its disc clear than this is a photo or a tile, not a logo.
LEAST_CLEAR_SHARE = 0.04
RECOLORING_PX = 384  # The least height at which a logo's strokes are thick enough to tell apart.


def image_size(
    path: Path, style: PictureStyle, limits: tuple[float, float, float]
) -> tuple[float, float]:
    """The caption's width and height. `limits` are its height, and its most width and height."""
    ink = _survey(path, style).ink
    return fit_size(Box(0, 0, 1, 1) if style.crop else ink, *limits)


def caption_image(
    path: Path, style: PictureStyle, size: tuple[float, float], color: Rgba
) -> Pixels:
    """The picture without its margins, in straight-alpha sRGB, at about `size` pixels."""
    survey = _survey(path, style)
    scale = max(size[0] / survey.ink.width, size[1] / survey.ink.height)
    is_framed = bool(style.crop or style.border)
    recoloring = max(1, RECOLORING_PX / (survey.ink.height * scale))
    if style.is_one_color:
        large = read_ink(path, survey, survey.ink.height * scale * recoloring)
        pixels = scale_pixels(in_one_color(large, survey.ground, color), 1 / recoloring)
    else:
        pixels = read_ink(path, survey, survey.ink.height * scale)
        if style.is_on_dark and pixels[..., 3].min() < HALF_COVERED:
            large = read_ink(path, survey, survey.ink.height * scale * recoloring)
            if (light := reversed_for_dark(large)) is not large:
                pixels = scale_pixels(light, 1 / recoloring)
    if not is_framed:
        return np.ascontiguousarray(pixels[mask_bounds(pixels[..., 3]).slices])
    paper = None if style.is_one_color else survey.ground
    return _framed(pixels, paper, style, *scaled_size(size))


def _survey(path: Path, style: PictureStyle) -> Survey:
    """Paper is a margin only where it is removed, or where it surrounds a logo to be cropped."""
    if style.is_one_color or style.crop:
        survey = survey_picture(path, find_ground=True)
        (left, top, right, bottom), (width, height) = survey.ink, survey.size
        is_surrounded = min(left, top, width - right, height - bottom) >= 1
        # A sitter against a white wall, or in the dark, reaches the edge of the photo.
        if survey.ground is not None and (is_surrounded or style.is_one_color):
            return survey
    return survey_picture(path, find_ground=False)


def _framed(
    pixels: Pixels, paper: NDArray[np.int16] | None, style: PictureStyle, width: int, height: int
) -> Pixels:
    """A photo is cropped to the frame; a logo is set whole inside it, on its paper."""
    side = min(width, height)
    radius = CORNER_RADII[style.crop] * side
    depth = _depth_inside(width, height, radius)
    if paper is None and not _is_cut_out(pixels):
        pixels = resize_pixels(pixels, (max(pixels.shape[1], width), max(pixels.shape[0], height)))
        spare = pixels.shape[0] - height
        top = min(max(round(FACE_DEPTH * pixels.shape[0] - height / 2), 0), spare)
        left = (pixels.shape[1] - width) // 2
        picture = Image.fromarray(pixels[top : top + height, left : left + width])
    else:
        logo = Image.fromarray(
            scale_pixels(pixels, LOGO_ROOM / _reach(pixels, style, width, height))
        )
        picture = Image.new("RGBA", (width, height), 0 if paper is None else tuple(paper.tolist()))
        picture.alpha_composite(logo, ((width - logo.width) // 2, (height - logo.height) // 2))
    if style.border:
        ring = Image.new("RGBA", picture.size, tuple(round(255 * c) for c in style.border))
        covered = np.clip(max(BORDER_WIDTH * side, 1) + 0.5 - depth, 0, 1)
        picture.alpha_composite(Image.fromarray(_masked(np.array(ring), covered)))
    return _masked(np.array(picture), np.clip(depth + 0.5, 0, 1))


def _is_cut_out(pixels: Pixels) -> bool:
    """Whether it has a shape of its own, other than an avatar's disc."""
    height, width, _ = pixels.shape
    is_clear = pixels[..., 3] < HALF_COVERED
    is_square = abs(width - height) <= LEAST_CLEAR_SHARE * height
    within = _depth_inside(width, height, min(width, height) / 2 * is_square) > 0
    return bool(is_clear[within].mean() > LEAST_CLEAR_SHARE)


def _reach(pixels: Pixels, style: PictureStyle, width: int, height: int) -> float:
    """How far a centred logo reaches, where the frame is 1."""
    across, down = pixels.shape[1] / width, pixels.shape[0] / height
    if style.crop != "circle":
        return float(max(across, down))
    rows, columns = np.nonzero(pixels[..., 3] >= pixels[..., 3].max() // 2)
    x, y = (2 * columns + 1) / width - across, (2 * rows + 1) / height - down
    return max(math.sqrt((x * x + y * y).max()), across, down)


def _depth_inside(width: int, height: int, radius: float) -> Plane:
    """Each pixel centre's distance inside the edge of a rounded rectangle; negative outside it."""
    x, y = (
        np.abs(np.arange(side, dtype=np.float32) + 0.5 - side / 2) - (side / 2 - radius)
        for side in (width, height)
    )
    past_x, past_y = np.maximum(x, 0), np.maximum(y, 0)[:, None]
    beyond = np.sqrt(past_x * past_x + past_y * past_y) + np.minimum(np.maximum(x, y[:, None]), 0)
    return np.asarray(radius - beyond)


def _masked(pixels: Pixels, coverage: Plane) -> Pixels:
    pixels[..., 3] = np.rint(pixels[..., 3] * coverage)
    return pixels
