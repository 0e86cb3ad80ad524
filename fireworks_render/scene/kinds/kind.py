"""A `Kind` is a type of value in a scene, such as a colour. New kinds are built from others."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from fireworks_render.errors import SceneError, gather
from fireworks_render.scene.kinds.context import Context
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
# This schema accepts any text that uses a variable.
VARIABLE: Schema = {"type": "string", "pattern": r"\$"}


@dataclass(frozen=True, eq=False)
class Kind(Generic[T_co]):
    """A kind of value. One definition serves the loader, the JSON Schema and the reference page."""

    name: str  # How the reference page describes the value, in Markdown.
    schema: Schema
    read: Callable[[Node, Context], T_co]  # It raises SceneError for a wrong value.


def reference(model_name: str) -> Schema:
    """A schema that refers to the schema of a model."""
    return {"$ref": f"#/$defs/{model_name}"}


def any_of(*schemas: Schema) -> Schema:
    """A schema that accepts whatever one of these accepts."""
    alternatives = []
    for schema in schemas:
        for alternative in schema.get("anyOf", [schema]):
            if alternative not in alternatives:
                alternatives.append(alternative)
    return {"anyOf": alternatives}


def list_of(kind: Kind[T]) -> Kind[tuple[T, ...]]:
    """A list of values of this kind. A single item may be written without brackets."""
    return Kind(
        f"{kind.name}, or a list of them",
        any_of({"type": "array", "items": kind.schema}, kind.schema),
        lambda node, context: gather(lambda item: kind.read(item, context), as_items(node)),
    )


def word_in(node: Node, context: Context) -> str | None:
    """Return the node's text, normalised for comparing with keywords, or None if it has none."""
    with suppress(SceneError):
        if isinstance(node, Scalar):
            return plain_name(context.text(node, "a word", use=None))
    return None


def or_words(kind: Kind[T], meanings: Mapping[str, U], shown: str) -> Kind[T | U]:
    """Extend a kind with keywords. `shown` is how the reference page lists them."""

    def read(node: Node, context: Context) -> T | U:
        word = word_in(node, context)
        return meanings[word] if word and word in meanings else kind.read(node, context)

    # An editor parses `true` and `false` as booleans, so the schema must allow those too.
    booleans = [value for word, value in (("true", True), ("false", False)) if word in meanings]
    schema = any_of(kind.schema, {"enum": [*booleans, *meanings]}, VARIABLE)
    return Kind(f"{kind.name}, or {shown}", schema, read)


def or_off(kind: Kind[T], off: U) -> Kind[T | U]:
    """Extend a kind with `false`, which stands for the value `off`."""
    return or_words(kind, dict.fromkeys(OFF_WORDS, off), "`false`")


def or_switch(kind: Kind[T], on: U, off: U) -> Kind[T | U]:
    """Extend a kind with `true` and `false`, which stand for the values `on` and `off`."""
    meanings = dict.fromkeys(ON_WORDS, on) | dict.fromkeys(OFF_WORDS, off)
    return or_words(kind, meanings, "`true` or `false`")


def or_none(kind: Kind[T]) -> Kind[T | None]:
    """Extend a kind with `false`, which is read as None."""
    return or_off(kind, None)
