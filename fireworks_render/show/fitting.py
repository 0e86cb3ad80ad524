"""Fitting the words or the picture of a cue into the frame."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from fireworks_render.figures.lettering import Lettering
from fireworks_render.figures.styles import PictureStyle
from fireworks_render.figures.subjects import Subject
from fireworks_render.geometry import Point
from fireworks_render.scene import CaptionCue, Cue, ImageCue, Scene, TextCue, Trace
from fireworks_render.scene.model import cue_parts
from fireworks_render.show.sky import Sky

EDGE = 0.05  # Of the frame. Words keep it clear at each side, as titles do on television.
# Words placed at the very edge are cut off there, as asked, and do not shrink to nothing.
LEAST_ROOM = 0.1
ABOVE_CAPTION = 0.76  # Of the way down to the horizon: clear of two lines in their usual place.
DARK_SKY = 0.35  # A sky whose every channel is under this share hides black.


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
    lettering = Lettering(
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
        lettering = replace(
            lettering, **{name: getattr(keys, name) for name in cue_parts.Lettering.keys}
        )
    if isinstance(keys, CaptionCue):
        return Subject(content, lettering, _shadow(keys, sky, scene), _picture_style(keys, scene))
    return Subject(content, lettering)


def _shadow(cue: CaptionCue, sky: Sky, scene: Scene) -> float:
    if cue.shadow is not None:
        return cue.shadow
    background = scene.background
    has_ground = sky.horizon < sky.height and not background.transparent
    return 1.0 if background.image or background.video or has_ground else 0.0


def _picture_style(cue: CaptionCue, scene: Scene) -> PictureStyle:
    if isinstance(cue.caption, str):
        return PictureStyle()
    sky = scene.background
    is_plain = not (sky.image or sky.video or sky.transparent)
    is_dark = all(max(color[:3]) < DARK_SKY for color in sky.gradient or [sky.color])
    return PictureStyle(
        crop=cue.caption.crop,
        focus=cue.caption.focus,
        border=cue.caption.border,
        is_one_color=cue.color is not None,
        is_on_dark=is_plain and is_dark,
    )
