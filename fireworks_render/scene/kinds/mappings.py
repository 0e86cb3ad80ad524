"""Reading a mapping into a model: a frozen dataclass whose fields say how they are read.

    class Orbit(Model):
        radius: Range = key(numeric.LENGTH, ZERO, "The circle's radius.", "60")

A field that is not declared with `key` cannot be written in a scene. The loader computes it.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, NamedTuple, Self, TypeVar, dataclass_transform

from fireworks_render.errors import Report, SceneError
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import Kind, any_of, reference
from fireworks_render.scene.syntax.nodes import Node, Scalar, Table, as_table, excerpt
from fireworks_render.suggestions import near_match

T = TypeVar("T")
M = TypeVar("M", bound="Model")

REQUIRED: Any = object()  # Given in place of a default, it means that the key must be written.
MOST_KEYS_LISTED = 24  # A message lists the valid keys only if there are at most this many.

# People guess the keys on the left when they mean one of the keys on the right.
SYNONYMS = {
    **dict.fromkeys(("time", "start"), ("at",)),
    **dict.fromkeys(("pos", "x", "y"), ("position",)),
    **dict.fromkeys(("width", "height", "resolution"), ("size",)),
    **dict.fromkeys(("count", "particles"), ("burst",)),
    "duration": ("hold", "until", "emit_for"),
    "end": ("until",),
    "size": ("height",),
    "cues": ("timeline",),
}
# People often write these keys in the wrong mapping. Each has an example of its correct use.
MISPLACED_KEYS = {
    **dict.fromkeys(("crop", "border"), "caption: {image: photo.jpg, crop: circle, border: gold}"),
    **dict.fromkeys(("horizon", "water"), "scenery: {horizon: 0.7, water: true}"),
    "shadow": "{at: 1, caption: Hello, shadow: true}",
    "dim": "background: {image: photo.jpg, dim: 0.3}",
    "bpm": "music: {file: song.mp3, bpm: 120}",
}


class KeySpec(NamedTuple):
    """A field that a scene may write."""

    kind: Kind[object]
    default: object
    description: str
    example: str  # An example value, in YAML.
    unset: str  # The default in words, if it cannot be written as a value.
    name: str  # The name in YAML, if it differs from the field's name.
    field: str = ""  # The name of the dataclass field.


def key(
    kind: Kind[T], default: T, description: str, example: str, unset: str = "", name: str = ""
) -> T:
    """Declare a field that a scene may write. `KeySpec` explains the arguments."""
    spec = KeySpec(kind, default, description, example, unset, name)
    return field(default=default, metadata={"key": spec})


@dataclass_transform(frozen_default=True, kw_only_default=True)
@dataclass(frozen=True, kw_only=True)
class _Frozen:
    """Makes each subclass a frozen dataclass, so that models need no decorator."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


class Model(_Frozen):
    """A mapping in a scene. `build` reads and checks one; the constructor checks nothing."""

    keys: ClassVar[dict[str, KeySpec]] = {}  # Indexed by their names in YAML.
    _written: frozenset[str] = field(default=frozenset(), compare=False, repr=False)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.keys = {}
        for declared in fields(cls):
            if spec := declared.metadata.get("key"):
                cls.keys[spec.name or declared.name] = spec._replace(field=declared.name)

    @classmethod
    def title(cls) -> str:
        """Return the model's heading in the reference page: `TextCue` gives "Text cue"."""
        return re.sub("(?<=[a-z])(?=[A-Z])", " ", cls.__name__).capitalize()

    def changed(self, **changes: object) -> Self:
        """Return a copy with these fields changed. They then count as written in the scene."""
        return replace(self, _written=self._written.union(changes), **changes)

    def written(self) -> dict[str, Any]:
        """Return the value of each field that the scene wrote, leaving out defaults."""
        return {name: getattr(self, name) for name in self._written}

    def is_written(self, name: str) -> bool:
        """Whether the scene wrote this field, rather than leaving it at its default."""
        return name in self._written

    def written_among(self, *names: str) -> list[str]:
        """Return those of these fields that the scene wrote."""
        return [name for name in names if name in self._written]

    def conflicts(self) -> Iterable[tuple[str, str]]:
        """Yield a key's name and an error message, for each key that conflicts with another."""
        return ()


def unknown_keys(table: Table, known: Iterable[str]) -> SceneError:
    """Build an error that has one problem for each unknown key of the table."""
    names = list(known)
    report = Report()
    for name, entry in table.entries.items():
        if name not in names and not report.is_full:
            report.add(entry.key.refusal(f"unknown key {excerpt(name)}{_key_hint(name, names)}"))
    return report.error()


def _key_hint(name: str, known: list[str]) -> str:
    meant = [other for other in SYNONYMS.get(name, ()) if other in known]
    if meant:
        return f"; did you mean {meant[0]!r}?"
    if suggestion := near_match(name, known):
        return suggestion
    if name in MISPLACED_KEYS:
        return f" here; it is written as in `{MISPLACED_KEYS[name]}`"
    if len(known) > MOST_KEYS_LISTED:
        return "; the scene reference lists the keys"
    return f"; the keys here are {', '.join(known)}"


def build(model: type[M], node: Node, context: Context, *, siblings: Iterable[str] = ()) -> M:
    """Read a mapping as the model. `siblings` are other allowed keys, which the caller reads."""
    table = as_table(node)
    keys = model.keys
    report = Report()
    given = {name: entry.value for name, entry in table.entries.items() if name in keys}
    allowed_names = [*keys, *siblings]
    if any(name not in allowed_names for name in table.entries):
        report.add(unknown_keys(table, allowed_names))
    with report:
        built = _read_keys(model, given, table, context)
        for name, message in built.conflicts():
            report.add(given.get(name, table).refusal(message))
    report.check()
    return built


def _read_keys(model: type[M], given: dict[str, Node], table: Table, context: Context) -> M:
    values = {}
    report = Report()
    unknown = table.entries.keys() - model.keys.keys()
    for name, spec in model.keys.items():
        if name in given:
            with report:
                values[spec.field] = spec.kind.read(given[name], context)
        # A required key that is only misspelled is already reported as an unknown key.
        elif spec.default is REQUIRED and not near_match(name, unknown):
            message = f"`{name}` is missing; add it, as in `{name}: {spec.example}`"
            report.add(table.refusal(message))
    report.check()
    return model(_written=frozenset(values), **values)


def mapping(model: type[M], *, short_for: str = "") -> Kind[M]:
    """Return the kind that reads this model.

    With `short_for`, a scene may write just that key's value in place of the whole mapping.
    """

    def read(node: Node, context: Context) -> M:
        if short_for and isinstance(node, Scalar):
            node = Table.holding(short_for, node)
        return build(model, node, context)

    link = f"[mapping](#{model.title().lower().replace(' ', '-')})"
    if not short_for:
        return Kind(link, reference(model.__name__), read)
    short_schema = model.keys[short_for].kind.schema
    return Kind(
        f"{link}, or just its `{short_for}`", any_of(reference(model.__name__), short_schema), read
    )
