"""The photos of a slideshow: framing them, and zooming them smoothly."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from PIL import Image

from fireworks_render.geometry import Box, PixelBox
from fireworks_render.media.pictures import Pixels, read_picture, scaled_size
from fireworks_render.scene import Rgba

BORDER_SHARE = 0.008  # The border's width, as a share of the photo's mean side.
THINNEST_BORDER_PX = 1.5  # A thinner line would flicker as it moves across the pixels.
# A zooming picture is stored this many times larger than it is shown. Otherwise its sharpness
# would pulse as its pixels move in and out of line with the pixels of the screen.
OVERSAMPLING = 1.25
FILTER_REACH_PX = 3  # The bicubic filter spreads an edge over fewer pixels than this.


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


class ZoomingPicture:
    """A picture that is drawn around a fixed centre, at any scale from `least_scale` to 1."""

    def __init__(self, pixels: Pixels, center: tuple[float, float], least_scale: float) -> None:
        """`pixels` is `OVERSAMPLING` times larger than it is shown. `center` is in pixels."""
        height, width, _ = pixels.shape
        self._center = center
        full_size = Box.around(center, width / OVERSAMPLING, height / OVERSAMPLING)
        self.bounds = PixelBox.covering(full_size.padded(FILTER_REACH_PX))
        # The picture lies on a transparent canvas that covers the bounds even at the least scale,
        # with one pixel to spare on each side.
        canvas_size = self.bounds.width + 2, self.bounds.height + 2
        canvas_width, canvas_height = scaled_size(canvas_size, OVERSAMPLING / least_scale)
        left = (canvas_width - width) // 2
        top = (canvas_height - height) // 2
        self._canvas = Image.new("RGBa", (canvas_width, canvas_height))
        self._canvas.paste(Image.fromarray(pixels).convert("RGBa"), (left, top))
        self._canvas_center = left + width / 2, top + height / 2

    def premultiplied(self, scale: float) -> Pixels:
        """Return the pixels within `bounds`, with their colours multiplied by their alpha."""
        left, top, width, height = self.bounds
        from_center = Box(0, 0, width, height).moved(left - self._center[0], top - self._center[1])
        source = from_center.scaled(OVERSAMPLING / scale).moved(*self._canvas_center)
        return np.asarray(self._canvas.resize((width, height), Image.Resampling.BICUBIC, source))
