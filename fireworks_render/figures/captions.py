"""Drawing text as a caption, which is made of crisp pixels instead of sparks."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from fireworks_render.figures.lettering import TextStyle, set_text
from fireworks_render.figures.text_points import TextPoints, dotted_points
from fireworks_render.geometry import Box, mask_bounds
from fireworks_render.media.text.raster import draw_glyphs, pixel_bounds

_DOT_RADIUS = 0.46  # A share of the distance between dots, so that neighbours nearly touch.


def caption_text(
    text: str,
    lettering: TextStyle,
    color: tuple[float, float, float, float],
    pixels_per_unit: float,
) -> NDArray[np.uint8]:
    """Draw text as straight-alpha sRGB, cropped to its ink. Colour emoji keep their colours."""
    block, units_per_em = set_text(text, lettering)
    pixels_per_em = units_per_em * pixels_per_unit
    if lettering.is_dotted:
        coverage = draw_dots(dotted_points(text, block), block.box, pixels_per_em, _DOT_RADIUS)
        emoji_colors = None
    else:
        ink = draw_glyphs(block.glyphs, block.box, pixels_per_em)
        coverage = ink.coverage
        emoji_colors = ink.paint
    picture = np.empty((*coverage.shape, 4), np.uint8)
    picture[..., :3] = [round(channel * 255) for channel in color[:3]]
    if emoji_colors is not None:
        np.copyto(picture, emoji_colors, where=emoji_colors[..., 3:] > 0)
    picture[..., 3] = np.rint(coverage * np.float32(color[3]))
    return np.ascontiguousarray(picture[mask_bounds(coverage).slices])


def draw_dots(
    dots: TextPoints, box: Box, pixels_per_em: float, radius_in_spacings: float
) -> NDArray[np.uint8]:
    """Draw a disc at each point, and return the coverage of a canvas that holds `box`."""
    left, top, width, height = pixel_bounds(box, pixels_per_em)
    coverage = np.zeros((height, width))
    centers = dots.points * pixels_per_em - (left, top)
    radii = dots.spacings * pixels_per_em * radius_in_spacings
    for (x, y), radius in zip(centers, radii, strict=True):
        # The window around the disc has one extra pixel on each side for its soft edge.
        rows = np.arange(max(int(y - radius - 1), 0), min(int(y + radius + 2), height))[:, None]
        columns = np.arange(max(int(x - radius - 1), 0), min(int(x + radius + 2), width))
        down = rows + 0.5 - y
        across = columns + 0.5 - x
        distance = np.sqrt(down * down + across * across)
        edge_coverage = np.clip(radius + 0.5 - distance, 0, 1)
        diameter = 2 * radius
        opacity = min(1.0, diameter)  # A dot smaller than a pixel is drawn fainter.
        coverage[rows, columns] += edge_coverage * opacity
    return np.asarray(np.rint(np.minimum(coverage, 1) * 255), np.uint8)
