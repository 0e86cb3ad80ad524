"""Kinds of value, which serve reading, the JSON Schema and the reference page alike."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from fireworks_render.errors import SceneError
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.problems import gather
from fireworks_render.scene.syntax.nodes import (
    Node,
    Scalar,
    as_items,
    plain_name,
)

T = TypeVar("T")
U = TypeVar("U")
T_co = TypeVar("T_co", covariant=True)
Schema = dict[str, Any]

OFF_WORDS = ("false", "none", "off", "no")
ON_WORDS = ("true", "on", "yes")
VARIABLE: Schema = {"type": "string", "pattern": r"\$"}


@dataclass(frozen=True, eq=False)
class Kind(Generic[T_co]):
    """A kind of value. `read` is all its validation, and raises SceneError."""

    name: str  # Markdown, for the reference page.
    schema: Schema
    read: Callable[[Node, Context], T_co]


def reference(model_name: str) -> Schema:
    return {"$ref": f"#/$defs/{model_name}"}


def any_of(*schemas: Schema) -> Schema:
    choices = [choice for schema in schemas for choice in schema.get("anyOf", [schema])]
    return {"anyOf": [choice for i, choice in enumerate(choices) if choice not in choices[:i]]}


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
            return plain_name(context.text(node, "a word", use=None))
    return None


def or_words(kind: Kind[T], meanings: Mapping[str, U], shown: str) -> Kind[T | U]:
    """The kind, or one of some words that stand for values."""

    def read(node: Node, context: Context) -> T | U:
        word = word_in(node, context)
        return meanings[word] if word and word in meanings else kind.read(node, context)

    flags = [word == "true" for word in ("true", "false") if word in meanings]
    schema = any_of(kind.schema, {"enum": [*flags, *meanings]}, VARIABLE)
    return Kind(f"{kind.name}, or {shown}", schema, read)


def or_off(kind: Kind[T], off: U) -> Kind[T | U]:
    """The kind, or `false` to switch off what a default or `like` has switched on."""
    return or_words(kind, dict.fromkeys(OFF_WORDS, off), "`false`")


def or_switch(kind: Kind[T], on: U, off: U) -> Kind[T | U]:
    """The kind, or `true` or `false`, which each stand for a value."""
    meanings = dict.fromkeys(ON_WORDS, on) | dict.fromkeys(OFF_WORDS, off)
    return or_words(kind, meanings, "`true` or `false`")


def or_none(kind: Kind[T]) -> Kind[T | None]:
    return or_off(kind, None)
