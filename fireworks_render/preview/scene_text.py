"""Writing changed values into the text of a scene, while keeping its comments and layout."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import cast

import yaml

from fireworks_render.errors import SceneError
from fireworks_render.scene.syntax.nodes import (
    NO_VALUE,
    Node,
    Scalar,
    Series,
    Table,
    as_table,
)
from fireworks_render.scene.syntax.parser import parse_file

# This matches simple words and paths, with single spaces between them. YAML reserves `null`.
NEEDS_NO_QUOTES = re.compile(r"(?!null$)\w[\w./-]*( [\w./-]+)*", re.IGNORECASE)


def edited_scene_text(scene_path: Path, wanted: Table, trial_path: Path) -> str:
    """The text of the scene's file, changed as little as possible so that it says `wanted`.

    The edited text is written to `trial_path`, and is read back to check it.
    """
    with suppress(yaml.YAMLError, UnicodeError, SceneError):
        text = scene_path.read_text("utf-8-sig").rstrip("\n") + "\n"
        mapping = cast(yaml.MappingNode, yaml.compose(text))
        edited = _edited(text, mapping, as_table(parse_file(scene_path)), wanted)
        trial_path.write_text(edited, "utf-8")
        if _same_values(parse_file(trial_path), wanted):
            return edited
    # JSON, or YAML whose anchors an edit would break, is written afresh and loses its comments.
    return "".join(_entry(key, value, "") for key, (_, value) in wanted.entries.items())


def _edited(text: str, mapping: yaml.MappingNode, current: Table, wanted: Table) -> str:
    """Edit one mapping in the text, from its last key to its first so that offsets stay valid."""
    for key_node, value_node in reversed(mapping.value):
        key = key_node.value
        old = current.get(key)
        new = wanted.get(key)
        if old is None or (new is not None and _same_values(old, new)):
            continue
        if key == "vars" and isinstance(old, Table) and not value_node.flow_style:
            text = _edited(text, value_node, old, as_table(new or old))
            continue
        start = key_node.start_mark.index
        end = len(text[: _end_of(value_node)].rstrip())
        indent = " " * key_node.start_mark.column
        entry = _entry(key, new, indent).strip() if new else ""
        text = text[:start] + entry + text[end:]
    # New keys go before the mapping's first key.
    first_key_node, _ = mapping.value[0]
    first_key_start = first_key_node.start_mark
    indent = " " * first_key_start.column
    added = wanted.without(*current.entries).entries.items()
    lines = "".join(_entry(key, value, indent) for key, (_, value) in added)
    line_start = first_key_start.index - first_key_start.column
    return text[:line_start] + lines + text[line_start:]


def _end_of(node: yaml.Node) -> int:
    """Where a value's text ends. PyYAML's own mark for a block includes the comments after it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        if isinstance(node, yaml.MappingNode):
            _key, last = last
        return _end_of(last)
    return int(node.end_mark.index)


def _same_values(one: Node, other: Node) -> bool:
    if isinstance(one, Table) and isinstance(other, Table):
        return one.entries.keys() == other.entries.keys() and all(
            _same_values(value, other.entries[key][1]) for key, (_, value) in one.entries.items()
        )
    return _on_one_line(one) == _on_one_line(other)


def _entry(key: str, value: Node, indent: str) -> str:
    start = f"{indent}{_quoted(key)}:"
    if key == "timeline" and isinstance(value, Series) and value.items:
        return f"{start}\n" + "".join(f"{indent}  - {_on_one_line(cue)}\n" for cue in value.items)
    return f"{start} {_on_one_line(value)}\n"


def _on_one_line(node: Node) -> str:
    if isinstance(node, Series):
        return f"[{', '.join(map(_on_one_line, node.items))}]"
    if isinstance(node, Table):
        entries = node.entries.items()
        pairs = (f"{_quoted(key)}: {_on_one_line(value)}" for key, (_, value) in entries)
        return f"{{{', '.join(pairs)}}}"
    assert isinstance(node, Scalar)
    if node.flaw == NO_VALUE:
        return ""
    return _quoted(node.text.replace("$", "$$") if node.literal else node.text)


def _quoted(text: str) -> str:
    return text if NEEDS_NO_QUOTES.fullmatch(text) else json.dumps(text, ensure_ascii=False)
