"""The packaged typefaces that `font` names with a plain word, such as `serif`."""

from __future__ import annotations

from typing import NamedTuple


class FaceFont(NamedTuple):
    """One of the packaged fonts that make up a face."""

    package: str
    scale: float  # It makes the letters look as large as those of the sans, which is the fallback.
    is_italic: bool = False
    weight_shift: int = 0  # It makes the font look as heavy as the other fonts of its face.


class Face(NamedTuple):
    fonts: tuple[FaceFont, ...]  # A letter comes from the first that has it, or else from the sans.
    weight: int  # The default weight.
    # Added to the weight of fallback fonts. Their strokes are even, so they look lighter than a
    # face that has thick and thin strokes.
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
