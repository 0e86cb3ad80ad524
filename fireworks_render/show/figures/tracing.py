"""Pen strokes, in writing order, for a sparkler that writes or draws."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fireworks_render.media.outlines import drawing_polylines
from fireworks_render.media.text.characters import is_pictograph, visible_letters
from fireworks_render.media.text.fallback import REGULAR
from fireworks_render.media.text.glyphs import Box, Glyph, enclose
from fireworks_render.media.text.raster import draw_glyphs, pixel_bounds
from fireworks_render.show.figures.captions import draw_dots
from fireworks_render.show.figures.centerlines import follow, thin
from fireworks_render.show.figures.figure import fit_size
from fireworks_render.show.figures.lettering import Lettering, set_text
from fireworks_render.show.figures.masks import HALF_COVERED, erode, rim
from fireworks_render.show.figures.words import font_dots

Stroke = NDArray[np.float32]

_PIXELS_PER_EM = 96
_WHISKER_PX = 9  # About the width of a regular stem: no real branch is shorter.
_JOINING_RADIUS = 0.8  # In spacings: dots this large merge with their diagonal neighbours.
_SOLID_DEPTH_PX = 8  # A picture that is this deep anywhere is a filled shape, not a line drawing.


def trace_text(text: str, lettering: Lettering) -> list[Stroke]:
    """The centre lines of each letter in turn. Solid signs, such as a heart, are outlined."""
    block, units_per_em = set_text(text, lettering, REGULAR)
    letters = visible_letters(text)
    strokes = [
        stroke.clip(block.box[:2], block.box[2:])  # Swollen dots may reach past the ink.
        for number, glyphs in sorted(block.glyphs_by_letter().items())
        for stroke in _trace_letter(letters[number], glyphs)
    ]
    return [((line - block.box.center) * units_per_em).astype(np.float32) for line in strokes]


def _trace_letter(letter: str, glyphs: Sequence[Glyph]) -> list[NDArray[np.float64]]:
    box = enclose(glyph.box for glyph in glyphs)
    dots = font_dots(glyphs)
    if len(dots.points):
        box = Box(*np.add(box, dots.spacings[0] * np.array([-1, -1, 1, 1])))  # Room to swell.
        coverage = draw_dots(dots, box, _PIXELS_PER_EM, _JOINING_RADIUS)
    else:
        coverage = draw_glyphs(glyphs, box, _PIXELS_PER_EM).coverage
    mask = coverage >= HALF_COVERED
    if is_pictograph(letter) and erode(mask, _SOLID_DEPTH_PX).any():
        mask = rim(mask)
    from_right = unicodedata.bidirectional(letter[0]) in ("R", "AL")
    origin = pixel_bounds(box, _PIXELS_PER_EM)[:2]
    return [
        (line + origin) / _PIXELS_PER_EM for line in follow(thin(mask), _WHISKER_PX, from_right)
    ]


def trace_svg(path: Path, height: float, max_width: float, max_height: float) -> list[Stroke]:
    """The outlines of a drawing's shapes, in the order of the file."""
    lines = [np.array(line, np.float64) for line in drawing_polylines(path)]
    corners = np.concatenate(lines)
    box = Box(*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())
    scale = max(fit_size(box, height, max_width, max_height)) / max(box.width, box.height)
    return [((line - box.center) * scale).astype(np.float32) for line in lines]
