"""The texture atlas, which holds the pixels of all the sprites and captions that are in use."""

from __future__ import annotations

import math
from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from fireworks_render.draw.marks import records as drawn
from fireworks_render.draw.marks.zoom import ZoomingPicture
from fireworks_render.draw.raster.blocks import BLOCK
from fireworks_render.grids.layout import Layout
from fireworks_render.kernels.arrays import Bytes
from fireworks_render.show.shots import Caption
from fireworks_render.simulate import records
from fireworks_render.simulate.record_arrays import as_opaque, as_record
from fireworks_render.simulate.records import Records
from fireworks_render.simulate.tables import SpriteUse

# A sprite keeps this many texels for each pixel of its size, since a cue may scale it up.
SPRITE_HEADROOM = 1.5
LARGEST_SPRITE = 2048  # Texels.


class PlacedPicture(NamedTuple):
    """A premultiplied picture, and the position of its top left pixel in the frame.

    The array has the shape (height, width, 4), but its bytes are not in that order. They are stored
    in blocks of 4 x 4 pixels, and each block holds one channel after another.
    """

    blocks: Bytes
    left: int
    top: int


class Atlas:
    """One array of texels for all the pictures in use.

    Its arrays are replaced and never changed, so other threads can go on reading the old ones.
    """

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._sprites: dict[SpriteUse, Bytes] = {}
        self._sprite_order: list[SpriteUse] = []  # This is the order of the simulator's table.
        self._captions: dict[Caption, PlacedPicture] = {}
        self._zooming: dict[Caption, ZoomingPicture] = {}
        self._join_pictures()

    def update(self, sprites: list[SpriteUse], captions: list[Caption]) -> None:
        """Load the pictures that have come into use, and drop the captions that have ended."""
        if sprites == self._sprite_order and captions == list(self._captions):
            return
        self._sprite_order = list(sprites)
        for sprite in set(sprites) - self._sprites.keys():
            self._sprites[sprite] = self._load_sprite(sprite)
        self._zooming = {
            caption: picture for caption, picture in self._zooming.items() if caption in captions
        }
        self._captions = {
            caption: self._captions.get(caption) or self._draw_caption(caption)
            for caption in captions
        }
        self._join_pictures()

    @property
    def picture_count(self) -> int:
        return len(self._captions)

    def insert_pictures(
        self, time: float, marks: Records, stamps: Records, first_stamp: int
    ) -> None:
        """Insert a mark (a record of what to draw) for each caption, on top of its layer.

        `marks` must end with one unused record for each caption.
        """
        self._zoom(time)
        for index, (caption, (blocks, left, top)) in enumerate(self._captions.items()):
            height, width, _ = blocks.shape
            end = len(marks) - self.picture_count + index
            position = bisect_right(marks["layer"], caption.layer, hi=end)
            mark_bytes = as_opaque(marks)
            mark_bytes[position + 1 : end + 1] = mark_bytes[position:end]
            slot = first_stamp + index
            marks[position] = as_record(
                drawn.MARK,
                kind=drawn.PICTURE,
                blend=records.NORMAL,
                layer=caption.layer,
                slot=slot,
                x0=left,
                y0=top,
                x1=left + width,
                y1=top + height,
                head=caption.opacity(time),  # A picture uses this weight as its opacity.
            )
            stamps[slot]["sheet"] = len(self._sprite_order) + index

    def _join_pictures(self) -> None:
        parts = [self._sprites[sprite] for sprite in self._sprite_order]
        parts += [picture.blocks for picture in self._captions.values()]
        rows = []
        offset = 0
        for part in parts:
            height, width, _ = part.shape[-3:]  # A sprite has a further axis for its cells.
            rows.append((offset, width, height))
            offset += part.size
        self.sheets = np.array(rows, drawn.SHEET)
        self.texels: Bytes = np.concatenate([np.empty(0, np.uint8), *map(np.ravel, parts)])

    def _load_sprite(self, use: SpriteUse) -> Bytes:
        from fireworks_render.media.pictures import read_sprite_sheet

        sheet = use.sheet
        side = math.ceil(use.largest_size * self._layout.pixels_per_unit * SPRITE_HEADROOM)
        cells = read_sprite_sheet(
            sheet.image, sheet.columns, sheet.rows, min(max(side, 1), LARGEST_SPRITE)
        )
        if not use.is_premultiplied:
            cells = _premultiplied(cells)
        border = (drawn.SHEET_BORDER, drawn.SHEET_BORDER)
        return np.pad(cells, ((0, 0), border, border, (0, 0)))

    def _draw_caption(self, caption: Caption) -> PlacedPicture:
        scale = self._layout.pixels_per_unit
        x, y = caption.center
        if caption.first_scale < 1:  # The caption is a photo that grows while it is shown.
            from fireworks_render.figures.slides import OVERSAMPLING  # It loads Pillow.

            texels = _premultiplied(caption.subject.pixels(caption.color, scale * OVERSAMPLING))
            center = x * scale, y * scale
            self._zooming[caption] = ZoomingPicture(texels, center, OVERSAMPLING)
            return _placed(np.zeros((1, 1, 4), np.uint8), 0, 0)  # `_zoom` replaces this.
        pixels = _premultiplied(caption.subject.pixels(caption.color, scale))
        height, width, _ = pixels.shape
        return _placed(pixels, round(x * scale - width / 2), round(y * scale - height / 2))

    def _zoom(self, time: float) -> None:
        """Draw the photos of slideshows at the sizes that they have at a time."""
        visible = [caption for caption in self._zooming if caption.opacity(time) > 0]
        for caption in visible:
            blocks, bounds = self._zooming[caption].blocks_at(caption.scale(time))
            self._captions[caption] = PlacedPicture(blocks, bounds.left, bounds.top)
        if visible:
            self._join_pictures()


def _placed(pixels: Bytes, left: int, top: int) -> PlacedPicture:
    """Pad a premultiplied picture with transparent pixels, and arrange it in blocks."""
    height, width, _ = pixels.shape
    # The margins extend the picture to the nearest block boundaries of the frame.
    row_margins = (top % BLOCK, -(top + height) % BLOCK)
    column_margins = (left % BLOCK, -(left + width) % BLOCK)
    padded = np.pad(pixels, (row_margins, column_margins, (0, 0)))
    # The axes are: row of blocks, pixel row, column of blocks, pixel column, channel.
    split = padded.reshape(-1, BLOCK, padded.shape[1] // BLOCK, BLOCK, 4)
    blocks = split.transpose(0, 2, 4, 1, 3)
    return PlacedPicture(blocks.reshape(padded.shape), left - left % BLOCK, top - top % BLOCK)


def _premultiplied(pixels: Bytes) -> Bytes:
    if pixels[..., 3].min(initial=255) == 255:  # Most photos are opaque, and they are large.
        return pixels
    alpha = pixels[..., 3:].astype(np.uint16)
    colors = (pixels[..., :3] * alpha + 127) // 255  # Adding 127 rounds to the nearest integer.
    return np.concatenate([colors, alpha], axis=-1).astype(np.uint8)
