"""Pen strokes, in writing order, for a sparkler that writes or draws."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fireworks_render.media.outlines import drawing_polylines
from fireworks_render.media.text.characters import is_pictograph, visible_letters
from fireworks_render.media.text.glyphs import Box, Glyph, enclose
from fireworks_render.media.text.raster import draw_glyphs, pixel_bounds
from fireworks_render.show.figures.captions import draw_dots
from fireworks_render.show.figures.centerlines import centerlines
from fireworks_render.show.figures.dot_font import PITCH_EM
from fireworks_render.show.figures.figure import fit_size
from fireworks_render.show.figures.lettering import Lettering, set_text
from fireworks_render.show.figures.masks import erode, rim
from fireworks_render.show.figures.text_points import font_dots

Stroke = NDArray[np.float32]

# Light letters have cleaner junctions than bold ones, and their dots stand clear of each other.
_TRACED_WEIGHT = 300
_PIXELS_PER_EM = 128
_MAX_PIXELS = 8_000_000  # A page of text is traced more coarsely; its letters are small anyway.
_JOINING_RADIUS = 0.8  # In spacings: dots this large merge with their diagonal neighbours.
_SOLID_DEPTH_EM = 0.08  # A picture this deep anywhere is a filled shape, not a line drawing.
_INKED = 96  # Under half covered, so that hairlines do not break.


def trace_text(text: str, lettering: Lettering) -> list[Stroke]:
    """The centre lines of each letter in turn. Solid signs, such as a heart, are outlined."""
    block, units_per_em = set_text(text, lettering, _TRACED_WEIGHT)
    if not block.glyphs:
        return []
    letters, canvas = visible_letters(text), _swollen(block.box)
    pixels_per_em = min(_PIXELS_PER_EM, math.sqrt(_MAX_PIXELS / (canvas.width * canvas.height)))
    left, top, width, height = pixel_bounds(canvas, pixels_per_em)
    coverage, owners = np.zeros((height, width), np.int32), np.zeros((height, width), np.int32)
    for number, glyphs in block.glyphs_by_letter().items():
        box = _swollen(enclose(glyph.box for glyph in glyphs))
        x, y, columns, rows = pixel_bounds(box, pixels_per_em)
        area = np.s_[y - top : y - top + rows, x - left : x - left + columns]
        own = _coverage(letters[number], glyphs, box, pixels_per_em)
        owners[area][own > coverage[area]] = number
        coverage[area] += own
    from_right = [unicodedata.bidirectional(letter[0]) in ("R", "AL") for letter in letters]
    lines = centerlines(coverage >= _INKED, owners, from_right)
    strokes = (
        (np.add(line, (left, top)) / pixels_per_em).clip(block.box[:2], block.box[2:])
        for line in lines
    )
    return [((stroke - block.box.center) * units_per_em).astype(np.float32) for stroke in strokes]


def _swollen(box: Box) -> Box:
    """With room for the dot font's dots to swell until they join."""
    return Box(box.left - PITCH_EM, box.top - PITCH_EM, box.right + PITCH_EM, box.bottom + PITCH_EM)


def _coverage(
    letter: str, glyphs: Sequence[Glyph], box: Box, pixels_per_em: float
) -> NDArray[np.uint8]:
    dots = font_dots(glyphs)
    if len(dots.points):
        coverage = draw_dots(dots, box, pixels_per_em, _JOINING_RADIUS)
    else:
        coverage = draw_glyphs(glyphs, box, pixels_per_em).coverage
    mask = coverage >= _INKED
    if is_pictograph(letter) and erode(mask, round(_SOLID_DEPTH_EM * pixels_per_em)).any():
        return rim(mask) * np.uint8(255)
    return coverage


def trace_svg(path: Path, height: float, max_width: float, max_height: float) -> list[Stroke]:
    """The outlines of a drawing's shapes, in the order of the file."""
    lines = [np.array(line, np.float64) for line in drawing_polylines(path)]
    corners = np.concatenate(lines)
    box = Box(*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())
    scale = max(fit_size(box, height, max_width, max_height)) / max(box.width, box.height)
    return [((line - box.center) * scale).astype(np.float32) for line in lines]
