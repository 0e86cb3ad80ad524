"""Fitting the words or the picture of a cue into the frame."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from fireworks_render.figures.lettering import TextStyle
from fireworks_render.figures.styles import PictureStyle
from fireworks_render.figures.subjects import Subject
from fireworks_render.geometry import Point
from fireworks_render.scene import CaptionCue, Cue, Scene, SlideshowCue, TextCue, Trace
from fireworks_render.scene.model.cue_parts import Lettering, Sized
from fireworks_render.scene.model.cues import OverlayCue
from fireworks_render.show.sky import Sky

EDGE = 0.05  # Words keep this share of the frame clear at each side, as titles on television do.
# Words may always fill this share of the frame, so words at its very edge do not shrink to nothing.
LEAST_ROOM = 0.1
# Words end at this share of the horizon's y, so that they stay above a default caption.
ABOVE_CAPTION = 0.76
DARK_SKY = 0.35  # Black ink cannot be seen on a sky whose channels are all below this.


def fit_subject(
    content: str | Path, cue: Cue, height: float, center: Point, sky: Sky, scene: Scene
) -> Subject:
    """Style the words or the picture as the cue asks, and limit their size to fit the frame."""
    keys = cue.path or cue  # A traced path has its own keys for size and lettering.
    assert isinstance(keys, Sized)
    max_width, max_height = room_for(keys, center, sky, _lowest_y(cue, keys, sky, scene))
    lettering = TextStyle(
        font=(),
        lang=None,
        height=height,
        max_width=max_width,
        max_height=max_height,
        align=keys.align if isinstance(keys, TextCue | OverlayCue) else "center",
        glyphs=scene.glyphs,
        is_traced=isinstance(keys, Trace),
    )
    if isinstance(keys, Lettering):
        lettering = replace(lettering, **{name: getattr(keys, name) for name in Lettering.keys})
    if isinstance(keys, SlideshowCue):
        return Subject(content, lettering, style=PictureStyle(border=keys.border, is_slide=True))
    if isinstance(keys, OverlayCue):
        return Subject(content, lettering, _shadow(keys, sky, scene), _picture_style(keys, scene))
    return Subject(content, lettering)


def room_for(keys: Sized, center: Point, sky: Sky, lowest_y: float) -> tuple[float, float]:
    """Return the largest width and height around a centre that the keys and the frame allow."""
    x, y = center
    room_across = max(2 * (min(x, sky.width - x) - EDGE * sky.width), LEAST_ROOM * sky.width)
    room_down = max(2 * (min(y, lowest_y - y) - EDGE * sky.height), LEAST_ROOM * sky.height)
    width = keys.max_width * sky.width
    if keys.max_width <= 1:  # A larger value asks for words that run off the frame.
        width = min(width, room_across)
    return width, min(keys.max_height * sky.height, room_down)


def _lowest_y(cue: Cue, keys: Sized, sky: Sky, scene: Scene) -> float:
    """Return the lowest y that a cue may reach.

    A cue with no position stays above the horizon, and above a caption in its default position.
    """
    if cue.position is not None:
        return sky.height
    has_caption = any(
        isinstance(other, CaptionCue) and not other.position for other in scene.timeline
    )
    keeps_its_room = isinstance(cue, CaptionCue) or keys.is_written("max_height")
    bottom = sky.horizon
    if has_caption and not keeps_its_room:
        bottom *= ABOVE_CAPTION
    return min(bottom + EDGE * sky.height, sky.height)


def _shadow(cue: OverlayCue, sky: Sky, scene: Scene) -> float:
    """Return the strength of a caption's shadow. By default, a plain sky needs no shadow."""
    if cue.shadow is not None:
        return cue.shadow
    background = scene.background
    has_ground = sky.horizon < sky.height and not background.transparent
    has_detail_behind = background.image or background.video or has_ground
    return 1.0 if has_detail_behind else 0.0


def _picture_style(cue: OverlayCue, scene: Scene) -> PictureStyle:
    if not isinstance(cue, CaptionCue) or isinstance(cue.caption, str):
        return PictureStyle()
    background = scene.background
    is_plain = not (background.image or background.video or background.transparent)
    colors = background.gradient or [background.color]
    is_dark = all(max(color[:3]) < DARK_SKY for color in colors)
    return PictureStyle(
        crop=cue.caption.crop,
        focus=cue.caption.focus,
        border=cue.caption.border,
        is_one_color=cue.color is not None,
        is_on_dark=is_plain and is_dark,
    )
