"""The soft shadow that keeps a caption readable over bright footage."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter


class _ShadowLayer(NamedTuple):
    blur_em: float
    gain: float  # Blurring makes thin strokes faint, so their coverage is multiplied by this.
    opacity: float


_CLOSE = _ShadowLayer(blur_em=0.04, gain=2.8, opacity=0.62)  # It outlines the letters.
_WIDE = _ShadowLayer(blur_em=0.28, gain=3.4, opacity=0.55)  # It darkens the area around the text.
_DROP_EM = 0.025  # The shadow lies this far below the letters.
_REACH_IN_BLUR_RADII = 2.6  # A layer is invisible beyond this distance from the ink.
_LARGEST_EM_PX = 400  # A larger caption is easy to read anyway, so its shadow stops growing.
_DARK_INK_LEVEL = 70  # Ink whose brightest channel is under this level gets a light shadow.


def with_shadow(pixels: NDArray[np.uint8], em_px: float, strength: float) -> NDArray[np.uint8]:
    """Add a shadow behind straight-alpha pixels. The result is padded equally on all sides."""
    em_px = min(em_px, _LARGEST_EM_PX)
    margin = math.ceil(em_px * (_REACH_IN_BLUR_RADII * _WIDE.blur_em + _DROP_EM))
    ink = np.pad(pixels, ((margin, margin), (margin, margin), (0, 0)))
    silhouette = Image.fromarray(np.roll(ink[..., 3], round(_DROP_EM * em_px), axis=0))
    transparency = np.ones(ink.shape[:2], np.float32)
    for blur_em, gain, opacity in (_CLOSE, _WIDE):
        blurred = silhouette.filter(ImageFilter.GaussianBlur(blur_em * em_px))
        coverage = np.minimum(np.asarray(blurred, np.float32) / 255 * gain, 1)
        transparency *= 1 - np.minimum(coverage * (opacity * strength), 1)
    shadow = np.full_like(ink, 255 if _is_dark(pixels) else 0)
    shadow[..., 3] = np.rint((1 - transparency) * 255)
    return np.asarray(Image.alpha_composite(Image.fromarray(shadow), Image.fromarray(ink)))


def _is_dark(pixels: NDArray[np.uint8]) -> bool:
    visible = pixels[pixels[..., 3] > 0]
    return bool(visible[:, :3].max(initial=0) < _DARK_INK_LEVEL)
