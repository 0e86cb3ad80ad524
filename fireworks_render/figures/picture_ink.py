"""Finding which parts of a picture are its ink, and which are margin or paper.

The *ink* is what a logo shows. The *paper* is a plain white, cream, grey or black colour around it.
A *print* is a rectangular photo with an edge of paper. A *level* is a channel's value, 0 to 255.
"""

from __future__ import annotations

import math
from functools import reduce
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.errors import MediaError
from fireworks_render.figures.masks import HALF_COVERED, Bitmap, erode, flood
from fireworks_render.geometry import Box, mask_bounds
from fireworks_render.media.file_cache import cached_by_file
from fireworks_render.media.pictures import (
    Pixels,
    picture_size,
    read_picture,
    scale_pixels,
    scaled_size,
)

Plane = NDArray[np.float32]  # One number for each pixel.
RgbaLevels = NDArray[np.int16]  # One colour, with channels from 0 to 255.

_SURVEY_PX = 768  # A picture is examined with its longer side at this size.
_MAX_READ_PIXELS = 36_000_000  # This limits memory when a tiny logo has a vast margin.

# A border is plain if this share of it is one colour, apart from the noise that JPEG adds.
_PLAIN_BORDER_SHARE = 0.75
_NOISE_LEVELS = 10

# Only paper is removed. A border of any other colour is a background that belongs to the logo.
_PAPER_TINT_LEVELS = 48  # The largest difference between the channels of light paper.
_LIGHT_PAPER_LEVEL = 190  # Every channel of light paper is at least this.
_DARK_PAPER_LEVEL = 40  # Every channel of dark paper is at most this.

_INK_CONTRAST_LEVELS = 40  # Ink differs from paper by more than this. JPEG artefacts do not.
_CERTAIN_INK_LEVELS = 2 * _INK_CONTRAST_LEVELS  # A pixel with this much contrast is never noise.
SOFT_EDGE_PX = 3  # How far the paper bleeds into a logo that has been compressed or enlarged.
_PURE_INK_SHARE = 0.7  # Near an edge, ink has at least this share of the strongest contrast nearby.
_EDGE_CONTRAST_LEVELS = 64  # A step this large across two pixels is an edge between two colours.

# The remaining numbers distinguish a print from a logo on paper.
_PRINT_TRIM_SHARE = 0.02  # This is trimmed from each side, since a scan's edge is soft and skewed.
_FULL_PRINT_SHARE = 0.98  # Most photos have ink in at least this share of their rectangle.
_PALE_PRINT_SHARE = 0.5  # A photo with pale areas still has ink on this share of its outline.
_ONE_COLOR_OUTLINE_SHARE = 0.95  # A logo's outline is one colour over at least this share.
# The `_LOGO_COLORS` commonest colours of a logo cover at least `_LOGO_COLORS_SHARE` of its ink.
_LOGO_COLORS = 8
_LOGO_COLORS_SHARE = 0.5
# Colours are counted in bins this wide. Wider bins would merge the tones of a grey photo.
_COLOR_BIN_LEVELS = 2


class Survey(NamedTuple):
    """Where a picture's ink is, in the picture's own pixels."""

    size: tuple[int, int]
    ink: Box
    paper: RgbaLevels | None
    has_plain_border: bool  # A logo has one, and most photos do not.
    is_print: bool = False  # Whether it is a photo with an edge of paper around it.

    @property
    def is_surrounded(self) -> bool:
        """Whether the ink stays clear of all four sides of the picture."""
        width, height = self.size
        margins = self.ink.left, self.ink.top, width - self.ink.right, height - self.ink.bottom
        return min(margins) >= 1

    def without_print_edge(self) -> Survey:
        """Return the survey of the photo inside the edge of paper."""
        trim = _PRINT_TRIM_SHARE * min(self.ink.width, self.ink.height)
        return self._replace(ink=self.ink.padded(-trim), paper=None)


@cached_by_file
def survey_picture(path: Path, find_paper: bool) -> Survey:
    size = picture_size(path)
    pixels = read_picture(path, scaled_size(size, _SURVEY_PX / max(size)))
    border = _plain_border(pixels) if find_paper else None
    paper = border if border is not None and _is_paper(border[:3]) else None
    # A caption keeps its faint parts, such as a shadow. A figure has sparks only on solid parts.
    ink = ink_mask(pixels, paper) if find_paper else pixels[..., 3] > 0
    if not ink.any():
        raise MediaError(f"{path} is transparent, so nothing would show; use another picture")
    bounds = mask_bounds(ink)
    rows, columns = bounds.slices
    x_scale = size[0] / ink.shape[1]
    y_scale = size[1] / ink.shape[0]
    box = Box(
        columns.start * x_scale, rows.start * y_scale, columns.stop * x_scale, rows.stop * y_scale
    )
    is_print = paper is not None and _is_print(pixels[bounds.slices], paper)
    return Survey(size, box, paper, has_plain_border=border is not None, is_print=is_print)


def read_ink(path: Path, survey: Survey, height_px: float) -> Pixels:
    """Return the part of the picture that holds ink, about `height_px` high."""
    wanted_scale = height_px / survey.ink.height
    width, height = survey.size
    scale = min(wanted_scale, math.sqrt(_MAX_READ_PIXELS / (width * height)))
    pixels = read_picture(path, scaled_size(survey.size, scale))
    left, top, right, bottom = (round(side * scale) for side in survey.ink)
    left = min(left, pixels.shape[1] - 1)
    top = min(top, pixels.shape[0] - 1)
    part = pixels[top : max(bottom, top + 1), left : max(right, left + 1)]
    return scale_pixels(part, wanted_scale / scale)


def _outline_pixels(pixels: Pixels) -> NDArray[np.int16]:
    """Return the first and last rows and columns, as one list of colours."""
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]).astype(np.int16)


def _median_color(colors: NDArray[np.int16]) -> tuple[RgbaLevels, float]:
    """Return the median of some colours, and the share of the colours that match it."""
    median = np.asarray(np.median(colors, axis=0), np.int16)
    return median, float((np.abs(colors - median).max(axis=1) <= _NOISE_LEVELS).mean())


def _plain_border(pixels: Pixels) -> RgbaLevels | None:
    """Return the one opaque colour that surrounds a logo, if there is one."""
    border = _outline_pixels(pixels)
    color, share = _median_color(border)
    is_plain = share >= _PLAIN_BORDER_SHARE and border[:, 3].min() >= HALF_COVERED
    return color if is_plain and ink_mask(pixels, color).any() else None


def _is_paper(color: RgbaLevels) -> bool:
    is_light = color.min() >= _LIGHT_PAPER_LEVEL and np.ptp(color) <= _PAPER_TINT_LEVELS
    return bool(is_light or color.max() <= _DARK_PAPER_LEVEL)


def _is_print(pixels: Pixels, paper: RgbaLevels) -> bool:
    """Return whether the pixels inside an edge of paper are a photo and not a logo."""
    height, width, _ = pixels.shape
    trim = round(_PRINT_TRIM_SHARE * min(width, height))
    inside = pixels[trim : height - trim, trim : width - trim]
    outline = _outline_pixels(inside)
    is_inked = largest_channel(np.abs(inside - paper)) > _NOISE_LEVELS
    _, one_color_share = _median_color(outline)
    if is_inked.mean() >= _FULL_PRINT_SHARE and one_color_share < _ONE_COLOR_OUTLINE_SHARE:
        return True
    inked_outline_share = (largest_channel(np.abs(outline - paper)) > _NOISE_LEVELS).mean()
    return bool(inked_outline_share >= _PALE_PRINT_SHARE) and _has_many_tones(inside[is_inked])


def _has_many_tones(colors: NDArray[np.uint8]) -> bool:
    bins_per_channel = 256 // _COLOR_BIN_LEVELS
    bins = np.ravel_multi_index(tuple(colors[:, :3].T // _COLOR_BIN_LEVELS), [bins_per_channel] * 3)
    _, counts = np.unique(bins, return_counts=True)
    commonest = np.sort(counts)[-_LOGO_COLORS:]
    return bool(commonest.sum() < _LOGO_COLORS_SHARE * len(colors))


def ink_mask(pixels: Pixels, paper: RgbaLevels | None) -> Bitmap:
    """Return the pixels that are solid and that differ clearly from the paper, if there is any."""
    alpha = pixels[..., 3]
    solid = alpha > alpha.max() // 2
    if paper is None:
        return np.asarray(solid)
    contrast = largest_channel(np.abs(pixels - paper))
    strongest_nearby = contrast
    for _ in range(SOFT_EDGE_PX):
        padded = np.pad(strongest_nearby, 1)
        neighbors = padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]
        strongest_nearby = reduce(np.maximum, neighbors, strongest_nearby)
    ink = solid & (contrast > _INK_CONTRAST_LEVELS)
    is_inner = erode(ink, SOFT_EDGE_PX)
    is_fringe = (contrast < _PURE_INK_SHARE * strongest_nearby) & ~is_inner
    is_certain = is_inner | (contrast > _CERTAIN_INK_LEVELS)
    # A piece with no certain pixel is both faint and tiny, so it is dropped as noise.
    return flood(is_certain, ink & ~is_fringe)


def color_edges(pixels: Pixels) -> Bitmap:
    """Return the pixels at which one colour meets another."""
    padded = np.pad(pixels[..., :3], ((1, 1), (1, 1), (0, 0)), mode="edge").astype(np.int16)
    step_across = np.abs(padded[1:-1, 2:] - padded[1:-1, :-2])
    step_down = np.abs(padded[2:, 1:-1] - padded[:-2, 1:-1])
    return largest_channel(np.maximum(step_across, step_down)) > _EDGE_CONTRAST_LEVELS


def largest_channel(levels: NDArray[np.integer]) -> NDArray[np.integer]:
    # This is many times faster than `max` along such a short axis.
    return np.asarray(np.maximum(np.maximum(levels[..., 0], levels[..., 1]), levels[..., 2]))
