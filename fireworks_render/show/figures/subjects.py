"""The words or picture of a cue, sized to fit the frame."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from fireworks_render.errors import MediaError
from fireworks_render.scene import CaptionCue, ImageCue, Rgba, Scene, TextCue, Trace
from fireworks_render.show import figures
from fireworks_render.show.sky import Point, Sky

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

EDGE = 0.03  # The share of the frame that words keep clear at each side.
MAX_HEIGHT = 0.8  # Of the frame.
# Words placed at the very edge are cut off there, as asked, and do not shrink to nothing.
LEAST_ROOM = 0.1


@dataclass(frozen=True)
class Subject:
    """Text, or the path of a picture, which takes only its height and limits from the lettering."""

    content: str | Path
    lettering: figures.Lettering

    def check(self) -> None:
        """Raises MediaError for a missing glyph or an unreadable file."""
        if isinstance(self.content, Path):
            figures.image_size(self.content, *self._limits)
        elif figures.count_letters(self.content):
            figures.check_text(self.content, self.lettering)
        else:
            raise MediaError("this text has only invisible characters; write something")

    @cached_property
    def size(self) -> Point:
        if isinstance(self.content, str):
            return figures.text_size(self.content, self.lettering)
        return figures.image_size(self.content, *self._limits)

    def figure(self) -> figures.Figure:
        return self._figure

    def strokes(self) -> list[NDArray[np.float32]]:
        return self._strokes

    def pixels(self, color: Rgba, pixels_per_unit: float) -> NDArray[np.uint8]:
        if isinstance(self.content, str):
            return figures.caption_text(self.content, self.lettering, color, pixels_per_unit)
        return figures.caption_image(self.content, *self._limits, pixels_per_unit)

    @cached_property
    def _figure(self) -> figures.Figure:
        if isinstance(self.content, str):
            return figures.text_figure(self.content, self.lettering)
        return figures.image_figure(self.content, *self._limits)

    @cached_property
    def _strokes(self) -> list[NDArray[np.float32]]:
        if isinstance(self.content, str):
            return figures.trace_text(self.content, self.lettering)
        return figures.trace_svg(self.content, *self._limits)

    @property
    def _limits(self) -> tuple[float, float, float]:
        return self.lettering.height, self.lettering.max_width, self.lettering.max_height


def fit_subject(
    content: str | Path,
    keys: TextCue | ImageCue | CaptionCue | Trace,
    height: float,
    center: Point,
    sky: Sky,
    scene: Scene,
) -> Subject:
    """The content as a cue's keys set it, kept inside the frame round its centre."""
    room_x, room_y = (
        side * max(2 * (min(at, side - at) / side - EDGE), LEAST_ROOM)
        for at, side in zip(center, (sky.width, sky.height), strict=True)
    )
    # A `max_width` past the frame's own asks for words that run off it.
    max_width = keys.max_width * sky.width
    lettering = figures.Lettering(
        font=() if isinstance(keys, ImageCue) else keys.font,
        lang=None if isinstance(keys, ImageCue) else keys.lang,
        height=height,
        max_width=max_width if keys.max_width > 1 else min(max_width, room_x),
        max_height=min(MAX_HEIGHT * sky.height, room_y),
        align=keys.align if isinstance(keys, TextCue | CaptionCue) else "center",
        glyphs=scene.glyphs,
    )
    return Subject(content, lettering)
