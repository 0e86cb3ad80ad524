"""A scene as written: text, lists and mappings that remember their places. Nothing is typed yet."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from fireworks_render.errors import Place, Problem, SceneError
from fireworks_render.scene import limits
from fireworks_render.scene.values import Places


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    place: Place
    variables: frozenset[str]  # The names used in it, at any depth.

    def refusal(self, message: str) -> SceneError:
        return SceneError(Problem(message, self.place))


@dataclass(frozen=True, eq=False, slots=True)
class Scalar(Node):
    text: str
    folder: Path = Path()  # What a file name in it is relative to.
    literal: bool = False  # A key or an option, in which `$` means nothing.
    flaw: str = ""  # Why it cannot be read at all. It waits here, to be told with all the rest.
    doubt: str = ""  # Why it cannot be trusted as free text, though it can as a number or name.


@dataclass(frozen=True, eq=False, slots=True)
class Series(Node):
    items: tuple[Node, ...]

    @classmethod
    def of(cls, items: list[Node], place: Place) -> Series:
        return cls(place, _variables_in(items), tuple(items))


@dataclass(frozen=True, eq=False, slots=True)
class Table(Node):
    entries: dict[str, tuple[Scalar, Node]]  # By name: the key as written, and its value.

    @classmethod
    def of(cls, entries: dict[str, tuple[Scalar, Node]], place: Place) -> Table:
        return cls(place, _variables_in([value for _, value in entries.values()]), entries)

    @classmethod
    def holding(cls, name: str, value: Node) -> Table:
        return cls.of({name: (literal(name, value.place), value)}, value.place)

    @property
    def places(self) -> Places:
        return Places(self.place, {name: value.place for name, (_, value) in self.entries.items()})

    def get(self, name: str) -> Node | None:
        return self.entries[name][1] if name in self.entries else None

    def only(self, *names: str) -> Table:
        return Table.of({k: v for k, v in self.entries.items() if k in names}, self.place)

    def without(self, *names: str) -> Table:
        return Table.of({k: v for k, v in self.entries.items() if k not in names}, self.place)

    def updated(self, other: Table) -> Table:
        return Table.of(self.entries | other.entries, self.place)


NO_VARIABLES: frozenset[str] = frozenset()
NO_VALUE = "a value is missing here; write one, or remove the key to get the default"
TOO_DEEP = f"lists and mappings are nested more than {limits.NESTING} deep, which is the limit"
TOO_MANY = (
    f"the scene holds more than {limits.NODES:,} values with its aliases spelled out, the limit"
)

# `$$`, `${any name}`, `$name`, or a `${` that never closes. A `$` before anything else is itself.
VARIABLE_USE = re.compile(r"\$(?:(?P<dollar>\$)|\{(?P<braced>[^${}]*)\}|(?P<bare>[^\W\d]\w*)|\{)")


def variable_name(use: re.Match[str]) -> str:
    return (use["braced"] or use["bare"] or "").strip()


def written(text: str, place: Place, folder: Path, doubt: str = "") -> Scalar:
    """A value in a scene, which may use variables."""
    names = NO_VARIABLES
    if "$" in text:
        names = frozenset(filter(None, map(variable_name, VARIABLE_USE.finditer(text))))
    return Scalar(place, names, text, folder, doubt=doubt)


def literal(text: str, place: Place) -> Scalar:
    return Scalar(place, NO_VARIABLES, text, literal=True)


def flawed(flaw: str, place: Place) -> Scalar:
    return Scalar(place, NO_VARIABLES, "", flaw=flaw)


def _variables_in(nodes: list[Node]) -> frozenset[str]:
    used = [node.variables for node in nodes if node.variables]
    return NO_VARIABLES.union(*used) if used else NO_VARIABLES


def plain_name(text: str) -> str:
    """A keyword or name as it is compared: `Roman Candle` and `roman_candle` are `roman-candle`."""
    return "-".join(text.casefold().replace("_", " ").split())


def unexpected(node: Node, expected: str) -> SceneError:
    """The error for a node of the wrong form."""
    if isinstance(node, Scalar):
        return node.refusal(node.flaw or f"expected {expected}, not {excerpt(node.text)}")
    found, opener = ("a list", "[") if isinstance(node, Series) else ("a mapping", "{")
    return node.refusal(
        f"expected {expected}, not {found}; put quotes around text that starts with {opener}"
        if expected == "text"
        else f"expected {expected}, not {found}"
    )


def excerpt(text: str, length: int = 60) -> str:
    """A user's text, quoted and cut short for a message. A Windows path stays as it is typed."""
    return repr(text if len(text) <= length else text[:length] + "...").replace("\\\\", "\\")


def as_table(node: Node, expected: str = "a mapping of keys to values") -> Table:
    if not isinstance(node, Table):
        raise unexpected(node, expected)
    return node


def as_items(node: Node) -> tuple[Node, ...]:
    return node.items if isinstance(node, Series) else (node,)


def python_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def from_python(value: object, name: str, *, as_typed: bool = False) -> Node:
    """Nodes for Python data, placed by their paths from `name`. Text `as_typed` is literal."""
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
        place = Place(path)
        if depth > limits.NESTING or next(self.counter) > limits.NODES:
            raise SceneError(Problem(TOO_DEEP if depth > limits.NESTING else TOO_MANY, place))
        if isinstance(value, Mapping):
            entries = {}
            for written_key, item in value.items():
                for name in _spellings(written_key, value):
                    key = literal(name, Place(f"{path}.{name}"))
                    entries[name] = key, self.convert(item, key.place.file, depth + 1)
            return Table.of(entries, place)
        if isinstance(value, list | tuple):
            items = [self.convert(item, f"{path}[{i}]", depth + 1) for i, item in enumerate(value)]
            return Series.of(items, place)
        if value is None:
            return flawed(NO_VALUE, place)
        if self.as_typed:
            return literal(python_text(value), place)
        return written(python_text(value), place, self.folder)
