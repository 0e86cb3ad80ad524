"""The words or picture of a cue, sized to fit the frame."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from fireworks_render.errors import MediaError
from fireworks_render.media.text.glyphs import Box, enclose
from fireworks_render.scene import CaptionCue, Cue, ImageCue, Rgba, Scene, TextCue, Trace
from fireworks_render.scene.model.cue_parts import Lettering
from fireworks_render.show import figures
from fireworks_render.show.figures.lettering import letter_boxes, set_text
from fireworks_render.show.figures.picture_style import PictureStyle, picture_style
from fireworks_render.show.sky import Point, Sky

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

EDGE = 0.05  # Of the frame. Words keep it clear at each side, as titles do on television.
# Words placed at the very edge are cut off there, as asked, and do not shrink to nothing.
LEAST_ROOM = 0.1
ABOVE_CAPTION = 0.76  # Of the way down to the horizon: clear of two lines in their usual place.
# In heights: a greeting takes one line or two, and a logo is seldom much wider than this.
USUAL_LINES, USUAL_TEXT_ASPECT, USUAL_PICTURE_ASPECT = 1.6, 12.0, 2.0


@dataclass(frozen=True)
class Subject:
    """Text, or the path of a picture, which takes only its height and limits from the lettering."""

    content: str | Path
    lettering: figures.Lettering
    shadow: float = 0.0  # Its strength, as a caption.
    style: PictureStyle = field(default_factory=PictureStyle)

    def check(self) -> None:
        """Raises MediaError for a missing glyph or an unreadable file."""
        if isinstance(self.content, Path):
            figures.image_size(self.content, self.style, self._limits)
        elif figures.count_letters(self.content):
            figures.check_text(self.content, self.lettering)
        else:
            raise MediaError("this text has only invisible characters; write something")

    @cached_property
    def size(self) -> Point:
        if isinstance(self.content, str):
            return figures.text_size(self.content, self.lettering)
        if self.lettering.is_traced:
            points = (point for line in self.strokes for point in line.tolist())
            across, down = zip(*points, strict=True)
            return max(across) - min(across), max(down) - min(down)
        return figures.image_size(self.content, self.style, self._limits)

    @cached_property
    def em(self) -> float:
        """The size of its letters once they are fitted, or of letters that would suit it."""
        if isinstance(self.content, str):
            return set_text(self.content, self.lettering)[1]
        return min(self.size) / 2

    def room(self, center: Point, layout: Sequence[Point] | None) -> Box:
        """What such a subject usually fills, by the cue's keys alone."""
        height, max_width, max_height = self._limits
        if layout:
            letter = Box(-height / 2, -height / 2, height / 2, height / 2)
            return enclose(letter.moved(*place) for place in layout)
        is_text = isinstance(self.content, str)
        across = min(max_width, height * (USUAL_TEXT_ASPECT if is_text else USUAL_PICTURE_ASPECT))
        down = min(max_height, height * (USUAL_LINES if is_text else 1))
        return Box(-across / 2, -down / 2, across / 2, down / 2).moved(*center)

    def boxes(self, center: Point, layout: Sequence[Point] | None) -> list[Box]:
        """The bounds of each letter's ink, or of the picture."""
        if isinstance(self.content, Path):
            width, height = self.size
            return [Box(-width / 2, -height / 2, width / 2, height / 2).moved(*center)]
        boxes = letter_boxes(self.content, self.lettering)
        if not layout:
            return [box.moved(*center) for box in boxes.values()]
        return [box.centered().moved(*layout[letter]) for letter, box in boxes.items()]

    def pixels(self, color: Rgba, pixels_per_unit: float) -> NDArray[np.uint8]:
        if isinstance(self.content, str):
            pixels = figures.caption_text(self.content, self.lettering, color, pixels_per_unit)
        else:
            size = self.size[0] * pixels_per_unit, self.size[1] * pixels_per_unit
            pixels = figures.caption_image(self.content, self.style, size, color)
        if self.shadow:
            return figures.with_shadow(pixels, self.em * pixels_per_unit, self.shadow)
        return pixels

    @cached_property
    def figure(self) -> figures.Figure:
        if isinstance(self.content, str):
            return figures.text_figure(self.content, self.lettering)
        return figures.image_figure(self.content, *self._limits)

    @cached_property
    def strokes(self) -> list[NDArray[np.float32]]:
        if isinstance(self.content, str):
            return figures.trace_text(self.content, self.lettering)
        return figures.trace_svg(self.content, *self._limits)

    @property
    def _limits(self) -> tuple[float, float, float]:
        return self.lettering.height, self.lettering.max_width, self.lettering.max_height


def fit_subject(
    content: str | Path, cue: Cue, height: float, center: Point, sky: Sky, scene: Scene
) -> Subject:
    """The content as a cue's keys set it, kept inside the frame round its centre."""
    keys = cue.path or cue
    assert isinstance(keys, TextCue | ImageCue | CaptionCue | Trace)
    foot = sky.height
    if cue.position is None:
        # Words that the scene does not place stay above the horizon, and above such a caption.
        has_caption = any(
            isinstance(one, CaptionCue) and not one.position for one in scene.timeline
        )
        gives_way = has_caption and not (isinstance(cue, CaptionCue) or keys.says("max_height"))
        foot = min(sky.horizon * (ABOVE_CAPTION if gives_way else 1) + EDGE * sky.height, foot)
    room_x, room_y = (
        max(2 * (min(at, end - at) - EDGE * side), LEAST_ROOM * side)
        for at, end, side in ((center[0], sky.width, sky.width), (center[1], foot, sky.height))
    )
    # A `max_width` past the frame's own asks for words that run off it.
    max_width = keys.max_width * sky.width
    lettering = figures.Lettering(
        font=(),
        lang=None,
        height=height,
        max_width=max_width if keys.max_width > 1 else min(max_width, room_x),
        max_height=min(keys.max_height * sky.height, room_y),
        align=keys.align if isinstance(keys, TextCue | CaptionCue) else "center",
        glyphs=scene.glyphs,
        is_traced=isinstance(keys, Trace),
    )
    if not isinstance(keys, ImageCue):
        lettering = replace(lettering, **{name: getattr(keys, name) for name in Lettering.keys})
    if isinstance(keys, CaptionCue):
        return Subject(content, lettering, _shadow(keys, sky, scene), picture_style(keys, scene))
    return Subject(content, lettering)


def _shadow(cue: CaptionCue, sky: Sky, scene: Scene) -> float:
    if cue.shadow is not None:
        return cue.shadow
    background = scene.background
    has_ground = sky.horizon < sky.height and not background.transparent
    return 1.0 if background.image or background.video or has_ground else 0.0
