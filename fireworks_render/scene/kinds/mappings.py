"""Mappings of keys. Each is a frozen dataclass whose fields say how they are read:

    class Orbit(Model):
        radius: Range = key(numeric.LENGTH, ZERO, "The circle's radius.", "60")

A field without `key` is worked out by the loader.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, NamedTuple, Self, TypeVar, dataclass_transform

from fireworks_render.errors import SceneError
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import Kind, any_of, reference
from fireworks_render.scene.problems import Report, near_match
from fireworks_render.scene.syntax.nodes import Node, Scalar, Table, as_table, excerpt

T = TypeVar("T")
M = TypeVar("M", bound="Model")

REQUIRED: Any = object()  # In place of a default.
MOST_KEYS_LISTED = 24

# Keys that people guess, which look nothing like the ones that they mean.
OTHER_WORDS = {
    **dict.fromkeys(("time", "start"), ("at",)),
    **dict.fromkeys(("pos", "x", "y"), ("position",)),
    **dict.fromkeys(("width", "height", "resolution"), ("size",)),
    **dict.fromkeys(("count", "particles"), ("burst",)),
    "duration": ("hold", "until", "emit_for"),
    "end": ("until",),
    "size": ("height",),
    "cues": ("timeline",),
}
# Keys that people write a level too high, or on the wrong cue, with where they belong.
HOMES = {
    **dict.fromkeys(("crop", "border"), "caption: {image: photo.jpg, crop: circle, border: gold}"),
    **dict.fromkeys(("horizon", "water"), "scenery: {horizon: 0.7, water: true}"),
    "shadow": "{at: 1, caption: Hello, shadow: true}",
    "dim": "background: {image: photo.jpg, dim: 0.3}",
    "bpm": "music: {file: song.mp3, bpm: 120}",
}


class Key(NamedTuple):
    """A field that a scene may write."""

    kind: Kind[object]
    default: object
    description: str
    example: str  # YAML
    unset: str  # Describes a default that has no spelling.
    name: str  # In YAML, if that is not the field's.
    field: str = ""


def key(
    kind: Kind[T], default: T, description: str, example: str, unset: str = "", name: str = ""
) -> T:
    about = Key(kind, default, description, example, unset, name)
    return field(default=default, metadata={"key": about})


@dataclass_transform(frozen_default=True, kw_only_default=True)
@dataclass(frozen=True, kw_only=True)
class _Frozen:
    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


class Model(_Frozen):
    """Read one with `build`. Called directly, it trusts the values that it is given."""

    keys: ClassVar[dict[str, Key]] = {}  # By their names in YAML, those of base classes first.
    _written: frozenset[str] = field(default=frozenset(), compare=False, repr=False)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        keys = [it.metadata["key"]._replace(field=it.name) for it in fields(cls) if it.metadata]
        cls.keys = {it.name or it.field: it for it in keys}

    def changed(self, **changes: object) -> Self:
        """A copy in which these fields too count as written."""
        return replace(self, _written=self._written.union(changes), **changes)

    def written(self) -> dict[str, Any]:
        """The values of all the fields that were written, not defaulted."""
        return {name: getattr(self, name) for name in self._written}

    def says(self, *names: str) -> list[str]:
        """Those of the fields that were written."""
        return [name for name in names if name in self._written]

    def conflicts(self) -> Iterable[tuple[str, str]]:
        """Each key that does not fit with the others, and what to do about it."""
        return ()


def unknown_keys(table: Table, known: Iterable[str]) -> SceneError:
    """An error with a problem for each key of the table that is not known; perhaps with none."""
    names, report = list(known), Report()
    for name, (written, _) in table.entries.items():
        if name not in names and not report.full:
            report.add(written.refusal(f"unknown key {excerpt(name)}{_key_hint(name, names)}"))
    return report.error()


def _key_hint(name: str, known: list[str]) -> str:
    meant = [other for other in OTHER_WORDS.get(name, ()) if other in known]
    if meant:
        return f"; did you mean {meant[0]!r}?"
    if name in HOMES and not near_match(name, known):
        return f" here; it is written as in `{HOMES[name]}`"
    if len(known) > MOST_KEYS_LISTED:
        return near_match(name, known) or "; the scene reference lists the keys"
    return near_match(name, known) or f"; the keys here are {', '.join(known)}"


def build(model: type[M], node: Node, context: Context, *, siblings: Iterable[str] = ()) -> M:
    """Read a mapping as the model. `siblings` are further keys, which the caller reads."""
    table, keys, report = as_table(node), model.keys, Report()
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
    values, keys, report = {}, model.keys, Report()
    for name, key in keys.items():
        if name in given:
            with report:
                values[key.field] = key.kind.read(given[name], context)
        # One that is near an unknown key is only misspelled.
        elif key.default is REQUIRED and not near_match(name, table.entries.keys() - keys.keys()):
            report.add(table.refusal(f"`{name}` is missing; add, say, `{name}: {key.example}`"))
    report.check()
    return model(_written=frozenset(values), **values)


def mapping(model: type[M], *, short_for: str = "") -> Kind[M]:
    """A mapping of the model's keys. A lone value may stand for the key `short_for`."""

    def read(node: Node, context: Context) -> M:
        if short_for and isinstance(node, Scalar):
            node = Table.holding(short_for, node)
        return build(model, node, context)

    link = f"[mapping](#{model.__name__.lower()})"
    if not short_for:
        return Kind(link, reference(model.__name__), read)
    short = model.keys[short_for].kind.schema
    return Kind(
        f"{link}, or just its `{short_for}`", any_of(reference(model.__name__), short), read
    )
