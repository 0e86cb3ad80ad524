"""A subject is the text or picture of a cue. It is drawn as a caption, as sparks or by a pen.

The modules that draw are imported only when they are used, since checking a scene needs no NumPy.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from fireworks_render.errors import MediaError
from fireworks_render.figures.lettering import (
    TextStyle,
    check_text,
    letter_boxes,
    set_text,
    text_size,
)
from fireworks_render.figures.styles import PictureLimits, PictureStyle
from fireworks_render.geometry import Box, Point, enclose
from fireworks_render.media.text.characters import count_letters
from fireworks_render.scene import Rgba

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from fireworks_render.figures.figure import Figure

# The usual size of a subject, as multiples of the cue's `height`.
USUAL_TEXT_HEIGHT = 1.6  # A greeting takes one or two lines.
USUAL_TEXT_WIDTH = 12.0
USUAL_PICTURE_WIDTH = 2.0


@dataclass(frozen=True)
class Subject:
    """Text, or the path of a picture. A picture uses only the size limits of `lettering`."""

    content: str | Path
    lettering: TextStyle
    shadow: float = 0.0  # The strength of its shadow when it is a caption.
    style: PictureStyle = field(default_factory=PictureStyle)

    def check(self) -> None:
        """Raise MediaError for a missing glyph or an unreadable file."""
        if isinstance(self.content, Path):
            self._picture_size(self.content)
        elif count_letters(self.content):
            check_text(self.content, self.lettering)
        else:
            raise MediaError(
                "this text has only invisible characters; add a visible one, or remove the cue"
            )

    @cached_property
    def size(self) -> Point:
        """The width and height of its ink, in units."""
        if isinstance(self.content, str):
            return text_size(self.content, self.lettering)
        if self.lettering.is_traced:
            points = (point for line in self.strokes for point in line.tolist())
            xs, ys = zip(*points, strict=True)
            return max(xs) - min(xs), max(ys) - min(ys)
        return self._picture_size(self.content)

    @cached_property
    def em(self) -> float:
        """The font size in units. For a picture, it is a nominal size that scales the shadow."""
        if isinstance(self.content, str):
            _, units_per_em = set_text(self.content, self.lettering)
            return units_per_em
        return min(self.size) / 2

    def room(self, center: Point, layout: Sequence[Point] | None) -> Box:
        """Estimate the subject's box from its size limits alone, without using its content.

        `layout`, if it is given, holds a separate position for each letter.
        """
        height, max_width, max_height = self.limits
        if layout:
            return enclose(Box.around(position, height, height) for position in layout)
        if isinstance(self.content, str):
            usual_width = height * USUAL_TEXT_WIDTH
            usual_height = height * USUAL_TEXT_HEIGHT
        else:
            usual_width = height * USUAL_PICTURE_WIDTH
            usual_height = height
        return Box.around(center, min(usual_width, max_width), min(usual_height, max_height))

    def boxes(self, center: Point, layout: Sequence[Point] | None) -> list[Box]:
        """Return the bounds of each letter's ink, or of the picture."""
        if isinstance(self.content, Path):
            return [Box.around(center, *self.size)]
        boxes = letter_boxes(self.content, self.lettering)
        if not layout:
            return [box.moved(*center) for box in boxes.values()]
        return [Box.around(layout[letter], box.width, box.height) for letter, box in boxes.items()]

    def pixels(self, color: Rgba, pixels_per_unit: float) -> NDArray[np.uint8]:
        """Return the subject as a caption, in straight-alpha sRGB."""
        if isinstance(self.content, str):
            from fireworks_render.figures.captions import caption_text

            pixels = caption_text(self.content, self.lettering, color, pixels_per_unit)
        else:
            pixels = self._picture_pixels(self.content, color, pixels_per_unit)
        if self.shadow:
            from fireworks_render.figures.shadows import with_shadow

            return with_shadow(pixels, self.em * pixels_per_unit, self.shadow)
        return pixels

    @cached_property
    def figure(self) -> Figure:
        """The subject as points for sparks."""
        if isinstance(self.content, str):
            from fireworks_render.figures.text_points import text_figure

            return text_figure(self.content, self.lettering)
        from fireworks_render.figures.logos import image_figure

        return image_figure(self.content, self.limits)

    @cached_property
    def strokes(self) -> list[NDArray[np.float32]]:
        """The subject as pen strokes, in writing order."""
        from fireworks_render.figures.tracing import trace_svg, trace_text

        if isinstance(self.content, str):
            return trace_text(self.content, self.lettering)
        return trace_svg(self.content, self.limits)

    def _picture_pixels(self, path: Path, color: Rgba, pixels_per_unit: float) -> NDArray[np.uint8]:
        from fireworks_render.figures.picture_captions import caption_image
        from fireworks_render.figures.slides import framed_photo

        size = self.size[0] * pixels_per_unit, self.size[1] * pixels_per_unit
        if self.style.is_slide:
            return framed_photo(path, size, self.style.border)
        return caption_image(path, self.style, size, color)

    def _picture_size(self, path: Path) -> Point:
        if self.style.is_slide:
            from fireworks_render.media.pictures import picture_size

            return self.limits.fit(Box(0, 0, *picture_size(path)))
        from fireworks_render.figures.picture_captions import image_size

        return image_size(path, self.style, self.limits)

    @property
    def limits(self) -> PictureLimits:
        lettering = self.lettering
        return PictureLimits(lettering.height, lettering.max_width, lettering.max_height)
