"""The soft shadow that lets a caption read over bright footage."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

# Each layer's blur in ems, the gain that makes up for thin strokes, and its greatest opacity.
# The close one draws the letters' edges; the wide one calms what is behind the whole line.
_LAYERS = ((0.04, 2.8, 0.62), (0.28, 3.4, 0.55))
_DROP_EM = 0.025
_REACH = 2.6  # In blurs: beyond it, a layer is under one level.
_WIDEST_EM_PX = 400  # A larger caption reads anyway, and its shadow grows no more.
_DARK = 70  # Ink whose brightest channel is under this level gets a light shadow.


def with_shadow(pixels: NDArray[np.uint8], em_px: float, strength: float) -> NDArray[np.uint8]:
    """Straight-alpha pixels over their shadow, widened alike on all sides."""
    em_px = min(em_px, _WIDEST_EM_PX)
    margin = math.ceil(em_px * (_REACH * _LAYERS[-1][0] + _DROP_EM))
    ink = np.pad(pixels, ((margin, margin), (margin, margin), (0, 0)))
    cast = Image.fromarray(np.roll(ink[..., 3], round(_DROP_EM * em_px), axis=0))
    clear = np.ones(ink.shape[:2], np.float32)
    for blur_em, gain, opacity in _LAYERS:
        cover = np.asarray(cast.filter(ImageFilter.GaussianBlur(blur_em * em_px)), np.float32) / 255
        clear *= 1 - np.minimum(np.minimum(cover * gain, 1) * (opacity * strength), 1)
    shadow = np.full_like(ink, 255 if _is_dark(pixels) else 0)
    shadow[..., 3] = np.rint((1 - clear) * 255)
    return np.asarray(Image.alpha_composite(Image.fromarray(shadow), Image.fromarray(ink)))


def _is_dark(pixels: NDArray[np.uint8]) -> bool:
    return bool(pixels[pixels[..., 3] > 0][:, :3].max(initial=0) < _DARK)
