"""Reading a scene from YAML, JSON or a mapping into a frozen model, and reporting its problems."""

from fireworks_render.scene.document import Document, load, read, read_time
from fireworks_render.scene.kinds.colors import builtin_palette
from fireworks_render.scene.model.cue_parts import Repeat, Trace, Waypoint
from fireworks_render.scene.model.cues import (
    CaptionCue,
    CreditsCue,
    Cue,
    EffectCue,
    FormedCue,
    ImageCue,
    ShowCue,
    SlideshowCue,
    TextCue,
)
from fireworks_render.scene.model.emitter import Child, Emitter, Launch
from fireworks_render.scene.model.emitter_parts import (
    EffectTrails,
    Floor,
    Noise,
    Orbit,
    Outline,
    Sound,
    SpriteSheet,
)
from fireworks_render.scene.model.named_effects import builtin_effect
from fireworks_render.scene.model.scene import Scene
from fireworks_render.scene.model.scenery import Scenery
from fireworks_render.scene.model.settings import Background, Force, Look, Music, Trails
from fireworks_render.scene.schema import json_schema
from fireworks_render.scene.uses import Use
from fireworks_render.scene.values import (
    HORIZON,
    AspectRatio,
    ColorChoice,
    Curve,
    Gradient,
    OwnColor,
    PixelSize,
    Position,
    Range,
    Rgba,
    Stop,
    Vector,
)

__all__ = [
    "HORIZON",
    "AspectRatio",
    "Background",
    "CaptionCue",
    "Child",
    "ColorChoice",
    "CreditsCue",
    "Cue",
    "Curve",
    "Document",
    "EffectCue",
    "EffectTrails",
    "Emitter",
    "Floor",
    "Force",
    "FormedCue",
    "Gradient",
    "ImageCue",
    "Launch",
    "Look",
    "Music",
    "Noise",
    "Orbit",
    "Outline",
    "OwnColor",
    "PixelSize",
    "Position",
    "Range",
    "Repeat",
    "Rgba",
    "Scene",
    "Scenery",
    "ShowCue",
    "SlideshowCue",
    "Sound",
    "SpriteSheet",
    "Stop",
    "TextCue",
    "Trace",
    "Trails",
    "Use",
    "Vector",
    "Waypoint",
    "builtin_effect",
    "builtin_palette",
    "json_schema",
    "load",
    "read",
    "read_time",
]
