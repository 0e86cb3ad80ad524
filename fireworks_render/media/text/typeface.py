"""An outline font, shaped by HarfBuzz."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass
from functools import cached_property

import uharfbuzz as hb

from fireworks_render.geometry import EMPTY_BOX, Box
from fireworks_render.media.text.characters import drawn_characters, is_emoji
from fireworks_render.media.text.glyphs import Run, ShapedGlyph

_DRAWABLE_TABLES = frozenset({"glyf", "CFF ", "CFF2", "CBDT", "sbix"})
# Ligatures are off, since each letter of "fi" must be able to burst and be placed separately.
_LATIN_FEATURES = {"liga": False}
# A font that is too bold is thinned by only this share of the excess, to keep its thin strokes.
_THINNING_SHARE = 0.2
# A stem thickens by this much per unit of weight, as in Noto: 0.05 em from weight 400 to 700.
_STEM_EM_PER_WEIGHT = 0.00016


def is_drawable(face: hb.Face) -> bool:
    return face.glyph_count > 0 and not _DRAWABLE_TABLES.isdisjoint(face.table_tags)


def weight_range(face: hb.Face) -> tuple[float, float]:
    """Return the lightest and boldest weights that a face says it has."""
    for axis in face.axis_infos:
        if axis.tag == "wght":
            return axis.min_value, axis.max_value
    weight: float = hb.Font(face).get_style_value(hb.StyleTag.WEIGHT)
    return weight, weight


@dataclass(frozen=True)
class OutlineShape:
    """One glyph of a typeface."""

    typeface: Typeface
    glyph_id: int
    box: Box


class Typeface:
    """A font at one weight. A variable font is set to that weight, as its default may be Thin.

    `extra_weight` thickens or thins the outlines, for a weight that the font does not have.
    `scale` enlarges a font whose letters are unusually small for their font size.
    """

    def __init__(
        self, face: hb.Face, weight: int, extra_weight: float = 0, scale: float = 1
    ) -> None:
        self._weight = weight
        self._extra_weight = extra_weight
        self._scale = scale
        self.font = hb.Font(face)
        self.font.set_variations({"wght": weight})
        if extra_weight:
            thickening = extra_weight * _STEM_EM_PER_WEIGHT
            keeps_letter_widths = False
            self.font.synthetic_bold = (thickening, thickening, keeps_letter_widths)
        self.units_per_em: float = face.upem / scale

    @cached_property
    def forced(self) -> Typeface:
        """This typeface, thickened or thinned if its font does not have the wanted weight."""
        lightest, boldest = weight_range(self.font.face)
        thickening = max(self._weight - boldest, 0)
        thinning = max(lightest - self._weight, 0) * _THINNING_SHARE
        weight_change = thickening - thinning
        if self._extra_weight or not weight_change:
            return self
        return Typeface(self.font.face, self._weight, weight_change, self._scale)

    @cached_property
    def has_color(self) -> bool:
        face = self.font.face
        return bool(face.has_color_paint or face.has_color_layers or face.has_color_png)

    @cached_property
    def is_for_emoji(self) -> bool:
        return self._has("🎉") and not self._has("A")

    def covers(self, letter: str) -> bool:
        if letter.isascii() and self.is_for_emoji:
            return False  # Its space is as wide as an emoji, and its digits are parts of keycaps.
        characters = drawn_characters(letter)
        if len(characters) > 1 and is_emoji(letter) and not (self.is_for_emoji or self.has_color):
            return False  # A font for text may have the parts of a flag, but it cannot join them.
        # HarfBuzz builds a missing accented letter from its parts.
        return all(
            self._has(character) or all(map(self._has, unicodedata.normalize("NFD", character)))
            for character in characters
        )

    def _has(self, character: str) -> bool:
        return bool(self.font.get_nominal_glyph(ord(character)))

    def script_of(self, letter: str) -> str | None:
        buffer = hb.Buffer()
        buffer.add_str(letter)
        buffer.guess_segment_properties()
        script: str | None = buffer.script
        return script

    def shape(self, run: Run) -> list[ShapedGlyph]:
        letter_of_character = [index for index, letter in enumerate(run.letters) for _ in letter]
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(character) for character in "".join(run.letters)])
        buffer.direction = "rtl" if run.right_to_left else "ltr"
        buffer.language = run.language  # Left unset, it would come from the machine's locale.
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.guess_segment_properties()
        hb.shape(self.font, buffer, _LATIN_FEATURES if buffer.script == "Latn" else None)
        units_per_em = self.units_per_em
        return [
            ShapedGlyph(
                self._outline(info.codepoint),
                position.x_offset / units_per_em,
                -position.y_offset / units_per_em,
                position.x_advance / units_per_em,
                letter_of_character[info.cluster],
            )
            for info, position in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)
        ]

    def _outline(self, glyph_id: int) -> OutlineShape:
        extents = self.font.get_glyph_extents(glyph_id)
        if extents is None:
            return OutlineShape(self, glyph_id, EMPTY_BOX)
        left, top, width, height = (length / self.units_per_em for length in extents)
        # HarfBuzz's y points up and its height is negative, while y points down in a Box.
        return OutlineShape(self, glyph_id, Box(left, -top, left + width, -top - height))
