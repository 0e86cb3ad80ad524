"""Turning text into points, which are spread over outline letters or lie on the dot font's grid."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Sequence
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.figures.dot_font import PITCH_EM, Dots
from fireworks_render.figures.figure import MAX_POINTS, Figure
from fireworks_render.figures.lettering import TextStyle, set_text
from fireworks_render.figures.masks import HALF_COVERED
from fireworks_render.figures.stipple import mask_scale, stipple
from fireworks_render.geometry import enclose
from fireworks_render.media.text.characters import count_letters, visible_letters
from fireworks_render.media.text.glyphs import Glyph
from fireworks_render.media.text.typesetting import TextBlock

if TYPE_CHECKING:
    from fireworks_render.media.text.raster import DrawnGlyphs

# The spacing in units is this factor times the square root of the font size, so larger letters get
# both more and larger sparks. In a line 200 units high, a capital letter has about 200 sparks.
_SPACING_PER_ROOT_EM = 0.38
_WIDEST_SPACING_EM = 0.045  # Small letters still need three sparks across a stem.
# A letter that the dot font lacks is sampled on a grid this many times finer than the font's grid.
# Scripts with more detail, such as Arabic and Chinese, use the dense grid.
_GRID_DIVISIONS = 2
_DENSE_GRID_DIVISIONS = 3
_END_OF_SIMPLE_ALPHABETS = "\u0600"  # Latin, Greek, Cyrillic, Armenian and Hebrew come first.
_COARSENING = 0.8  # The grid is made coarser by this factor while a long text has too many dots.
_LEAST_DOT_COVERAGE = 150  # Out of 255. It is over half, so that gaps in bold letters stay open.


class TextPoints(NamedTuple):
    """Points and their spacings in ems, with the letter and colour of each.

    Only colour emoji have colours. The colour of any other point is NaN.
    """

    points: NDArray[np.float64]
    spacings: NDArray[np.float64]
    letters: NDArray[np.int32]
    colors: NDArray[np.float64]


def text_figure(text: str, lettering: TextStyle) -> Figure:
    block, units_per_em = set_text(text, lettering)
    if lettering.is_dotted or not block.glyphs:
        sampled = dotted_points(text, block)
        spacing_em = PITCH_EM
    else:
        sampled = _stippled_points(block, units_per_em)
        spacing_em = median(sampled.spacings.tolist()) if len(sampled.spacings) else PITCH_EM
    centers = _letter_centers(block, count_letters(text))
    return Figure(
        points=((sampled.points - block.box.center) * units_per_em).astype(np.float32),
        colors=sampled.colors.astype(np.float32),
        letters=sampled.letters,
        letter_centers=((centers - block.box.center) * units_per_em).astype(np.float32),
        sizes=(sampled.spacings / spacing_em).astype(np.float32),
        spacing=spacing_em * units_per_em,
        width=block.box.width * units_per_em,
        height=block.box.height * units_per_em,
    )


def font_dots(glyphs: Sequence[Glyph]) -> TextPoints:
    """Return the dots of those glyphs that come from the dot font."""
    dots = [
        (glyph.x + x, glyph.y + y, glyph.letter)
        for glyph in glyphs
        if isinstance(glyph.shape, Dots)
        for x, y in glyph.shape.centers
    ]
    table = np.array(dots).reshape(-1, 3)
    spacings = np.full(len(dots), PITCH_EM)
    colors = np.full((len(dots), 3), np.nan)
    return TextPoints(table[:, :2], spacings, table[:, 2].astype(np.int32), colors)


def dotted_points(text: str, block: TextBlock) -> TextPoints:
    """Return the dots of dot-matrix text. Letters that the font lacks use finer grids."""
    parts = [font_dots(block.glyphs)]
    letters = visible_letters(text)
    glyphs_by_divisions: dict[int, list[Glyph]] = {}
    for glyph in block.glyphs:
        if not isinstance(glyph.shape, Dots):
            glyphs_by_divisions.setdefault(_grid_divisions(letters[glyph.letter]), []).append(glyph)
    parts += (
        _grid_points(glyphs, divisions / PITCH_EM)
        for divisions, glyphs in glyphs_by_divisions.items()
    )
    return TextPoints(
        points=np.concatenate([part.points for part in parts]),
        spacings=np.concatenate([part.spacings for part in parts]),
        letters=np.concatenate([part.letters for part in parts]),
        colors=np.concatenate([part.colors for part in parts]),
    )


def _grid_divisions(letter: str) -> int:
    is_simple = unicodedata.normalize("NFD", letter)[0] < _END_OF_SIMPLE_ALPHABETS
    return _GRID_DIVISIONS if is_simple else _DENSE_GRID_DIVISIONS


def _grid_points(glyphs: Sequence[Glyph], dots_per_em: float) -> TextPoints:
    from fireworks_render.media.text.raster import draw_glyphs  # Loads HarfBuzz.

    ink = draw_glyphs(glyphs, enclose(glyph.box for glyph in glyphs), dots_per_em)
    rows, columns = np.nonzero(ink.coverage >= _LEAST_DOT_COVERAGE)
    if len(rows) > MAX_POINTS:
        return _grid_points(glyphs, dots_per_em * _COARSENING)
    return _points_at(ink, rows, columns, np.ones(len(rows)), dots_per_em)


def _stippled_points(block: TextBlock, units_per_em: float) -> TextPoints:
    from fireworks_render.media.text.raster import draw_glyphs

    spacing_em = min(_SPACING_PER_ROOT_EM / math.sqrt(units_per_em), _WIDEST_SPACING_EM)
    pixels_per_em = mask_scale(block.box.width, block.box.height, spacing_em)
    ink = draw_glyphs(block.glyphs, block.box, pixels_per_em)
    rows, columns, spacings_px = stipple(ink.coverage >= HALF_COVERED)
    return _points_at(ink, rows, columns, spacings_px, pixels_per_em)


def _points_at(
    ink: DrawnGlyphs,
    rows: NDArray[np.intp],
    columns: NDArray[np.intp],
    spacings_px: NDArray[np.float64],
    pixels_per_em: float,
) -> TextPoints:
    colors = np.full((len(spacings_px), 3), np.nan)
    if ink.paint is not None:
        paint = ink.paint[rows, columns]
        colors = np.where(paint[:, 3:] > 0, paint[:, :3] / 255, colors)
    points = (np.column_stack([columns, rows]) + ink.origin + 0.5) / pixels_per_em
    return TextPoints(points, spacings_px / pixels_per_em, ink.letters[rows, columns], colors)


def _letter_centers(block: TextBlock, count: int) -> NDArray[np.float64]:
    """Return the middle of each letter's ink. The letters of a ligature share one middle."""
    glyphs_by_letter = block.glyphs_by_letter()
    centers = np.empty((count, 2))
    center = block.box.center
    for letter in range(count):
        # A letter with no glyph is part of a ligature, and keeps the previous centre.
        if letter in glyphs_by_letter:
            center = enclose(glyph.box for glyph in glyphs_by_letter[letter]).center
        centers[letter] = center
    return centers
