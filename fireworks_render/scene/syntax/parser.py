"""From a file's bytes to nodes, catching the places where YAML reads what nobody meant."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import webencodings
import yaml

from fireworks_render.errors import Place, Problem, SceneError
from fireworks_render.scene import limits
from fireworks_render.scene.syntax import hints, nodes
from fireworks_render.scene.syntax.nodes import Node, Scalar, Series, Table, flawed

LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")  # As libyaml counts lines.
STRING_TAG = "tag:yaml.org,2002:str"
HEX_COMMENT = re.compile(r"[\[,]\s*(#[0-9a-fA-F]{3,8})[ \t]*(?:[,\]\n]|$)")
JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[^\s,:"{}\[\]]+|[{}\[\]\n]')


def parse_file(path: Path) -> Node:
    """Errors name the file as `path` spells it."""
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise SceneError(Problem(hints.unreadable(path, error), Place(str(path)))) from None
    text = _decode(data, str(path))
    composer = _Composer(str(path), Path(os.path.realpath(path.parent)), text)
    events = _json_events if path.suffix.lower() == ".json" else _yaml_events
    try:
        if len(text) > limits.NODES:  # Only then can the text alone hold too many.
            composer.survey(events(text))
        return composer.compose(events(text))
    except yaml.MarkedYAMLError as error:
        raise SceneError(hints.syntax_problem(error, composer.place)) from None


def decode_text(data: bytes, encoding: str, file: str, otherwise: str) -> str:
    """A byte order mark outranks the encoding. Raises SceneError at the first wrong line."""
    try:
        text: str = webencodings.decode(data, encoding, errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise SceneError(Problem(otherwise, Place(file, line))) from None
    return text


def _yaml_events(text: str) -> Iterator[yaml.Event]:
    return iter(yaml.CSafeLoader(text).get_event, None)


def _decode(data: bytes, name: str) -> str:
    if len(data) > limits.FILE_BYTES:
        message = f"this file is over the limit of {limits.FILE_BYTES // 10**6} MB for a scene"
        raise SceneError(Problem(message, Place(name)))
    text = decode_text(data, "utf-8", name, "this is not UTF-8 text; save the file as UTF-8")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if stray := yaml.reader.Reader.NON_PRINTABLE.search(text):
        message = f"U+{ord(stray[0]):04X} is not text; remove it, or save the file as UTF-8"
        raise SceneError(Problem(message, Place(name, text.count("\n", 0, stray.start()) + 1)))
    return text


@dataclass
class _Composer:
    """Builds nodes from parser events. PyYAML's own composer hides anchors and has no limits."""

    name: str
    folder: Path
    text: str
    _events: Iterator[Any] = field(init=False)
    _anchors: dict[str, tuple[Node, int, int]] = field(default_factory=dict)  # With size, height.
    _count: int = 0  # Nodes so far, with aliases spelled out.
    _deepest: int = 0
    _end: int = 0  # Where the last event ended.
    _gap: str = ""  # The punctuation and comments before the last event.

    def __post_init__(self) -> None:
        self._lines = LINE_BREAK.split(self.text)
        self._aliased = set(re.findall(r"\*([\w-]+)", self.text))

    def place(self, mark: Any) -> Place:
        if mark.line >= len(self._lines):  # The parser ends the file with a line of its own.
            return Place(self.name, len(self._lines), len(self._lines[-1]) + 1, self._lines[-1])
        return Place(self.name, mark.line + 1, mark.column + 1, self._lines[mark.line])

    def survey(self, events: Iterator[Any]) -> None:
        """Refuse a huge file by counting, which takes a fraction of the time of building it."""
        count = depth = 0
        for event in events:
            count += isinstance(event, yaml.NodeEvent)
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > limits.NESTING:
                return  # Building stops here too, and says why.
            if count > limits.NODES:
                raise SceneError(Problem(nodes.TOO_MANY, self.place(event.start_mark)))

    def compose(self, events: Iterator[Any]) -> Node:
        self._events = events
        roots: list[Node] = []
        for event in events:
            if isinstance(event, yaml.NodeEvent) and getattr(event, "value", None) != "":
                if roots:
                    message = "a second document starts here; remove the `---` before it"
                    raise SceneError(Problem(message, self.place(event.start_mark)))
                roots.append(self._node(event, 0))
        if not roots:
            message = "this file is empty; `fwrender new` writes a scene to start from"
            raise SceneError(Problem(message, Place(self.name)))
        return roots[0]

    def _next(self) -> Any:
        event = next(self._events)
        self._gap = self.text[self._end : event.start_mark.index]
        self._end = event.end_mark.index
        return event

    def _node(self, event: Any, depth: int) -> Node:
        place = self.place(event.start_mark)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", place, depth)
        count_before, deepest_before, self._deepest = self._count, self._deepest, depth
        self._grow(1, depth, place)
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, place)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = self._series(place, depth + 1)
        else:
            node = self._table(place, depth + 1, in_braces=event.flow_style)
        if event.tag not in (None, STRING_TAG):
            node = flawed(hints.TAG, place)
        if event.anchor:
            self._anchors[event.anchor] = node, self._count - count_before, self._deepest - depth
        self._deepest = max(self._deepest, deepest_before)
        return node

    def _grow(self, size: int, depth: int, place: Place) -> None:
        self._count += size
        self._deepest = max(self._deepest, depth)
        if depth > limits.NESTING:
            raise SceneError(Problem(nodes.TOO_DEEP, place))
        if self._count > limits.NODES:
            raise SceneError(Problem(nodes.TOO_MANY, place))

    def _alias(self, anchor: str, place: Place, depth: int) -> Node:
        if anchor not in self._anchors:
            return flawed(hints.ALIAS, place)
        node, size, height = self._anchors[anchor]
        self._grow(size, depth + height, place)
        return node

    def _scalar(self, event: Any, place: Place) -> Scalar:
        if event.anchor and event.anchor not in self._aliased:
            return flawed(hints.ANCHOR, place)
        if event.style:
            return nodes.written(event.value, place, self.folder)
        comment = hints.COMMENT.match(self.text, event.end_mark.index)
        after = comment[1] if comment else ""
        if not event.value:
            return flawed(hints.missing_value(after), place)
        if event.value in ("~", "null", "Null", "NULL") and event.tag is None:
            return Scalar(place, nodes.NO_VARIABLES, event.value, flaw=hints.NULL)
        return nodes.written(event.value, place, self.folder, hints.doubt(event.value, after))

    def _series(self, place: Place, depth: int) -> Series:
        items: list[Node] = []
        while True:
            event = self._next()
            if "#" in self._gap and (lost := HEX_COMMENT.search("[" * (not items) + self._gap)):
                items.append(
                    flawed(hints.missing_value(lost[1]), items[-1].place if items else place)
                )
            if isinstance(event, yaml.SequenceEndEvent):
                return Series.of(items, place)
            items.append(self._node(event, depth))

    def _table(self, place: Place, depth: int, *, in_braces: bool) -> Table:
        entries: dict[str, tuple[Scalar, Node]] = {}
        merged: dict[str, tuple[Scalar, Node]] = {}
        previous = None
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            key = self._key(event, depth)
            value_event = self._next()
            has_colon = ":" in self._gap or not in_braces
            value = self._node(value_event, depth)
            if not has_colon and previous and ":" not in key.text:
                cut_key, cut_value = entries[previous]
                entries[previous] = cut_key, flawed(hints.COMMA, cut_value.place)
            elif not has_colon:
                raise key.refusal(hints.no_colon(key.text))
            elif key.text == "<<" and not event.style:
                for source in nodes.as_items(value):
                    merged = nodes.as_table(source, "a mapping to merge").entries | merged
            else:
                if key.text in entries:
                    value = flawed(hints.duplicate(entries[key.text][0]), key.place)
                entries[key.text], previous = (key, value), key.text
        return Table.of(merged | entries, place)

    def _key(self, event: Any, depth: int) -> Scalar:
        key = self._node(event, depth)
        if not isinstance(key, Scalar):
            raise key.refusal("a key must be a word; put quotes around text with { or [ in it")
        if key.flaw and not key.text:
            raise key.refusal(key.flaw)
        return nodes.literal(key.text, key.place)


def _mark(index: int, line: int, column: int) -> Any:
    return yaml.Mark("", index, line, column, None, 0)


def _json_events(text: str) -> Iterator[yaml.Event]:
    """`json` gives no positions, and libyaml rejects its escaped emoji."""
    try:
        json.loads(text, parse_int=str)  # Once it is known to be valid, its tokens tell the rest.
    except json.JSONDecodeError as error:
        mark = _mark(error.pos, error.lineno - 1, error.colno - 1)
        raise yaml.MarkedYAMLError("JSON", None, error.msg, mark) from None
    except RecursionError:
        raise yaml.MarkedYAMLError("JSON", None, nodes.TOO_DEEP, _mark(0, 0, 0)) from None
    line = line_start = 0
    for match in JSON_TOKEN.finditer(text):
        token = match[0]
        start, end = (_mark(index, line, index - line_start) for index in match.span())
        if token == "\n":
            line, line_start = line + 1, match.end()
        elif token in "{[":
            opening = yaml.MappingStartEvent if token == "{" else yaml.SequenceStartEvent
            yield opening(None, None, True, start, end, True)
        elif token in "}]":
            yield (yaml.MappingEndEvent if token == "}" else yaml.SequenceEndEvent)(start, end)
        elif token.startswith('"'):
            yield yaml.ScalarEvent(None, None, (False, True), json.loads(token), start, end, '"')
        else:
            yield yaml.ScalarEvent(None, None, (True, False), token, start, end)
