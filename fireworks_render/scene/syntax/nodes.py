"""A scene as it is written: text, lists and mappings, each with its location in the file.

No value has a type yet. The `kinds` package reads these nodes as numbers, colours and so on.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path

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
    literal: bool = False  # In a key or an option, `$` does not start a variable.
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


@dataclass(frozen=True, eq=False, slots=True)
class Table(Node):
    """A mapping."""

    entries: dict[str, tuple[Scalar, Node]]  # Each name has its key's node and its value.

    @classmethod
    def of(cls, entries: dict[str, tuple[Scalar, Node]], location: Location) -> Table:
        return cls(location, _variables_in([value for _, value in entries.values()]), entries)

    @classmethod
    def holding(cls, name: str, value: Node) -> Table:
        """A mapping with one key."""
        return cls.of({name: (literal(name, value.location), value)}, value.location)

    @property
    def locations(self) -> Locations:
        return Locations(
            self.location, {name: value.location for name, (_, value) in self.entries.items()}
        )

    def get(self, name: str) -> Node | None:
        return self.entries[name][1] if name in self.entries else None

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


def written(text: str, location: Location, folder: Path, doubt: str = "") -> Scalar:
    """A value in a scene, which may use variables."""
    names = NO_VARIABLES
    if "$" in text:
        names = frozenset(filter(None, map(variable_name, VARIABLE_USE.finditer(text))))
    return Scalar(location, names, text, folder, doubt=doubt)


def literal(text: str, location: Location) -> Scalar:
    """Text in which `$` has no special meaning."""
    return Scalar(location, NO_VARIABLES, text, literal=True)


def flawed(flaw: str, location: Location) -> Scalar:
    """A value that cannot be read. `flaw` is the message for whatever tries to read it."""
    return Scalar(location, NO_VARIABLES, "", flaw=flaw)


def _variables_in(nodes: list[Node]) -> frozenset[str]:
    used = [node.variables for node in nodes if node.variables]
    return NO_VARIABLES.union(*used) if used else NO_VARIABLES


def plain_name(text: str) -> str:
    """A keyword or name as it is compared: `Roman Candle` and `roman_candle` are `roman-candle`."""
    return "-".join(text.casefold().replace("_", " ").split())


def unexpected(node: Node, expected: str) -> SceneError:
    """The error for a node of the wrong form, such as a list where text was expected."""
    if isinstance(node, Scalar):
        return node.refusal(node.flaw or f"expected {expected}, not {excerpt(node.text)}")
    is_list = isinstance(node, Series)
    message = f"expected {expected}, not {'a list' if is_list else 'a mapping'}"
    if expected == "text":
        message += f"; put quotes around text that starts with {'[' if is_list else '{'}"
    return node.refusal(message)


def excerpt(text: str, length: int = 60) -> str:
    """A user's text, quoted and cut short for a message. A Windows path stays as it is typed."""
    return repr(text if len(text) <= length else text[:length] + "...").replace("\\\\", "\\")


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


def from_python(value: object, name: str, *, as_typed: bool = False) -> Node:
    """Convert Python data to nodes. Their locations are paths such as `name.timeline[0]`.

    With `as_typed`, text is literal, as it is on the command line.
    """
    return _Converter(Path.cwd(), as_typed, count(1)).convert(value, name, 0)


def _spellings(key: object, mapping: Mapping[object, object]) -> list[str]:
    """The names that a key stands for. PyYAML turns keys such as `on` and `no` into booleans."""
    if isinstance(key, bool) and "by" in mapping:
        words = ("true", "yes", "on") if key else ("false", "no", "off")
        return [word for word in words if word not in mapping]
    return ["on" if key is True else python_text(key)]


@dataclass(frozen=True)
class _Converter:
    folder: Path
    as_typed: bool
    counter: Iterator[int]

    def convert(self, value: object, path: str, depth: int) -> Node:
        location = Location(path)
        if depth > limits.NESTING:
            raise SceneError(Problem(TOO_DEEP, location))
        if next(self.counter) > limits.NODES:
            raise SceneError(Problem(TOO_MANY, location))
        if isinstance(value, Mapping):
            entries = {}
            for written_key, item in value.items():
                for name in _spellings(written_key, value):
                    key = literal(name, Location(f"{path}.{name}"))
                    entries[name] = key, self.convert(item, key.location.file, depth + 1)
            return Table.of(entries, location)
        if isinstance(value, list | tuple):
            items = [self.convert(item, f"{path}[{i}]", depth + 1) for i, item in enumerate(value)]
            return Series.of(items, location)
        if value is None:
            return flawed(NO_VALUE, location)
        if self.as_typed:
            return literal(python_text(value), location)
        return written(python_text(value), location, self.folder)
