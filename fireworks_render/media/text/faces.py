"""The packaged faces that `font` names by a plain word."""

from __future__ import annotations

from typing import NamedTuple


class Cut(NamedTuple):
    """A font in a package."""

    package: str
    scale: float  # Makes its letters look as large as those of the sans, which stands in for it.
    is_italic: bool = False
    weight_shift: int = 0  # Makes it look as heavy as the other cuts of its face.


class Face(NamedTuple):
    cuts: tuple[Cut, ...]  # Each letter comes from the first that has it, and else from the sans.
    weight: int  # Unless the cue says.
    # The eye goes by a face's thick strokes, so an even stand-in needs more than its mean weight.
    stand_in_shift: int = 0


FACES = {
    "sans": Face((), 700),
    "serif": Face((Cut("fontpkg_eb_garamond", 1.12),), 600, 100),
    # The script has only Latin. An italic is the nearest to it in Greek and Cyrillic.
    "script": Face(
        (
            Cut("fontpkg_dancing_script", 1.2),
            Cut("fontpkg_eb_garamond", 1.12, is_italic=True, weight_shift=-250),
        ),
        700,
        100,
    ),
}
