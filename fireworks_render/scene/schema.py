"""The keys of every mapping, as a JSON Schema for editors and as rows for the reference page."""

import json
from fractions import Fraction
from typing import Any, NamedTuple

import yaml

from fireworks_render.scene.kinds.kind import Schema
from fireworks_render.scene.kinds.mappings import REQUIRED, KeySpec, Model
from fireworks_render.scene.model import cue_parts, cues, emitter, emitter_parts, settings
from fireworks_render.scene.model.definitions import DefinitionKeys
from fireworks_render.scene.model.named_effects import LikeKey
from fireworks_render.scene.model.scene import Scene
from fireworks_render.scene.model.scenery import Scenery
from fireworks_render.scene.values import Position, Range, Rgba, Vector

# These are all the mappings that a scene can hold. Within each group, the most used come first.
CUE_MODELS: tuple[type[Model], ...] = (
    cues.Cue,
    cues.ShowCue,
    cues.TextCue,
    cues.CaptionCue,
    cues.CaptionPicture,
    cues.ImageCue,
    cues.SlideshowCue,
    cues.CreditsCue,
    cues.EffectCue,
    cue_parts.Repeat,
    emitter.Launch,
    cue_parts.Trace,
    cue_parts.Waypoint,
)
SETTING_MODELS: tuple[type[Model], ...] = (
    Scenery,
    settings.Background,
    settings.Music,
    settings.Look,
    settings.Trails,
    settings.Force,
)
EFFECT_MODELS: tuple[type[Model], ...] = (
    emitter.Emitter,
    emitter.Child,
    emitter_parts.Sound,
    emitter_parts.EffectTrails,
    emitter_parts.Orbit,
    emitter_parts.Noise,
    emitter_parts.Floor,
    emitter_parts.SpriteSheet,
    emitter_parts.Outline,
)
MODELS: tuple[type[Model], ...] = (Scene, *CUE_MODELS, *SETTING_MODELS, *EFFECT_MODELS)


class KeyDescription(NamedTuple):
    """What editors and the reference page say about one key."""

    kind: str
    schema: Schema
    description: str
    example: str  # In YAML.
    required: bool
    default: str  # In Markdown.


def describe_keys(model: type[Model]) -> dict[str, KeyDescription]:
    """Every key that may be written in the model's mapping."""
    fields = dict(model.keys)
    if model is Scene:
        fields |= DefinitionKeys.keys
    elif model is emitter.Emitter:
        fields = LikeKey.keys | fields
    elif model is cues.EffectCue:
        fields = emitter.Emitter.keys | fields
    refused = model.refused_keys if issubclass(model, cues.Cue) else {}
    return {name: _describe(key) for name, key in fields.items() if name not in refused}


def _describe(key: KeySpec) -> KeyDescription:
    is_required = key.default is REQUIRED
    return KeyDescription(
        key.kind.name,
        key.kind.schema,
        key.description,
        key.example,
        is_required,
        _default_text(key),
    )


def _default_text(key: KeySpec) -> str:
    if key.default is REQUIRED:
        return "required"
    if key.unset:
        return key.unset
    if key.default in (None, (), ""):
        return "none"
    return f"`{_spell(key.default)}`"


def _spell(value: object) -> str:
    """Return a default value as a scene would write it."""
    match value:
        case bool():
            return str(value).lower()
        case Range():  # Every default range is a single number.
            return _spell(value.low)
        case Position() | Vector():
            return f"[{_spell(value.x)}, {_spell(value.y)}]"
        case Rgba():
            rgb = bytes(round(channel * 255) for channel in value[:3])
            return f'"#{rgb.hex()}"'
        case float():
            return f"{value:g}"
        case str() | int() | Fraction():
            return str(value)
    raise TypeError(f"a default of {value!r} has no spelling; describe it with `unset`")


def _key_schema(key: KeyDescription) -> Schema:
    description = key.description
    if not key.required:
        description += f" Default: {key.default}."
    example = yaml.load(key.example, yaml.BaseLoader)
    return key.schema | {"description": description, "examples": [example]}


def _mapping_schema(model: type[Model]) -> Schema:
    keys = describe_keys(model)
    return {
        "type": "object",
        "description": model.__doc__,
        "properties": {name: _key_schema(key) for name, key in keys.items()},
        "required": [name for name, key in keys.items() if key.required],
        "additionalProperties": False,
    }


# The first line of each template points editors at a file with this name.
SCHEMA_FILE = "fwrender.schema.json"


def schema_text() -> str:
    """The schema as it is written to a file."""
    return json.dumps(json_schema(), indent=2) + "\n"


def json_schema() -> dict[str, Any]:
    """Return the schema. It checks keys and types, but not bounds, names or files."""
    # `Cue` is only a base class, and cannot be written in a scene.
    mappings = {model.__name__: _mapping_schema(model) for model in MODELS if model is not cues.Cue}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "fwrender scene",
        **mappings.pop("Scene"),
        "$defs": mappings,
    }
