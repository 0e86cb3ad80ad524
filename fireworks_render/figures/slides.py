"""Framing the photos of a slideshow."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from PIL import Image

from fireworks_render.media.pictures import Pixels, read_picture, scaled_size
from fireworks_render.scene import Rgba

BORDER_SHARE = 0.008  # The border's width, as a share of the photo's mean side.
THINNEST_BORDER_PX = 1.5  # A thinner line would flicker as it moves across the pixels.
# A zooming picture is stored this many times larger than it is shown. Otherwise its sharpness
# would pulse as its pixels move in and out of line with the pixels of the screen.
OVERSAMPLING = 1.25


def framed_photo(path: Path, size: tuple[float, float], border: Rgba | None) -> Pixels:
    """Return the whole photo inside its border, in straight-alpha sRGB, at about `size` pixels."""
    width, height = scaled_size(size)
    if border is None:
        return read_picture(path, (width, height))
    border_px = round(max(BORDER_SHARE * (width + height) / 2, THINNEST_BORDER_PX * OVERSAMPLING))
    # The photo shrinks to make room for the border, and keeps its proportions.
    shrink = max(1 - 2 * border_px / min(width, height), 0)
    photo = Image.fromarray(read_picture(path, scaled_size((width, height), shrink)))
    levels = tuple(round(255 * channel) for channel in border)
    framed = Image.new("RGBA", (photo.width + 2 * border_px, photo.height + 2 * border_px), levels)
    framed.alpha_composite(photo, (border_px, border_px))
    return np.array(framed)
