"""Shaping one line: splitting it by direction, font and script, and ordering the runs.

*Shaping* turns letters into positioned glyphs. A *run* is a stretch that is shaped in one piece.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, groupby, zip_longest
from typing import NamedTuple

from fireworks_render.media.text import characters
from fireworks_render.media.text.direction import Slot, visual_slots
from fireworks_render.media.text.fallback import FontChain
from fireworks_render.media.text.glyphs import Font, Glyph, Run, ShapedGlyph

# These scripts get no letter spacing, since it would break the strokes that join their letters.
_JOINED_SCRIPTS = frozenset({"Arab", "Beng", "Deva", "Guru", "Mong", "Syrc"})


class Letter(NamedTuple):
    """A letter or a space, with everything that shaping needs to know about it."""

    text: str
    number: int  # Its index among the visible letters. A space repeats the previous number.
    font: Font
    script: str | None
    slot: Slot


def analyze(text: str, fonts: FontChain) -> list[list[Letter]]:
    """Return the letters of each paragraph."""
    numbers = count()
    return [list(_analyze(line, fonts, numbers)) for line in characters.split_paragraphs(text)]


def _analyze(line: list[str], fonts: FontChain, numbers: Iterator[int]) -> Iterator[Letter]:
    line = [fonts.respell(letter) for letter in line]
    script = None
    number = 0
    for text, font, slot in zip(line, fonts.assign(line), visual_slots(line), strict=True):
        script = font.script_of(text) or script
        number = next(numbers) if characters.is_visible(text) else number
        yield Letter(text, number, font, script, slot)


def measure(letters: Sequence[Letter], language: str, spacing: float) -> list[float]:
    """Return how far each letter moves the pen."""
    advances = [0.0] * len(letters)
    for index, shaped in _shaped(letters, language, spacing):
        advances[index] += shaped.advance
    return advances


def shape_line(letters: Sequence[Letter], language: str, spacing: float) -> list[Glyph]:
    """Return the glyphs that have ink, with the pen starting at 0."""
    glyphs = []
    pen = 0.0
    for index, shaped in _shaped(letters, language, spacing):
        if shaped.shape.box.width and characters.is_visible(letters[index].text):
            glyphs.append(Glyph(shaped.shape, pen + shaped.x, shaped.y, letters[index].number))
        pen += shaped.advance
    return glyphs


def _shaped(
    letters: Sequence[Letter], language: str, spacing: float
) -> Iterator[tuple[int, ShapedGlyph]]:
    """Yield every shape from left to right, with the index of its letter."""
    for indices in _visual_runs(letters):
        first = letters[indices[0]]
        run = Run(
            tuple(letters[index].text for index in indices), first.slot.right_to_left, language
        )
        shapes = first.font.shape(run)
        gap = 0.0 if first.script in _JOINED_SCRIPTS else spacing
        for shaped, following in zip_longest(shapes, shapes[1:]):
            # The spacing follows the last shape of each letter. Negative spacing can take away at
            # most half of the advance.
            if following is None or following.letter != shaped.letter:
                shaped = shaped._replace(advance=max(shaped.advance + gap, shaped.advance / 2))
            yield indices[shaped.letter], shaped


def _visual_runs(letters: Sequence[Letter]) -> list[list[int]]:
    """Return the indices of the letters in each run, with the runs ordered from left to right."""

    def run_key(index: int) -> tuple[object, ...]:
        letter = letters[index]
        from_left, right_to_left = letter.slot
        # Along a run, `from_left` rises or falls in step with `index`, so this offset is constant.
        offset = from_left + index if right_to_left else from_left - index
        return offset, right_to_left, letter.font, letter.script

    runs = [list(run) for _, run in groupby(range(len(letters)), key=run_key)]
    return sorted(runs, key=lambda run: letters[run[0]].slot)
