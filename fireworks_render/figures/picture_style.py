"""How a picture is shown as a caption."""

from __future__ import annotations

from typing import NamedTuple

from fireworks_render.scene import Rgba
from fireworks_render.scene.model.cues import Crop


class PictureStyle(NamedTuple):
    crop: Crop | None = None
    border: Rgba | None = None
    is_one_color: bool = False
    is_on_dark: bool = False
