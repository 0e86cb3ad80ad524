"""A scene as it is written: text, lists and mappings, each with its location in the file.

No value has a type yet. The `kinds` package reads these nodes as numbers, colours and so on.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

from fireworks_render.errors import Location, Problem, SceneError
from fireworks_render.scene import limits
from fireworks_render.scene.values import Locations


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    """Any value in a scene file."""

    location: Location
    variables: frozenset[str]  # The names of the variables that it uses, at any depth.

    def refusal(self, message: str) -> SceneError:
        """An error that points at this node."""
        return SceneError(Problem(message, self.location))


@dataclass(frozen=True, eq=False, slots=True)
class Scalar(Node):
    """A single value, such as a word or a number. It is always kept as text."""

    text: str
    folder: Path = Path()  # A file name in the text is relative to this folder.
    literal: bool = False  # If this is true, as for a key or an option, `$` starts no variable.
    # If the value cannot be read at all, this is the reason. It is reported later, together with
    # the scene's other problems.
    flaw: str = ""
    # If YAML may have changed what the writer meant, this is the reason. Such a value is refused
    # as free text, but is still safe to read as a number or a name.
    doubt: str = ""


@dataclass(frozen=True, eq=False, slots=True)
class Series(Node):
    """A list."""

    items: tuple[Node, ...]

    @classmethod
    def of(cls, items: list[Node], location: Location) -> Series:
        return cls(location, _variables_in(items), tuple(items))


class Entry(NamedTuple):
    """One key of a mapping and its value. The key is a node too, so that it has a location."""

    key: Scalar
    value: Node


@dataclass(frozen=True, eq=False, slots=True)
class Table(Node):
    """A mapping."""

    entries: dict[str, Entry]

    @classmethod
    def of(cls, entries: dict[str, Entry], location: Location) -> Table:
        return cls(location, _variables_in([entry.value for entry in entries.values()]), entries)

    @classmethod
    def holding(cls, name: str, value: Node) -> Table:
        """A mapping with one key."""
        return cls.of({name: Entry(literal(name, value.location), value)}, value.location)

    @property
    def locations(self) -> Locations:
        return Locations(
            self.location, {name: entry.value.location for name, entry in self.entries.items()}
        )

    def get(self, name: str) -> Node | None:
        return self.entries[name].value if name in self.entries else None

    def only(self, *names: str) -> Table:
        return self._keeping(self.entries.keys() & names)

    def without(self, *names: str) -> Table:
        return self._keeping(self.entries.keys() - names)

    def updated(self, other: Table) -> Table:
        return Table.of(self.entries | other.entries, self.location)

    def _keeping(self, names: set[str]) -> Table:
        entries = {name: entry for name, entry in self.entries.items() if name in names}
        return Table.of(entries, self.location)


NO_VARIABLES: frozenset[str] = frozenset()
NO_VALUE = "a value is missing here; write one, or remove the key to get the default"
TOO_DEEP = f"lists and mappings are nested more than {limits.NESTING} deep, which is the limit"
TOO_MANY = (
    f"the scene holds more than the limit of {limits.NODES:,} values, counting each alias in full"
)

# This matches `$$`, `${any name}`, `$name`, or a `${` that is never closed. Any other `$` is an
# ordinary dollar sign.
VARIABLE_USE = re.compile(r"\$(?:(?P<dollar>\$)|\{(?P<braced>[^${}]*)\}|(?P<bare>[^\W\d]\w*)|\{)")


def variable_name(use: re.Match[str]) -> str:
    return (use["braced"] or use["bare"] or "").strip()


def scalar_with_variables(text: str, location: Location, folder: Path, doubt: str = "") -> Scalar:
    """Make the node for a value in a scene, which may use variables."""
    names = NO_VARIABLES
    if "$" in text:
        names = frozenset(filter(None, map(variable_name, VARIABLE_USE.finditer(text))))
    return Scalar(location, names, text, folder, doubt=doubt)


def literal(text: str, location: Location) -> Scalar:
    """Make a node for text in which `$` has no special meaning."""
    return Scalar(location, NO_VARIABLES, text, literal=True)


def flawed(flaw: str, location: Location) -> Scalar:
    """Make a node for a value that cannot be read. Reading it raises the message `flaw`."""
    return Scalar(location, NO_VARIABLES, "", flaw=flaw)


def _variables_in(nodes: list[Node]) -> frozenset[str]:
    used = [node.variables for node in nodes if node.variables]
    return NO_VARIABLES.union(*used) if used else NO_VARIABLES


def plain_name(text: str) -> str:
    """Normalise a keyword or name: `Roman Candle` and `roman_candle` become `roman-candle`."""
    return "-".join(text.casefold().replace("_", " ").split())


def unexpected(node: Node, expected: str) -> SceneError:
    """Build the error for a node of the wrong form, such as a list where text was expected."""
    if isinstance(node, Scalar):
        return node.refusal(node.flaw or f"expected {expected}, not {excerpt(node.text)}")
    is_list = isinstance(node, Series)
    message = f"expected {expected}, not {'a list' if is_list else 'a mapping'}"
    if expected == "text":
        message += f"; put quotes around text that starts with {'[' if is_list else '{'}"
    return node.refusal(message)


def excerpt(text: str, length: int = 60) -> str:
    """Quote a user's text for a message, and shorten it to about `length` characters."""
    if len(text) > length:
        text = text[:length] + "..."
    # `repr` doubles each backslash, which would make a Windows path look wrong.
    return repr(text).replace("\\\\", "\\")


def as_table(node: Node, expected: str = "a mapping of keys to values") -> Table:
    if not isinstance(node, Table):
        raise unexpected(node, expected)
    return node


def as_items(node: Node) -> tuple[Node, ...]:
    """The items of a list. Any other value counts as a list of one."""
    return node.items if isinstance(node, Series) else (node,)


def python_text(value: object) -> str:
    """A Python value as a scene would spell it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def from_python(value: object, name: str, *, verbatim: bool = False) -> Node:
    """Convert Python data to nodes. Their locations are paths such as `name.timeline[0]`.

    With `verbatim`, a `$` in the text starts no variable, as on the command line.
    """
    return _Converter(Path.cwd(), verbatim, count(1)).convert(value, name, 0)


def _spellings(key: object, mapping: Mapping[object, object]) -> list[str]:
    """Return the names that a key may have had before PyYAML turned `on` or `no` into a boolean."""
    # A mapping with `by` chooses by a variable's text, so it needs every spelling of a boolean.
    if isinstance(key, bool) and "by" in mapping:
        words = ("true", "yes", "on") if key else ("false", "no", "off")
        return [word for word in words if word not in mapping]
    if key is True:  # Elsewhere it can only be the key `on` of a child effect.
        return ["on"]
    return [python_text(key)]


@dataclass(frozen=True)
class _Converter:
    folder: Path
    verbatim: bool
    node_counter: Iterator[int]

    def convert(self, value: object, path: str, depth: int) -> Node:
        location = Location(path)
        if depth > limits.NESTING:
            raise SceneError(Problem(TOO_DEEP, location))
        if next(self.node_counter) > limits.NODES:
            raise SceneError(Problem(TOO_MANY, location))
        if isinstance(value, Mapping):
            entries = {}
            for written_key, item in value.items():
                for name in _spellings(written_key, value):
                    item_path = f"{path}.{name}"
                    key = literal(name, Location(item_path))
                    entries[name] = Entry(key, self.convert(item, item_path, depth + 1))
            return Table.of(entries, location)
        if isinstance(value, list | tuple):
            items = [self.convert(item, f"{path}[{i}]", depth + 1) for i, item in enumerate(value)]
            return Series.of(items, location)
        if value is None:
            return flawed(NO_VALUE, location)
        if self.verbatim:
            return literal(python_text(value), location)
        return scalar_with_variables(python_text(value), location, self.folder)
