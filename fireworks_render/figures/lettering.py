"""The style of a cue's words, and typesetting them in that style."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from fireworks_render.figures.dot_font import GlyphRows, dot_font
from fireworks_render.geometry import Box, enclose
from fireworks_render.media.text.characters import is_pictograph, split_paragraphs, visible_letters
from fireworks_render.media.text.faces import FACES
from fireworks_render.media.text.fallback import BOLD, FontChain, open_fonts
from fireworks_render.media.text.glyphs import Font
from fireworks_render.media.text.typesetting import Setting, TextBlock, set_columns, typeset

MATRIX = "matrix"
# These are the heights of a line in an ordinary outline font and in the dot-matrix font.
_OUTLINE_LINE_EM = 1.2
_MATRIX_LINE_EM = 1.0
# Light letters have cleaner junctions than bold ones, and their dots do not touch each other.
_TRACED_WEIGHT = 300


@dataclass(frozen=True)
class TextStyle:
    """How words are set. Lengths are in units."""

    font: tuple[str | Path, ...]  # Each is "matrix", the name of a family, or a file.
    lang: str | None
    height: float  # The height of one line.
    max_width: float
    max_height: float
    align: str = "center"
    glyphs: Mapping[str, Sequence[str]] | GlyphRows = ()  # The scene's own dot-matrix characters.
    weight: int | None = None
    spacing: float = 0.0  # The room added between letters, as a share of `height`.
    line_height: float = 1.0  # The distance from line to line, as a multiple of `height`.
    is_traced: bool = False  # Whether a pen writes the letters. `weight` is then the pen's width.
    rows: int | None = None  # If it is set, the typed lines fill columns of this many rows.

    def __post_init__(self) -> None:
        # The glyphs are stored as tuples, so that a style can be the key of a cache.
        glyphs = tuple((letter, tuple(rows)) for letter, rows in dict(self.glyphs).items())
        object.__setattr__(self, "glyphs", glyphs)

    @property
    def is_dotted(self) -> bool:
        return MATRIX in self.font

    @property
    def line_em(self) -> float:
        """The height of a line, in ems."""
        return _MATRIX_LINE_EM if self.is_dotted else _OUTLINE_LINE_EM

    @property
    def em(self) -> float:
        """The size of the letters in units, before they shrink to fit."""
        return self.height / self.line_em


def check_text(text: str, lettering: TextStyle) -> None:
    """Raise MediaError for a font that cannot be opened or a character that no font has."""
    fonts = _font_chain(lettering)
    for letters in split_paragraphs(text):
        fonts.assign(letters)


def text_size(text: str, lettering: TextStyle) -> tuple[float, float]:
    """Return the width and height of the text's ink."""
    block, units_per_em = set_text(text, lettering)
    return block.box.width * units_per_em, block.box.height * units_per_em


def letter_boxes(text: str, lettering: TextStyle) -> dict[int, Box]:
    """Return the bounds of each visible letter's ink, measured from the centre of the text."""
    block, units_per_em = set_text(text, lettering)
    x, y = block.box.center
    return {
        letter: enclose(glyph.box for glyph in glyphs).moved(-x, -y).scaled(units_per_em)
        for letter, glyphs in block.glyphs_by_letter().items()
    }


def lacking_letters(text: str, lettering: TextStyle) -> list[str]:
    """Return the letters that are missing from every font that the cue names, apart from emoji."""
    uses_built_in_face = any(name in FACES for name in lettering.font)
    if not lettering.font or lettering.is_dotted or uses_built_in_face:
        return []
    fonts = _font_chain(lettering).preferred
    letters = dict.fromkeys(visible_letters(text))
    non_emoji = (letter for letter in letters if not is_pictograph(letter))
    return [letter for letter in non_emoji if not any(font.covers(letter) for font in fonts)]


def set_text(text: str, lettering: TextStyle) -> tuple[TextBlock, float]:
    """Return the placed glyphs, measured in ems, and the number of units in one em."""
    line_em = lettering.line_em
    units_per_em = lettering.em
    setting = Setting(
        fonts=_font_chain(lettering),
        language=lettering.lang,
        line_height=line_em * lettering.line_height,
        max_width=lettering.max_width / units_per_em,
        max_height=lettering.max_height / units_per_em,
        align=lettering.align,
        spacing=line_em * lettering.spacing,
    )
    block = set_columns(text, setting, lettering.rows) if lettering.rows else typeset(text, setting)
    return block, units_per_em * block.shrink


def _font_chain(lettering: TextStyle) -> FontChain:
    face = FACES.get(str(lettering.font[0])) if lettering.font else None
    weight = lettering.weight or (face.weight if face else BOLD)
    if lettering.is_traced:
        weight = _TRACED_WEIGHT
    # A weight that the scene asks for is imitated if the font does not have it.
    imitates_weight = lettering.weight == weight and not lettering.is_traced
    fonts: list[Font] = []
    for name in lettering.font:
        if name == MATRIX:
            fonts.append(dot_font(cast("GlyphRows", lettering.glyphs)))
        else:
            fonts += (font.forced if imitates_weight else font for font in open_fonts(name, weight))
    stand_in_shift = face.stand_in_shift if face and not lettering.is_traced else 0
    return FontChain(tuple(fonts), weight, stand_in_shift)
