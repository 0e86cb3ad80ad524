"""Choosing a font for each letter: the scene's, then the packaged ones, then the system's.

A *stand-in* is a font that supplies a letter which the scene's own fonts lack.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from fireworks_render.errors import MediaError
from fireworks_render.media.text.characters import describe, drawn_characters, is_emoji, is_visible
from fireworks_render.media.text.faces import FACES
from fireworks_render.media.text.glyphs import Font

if TYPE_CHECKING:
    from fireworks_render.media.text.typeface import Typeface

BOLD = 700
REGULAR = 400
# The packaged emoji font shows red as stripes, which look wrong when drawn with sparks.
_SOLID_FORMS = {"❤": "♥", "❤\ufe0f": "♥", "♥\ufe0f": "♥"}
_CACHED_LETTERS = 16_384  # This holds every character in a long list of Chinese names.


def open_fonts(name: str | Path, weight: int) -> list[Typeface]:
    """Open a font file, a family, or the fonts of a packaged face."""
    from fireworks_render.media.text import font_files  # Loads HarfBuzz.

    if isinstance(name, Path):
        return [font_files.open_file(name, weight)]
    if name in FACES:
        fonts = [font_files.open_face_font(font, weight) for font in FACES[name].fonts]
        return fonts or [_open_family(font_files.SANS_FAMILY, weight)]
    return [_open_family(name, weight)]


@lru_cache(maxsize=64)
def _open_family(name: str, weight: int) -> Typeface:
    from fireworks_render.media.text import font_files

    return font_files.open_family(name, weight)


@dataclass(frozen=True)
class FontChain:
    """The fonts that a scene names, in order of preference, and the weight that it wants."""

    preferred: tuple[Font, ...]
    weight: int
    stand_in_shift: int = 0  # This is added to the weight of the stand-ins.

    @cached_property
    def _stand_in_weight(self) -> int:
        """The weight that matches the look of the first text font, so that a line looks even."""
        from fireworks_render.media.text.typeface import Typeface

        for font in self.preferred:
            if isinstance(font, Typeface) and not font.is_for_emoji:
                from fireworks_render.media.text.weights import apparent_weight  # Loads NumPy.

                return (apparent_weight(font) or self.weight) + self.stand_in_shift
        return self.weight

    def respell(self, letter: str) -> str:
        """Return the letter, or an equivalent one that the packaged fonts draw better."""
        if letter in _SOLID_FORMS and not any(font.covers(letter) for font in self.preferred):
            return _SOLID_FORMS[letter]
        return letter

    def assign(self, letters: Iterable[str]) -> list[Font]:
        """Return a font for each letter. Raises MediaError for a character that none has."""
        fonts: list[Font] = []
        for letter in letters:
            fonts.append(self._choose(letter, fonts[-1] if fonts else None))
        return fonts

    def _choose(self, letter: str, previous: Font | None) -> Font:
        for font in self.preferred:
            if font.covers(letter):
                return font
        # A joiner or direction mark takes the previous letter's font. Spaces all come from one
        # font, or the gaps on the two sides of a word would differ.
        if previous is not None and not drawn_characters(letter):
            return previous
        candidates = _stand_ins(letter, self._stand_in_weight)
        # Punctuation that several scripts share, such as the Indic danda, keeps its word's font.
        is_punctuation = is_visible(letter) and not letter.isascii() and not letter.isalpha()
        if is_punctuation and previous is not None and previous in candidates:
            return previous
        return candidates[0]


@lru_cache(maxsize=_CACHED_LETTERS)
def _stand_ins(letter: str, weight: int) -> Sequence[Font]:
    # An invisible letter needs no glyph, so any font that has a space will do.
    fonts = _installed_with(letter if is_visible(letter) else " ", weight)
    if fonts:
        return fonts
    characters = drawn_characters(letter)
    missing = [character for character in characters if not _installed_with(character, weight)]
    # If every character exists in some font, it is their combination that no font has.
    names = " with ".join(map(describe, missing[:1] or characters))
    raise MediaError(f"no font has the character {names}; remove it, or add a font that has it")


def _installed_with(letter: str, weight: int) -> Sequence[Font]:
    """Return the packaged fonts that have the letter, or else the best system font that has it."""
    from fireworks_render.media.text import font_files

    files = [
        file
        for file in font_files.packaged_families(weight)
        if font_files.open_installed(file, weight).covers(letter)
    ]
    if is_emoji(letter):
        files = [file for file in files if file.family == font_files.EMOJI_FAMILY] or files
    if files:
        return [font_files.open_installed(file, weight) for file in files]
    for file in sorted(font_files.system_fonts(), key=lambda file: file.distance(weight)):
        font = font_files.open_installed(file, weight)
        if font.covers(letter):
            font_files.report_system_font(file)
            return [font]
    return []
