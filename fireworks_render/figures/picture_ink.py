"""Finding which parts of a picture are its ink, and which are margin or paper."""

from __future__ import annotations

import math
from functools import reduce
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.errors import MediaError
from fireworks_render.figures.masks import HALF_COVERED, Mask, erode, flood
from fireworks_render.geometry import Box, mask_bounds
from fireworks_render.media.file_cache import cached_by_file
from fireworks_render.media.pictures import (
    picture_size,
    read_picture,
    scale_pixels,
    scaled_size,
)

Pixels = NDArray[np.uint8]
Plane = NDArray[np.float32]

_SURVEY_PX = 768  # The longer side at which a picture's ink and ground are found.
_MAX_READ_PIXELS = 36_000_000  # A speck in a vast margin is enlarged from this, not drawn whole.
_PLAIN_BORDER_SHARE = 0.75  # A ground is a colour that has this much of the border...
_GROUND_NOISE = 10  # ...within this many levels, which JPEG's noise stays under.
# Only paper is removed: white, cream, light grey or black. Any other ground is the logo's own tile.
_PAPER_TINT = 48  # Levels between its strongest and weakest channel.
_LIGHT_PAPER, _DARK_PAPER = 190, 40
_GROUND_TOLERANCE = 40  # Levels from the ground at which ink begins: past soft edges and ringing.
SOFT_EDGE_PX = 3  # How far the ground bleeds into a logo that has been compressed or enlarged.
_PURE_SHARE = 0.7  # There, ink has this share of the contrast of the strongest ink near it.
_EDGE_CONTRAST = 64  # Levels across two pixels that make an edge between two colours.


class Survey(NamedTuple):
    """Where a picture's ink is, in its own pixels, and the colour of its paper, if any."""

    size: tuple[int, int]
    ink: Box
    ground: NDArray[np.int16] | None
    has_plain_border: bool  # As a logo has, and a photo has not.


@cached_by_file
def survey_picture(path: Path, find_ground: bool) -> Survey:
    size = picture_size(path)
    pixels = read_picture(path, scaled_size(size, _SURVEY_PX / max(size)))
    border = _plain_ground(pixels) if find_ground else None
    ground = border if border is not None and _is_paper(border[:3]) else None
    # A caption keeps its faint parts, such as a shadow; a figure has sparks only on solid ones.
    ink = ink_mask(pixels, ground) if find_ground else pixels[..., 3] > 0
    if not ink.any():
        raise MediaError(f"{path} is transparent, so nothing would show; use another picture")
    rows, columns = mask_bounds(ink).slices
    across, down = size[0] / ink.shape[1], size[1] / ink.shape[0]
    box = Box(columns.start * across, rows.start * down, columns.stop * across, rows.stop * down)
    return Survey(size, box, ground, border is not None)


def read_ink(path: Path, survey: Survey, height_px: float) -> Pixels:
    """The part of the picture that holds ink, about `height_px` high."""
    wanted = height_px / survey.ink.height
    scale = min(wanted, math.sqrt(_MAX_READ_PIXELS / (survey.size[0] * survey.size[1])))
    left, top, right, bottom = (round(side * scale) for side in survey.ink)
    pixels = read_picture(path, scaled_size(survey.size, scale))
    left, top = min(left, pixels.shape[1] - 1), min(top, pixels.shape[0] - 1)
    part = pixels[top : max(bottom, top + 1), left : max(right, left + 1)]
    return scale_pixels(part, wanted / scale)


def _plain_ground(pixels: Pixels) -> NDArray[np.int16] | None:
    """The one opaque colour that surrounds a logo, if there is one."""
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]).astype(np.int16)
    ground = np.asarray(np.median(border, axis=0), np.int16)
    share = (np.abs(border - ground).max(axis=1) <= _GROUND_NOISE).mean()
    is_ground = share >= _PLAIN_BORDER_SHARE and border[:, 3].min() >= HALF_COVERED
    return ground if is_ground and ink_mask(pixels, ground).any() else None


def _is_paper(color: NDArray[np.int16]) -> bool:
    is_light = color.min() >= _LIGHT_PAPER and np.ptp(color) <= _PAPER_TINT
    return bool(is_light or color.max() <= _DARK_PAPER)


def ink_mask(pixels: Pixels, ground: NDArray[np.int16] | None) -> Mask:
    alpha = pixels[..., 3]
    solid = alpha > alpha.max() // 2
    if ground is None:
        return np.asarray(solid)
    contrast = strongest = largest_channel(np.abs(pixels - ground))
    for _ in range(SOFT_EDGE_PX):
        wide = np.pad(strongest, 1)
        sides = wide[:-2, 1:-1], wide[2:, 1:-1], wide[1:-1, :-2], wide[1:-1, 2:]
        strongest = reduce(np.maximum, sides, strongest)
    ink = solid & (contrast > _GROUND_TOLERANCE)
    is_inner = erode(ink, SOFT_EDGE_PX)
    is_fringe = (contrast < _PURE_SHARE * strongest) & ~is_inner
    is_sure = is_inner | (contrast > 2 * _GROUND_TOLERANCE)
    return flood(is_sure, ink & ~is_fringe)  # Specks that are both faint and tiny are noise.


def color_edges(pixels: Pixels) -> Mask:
    wide = np.pad(pixels[..., :3], ((1, 1), (1, 1), (0, 0)), mode="edge").astype(np.int16)
    across, down = wide[1:-1, 2:] - wide[1:-1, :-2], wide[2:, 1:-1] - wide[:-2, 1:-1]
    return largest_channel(np.maximum(np.abs(across), np.abs(down))) > _EDGE_CONTRAST


def largest_channel(levels: NDArray[np.integer]) -> NDArray[np.integer]:
    # Many times quicker than `max` along so short an axis.
    return np.asarray(np.maximum(np.maximum(levels[..., 0], levels[..., 1]), levels[..., 2]))
