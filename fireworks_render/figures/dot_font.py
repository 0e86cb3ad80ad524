"""The dot-matrix font: the catalogue's characters, the scene's own, and accents on either."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import groupby
from pathlib import Path

from fireworks_render.geometry import Box, Point, enclose
from fireworks_render.media.text.characters import is_visible
from fireworks_render.media.text.glyphs import Run, Shaped

PITCH_EM = 0.1  # Eight rows and two empty ones make a line of one em.
_ROWS = 8
# These three are counted in dots.
_LETTER_GAP = 1.5
_SPACE_WIDTH = 2.5
_ACCENT_GAP = 0.5
_FONT_FILE = Path(__file__).parents[1] / "catalog" / "matrix-font.txt"
_ACCENT_CARRIER = "◌"  # The font file shows each accent on this character.
# These are Unicode's combining classes. Accents of any other class hang below their letter.
_ABOVE = 230
_AT_TOP_RIGHT = 216
_SELECTORS = "\ufe0e\ufe0f"  # These choose a plain or a coloured heart, and the font has only one.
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
        self._own = {_plain(letter): _own_glyph(rows) for letter, rows in scene_glyphs}
        self._known: dict[str, Dots | None] = {}

    def covers(self, letter: str) -> bool:
        return self._dots(letter) is not None

    def script_of(self, letter: str) -> None:
        return None

    def shape(self, run: Run) -> list[Shaped]:
        shapes = []
        for index, letter in enumerate(_with_dotted_i(run)):
            dots = self._dots(letter.translate(_MIRRORED) if run.right_to_left else letter)
            if dots:
                gap = _LETTER_GAP * PITCH_EM if dots.width else 0.0
                shapes.append(Shaped(dots, gap / 2, 0.0, dots.width + gap, index))
        return shapes[::-1] if run.right_to_left else shapes

    def _dots(self, letter: str) -> Dots | None:
        if letter not in self._known:
            self._known[letter] = self._find(_plain(letter))
        return self._known[letter]

    def _find(self, letter: str) -> Dots | None:
        capital = letter.upper() if len(letter.upper()) == len(letter) else letter
        own = self._own.get(letter) or self._own.get(capital)
        if own:
            return own
        grid = _catalog().get(_SAME_AS.get(capital, capital))
        if grid:
            return _place(grid, max(column for column, _ in grid) + 1)
        if letter.lower() in self._own:
            return self._own[letter.lower()]
        if not is_visible(letter):
            return _place((), _SPACE_WIDTH if letter.isspace() else 0.0)
        parts = unicodedata.normalize("NFD", letter)
        base = parts[:-1]
        mark = parts[-1:]
        accent = _catalog().get(_ACCENT_CARRIER + mark)
        dots = self._dots(base) if base and accent else None
        if accent and dots:
            return _add_accent(dots, accent, unicodedata.combining(mark))
        return None


@lru_cache(maxsize=16)
def dot_font(scene_glyphs: GlyphRows) -> DotFont:
    return DotFont(scene_glyphs)


def _with_dotted_i(run: Run) -> Iterator[str]:
    """Turkish and its relatives keep the dot on the capital of i: I is another letter."""
    is_turkic = run.language.lower().partition("-")[0] in _TURKIC_LANGUAGES
    for _, letters in groupby(run.letters, key=str.isalpha):
        word = list(letters)
        keeps_dot = is_turkic or not _TURKIC_LETTERS.isdisjoint(word)
        yield from ("İ" if keeps_dot and letter == "i" else letter for letter in word)


def _plain(letter: str) -> str:
    return unicodedata.normalize("NFC", letter).rstrip(_SELECTORS)


@cache
def _catalog() -> Mapping[str, DotPattern]:
    grids = {}
    for block in _FONT_FILE.read_text(encoding="utf-8").split("\n\n"):
        if block.startswith("|"):
            table = [line.split("|")[1:-1] for line in block.splitlines()]
            for name, *rows in zip(*table, strict=True):
                grids[name.strip()] = _read_grid([row[1:] for row in rows], column_step=0.5)
    return grids


def _read_grid(rows: Sequence[str], column_step: float) -> DotPattern:
    """The dots in some rows of text. `#` is a dot, and `v` is a dot half a row lower."""
    return tuple(
        (column * column_step, row + (0.5 if mark == "v" else 0.0))
        for row, marks in enumerate(rows)
        for column, mark in enumerate(marks)
        if mark in "#v"
    )


def _own_glyph(rows: Sequence[str]) -> Dots:
    """A scene's character, whose last row stands on the baseline."""
    grid = tuple((column, row + _ROWS - len(rows)) for column, row in _read_grid(rows, 1.0))
    return _place(grid, max(map(len, rows), default=0))


def _place(grid: DotPattern, columns: float) -> Dots:
    centers = (((column + 0.5) * PITCH_EM, (row + 1 - _ROWS) * PITCH_EM) for column, row in grid)
    return Dots(tuple(centers), columns * PITCH_EM)


def _add_accent(base: Dots, grid: DotPattern, combining_class: int) -> Dots:
    accent = _place(grid, 0)
    across = base.width / 2 - accent.box.center[0]
    down = base.box.bottom - accent.box.top
    if combining_class == _ABOVE:
        down = base.box.top - _ACCENT_GAP * PITCH_EM - accent.box.bottom
    elif combining_class == _AT_TOP_RIGHT:
        across = base.width - accent.box.left
        down = -PITCH_EM
    moved = tuple((x + across, y + down) for x, y in accent.centers)
    overhang = PITCH_EM if combining_class == _AT_TOP_RIGHT else 0.0
    return Dots(base.centers + moved, base.width + overhang)
