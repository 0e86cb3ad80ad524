"""Pen strokes, in writing order, for a sparkler that writes or draws."""

from __future__ import annotations

import io
import math
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL.PngImagePlugin import PngImageFile

from fireworks_render.errors import MediaError
from fireworks_render.figures.captions import draw_dots
from fireworks_render.figures.centerlines import centerlines
from fireworks_render.figures.dot_font import PITCH_EM
from fireworks_render.figures.lettering import TextStyle, set_text
from fireworks_render.figures.masks import dilate, erode, rim
from fireworks_render.figures.styles import PictureLimits
from fireworks_render.figures.text_points import TextPoints, font_dots
from fireworks_render.geometry import Box, enclose
from fireworks_render.media.outlines import drawing_polylines
from fireworks_render.media.svg import Svg, read_svg
from fireworks_render.media.text.characters import is_pictograph, visible_letters
from fireworks_render.media.text.glyphs import Glyph
from fireworks_render.media.text.raster import draw_glyphs, pixel_bounds

PenStroke = NDArray[np.float32]  # The x and y of each point along it.

_PIXELS_PER_EM = 128
_MAX_PIXELS = 8_000_000  # A page of text is traced more coarsely; its letters are small anyway.
# Dot-matrix letters are joined into lines before they are traced. These two lengths are multiples
# of the distance between dots. The reach joins diagonal neighbours, but does not join accents.
_JOINING_REACH = 1.45
_JOINED_RADIUS = 0.33
_JOINING_STEPS = 8  # The line between two neighbours is made of this many dots.
_TIE_TOLERANCE = 1e-6  # Squared distances that differ by less than this are equal.
# An emoji that has ink this far from its edge is a filled shape, and not a line drawing.
_SOLID_DEPTH_EM = 0.08
# An SVG file with any of these elements is rendered, and the edges in its picture are traced.
_TAGS_WITHOUT_OUTLINES = ("text", "image", "clipPath", "mask")
_DRAWING_PX = 1000  # The longer side of a drawing that is rendered to find its edges.
_EDGE_LEVELS = 40  # A larger step in any channel is an edge, and a smaller one is shading.
_INK_COVERAGE = 96  # This is under half of 255, so that thin lines do not break.


def trace_text(text: str, lettering: TextStyle) -> list[PenStroke]:
    """Trace the centre lines of each letter. Solid signs, such as a heart, are outlined."""
    block, units_per_em = set_text(text, replace(lettering, is_traced=True))
    if not block.glyphs:
        return []
    letters = visible_letters(text)
    bounds = block.box.padded(PITCH_EM)  # Thinning needs empty pixels all round the ink.
    pixels_per_em = min(_PIXELS_PER_EM, math.sqrt(_MAX_PIXELS / (bounds.width * bounds.height)))
    left, top, width, height = pixel_bounds(bounds, pixels_per_em)
    coverage = np.zeros((height, width), np.int32)
    owners = np.zeros((height, width), np.int32)  # The letter that covers most of each pixel.
    for number, glyphs in block.glyphs_by_letter().items():
        box = enclose(glyph.box for glyph in glyphs).padded(PITCH_EM)
        area = pixel_bounds(box, pixels_per_em).moved(-left, -top).slices
        letter_coverage = _coverage(letters[number], glyphs, box, pixels_per_em)
        owners[area][letter_coverage > coverage[area]] = number
        coverage[area] += letter_coverage
    # R and AL are the Unicode classes of letters that are written from right to left.
    from_right = [unicodedata.bidirectional(letter[0]) in ("R", "AL") for letter in letters]
    lines = centerlines(coverage >= _INK_COVERAGE, owners, from_right)
    strokes = []
    for line in lines:
        in_ems = np.add(line, (left, top)) / pixels_per_em
        in_ems = in_ems.clip((block.box.left, block.box.top), (block.box.right, block.box.bottom))
        strokes.append(((in_ems - block.box.center) * units_per_em).astype(np.float32))
    return strokes


def _coverage(
    letter: str, glyphs: Sequence[Glyph], box: Box, pixels_per_em: float
) -> NDArray[np.uint8]:
    dots = font_dots(glyphs)
    if len(dots.points):
        coverage = draw_dots(_joined(dots), box, pixels_per_em, _JOINED_RADIUS)
    else:
        coverage = draw_glyphs(glyphs, box, pixels_per_em).coverage
    mask = coverage >= _INK_COVERAGE
    if is_pictograph(letter) and erode(mask, round(_SOLID_DEPTH_EM * pixels_per_em)).any():
        return np.where(rim(mask), 255, 0).astype(np.uint8)
    return coverage


def _joined(dots: TextPoints) -> TextPoints:
    """Add a line of dots between each two neighbours, unless a third dot is nearer to both."""
    offsets = (dots.points[:, None] - dots.points) / PITCH_EM
    squared_distances = (offsets * offsets).sum(axis=2)
    is_near = squared_distances < _JOINING_REACH * _JOINING_REACH
    pairs = []
    # A dot is also paired with itself, which keeps a dot that has no neighbours.
    for first, second in np.argwhere(np.triu(is_near)):
        # For every dot, find the squared distance to the farther dot of this pair.
        to_farther_end = np.maximum(squared_distances[first], squared_distances[second])
        if to_farther_end.min() > squared_distances[first, second] - _TIE_TOLERANCE:
            pairs.append((first, second))
    starts, ends = dots.points[np.array(pairs).T]
    shares = np.arange(_JOINING_STEPS)[:, None, None] / _JOINING_STEPS
    points = (starts + (ends - starts) * shares).reshape(-1, 2)
    return dots._replace(points=points, spacings=np.full(len(points), PITCH_EM))


def trace_svg(path: Path, limits: PictureLimits) -> list[PenStroke]:
    """Return the outlines of a drawing. A drawing of plain shapes is traced in the file's order."""
    drawing = read_svg(path)
    if any(drawing.root.find(f".//{{*}}{tag}") is not None for tag in _TAGS_WITHOUT_OUTLINES):
        lines = _visible_edges(drawing)
    else:
        lines = [np.array(line, np.float64) for line in drawing_polylines(path)]
    all_points = np.concatenate(lines)
    box = Box(*all_points.min(axis=0).tolist(), *all_points.max(axis=0).tolist())
    scale = max(limits.fit(box)) / max(box.width, box.height)
    return [((line - box.center) * scale).astype(np.float32) for line in lines]


def _visible_edges(drawing: Svg) -> list[NDArray[np.float64]]:
    """Render the drawing, and return strokes along its edges, starting from the top left."""
    width, height = (math.ceil(side * _DRAWING_PX / max(drawing.size())) for side in drawing.size())
    png = PngImageFile(io.BytesIO(drawing.draw(width, height)))
    picture = png.convert("RGBA").convert("RGBa")  # Premultiplying makes all clear pixels equal.
    levels = np.pad(np.asarray(picture, np.int16), ((2, 2), (2, 2), (0, 0)))
    steps = np.abs(levels[1:, 1:] - levels[:-1, 1:]) + np.abs(levels[1:, 1:] - levels[1:, :-1])
    edges = dilate(steps.max(axis=2) > _EDGE_LEVELS)
    if not edges.any():
        raise MediaError(
            f"{drawing.path} has no visible edges to trace; open it in a browser to check it"
        )
    one_letter = np.zeros(edges.shape, np.int32)  # The whole drawing is traced as a single letter.
    return centerlines(edges, one_letter, from_right=[False])
