"""Kinds of value, which serve reading, the JSON Schema and the reference page alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from fireworks_render.errors import SceneError
from fireworks_render.scene.frozen import REQUIRED, Model
from fireworks_render.scene.nodes import (
    Node,
    Scalar,
    Table,
    as_items,
    as_table,
    excerpt,
    plain_name,
)
from fireworks_render.scene.problems import Report, gather, near_match

if TYPE_CHECKING:
    from fireworks_render.scene.context import Context

T = TypeVar("T")
M = TypeVar("M", bound=Model)
T_co = TypeVar("T_co", covariant=True)
Schema = dict[str, Any]

OFF_WORDS = ("false", "none", "off", "no")
ON_WORDS = ("true", "on", "yes")
VARIABLE: Schema = {"type": "string", "pattern": r"\$"}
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


@dataclass(frozen=True, eq=False)
class Kind(Generic[T_co]):
    """A kind of value. `read` is all its validation, and raises SceneError."""

    name: str  # Markdown, for the reference page.
    schema: Schema
    read: Callable[[Node, Context], T_co]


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
    return model(**values)


def reference(model_name: str) -> Schema:
    return {"$ref": f"#/$defs/{model_name}"}


def any_of(*schemas: Schema) -> Schema:
    choices = [choice for schema in schemas for choice in schema.get("anyOf", [schema])]
    return {"anyOf": [choice for i, choice in enumerate(choices) if choice not in choices[:i]]}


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


def list_of(kind: Kind[T]) -> Kind[tuple[T, ...]]:
    """A list, of which a single item needs no brackets."""
    article = "an" if kind.name[0] in "aeiou" else "a"
    return Kind(
        f"list, each {article} {kind.name}",
        any_of({"type": "array", "items": kind.schema}, kind.schema),
        lambda node, context: gather(lambda item: kind.read(item, context), as_items(node)),
    )


def word_in(node: Node, context: Context) -> str | None:
    """The node as a keyword, if it could be one."""
    with suppress(SceneError):
        if isinstance(node, Scalar):
            return plain_name(context.text(node, "a word"))
    return None


def or_words(kind: Kind[Any], meanings: Mapping[str, Any], shown: str) -> Kind[Any]:
    """The kind, or one of some words that stand for values."""

    def read(node: Node, context: Context) -> Any:
        word = word_in(node, context)
        return meanings[word] if word and word in meanings else kind.read(node, context)

    flags = [word == "true" for word in ("true", "false") if word in meanings]
    schema = any_of(kind.schema, {"enum": [*flags, *meanings]}, VARIABLE)
    return Kind(f"{kind.name}, or {shown}", schema, read)


def or_off(kind: Kind[Any], off: object = None) -> Kind[Any]:
    """The kind, or `false` to switch off what a default or `like` has switched on."""
    return or_words(kind, dict.fromkeys(OFF_WORDS, off), "`false`")
