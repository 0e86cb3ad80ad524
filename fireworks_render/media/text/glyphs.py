"""The types that the typesetter shares with every kind of font."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from fireworks_render.geometry import Box


class GlyphShape(Protocol):
    """Something that a font can draw."""

    @property
    def box(self) -> Box:
        """The bounds of its ink."""


class Run(NamedTuple):
    """Neighbouring letters in one font, script and direction."""

    letters: tuple[str, ...]
    right_to_left: bool
    language: str


class ShapedGlyph(NamedTuple):
    """A shape, its offset from the current position, and how far it advances that position."""

    shape: GlyphShape
    x: float
    y: float
    advance: float
    letter: int  # The index of its letter in the run.


class Glyph(NamedTuple):
    """A placed shape. `letter` is an index into the text's visible letters, in reading order."""

    shape: GlyphShape
    x: float
    y: float
    letter: int

    @property
    def box(self) -> Box:
        return self.shape.box.moved(self.x, self.y)


class Font(Protocol):
    def covers(self, letter: str) -> bool: ...

    def script_of(self, letter: str) -> str | None:
        """Return the script whose rules shape the letter, or None if it fits every script."""

    def shape(self, run: Run) -> list[ShapedGlyph]:
        """Return the run's shapes from left to right."""
