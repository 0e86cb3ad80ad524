"""Parsing a YAML or JSON file into nodes, and catching values that YAML would silently change."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from fireworks_render.errors import Location, Problem, SceneError
from fireworks_render.scene import limits
from fireworks_render.scene.syntax import hints, nodes
from fireworks_render.scene.syntax.json_events import json_events
from fireworks_render.scene.syntax.nodes import Entry, Node, Scalar, Series, Table, flawed
from fireworks_render.text_files import decode_text

LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")  # These are the line breaks that libyaml counts.
STRING_TAG = "tag:yaml.org,2002:str"
# This finds an unquoted colour in a list, which YAML takes for a comment.
HEX_COMMENT = re.compile(r"[\[,]\s*(#[0-9a-fA-F]{3,8})[ \t]*(?:[,\]\n]|$)")
# YAML forbids these characters anywhere in a file.
NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
NULL_WORDS = ("~", "null", "Null", "NULL")


def parse_file(path: Path) -> Node:
    """Parse a YAML or JSON file. Raises SceneError for a syntax error or an unreadable file."""
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise SceneError(Problem(hints.unreadable(path, error), Location(str(path)))) from None
    text = _decode(data, str(path))
    composer = _Composer(str(path), Path(os.path.realpath(path.parent)), text)
    events_of = json_events if path.suffix.lower() == ".json" else _yaml_events
    try:
        return composer.compose(events_of(text))
    except yaml.MarkedYAMLError as error:
        raise SceneError(hints.syntax_problem(error, composer.location)) from None


def _yaml_events(text: str) -> Iterator[yaml.Event]:
    return iter(yaml.CSafeLoader(text).get_event, None)


def _decode(data: bytes, name: str) -> str:
    if len(data) > limits.FILE_BYTES:
        message = f"this file is over the limit of {limits.FILE_BYTES // 10**6} MB for a scene"
        raise SceneError(Problem(message, Location(name)))
    text = decode_text(data, "utf-8", name, "this is not UTF-8 text; save the file as UTF-8")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if stray := NOT_TEXT.search(text):
        line = text.count("\n", 0, stray.start()) + 1
        message = f"U+{ord(stray[0]):04X} is not text; remove it, or save the file as UTF-8"
        raise SceneError(Problem(message, Location(name, line)))
    return text


class _Anchored(NamedTuple):
    """A node with an anchor. Its size and depth count towards the limits at each alias."""

    node: Node
    size: int
    depth: int


@dataclass
class _Composer:
    """Builds nodes from parser events. PyYAML's own composer hides anchors and has no limits."""

    name: str
    folder: Path
    text: str
    _events: Iterator[Any] = field(init=False)
    _anchors: dict[str, _Anchored] = field(default_factory=dict)
    _count: int = 0  # The number of nodes so far, counting each alias in full.
    _deepest: int = 0  # The greatest depth so far inside the node that is being built.
    _last_event_end: int = 0  # The index in the text at which the last event ended.
    _skipped_text: str = ""  # The punctuation and comments before the last event.

    def __post_init__(self) -> None:
        self._lines = LINE_BREAK.split(self.text)
        # An anchor that no alias uses is probably just text that starts with `&`.
        self._aliased = set(re.findall(r"\*([\w-]+)", self.text))

    def location(self, mark: Any) -> Location:
        if mark.line >= len(self._lines):  # The parser may point just past the last line.
            return Location(self.name, len(self._lines), len(self._lines[-1]) + 1, self._lines[-1])
        return Location(self.name, mark.line + 1, mark.column + 1, self._lines[mark.line])

    def compose(self, events: Iterator[Any]) -> Node:
        self._events = events
        roots: list[Node] = []
        for event in events:
            # An empty document, as after a final `---`, gives an empty scalar. It is ignored.
            is_empty = getattr(event, "value", None) == ""
            if isinstance(event, yaml.NodeEvent) and not is_empty:
                if roots:
                    message = "a second document starts here; remove the `---` before it"
                    raise SceneError(Problem(message, self.location(event.start_mark)))
                roots.append(self._node(event, 0))
        if not roots:
            message = "this file is empty; `fwrender new` writes a scene to start from"
            raise SceneError(Problem(message, Location(self.name)))
        return roots[0]

    def _next(self) -> Any:
        event = next(self._events)
        self._skipped_text = self.text[self._last_event_end : event.start_mark.index]
        self._last_event_end = event.end_mark.index
        return event

    def _node(self, event: Any, depth: int) -> Node:
        location = self.location(event.start_mark)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", location, depth)
        count_before = self._count
        deepest_before = self._deepest
        self._deepest = depth
        self._count_nodes(1, depth, location)
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, location)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = self._series(location, depth + 1)
        else:
            node = self._table(location, depth + 1, in_braces=event.flow_style)
        if event.tag not in (None, STRING_TAG):
            node = flawed(hints.TAG, location)
        if event.anchor:
            size = self._count - count_before
            self._anchors[event.anchor] = _Anchored(node, size, self._deepest - depth)
        self._deepest = max(self._deepest, deepest_before)
        return node

    def _count_nodes(self, size: int, depth: int, location: Location) -> None:
        self._count += size
        self._deepest = max(self._deepest, depth)
        if depth > limits.NESTING:
            raise SceneError(Problem(nodes.TOO_DEEP, location))
        if self._count > limits.NODES:
            raise SceneError(Problem(nodes.TOO_MANY, location))

    def _alias(self, anchor: str, location: Location, depth: int) -> Node:
        if anchor not in self._anchors:
            return flawed(hints.ALIAS, location)
        anchored = self._anchors[anchor]
        self._count_nodes(anchored.size, depth + anchored.depth, location)
        return anchored.node

    def _scalar(self, event: Any, location: Location) -> Scalar:
        if event.anchor and event.anchor not in self._aliased:
            return flawed(hints.ANCHOR, location)
        if event.style:  # The text is quoted, or is a block.
            return nodes.scalar_with_variables(event.value, location, self.folder)
        match = hints.COMMENT.match(self.text, event.end_mark.index)
        comment = match[1] if match else ""
        if not event.value:
            return flawed(hints.missing_value(comment), location)
        if event.value in NULL_WORDS and event.tag is None:
            return Scalar(location, nodes.NO_VARIABLES, event.value, flaw=hints.NULL)
        return nodes.scalar_with_variables(
            event.value, location, self.folder, hints.doubt(event.value, comment)
        )

    def _series(self, location: Location, depth: int) -> Series:
        items: list[Node] = []
        while True:
            event = self._next()
            # HEX_COMMENT needs a bracket or comma, but the text before the first item has neither.
            skipped_text = self._skipped_text if items else "[" + self._skipped_text
            if lost := HEX_COMMENT.search(skipped_text):
                nearest = items[-1].location if items else location
                items.append(flawed(hints.missing_value(lost[1]), nearest))
            if isinstance(event, yaml.SequenceEndEvent):
                return Series.of(items, location)
            items.append(self._node(event, depth))

    def _table(self, location: Location, depth: int, *, in_braces: bool) -> Table:
        entries: dict[str, Entry] = {}
        merged: dict[str, Entry] = {}
        previous = None  # The name of the last key that was added.
        while True:
            event = self._next()
            if isinstance(event, yaml.MappingEndEvent):
                break
            key = self._key(event, depth)
            value_event = self._next()
            has_colon = ":" in self._skipped_text or not in_braces
            value = self._node(value_event, depth)
            # In `{text: Hello, World}`, YAML ends the text at the comma and takes World for a key.
            if not has_colon and previous and ":" not in key.text:
                cut_key, cut_value = entries[previous]
                entries[previous] = Entry(cut_key, flawed(hints.COMMA, cut_value.location))
            elif not has_colon:
                raise key.refusal(hints.no_colon(key.text))
            elif key.text == "<<" and not event.style:  # An unquoted `<<` merges in other mappings.
                for source in nodes.as_items(value):
                    merged = nodes.as_table(source, "a mapping to merge").entries | merged
            else:
                if key.text in entries:
                    value = flawed(hints.duplicate(entries[key.text].key), key.location)
                entries[key.text] = Entry(key, value)
                previous = key.text
        return Table.of(merged | entries, location)

    def _key(self, event: Any, depth: int) -> Scalar:
        key = self._node(event, depth)
        if not isinstance(key, Scalar):
            raise key.refusal("a key must be a word; put quotes around text with { or [ in it")
        if key.flaw and not key.text:
            raise key.refusal(key.flaw)
        return nodes.literal(key.text, key.location)
