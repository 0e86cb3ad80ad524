"""Drawing outline glyphs as pixels."""

from __future__ import annotations

import io
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

from fireworks_render.geometry import Box, PixelBox
from fireworks_render.media.text.glyphs import Glyph
from fireworks_render.media.text.typeface import OutlineShape


@dataclass(frozen=True)
class DrawnGlyphs:
    """Drawn glyphs. `origin` is the x and y of the first pixel, from the origin of the text."""

    coverage: NDArray[np.uint8]
    letters: NDArray[np.int32]  # The index of the letter that covers each pixel.
    paint: NDArray[np.uint8] | None  # The RGBA of any colour glyphs, such as emoji.
    origin: tuple[int, int]


def pixel_bounds(box: Box, pixels_per_em: float) -> PixelBox:
    """Return the whole pixels that a box touches."""
    return PixelBox.covering(box.scaled(pixels_per_em))


def draw_glyphs(glyphs: Sequence[Glyph], box: Box, pixels_per_em: float) -> DrawnGlyphs:
    """Draw the glyphs that have outlines, on a canvas that holds `box`."""
    left, top, width, height = pixel_bounds(box, pixels_per_em)
    coverage = np.zeros((height, width), np.uint8)
    letters = np.zeros((height, width), np.int32)
    paint = None
    for glyph in glyphs:
        outline = glyph.shape
        if not isinstance(outline, OutlineShape):
            continue
        bounds = pixel_bounds(glyph.box, pixels_per_em)
        area = bounds.moved(-left, -top).slices
        pen = (glyph.x * pixels_per_em - bounds.left, glyph.y * pixels_per_em - bounds.top)
        placement = _Placement(outline, pen, pixels_per_em, (bounds.width, bounds.height))
        colored = _paint(placement) if outline.typeface.has_color else None
        alpha = _fill(placement) if colored is None else colored[..., 3]
        # Where glyphs overlap, a pixel belongs to the letter that covers more of it.
        letters[area][alpha > coverage[area]] = glyph.letter
        # Coverage is added, since blending would leave a seam between joined letters.
        coverage[area] += np.minimum(alpha, 255 - coverage[area])
        if colored is not None:
            paint = np.zeros((height, width, 4), np.uint8) if paint is None else paint
            paint[area][alpha > 0] = colored[alpha > 0]
    return DrawnGlyphs(coverage, letters, paint, (left, top))


@dataclass(frozen=True)
class _Placement:
    """Where one glyph is drawn, on a small canvas of its own."""

    outline: OutlineShape
    pen: tuple[float, float]  # The glyph's origin on that canvas, in pixels.
    pixels_per_em: float
    size: tuple[int, int]

    def configure(self, rasterizer: hb.RasterDraw | hb.RasterPaint) -> None:
        scale = self.pixels_per_em / self.outline.typeface.units_per_em
        rasterizer.transform = (scale, 0, 0, -scale, *self.pen)
        rasterizer.extents = hb.RasterExtents(0, 0, *self.size, 0)  # A stride of 0 is automatic.

    def pixels(self, image: hb.RasterImage, channels: int) -> NDArray[np.uint8]:
        width, height = self.size
        rows = np.frombuffer(image.buffer, np.uint8).reshape(height, -1)
        return rows[:, : width * channels].reshape(height, width, channels)


def _fill(placement: _Placement) -> NDArray[np.uint8]:
    rasterizer = hb.RasterDraw()
    placement.configure(rasterizer)
    rasterizer.draw_glyph(placement.outline.typeface.font, placement.outline.glyph_id)
    return placement.pixels(rasterizer.render(), channels=1)[..., 0]


def _paint(placement: _Placement) -> NDArray[np.uint8] | None:
    """Return a colour glyph as straight RGBA, or None if this glyph is plain."""
    from PIL import Image

    font = placement.outline.typeface.font
    glyph_id = placement.outline.glyph_id
    png = font.get_glyph_color_png(glyph_id).data
    if png:
        bitmap = Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA")
        return np.asarray(bitmap.resize(placement.size, Image.Resampling.BICUBIC))
    rasterizer = hb.RasterPaint()
    placement.configure(rasterizer)
    rasterizer.foreground = hb.Color(255, 255, 255, 255)
    if not rasterizer.paint_glyph_or_fail(font, glyph_id):
        return None
    bgra = placement.pixels(rasterizer.render(), channels=4)
    premultiplied = bgra[..., [2, 1, 0, 3]]
    image = Image.frombytes("RGBa", placement.size, premultiplied.tobytes())
    return np.asarray(image.convert("RGBA"))
