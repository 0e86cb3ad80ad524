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
from fireworks_render.media.text.typesetting import Block

if TYPE_CHECKING:
    from fireworks_render.media.text.raster import DrawnGlyphs

# The spacing in units is this times the root of the em: larger letters get both more sparks and
# larger ones. A line 200 units high has about 200 sparks to a capital.
_SPACING_PER_ROOT_EM = 0.38
_WIDEST_SPACING_EM = 0.045  # Small letters still need three sparks across a stem.
# Letters that the dot font lacks are dotted on a grid that is this many times as fine as its own.
_GRID_DIVISIONS = 2
_DENSE_GRID_DIVISIONS = 3
_END_OF_SIMPLE_ALPHABETS = "\u0600"  # Latin, Greek, Cyrillic, Armenian and Hebrew come before.
_COARSENING = 0.8  # The grid is made coarser by this factor while a long text has too many dots.
_DOT_COVERAGE = 150  # A dot needs more than half coverage, so that gaps in bold letters stay open.


class TextPoints(NamedTuple):
    """Points and their spacings in ems, with the letter and colour of each."""

    points: NDArray[np.float64]
    spacings: NDArray[np.float64]
    letters: NDArray[np.int32]
    colors: NDArray[np.float64]


def text_figure(text: str, lettering: TextStyle) -> Figure:
    block, units_per_em = set_text(text, lettering)
    if lettering.is_dotted or not block.glyphs:
        found = dotted_points(text, block)
        spacing_em = PITCH_EM
    else:
        found = _stippled_points(block, units_per_em)
        spacing_em = median(found.spacings.tolist()) if len(found.spacings) else PITCH_EM
    centers = _letter_centers(block, count_letters(text))
    return Figure(
        points=((found.points - block.box.center) * units_per_em).astype(np.float32),
        colors=found.colors.astype(np.float32),
        letters=found.letters,
        letter_centers=((centers - block.box.center) * units_per_em).astype(np.float32),
        sizes=(found.spacings / spacing_em).astype(np.float32),
        spacing=spacing_em * units_per_em,
        width=block.box.width * units_per_em,
        height=block.box.height * units_per_em,
    )


def font_dots(glyphs: Sequence[Glyph]) -> TextPoints:
    """The dots of those glyphs that come from the dot font."""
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


def dotted_points(text: str, block: Block) -> TextPoints:
    """The dot font's own dots, and the other letters sampled on finer grids."""
    parts = [font_dots(block.glyphs)]
    letters = visible_letters(text)
    grids: dict[int, list[Glyph]] = {}
    for glyph in block.glyphs:
        if not isinstance(glyph.shape, Dots):
            grids.setdefault(_grid_divisions(letters[glyph.letter]), []).append(glyph)
    parts += (_grid_points(glyphs, divisions / PITCH_EM) for divisions, glyphs in grids.items())
    return TextPoints(*map(np.concatenate, zip(*parts, strict=True)))


def _grid_divisions(letter: str) -> int:
    is_simple = unicodedata.normalize("NFD", letter)[0] < _END_OF_SIMPLE_ALPHABETS
    return _GRID_DIVISIONS if is_simple else _DENSE_GRID_DIVISIONS


def _grid_points(glyphs: Sequence[Glyph], dots_per_em: float) -> TextPoints:
    from fireworks_render.media.text.raster import draw_glyphs  # Loads HarfBuzz.

    ink = draw_glyphs(glyphs, enclose(glyph.box for glyph in glyphs), dots_per_em)
    rows, columns = np.nonzero(ink.coverage >= _DOT_COVERAGE)
    if len(rows) > MAX_POINTS:
        return _grid_points(glyphs, dots_per_em * _COARSENING)
    return _points_at(ink, (rows, columns), np.ones(len(rows)), dots_per_em)


def _stippled_points(block: Block, units_per_em: float) -> TextPoints:
    from fireworks_render.media.text.raster import draw_glyphs

    spacing_em = min(_SPACING_PER_ROOT_EM / math.sqrt(units_per_em), _WIDEST_SPACING_EM)
    pixels_per_em = mask_scale(block.box.width, block.box.height, spacing_em)
    ink = draw_glyphs(block.glyphs, block.box, pixels_per_em)
    rows, columns, spacings_px = stipple(ink.coverage >= HALF_COVERED)
    return _points_at(ink, (rows, columns), spacings_px, pixels_per_em)


def _points_at(
    ink: DrawnGlyphs,
    pixels: tuple[NDArray[np.intp], NDArray[np.intp]],
    spacings_px: NDArray[np.float64],
    pixels_per_em: float,
) -> TextPoints:
    colors = np.full((len(spacings_px), 3), np.nan)
    if ink.paint is not None:
        paint = ink.paint[pixels]
        colors = np.where(paint[:, 3:] > 0, paint[:, :3] / 255, colors)
    points = (np.column_stack(pixels[::-1]) + ink.origin + 0.5) / pixels_per_em
    return TextPoints(points, spacings_px / pixels_per_em, ink.letters[pixels], colors)


def _letter_centers(block: Block, count: int) -> NDArray[np.float64]:
    """The middle of each letter's ink. The letters of a ligature share one middle."""
    glyphs_of = block.glyphs_by_letter()
    centers = np.empty((count, 2))
    center = block.box.center
    for letter in range(count):
        if letter in glyphs_of:
            center = enclose(glyph.box for glyph in glyphs_of[letter]).center
        centers[letter] = center
    return centers
