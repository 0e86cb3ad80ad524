"""Pictures as crisp captions: unchanged, in one colour, or cropped and framed as a portrait.

The *ink* is the part of a picture inside its margins, and the *paper* is a plain colour around it.
The *focus* is the point of a photo, such as a face, that a crop must keep.
"""

from __future__ import annotations

import math
from pathlib import Path

import numpy as np
from PIL import Image

from fireworks_render.figures.logo_colors import in_one_color, reversed_for_dark
from fireworks_render.figures.masks import HALF_COVERED
from fireworks_render.figures.picture_ink import (
    Plane,
    RgbaLevels,
    Survey,
    read_ink,
    survey_picture,
)
from fireworks_render.figures.styles import PictureLimits, PictureStyle
from fireworks_render.geometry import Box, Point, mask_bounds
from fireworks_render.media.pictures import Pixels, resize_pixels, scale_pixels, scaled_size
from fireworks_render.scene import Rgba

# These are shares of the picture's shorter side. The radius of `auto` is used only for a wide
# picture, because `auto` becomes `circle` for any other.
CORNER_RADII = {None: 0.0, "square": 0.0, "rounded": 0.16, "circle": 0.5, "auto": 0.1}
BORDER_WIDTH = 0.028

# `crop: auto` makes a circle only if the picture's width divided by its height is at most this.
WIDEST_SQUARE = 1.1
DEFAULT_FOCUS = (0.5, 0.4)  # Heads are above the middle of an upright photo.
# A circular crop zooms in until the focus is within this share of its radius from its centre.
FOCUS_REACH = 0.62
ZOOMS = [1 + step / 10 for step in range(21)]  # These zooms, from 1 to 3, are tried in turn.
# A logo is never cropped. It is scaled to reach this share of the way from the centre to the frame.
LOGO_FILL = 0.8
# A cut-out logo is transparent over more than this share of its area. A photo is not.
LEAST_CLEAR_SHARE = 0.04
SQUARE_TOLERANCE = 0.04  # The width and height of a round avatar differ by less than this share.
RECOLORING_PX = 384  # A logo is recoloured at this height or more, to keep its strokes distinct.


def image_size(path: Path, style: PictureStyle, limits: PictureLimits) -> tuple[float, float]:
    """Return the caption's width and height, in units."""
    survey = _survey(path, style)
    # A crop that is still `auto` after this step belongs to a wide picture, which keeps its shape.
    is_whole = _resolve_auto_crop(style, survey).crop in (None, "auto")
    square = Box(0, 0, 1, 1)
    return limits.fit(survey.ink if is_whole else square)


def caption_image(
    path: Path, style: PictureStyle, size: tuple[float, float], color: Rgba
) -> Pixels:
    """Return the picture without its margins, in straight-alpha sRGB, at about `size` pixels."""
    survey = _survey(path, style)
    style = _resolve_auto_crop(style, survey)
    focus = _focus_in_ink(style, survey)
    scale = max(size[0] / survey.ink.width, size[1] / survey.ink.height)
    if style.focus and style.crop == "circle":
        scale *= _zoom_to_keep(focus, survey.ink)
    pixels = _recolored_ink(path, survey, style, survey.ink.height * scale, color)
    if not (style.crop or style.border):
        return np.ascontiguousarray(pixels[mask_bounds(pixels[..., 3]).slices])
    width, height = scaled_size(size)
    paper = None if style.is_one_color else survey.paper
    if paper is None and not _is_cut_out(pixels):
        picture = _cropped(pixels, focus, width, height)
    else:
        picture = _logo_on_paper(pixels, paper, style, width, height)
    return _framed(picture, style)


def _survey(path: Path, style: PictureStyle) -> Survey:
    """Find the picture's ink. Paper is trimmed only from a one-colour or a cropped picture."""
    if style.is_one_color or style.crop:
        survey = survey_picture(path, find_paper=True)
        if survey.is_print and survey.is_surrounded:
            return survey.without_print_edge()
        # A white wall or darkness behind a person looks like paper. It is told apart because it
        # does not surround the person, who reaches the edge of the photo.
        if survey.paper is not None and (survey.is_surrounded or style.is_one_color):
            return survey
    return survey_picture(path, find_paper=False)


def _resolve_auto_crop(style: PictureStyle, survey: Survey) -> PictureStyle:
    """Turn `crop: auto` into a circle, unless the picture is wide."""
    if style.crop == "auto" and survey.ink.width <= WIDEST_SQUARE * survey.ink.height:
        return style._replace(crop="circle")
    return style


def _focus_in_ink(style: PictureStyle, survey: Survey) -> Point:
    """Convert the focus from fractions of the whole picture to fractions of the ink."""
    if style.focus is None:
        return DEFAULT_FOCUS
    x = (style.focus[0] * survey.size[0] - survey.ink.left) / survey.ink.width
    y = (style.focus[1] * survey.size[1] - survey.ink.top) / survey.ink.height
    return x, y


def _zoom_to_keep(focus: Point, photo: Box) -> float:
    """Return the least zoom at which a circular crop has the focus well inside its edge."""
    to_side = min(focus[0], 1 - focus[0]) * photo.width
    to_top_or_bottom = min(focus[1], 1 - focus[1]) * photo.height
    for zoom in ZOOMS:
        radius = min(photo.width, photo.height) / 2 / zoom
        # The circle stays inside the photo, so a focus near an edge is off the circle's centre.
        offset_x = max(radius - to_side, 0) / radius
        offset_y = max(radius - to_top_or_bottom, 0) / radius
        if offset_x * offset_x + offset_y * offset_y <= FOCUS_REACH * FOCUS_REACH:
            return zoom
    return ZOOMS[-1]


def _recolored_ink(
    path: Path, survey: Survey, style: PictureStyle, height_px: float, color: Rgba
) -> Pixels:
    """Return the ink in the cue's colour, in its version for a dark sky, or else unchanged."""
    enlargement = max(1, RECOLORING_PX / height_px)
    if style.is_one_color:
        large = read_ink(path, survey, height_px * enlargement)
        return scale_pixels(in_one_color(large, survey.paper, color), 1 / enlargement)
    pixels = read_ink(path, survey, height_px)
    if style.is_on_dark and pixels[..., 3].min() < HALF_COVERED:
        reversed_logo = reversed_for_dark(read_ink(path, survey, height_px * enlargement))
        if reversed_logo is not None:
            return scale_pixels(reversed_logo, 1 / enlargement)
    return pixels


def _cropped(photo: Pixels, focus: Point, width: int, height: int) -> Image.Image:
    """Crop a photo to this size, with the focus as near to the centre as possible."""
    photo = resize_pixels(photo, (max(photo.shape[1], width), max(photo.shape[0], height)))
    photo_height, photo_width, _ = photo.shape
    left = min(max(math.floor(focus[0] * photo_width - width / 2), 0), photo_width - width)
    top = min(max(round(focus[1] * photo_height - height / 2), 0), photo_height - height)
    return Image.fromarray(photo[top : top + height, left : left + width])


def _logo_on_paper(
    pixels: Pixels, paper: RgbaLevels | None, style: PictureStyle, width: int, height: int
) -> Image.Image:
    """Return the whole logo, small enough to fit inside the frame."""
    scale = LOGO_FILL / _logo_reach(pixels, style, width, height)
    logo = Image.fromarray(scale_pixels(pixels, scale))
    picture = Image.new("RGBA", (width, height), 0 if paper is None else tuple(paper.tolist()))
    picture.alpha_composite(logo, ((width - logo.width) // 2, (height - logo.height) // 2))
    return picture


def _framed(picture: Image.Image, style: PictureStyle) -> Pixels:
    """Cut the picture to the crop's shape, and add its border."""
    side = min(picture.size)
    depth = _depth_inside(*picture.size, CORNER_RADII[style.crop] * side)
    if style.border:
        levels = tuple(round(255 * channel) for channel in style.border)
        ring = np.array(Image.new("RGBA", picture.size, levels))
        coverage = np.clip(max(BORDER_WIDTH * side, 1) + 0.5 - depth, 0, 1)
        picture.alpha_composite(Image.fromarray(_multiply_alpha(ring, coverage)))
    return _multiply_alpha(np.array(picture), np.clip(depth + 0.5, 0, 1))


def _is_cut_out(pixels: Pixels) -> bool:
    """Return whether the opaque area is neither a rectangle nor an avatar's disc."""
    height, width, _ = pixels.shape
    is_square = abs(width - height) <= SQUARE_TOLERANCE * height
    radius = min(width, height) / 2 if is_square else 0.0
    is_inside = _depth_inside(width, height, radius) > 0
    is_clear = pixels[..., 3] < HALF_COVERED
    return bool(is_clear[is_inside].mean() > LEAST_CLEAR_SHARE)


def _logo_reach(pixels: Pixels, style: PictureStyle, width: int, height: int) -> float:
    """Return how far a centred logo extends, as a share of the distance to the frame."""
    reach_x = pixels.shape[1] / width
    reach_y = pixels.shape[0] / height
    if style.crop != "circle":
        return float(max(reach_x, reach_y))
    # In a circle, the solid pixel that is farthest from the centre sets the reach.
    rows, columns = np.nonzero(pixels[..., 3] >= pixels[..., 3].max() // 2)
    # These are the pixel centres, measured from the logo's middle in half widths of the frame.
    x = (2 * columns + 1) / width - reach_x
    y = (2 * rows + 1) / height - reach_y
    return max(math.sqrt((x * x + y * y).max()), reach_x, reach_y)


def _depth_inside(width: int, height: int, radius: float) -> Plane:
    """Return each pixel's signed distance to a rounded rectangle's edge, positive inside."""

    def past_corner_center(side: int) -> Plane:
        """Return how far each pixel along one axis lies beyond the centre of a corner's arc."""
        from_middle = np.abs(np.arange(side, dtype=np.float32) + 0.5 - side / 2)
        return np.asarray(from_middle - (side / 2 - radius), np.float32)

    x = past_corner_center(width)
    y = past_corner_center(height)[:, None]
    outer_x = np.maximum(x, 0)
    outer_y = np.maximum(y, 0)
    distance = np.sqrt(outer_x * outer_x + outer_y * outer_y) + np.minimum(np.maximum(x, y), 0)
    return np.asarray(radius - distance)


def _multiply_alpha(pixels: Pixels, coverage: Plane) -> Pixels:
    pixels[..., 3] = np.rint(pixels[..., 3] * coverage)
    return pixels
