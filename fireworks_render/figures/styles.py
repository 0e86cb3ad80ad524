"""The size and the style that a cue gives to a picture."""

from __future__ import annotations

from typing import NamedTuple

from fireworks_render.geometry import Box, Point
from fireworks_render.scene import Rgba
from fireworks_render.scene.model.cues import Crop


class PictureLimits(NamedTuple):
    """The height that a picture should have, and the room that it must fit. All are in units."""

    height: float
    max_width: float
    max_height: float

    def fit(self, box: Box) -> tuple[float, float]:
        """Scale a box to `height`, or less if it would not fit, and return its new size."""
        # A drawing of one straight line has no height or no width, and that side sets no limit.
        scales = []
        if box.height:
            scales.append(min(self.height, self.max_height) / box.height)
        if box.width:
            scales.append(self.max_width / box.width)
        scale = min(scales)
        return box.width * scale, box.height * scale


class PictureStyle(NamedTuple):
    """How a picture is shown as a caption."""

    crop: Crop | None = None
    focus: Point | None = None  # The point that a crop keeps, in fractions of the picture.
    border: Rgba | None = None
    is_one_color: bool = False
    is_on_dark: bool = False  # Whether the sky behind it would hide black ink.
    is_slide: bool = False  # Whether it is a photo in a slideshow, which is always shown whole.
