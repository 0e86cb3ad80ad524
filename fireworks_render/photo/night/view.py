"""A photo and its mask, cropped and scaled to the pixels of the frame.

The *grid* is a second view of the same crop, whose size does not depend on the frame's. Windows and
lamps are chosen on it, so they are the same at every frame size. Smooth light is computed on it.
"""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fireworks_render.geometry import Box
from fireworks_render.media.pictures import picture_size, read_picture, scaled_size
from fireworks_render.photo.analysis import MASK_SIDE
from fireworks_render.photo.filters import Planes, planes_of, smoothstep
from fireworks_render.photo.mask import Material, PhotoMask

# The shorter side of the frame in units, in which all sizes of the night's lighting are given.
SHORT_SIDE = 1080
GRID_SIDE = 540  # The grid's shorter side, in pixels.
ALL_ROWS = slice(None)
# Where sky is added, objects at the photo's top edge fade out over this share of its height.
TOP_FADE = 0.03
# Where ground is added, the photo fades to black over this share of it.
FOOT_FADE = 0.16


class PhotoSource(NamedTuple):
    """A whole photo with its mask, and the part of it that the frame shows."""

    photo: Path
    mask: PhotoMask
    crop: Box

    @classmethod
    def read(cls, photo: Path, mask: Path, crop: Box) -> PhotoSource:
        size = picture_size(mask)
        colors = read_picture(mask, scaled_size(size, min(MASK_SIDE / max(size), 1)))
        return cls(photo, PhotoMask.from_colors(colors), crop)


class View:
    """Holds the cropped photo in 8 bits, and returns any of its rows as values from 0 to 1."""

    def __init__(self, source: PhotoSource, width: int, height: int) -> None:
        self._source = source
        self._shares: dict[tuple[Material, ...], NDArray[np.uint8]] = {}
        self.shape = (height, width)
        self.pixels_per_unit = min(width, height) / SHORT_SIDE
        crop = source.crop
        # These count the rows of sky and of dark ground that are added to the photo.
        self.rows_above = min(round(max(-crop.top, 0) / crop.height * height), height - 1)
        self._rows_below = round(max(crop.bottom - 1, 0) / crop.height * height)
        # The side of one of the mask's pixels, in the frame's pixels.
        self.mask_pixel = width / (crop.width * source.mask.sky.shape[1])

        size = picture_size(source.photo)
        scale = min(width / (crop.width * size[0]), 1)
        self._pixels = self._cropped(read_picture(source.photo, scaled_size(size, scale))[..., :3])
        self.sky = self._cropped(np.rint(source.mask.sky * 255).astype(np.uint8)) / np.float32(255)
        rows = np.arange(height, dtype=np.float32)[:, None]
        # Each row of land is multiplied by this. It is 0 where dark ground is added below.
        self.foot_fade = np.ones_like(rows)
        if self._rows_below:
            last_row = height - self._rows_below
            self.foot_fade = smoothstep(last_row, last_row - FOOT_FADE * height / crop.height, rows)
            self.sky[last_row:] = 0
        if self.rows_above:
            fade_end = self.rows_above + TOP_FADE * height / crop.height
            self.sky = np.maximum(self.sky, smoothstep(fade_end, self.rows_above, rows))

    def colors(self, rows: slice = ALL_ROWS) -> Planes:
        return planes_of(self._pixels[rows])

    def share_of(self, *materials: Material, rows: slice = ALL_ROWS) -> Planes:
        """Return the share of each pixel's land that is any of these materials."""
        if materials not in self._shares:
            is_chosen = np.zeros(len(Material), np.uint8)
            is_chosen[list(materials)] = 255
            self._shares[materials] = self._cropped(is_chosen.take(self._source.mask.land))
        return np.asarray(self._shares[materials][rows] / np.float32(255))

    def sampled(self, planes: Planes, rows: slice) -> Planes:
        """Resize whole-frame planes to this view's size, and return only the given rows."""
        if planes.ndim > 2:
            return np.stack([self.sampled(plane, rows) for plane in planes])
        height, width = self.shape
        first, end, _ = rows.indices(height)
        # Only the rows that the filter reaches are copied into a Pillow image.
        scale = len(planes) / height
        margin = int(scale) + 2
        top = max(int(first * scale) - margin, 0)
        part = Image.fromarray(planes[top : int(end * scale) + margin])
        box = (0, first * scale - top, part.width, min(end * scale - top, part.height))
        return np.asarray(part.resize((width, end - first), Image.Resampling.BILINEAR, box))

    def _cropped(self, pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Crop and scale to the frame. The photo's edge rows are repeated above and below it."""
        rows, columns = pixels.shape[:2]
        left, top, right, bottom = self._source.crop
        box = (left * columns, max(top, 0) * rows, right * columns, min(bottom, 1) * rows)
        size = (self.shape[1], max(self.shape[0] - self.rows_above - self._rows_below, 1))
        part = np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.BICUBIC, box))
        return part.take(np.arange(self.shape[0]) - self.rows_above, axis=0, mode="clip")
