"""Setting text in a space: shaped, wrapped, aligned and shrunk to fit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from fireworks_render.geometry import Box, enclose
from fireworks_render.media.text import characters, shaping
from fireworks_render.media.text.fallback import FontChain
from fireworks_render.media.text.glyphs import Glyph
from fireworks_render.media.text.line_breaks import line_breaks
from fireworks_render.media.text.shaping import Letter
from fireworks_render.media.text.wrapping import Word, wrap

_ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}
_LINE_CLEARANCE_EM = 0.15  # Lines move apart where tall accents would come closer than this.
COLUMN_GAP_EM = 1.6
ROW_SPACING = 1.15  # The rows of a list are this many lines apart, to fit tall scripts.


@dataclass(frozen=True)
class Setting:
    """How text is to be set. Lengths are in ems."""

    fonts: FontChain
    language: str | None
    line_height: float
    max_width: float
    max_height: float
    align: str
    spacing: float = 0.0  # The extra space between letters.


@dataclass(frozen=True)
class TextBlock:
    """Typeset text. Its lengths are in ems."""

    glyphs: tuple[Glyph, ...]
    box: Box  # The bounds of the ink.
    shrink: float  # The scale, 1 or less, at which the text fits its space.

    def glyphs_by_letter(self) -> dict[int, list[Glyph]]:
        groups: dict[int, list[Glyph]] = {}
        for glyph in self.glyphs:
            groups.setdefault(glyph.letter, []).append(glyph)
        return groups


def typeset(text: str, setting: Setting) -> TextBlock:
    language = setting.language or characters.infer_language(text)
    paragraphs = shaping.analyze(text, setting.fonts)
    words = [_split_words(letters, language, setting.spacing) for letters in paragraphs]
    wrapped = wrap(words, setting.max_width, setting.max_height / setting.line_height)
    lines = []
    for letters, paragraph in zip(paragraphs, wrapped, strict=True):
        for line in paragraph:
            line_letters = letters[line[0].start : line[-1].stop] if line else []
            lines.append(shaping.shape_line(line_letters, language, setting.spacing))
    return _fitted(_stack(lines, setting), setting)


def set_columns(text: str, setting: Setting, rows: int) -> TextBlock:
    """Set the typed lines in columns of this many rows. No line is broken."""
    lines = []
    for letters in shaping.analyze(text, setting.fonts):
        typed = "".join(letter.text for letter in letters)
        language = setting.language or characters.infer_language(typed)
        lines.append(shaping.shape_line(letters, language, setting.spacing))
    placed: list[Glyph] = []
    left = 0.0
    for first in range(0, len(lines), rows):
        column = lines[first : first + rows]
        boxes = [enclose(glyph.box for glyph in line) for line in column]
        width = max(box.width for box in boxes)
        for row, (line, box) in enumerate(zip(column, boxes, strict=True)):
            shift = left - box.left + (width - box.width) * _ALIGNMENTS[setting.align]
            baseline = row * setting.line_height * ROW_SPACING
            placed += (glyph._replace(x=glyph.x + shift, y=glyph.y + baseline) for glyph in line)
        left += width + COLUMN_GAP_EM
    return _fitted(placed, setting)


def _fitted(glyphs: Sequence[Glyph], setting: Setting) -> TextBlock:
    box = enclose(glyph.box for glyph in glyphs)
    if not glyphs:
        return TextBlock((), box, 1.0)
    shrink = min(1.0, setting.max_width / box.width, setting.max_height / box.height)
    return TextBlock(tuple(glyphs), box, shrink)


def _split_words(letters: Sequence[Letter], language: str, spacing: float) -> list[Word]:
    advances = shaping.measure(letters, language, spacing)
    breaks = line_breaks([letter.text for letter in letters], language)
    words = []
    for start, next_start in pairwise([0, *breaks, len(letters)]):
        stop = next_start  # The word stops before its trailing spaces.
        while stop > start and letters[stop - 1].text.isspace():
            stop -= 1
        words.append(Word(start, stop, sum(advances[start:stop]), sum(advances[stop:next_start])))
    return words


def _stack(lines: Sequence[Sequence[Glyph]], setting: Setting) -> list[Glyph]:
    """Place the lines below each other, aligned by the bounds of their ink."""
    placed: list[Glyph] = []
    baseline = 0.0
    previous_descent = 0.0  # How far the ink of the line above reaches below its baseline.
    for line in lines:
        box = enclose(glyph.box for glyph in line)
        baseline += max(setting.line_height, previous_descent + _LINE_CLEARANCE_EM - box.top)
        shift = -box.left - box.width * _ALIGNMENTS[setting.align]
        placed += (glyph._replace(x=glyph.x + shift, y=glyph.y + baseline) for glyph in line)
        previous_descent = box.bottom
    return placed
