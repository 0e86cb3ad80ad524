"""Reading a mapping into a model: a frozen dataclass whose fields say how they are read.

    class Orbit(Model):
        radius: Range = key(numeric.LENGTH, ZERO, "The circle's radius.", "60")

A field that is not declared with `key` cannot be written in a scene. The loader works it out.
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
# People write these keys a level too high, or on the wrong cue. Each has an example of its use.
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
    example: str  # A value, in YAML.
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
        """The heading of its section in the reference page: `TextCue` gives "Text cue"."""
        return re.sub("(?<=[a-z])(?=[A-Z])", " ", cls.__name__).capitalize()

    def changed(self, **changes: object) -> Self:
        """A copy with these fields changed. They then count as written in the scene."""
        return replace(self, _written=self._written.union(changes), **changes)

    def written(self) -> dict[str, Any]:
        """The value of each field that the scene wrote, leaving out defaults."""
        return {name: getattr(self, name) for name in self._written}

    def says(self, *names: str) -> list[str]:
        """Which of these fields the scene wrote."""
        return [name for name in names if name in self._written]

    def conflicts(self) -> Iterable[tuple[str, str]]:
        """The name of each key that does not fit with the others, and a message about it."""
        return ()


def unknown_keys(table: Table, known: Iterable[str]) -> SceneError:
    """An error with one problem for each key of the table that is not known."""
    names = list(known)
    report = Report()
    for name, (written, _) in table.entries.items():
        if name not in names and not report.is_full:
            report.add(written.refusal(f"unknown key {excerpt(name)}{_key_hint(name, names)}"))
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
    """Read a mapping as the model. `siblings` are further keys, which the caller reads."""
    table = as_table(node)
    keys = model.keys
    report = Report()
    given = {name: value for name, (_, value) in table.entries.items() if name in keys}
    if table.entries.keys() - keys.keys() - set(siblings):
        report.add(unknown_keys(table, [*keys, *siblings]))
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
    for name, key in model.keys.items():
        if name in given:
            with report:
                values[key.field] = key.kind.read(given[name], context)
        # If an unknown key looks like this one, it is a misspelling and is reported as that.
        elif key.default is REQUIRED and not near_match(name, unknown):
            message = f"`{name}` is missing; add it, as in `{name}: {key.example}`"
            report.add(table.refusal(message))
    report.check()
    return model(_written=frozenset(values), **values)


def mapping(model: type[M], *, short_for: str = "") -> Kind[M]:
    """The kind of a mapping of the model's keys. A single value stands for the key `short_for`."""

    def read(node: Node, context: Context) -> M:
        if short_for and isinstance(node, Scalar):
            node = Table.holding(short_for, node)
        return build(model, node, context)

    link = f"[mapping](#{model.title().lower().replace(' ', '-')})"
    if not short_for:
        return Kind(link, reference(model.__name__), read)
    short = model.keys[short_for].kind.schema
    return Kind(
        f"{link}, or just its `{short_for}`", any_of(reference(model.__name__), short), read
    )
