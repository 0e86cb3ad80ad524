"""Measuring how heavy a font looks, since the weight that a font states is often wrong."""

from __future__ import annotations

from functools import lru_cache
from itertools import islice

import numpy as np

from fireworks_render.media.text import font_files
from fireworks_render.media.text.glyphs import Glyph, Run
from fireworks_render.media.text.raster import draw_glyphs
from fireworks_render.media.text.typeface import Typeface

_SAMPLE = "Hanoes"  # These letters have a typical mix of straight and round strokes.
_PIXELS_PER_EM = 160
_WEIGHTS = range(100, 901, 50)


@lru_cache(maxsize=64)
def apparent_weight(typeface: Typeface) -> int | None:
    """Return the weight at which the packaged sans font's strokes are as thick as this font's.

    Return None if the typeface has no letters to measure.
    """
    letters = "".join(filter(typeface.covers, _SAMPLE))
    if not letters:  # A font for another script is measured on its first letters.
        characters = (chr(code) for code in sorted(typeface.font.face.unicodes))
        letters = "".join(islice(filter(str.isalpha, characters), len(_SAMPLE)))
    stroke = _stroke_em(typeface, letters)
    if not stroke:
        return None
    return min(_WEIGHTS, key=lambda weight: abs(_sans_stroke_em(weight) - stroke))


@lru_cache(maxsize=len(_WEIGHTS))
def _sans_stroke_em(weight: int) -> float:
    return _stroke_em(font_files.open_family(font_files.SANS_FAMILY, weight), _SAMPLE)


def _stroke_em(typeface: Typeface, letters: str) -> float:
    """Return the mean thickness of the letters' strokes, which is 2 * area / perimeter."""
    area = 0
    perimeter = 0
    for shaped in typeface.shape(Run(tuple(letters), right_to_left=False, language="und")):
        ink = draw_glyphs(
            [Glyph(shaped.shape, x=0, y=0, letter=0)], shaped.shape.box, _PIXELS_PER_EM
        )
        coverage = np.pad(ink.coverage.astype(np.int64), 1)
        down = np.diff(coverage, axis=0)[:, 1:]
        across = np.diff(coverage, axis=1)[1:]
        area += int(coverage.sum())
        # The gradient of the coverage adds up to the length of the edges.
        perimeter += int(np.rint(np.sqrt(down * down + across * across)).sum())
    return 2 * area / perimeter / _PIXELS_PER_EM if perimeter else 0.0
