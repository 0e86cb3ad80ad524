"""The packaged typefaces that `font` names with a plain word, such as `serif`.

Such a *face* may combine several fonts. Letters that they all lack come from the sans-serif font.
"""

from __future__ import annotations

from typing import NamedTuple


class FaceFont(NamedTuple):
    """One of the packaged fonts that make up a face."""

    package: str
    scale: float  # This factor makes the letters look as large as those of the sans-serif font.
    is_italic: bool = False
    weight_shift: int = 0  # This is added to the weight, to match the face's other fonts.


class Face(NamedTuple):
    fonts: tuple[FaceFont, ...]  # Each letter comes from the first font that has it.
    weight: int  # The default weight.
    # This is added to the weight of fallback fonts. Their strokes are even, so they look lighter
    # than a face that has thick and thin strokes.
    stand_in_shift: int = 0


FACES = {
    "sans": Face(fonts=(), weight=700),
    "serif": Face(
        fonts=(FaceFont("fontpkg_eb_garamond", scale=1.12),), weight=600, stand_in_shift=100
    ),
    # The script font has only Latin letters. An italic is the nearest match for Greek and Cyrillic.
    "script": Face(
        fonts=(
            FaceFont("fontpkg_dancing_script", scale=1.2),
            FaceFont("fontpkg_eb_garamond", scale=1.12, is_italic=True, weight_shift=-250),
        ),
        weight=700,
        stand_in_shift=100,
    ),
}
