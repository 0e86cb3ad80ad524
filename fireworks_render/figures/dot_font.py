"""The dot-matrix font: characters from the catalogue or from the scene, with or without accents."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import groupby
from pathlib import Path

from fireworks_render.geometry import Box, Point, enclose
from fireworks_render.media.text.characters import is_visible
from fireworks_render.media.text.glyphs import Run, ShapedGlyph

# The pitch is the distance between dots. Eight rows of dots and two empty rows make one em.
PITCH_EM = 0.1
_ROWS = 8
# These three lengths are multiples of the pitch.
_LETTER_GAP = 1.5
_SPACE_WIDTH = 2.5
_ACCENT_GAP = 0.5
_FONT_FILE = Path(__file__).parents[1] / "catalog" / "matrix-font.txt"
_ACCENT_CARRIER = "◌"  # The font file shows each accent on this character.
# These are Unicode's combining classes. Accents of any other class hang below their letter.
_ACCENT_ABOVE = 230
_ACCENT_AT_TOP_RIGHT = 216
# These ask for the plain or the coloured form of a symbol. The font has only one form of each.
_VARIATION_SELECTORS = "\ufe0e\ufe0f"
_SAME_AS = {"❤": "♥", "Ð": "Đ", "ẞ": "ß", "•": "·", "‐": "-"}
_TURKIC_LANGUAGES = frozenset({"tr", "az", "crh", "gag", "kk", "tt"})
_TURKIC_LETTERS = frozenset("ğĞşŞıİəƏ")  # A word with one of these is Turkic, whatever `lang` says.
_MIRRORED = str.maketrans("()[]<>", ")(][><")

DotPattern = tuple[tuple[float, float], ...]  # The column and row of each dot.
GlyphRows = tuple[tuple[str, tuple[str, ...]], ...]  # Characters, each with its rows of dots.


@dataclass(frozen=True)
class Dots:
    """One character: the centres of its dots and its width, in ems."""

    centers: tuple[Point, ...]
    width: float

    @cached_property
    def box(self) -> Box:
        return enclose(Box.around(center, PITCH_EM, PITCH_EM) for center in self.centers)


class DotFont:
    def __init__(self, scene_glyphs: GlyphRows) -> None:
        self._scene_glyphs = {
            _normalized(letter): _scene_glyph(rows) for letter, rows in scene_glyphs
        }
        self._cache: dict[str, Dots | None] = {}

    def covers(self, letter: str) -> bool:
        return self._dots(letter) is not None

    def script_of(self, letter: str) -> None:
        return None

    def shape(self, run: Run) -> list[ShapedGlyph]:
        shapes = []
        for index, letter in enumerate(_with_dotted_i(run)):
            dots = self._dots(letter.translate(_MIRRORED) if run.right_to_left else letter)
            if dots:
                gap = _LETTER_GAP * PITCH_EM if dots.width else 0.0
                shapes.append(ShapedGlyph(dots, gap / 2, 0.0, dots.width + gap, index))
        return shapes[::-1] if run.right_to_left else shapes

    def _dots(self, letter: str) -> Dots | None:
        if letter not in self._cache:
            self._cache[letter] = self._find(_normalized(letter))
        return self._cache[letter]

    def _find(self, letter: str) -> Dots | None:
        """Look in the scene's glyphs, then in the catalogue, then build an accented letter."""
        # A letter such as ß, whose capital is two letters, is not capitalised.
        capital = letter.upper() if len(letter.upper()) == len(letter) else letter
        from_scene = self._scene_glyphs.get(letter) or self._scene_glyphs.get(capital)
        if from_scene:
            return from_scene
        grid = _catalog().get(_SAME_AS.get(capital, capital))
        if grid:
            return _pattern_in_ems(grid, max(column for column, _ in grid) + 1)
        if letter.lower() in self._scene_glyphs:
            return self._scene_glyphs[letter.lower()]
        if not is_visible(letter):
            return _pattern_in_ems((), _SPACE_WIDTH if letter.isspace() else 0.0)
        parts = unicodedata.normalize("NFD", letter)
        base = parts[:-1]
        combining_mark = parts[-1:]
        accent = _catalog().get(_ACCENT_CARRIER + combining_mark)
        dots = self._dots(base) if base and accent else None
        if accent and dots:
            return _add_accent(dots, accent, unicodedata.combining(combining_mark))
        return None


@lru_cache(maxsize=16)
def dot_font(scene_glyphs: GlyphRows) -> DotFont:
    return DotFont(scene_glyphs)


def _with_dotted_i(run: Run) -> Iterator[str]:
    """Yield the letters, with İ for i in Turkic words. In those languages, I is another letter."""
    is_turkic = run.language.lower().partition("-")[0] in _TURKIC_LANGUAGES
    for _, letters in groupby(run.letters, key=str.isalpha):
        word = list(letters)
        keeps_dot = is_turkic or not _TURKIC_LETTERS.isdisjoint(word)
        yield from ("İ" if keeps_dot and letter == "i" else letter for letter in word)


def _normalized(letter: str) -> str:
    return unicodedata.normalize("NFC", letter).rstrip(_VARIATION_SELECTORS)


@cache
def _catalog() -> Mapping[str, DotPattern]:
    """Read the font file. Each column of its tables has a character and then its dots."""
    grids = {}
    for block in _FONT_FILE.read_text(encoding="utf-8").split("\n\n"):
        if block.startswith("|"):
            table = [line.split("|")[1:-1] for line in block.splitlines()]
            for name, *rows in zip(*table, strict=True):
                unpadded = [row[1:] for row in rows]
                # In the file, two columns of text make one pitch.
                grids[name.strip()] = _read_grid(unpadded, column_step=0.5)
    return grids


def _read_grid(rows: Sequence[str], column_step: float) -> DotPattern:
    """Find the dots in some rows of text. `#` is a dot, and `v` is a dot half a row lower."""
    return tuple(
        (column * column_step, row + (0.5 if symbol == "v" else 0.0))
        for row, symbols in enumerate(rows)
        for column, symbol in enumerate(symbols)
        if symbol in "#v"
    )


def _scene_glyph(rows: Sequence[str]) -> Dots:
    """Convert a character that the scene defines. Its last row stands on the baseline."""
    grid = tuple((column, row + _ROWS - len(rows)) for column, row in _read_grid(rows, 1.0))
    return _pattern_in_ems(grid, max(map(len, rows), default=0))


def _pattern_in_ems(grid: DotPattern, columns: float) -> Dots:
    centers = (((column + 0.5) * PITCH_EM, (row + 1 - _ROWS) * PITCH_EM) for column, row in grid)
    return Dots(tuple(centers), columns * PITCH_EM)


def _add_accent(base: Dots, grid: DotPattern, combining_class: int) -> Dots:
    accent = _pattern_in_ems(grid, 0)
    across = base.width / 2 - accent.box.center[0]
    overhang = 0.0
    if combining_class == _ACCENT_ABOVE:
        down = base.box.top - _ACCENT_GAP * PITCH_EM - accent.box.bottom
    elif combining_class == _ACCENT_AT_TOP_RIGHT:
        across = base.width - accent.box.left
        down = -PITCH_EM
        overhang = PITCH_EM
    else:
        down = base.box.bottom - accent.box.top
    moved = tuple((x + across, y + down) for x, y in accent.centers)
    return Dots(base.centers + moved, base.width + overhang)
