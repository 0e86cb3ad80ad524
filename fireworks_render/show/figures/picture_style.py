"""How a picture is shown as a caption."""

from __future__ import annotations

from typing import NamedTuple

from fireworks_render.scene import CaptionCue, Rgba, Scene
from fireworks_render.scene.model.cues import Crop

DARK_SKY = 0.35  # A sky whose every channel is under this share hides black.


class PictureStyle(NamedTuple):
    crop: Crop | None = None
    border: Rgba | None = None
    is_one_color: bool = False
    is_on_dark: bool = False


def picture_style(cue: CaptionCue, scene: Scene) -> PictureStyle:
    if isinstance(cue.caption, str):
        return PictureStyle()
    sky = scene.background
    is_plain = not (sky.image or sky.video or sky.transparent)
    is_dark = all(max(color[:3]) < DARK_SKY for color in sky.gradient or [sky.color])
    return PictureStyle(
        cue.caption.crop, cue.caption.border, cue.color is not None, is_plain and is_dark
    )
