"""What a scene defines for its own use: variables, palettes, effects, glyphs, included files."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from fireworks_render.errors import Report, gather
from fireworks_render.scene import limits
from fireworks_render.scene.kinds import colors, strings
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import Kind, Schema, any_of, list_of, reference
from fireworks_render.scene.kinds.mappings import Model, key, unknown_keys
from fireworks_render.scene.model.scene import Scene
from fireworks_render.scene.syntax.nodes import (
    Node,
    Scalar,
    Table,
    as_items,
    as_table,
    excerpt,
    plain_name,
)
from fireworks_render.scene.syntax.parser import parse_file


def _named(what: str, schema: Schema, normalise: Callable[[str], str]) -> Kind[dict[str, Node]]:
    """A mapping of names to values that stay unread until everything has its name."""

    def read(node: Node, _: Context) -> dict[str, Node]:
        named: dict[str, Node] = {}
        for written, value in as_table(node, f"a mapping of {what}").entries.values():
            if named.setdefault(normalise(written.text), value) is not value:
                raise written.refusal(f"{excerpt(written.text)} is defined twice; keep one")
        return named

    return Kind(f"mapping of {what}", {"type": "object", "additionalProperties": schema}, read)


def _character(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\N{VARIATION SELECTOR-16}", "")


_CHOICE = {"type": "object", "required": ["by"], "additionalProperties": strings.ANY_SCALAR}
_SAMPLE = {
    "type": "object",
    "properties": {"sample": strings.ANY_SCALAR},
    "required": ["sample"],
    "additionalProperties": False,
}
VARS = _named(
    "names to text, [samples](#samples) or [choices](#choices)",
    any_of(strings.ANY_SCALAR, {"type": "null"}, _SAMPLE, _CHOICE),
    str.strip,
)
SHARED_SECTIONS = {
    "palettes": _named("names to lists of colours", colors.COLORS.schema, plain_name),
    "effects": _named("names to [emitters](#emitter)", reference("Emitter"), plain_name),
    "glyphs": _named("characters to rows", {"type": ["array", "string"]}, _character),
}


class DefinitionKeys(Model):
    """The top-level keys that are folded into the rest of the scene as it is read."""

    vars: object = key(
        VARS,
        None,
        "Variables and their defaults; one with no default must be set.",
        "{name: World}",
    )
    palettes: object = key(
        SHARED_SECTIONS["palettes"],
        None,
        "The scene's own named lists of colours.",
        '{brand: ["#ff5a00", white]}',
    )
    effects: object = key(
        SHARED_SECTIONS["effects"],
        None,
        "The scene's own effects.",
        "{big: {like: peony, burst: 400}}",
    )
    glyphs: object = key(
        SHARED_SECTIONS["glyphs"],
        None,
        "More characters for `font: matrix`, as rows of `#` and `.`.",
        '{"+": [".#.", "###"]}',
    )
    include: object = key(
        list_of(strings.FILE),
        None,
        "Files whose palettes, effects and glyphs are taken in, each once; later ones win.",
        "brand.yaml",
    )


def top_level_keys() -> list[str]:
    return [*Scene.keys, *DefinitionKeys.keys]


def read_glyph(character: str, node: Node, context: Context) -> tuple[str, ...]:
    if len(character) != 1:
        raise node.refusal(f"a glyph is named by one character, not by {excerpt(character)}")
    lines = gather(lambda item: context.text(item, 'a row such as "#..#"'), as_items(node))
    if isinstance(node, Scalar) and node.doubt:
        raise node.refusal(node.doubt)
    rows = tuple(row for line in lines for row in line.split())
    if not rows or not all(re.fullmatch("[#.]+", row) for row in rows):
        raise node.refusal('a glyph is rows of # and . in quotes, as in [".#.", "###"]')
    if len(set(map(len, rows))) > 1:
        raise node.refusal("the rows of this glyph differ in length; fill them out with dots")
    if max(len(rows), len(rows[0])) > limits.GLYPH_DOTS:
        raise node.refusal(f"a glyph is at most {limits.GLYPH_DOTS} dots across and down")
    return rows


@dataclass
class Definitions:
    """The sections of a scene and of all that it includes. A file's own entries win."""

    parsed: dict[Path, Node]  # Included files, kept from one binding to the next.
    sections: dict[str, dict[str, Node]] = field(
        default_factory=lambda: {name: {} for name in SHARED_SECTIONS}
    )
    variables: set[str] = field(default_factory=set)  # Those that any of it depends on.
    _taken: set[Path] = field(default_factory=set)

    def take(self, root: Table, context: Context, chain: tuple[Path, ...]) -> None:
        """`chain` is the files that are open, ending in the one that `root` is from."""
        report = Report()
        self.variables |= root.only("include", *SHARED_SECTIONS).variables
        if include := root.get("include"):
            with report:
                gather(lambda item: self._include(item, context, chain), as_items(include))
        for name, kind in SHARED_SECTIONS.items():
            if section := root.get(name):
                with report:
                    self.sections[name] |= kind.read(section, context)
        report.check()

    def _include(self, node: Node, context: Context, chain: tuple[Path, ...]) -> None:
        path = strings.read_file(node, context)
        if path in chain:
            raise node.refusal(f"{path.name} includes itself, directly or not; remove this include")
        if len(chain) > limits.INCLUDE_DEPTH:
            raise node.refusal(f"`include` goes more than {limits.INCLUDE_DEPTH} deep, the limit")
        if path in self._taken:
            return
        self._taken.add(path)
        if path not in self.parsed:
            self.parsed[path] = parse_file(path)
        root, report = as_table(self.parsed[path], "`palettes`, `effects` or `glyphs`"), Report()
        if root.entries.keys() - top_level_keys():
            report.add(unknown_keys(root, top_level_keys()))
        with report:
            self.take(root, context, (*chain, path))
        report.check()
