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
from fireworks_render.scene.model.named_effects import read_definition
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
from fireworks_render.scene.values import Glyphs


def _section_kind(
    what: str, schema: Schema, normalise: Callable[[str], str]
) -> Kind[dict[str, Node]]:
    """Return the kind of a mapping from names to values.

    The values stay as unread nodes, because they may refer to names that are not yet known.
    """

    def read(node: Node, _: Context) -> dict[str, Node]:
        named: dict[str, Node] = {}
        for key_node, value in as_table(node, f"a mapping of {what}").entries.values():
            name = normalise(key_node.text)
            if name in named and named[name] is not value:
                raise key_node.refusal(f"{excerpt(key_node.text)} is defined twice; keep one")
            named[name] = value
        return named

    return Kind(f"mapping of {what}", {"type": "object", "additionalProperties": schema}, read)


def _character(text: str) -> str:
    """Normalise a glyph's character. This removes the invisible mark that may follow an emoji."""
    return unicodedata.normalize("NFC", text).replace("\N{VARIATION SELECTOR-16}", "")


_CHOICE_SCHEMA = {"type": "object", "required": ["by"], "additionalProperties": strings.ANY_SCALAR}
_SAMPLE_SCHEMA = {
    "type": "object",
    "properties": {"sample": strings.ANY_SCALAR},
    "required": ["sample"],
    "additionalProperties": False,
}
VARS = _section_kind(
    "names to text, [samples](#samples) or [choices](#choices)",
    any_of(strings.ANY_SCALAR, {"type": "null"}, _SAMPLE_SCHEMA, _CHOICE_SCHEMA),
    str.strip,
)
# An included file can supply these sections too.
INCLUDABLE_SECTIONS = {
    "palettes": _section_kind("names to lists of colours", colors.COLORS.schema, plain_name),
    "effects": _section_kind("names to [emitters](#emitter)", reference("Emitter"), plain_name),
    "glyphs": _section_kind("characters to rows", {"type": ["array", "string"]}, _character),
}


class DefinitionKeys(Model):
    """The top-level keys that define names. The finished scene keeps only what they stand for."""

    vars: object = key(
        VARS,
        None,
        "The scene's [variables](#variables) and their defaults. A variable with no default must "
        "be set.",
        "{name: World}",
    )
    palettes: object = key(
        INCLUDABLE_SECTIONS["palettes"],
        None,
        "Your own named lists of colours.",
        '{brand: ["#ff5a00", white]}',
    )
    effects: object = key(
        INCLUDABLE_SECTIONS["effects"],
        None,
        "[Your own effects](#emitter), each with a name that cues can use.",
        "{big: {like: peony, burst: 400}}",
    )
    glyphs: object = key(
        INCLUDABLE_SECTIONS["glyphs"],
        None,
        "More characters for `font: matrix`, each drawn as rows of `#` and `.`.",
        '{"+": [".#.", "###"]}',
    )
    include: object = key(
        list_of(strings.FILE),
        None,
        "Other files whose palettes, effects and glyphs this scene can use. Each file is read "
        "once. If two files define the same name, the later one is used.",
        "brand.yaml",
    )


TOP_LEVEL_KEYS = (*Scene.keys, *DefinitionKeys.keys)


def _read_glyph(character: str, node: Node, context: Context) -> tuple[str, ...]:
    if len(character) != 1:
        raise node.refusal(f"a glyph is named by one character, not by {excerpt(character)}")
    lines = gather(lambda item: context.text(item, 'a row such as "#..#"'), as_items(node))
    if isinstance(node, Scalar) and node.doubt:
        raise node.refusal(node.doubt)
    rows = tuple(row for line in lines for row in line.split())
    if not rows or not all(re.fullmatch("[#.]+", row) for row in rows):
        raise node.refusal('a glyph is rows of # and . in quotes, as in [".#.", "###"]')
    if len(set(map(len, rows))) > 1:
        raise node.refusal("the rows of this glyph differ in length; add dots to the shorter ones")
    if max(len(rows), len(rows[0])) > limits.GLYPH_DOTS:
        raise node.refusal(f"a glyph is at most {limits.GLYPH_DOTS} dots across and down")
    return rows


@dataclass
class Definitions:
    """The palettes, effects and glyphs of a scene and of the files that it includes.

    A definition in a file overrides a definition of the same name in a file that it includes.
    """

    parsed: dict[Path, Node]  # A cache of included files, which the rows of a batch share.
    sections: dict[str, dict[str, Node]] = field(
        default_factory=lambda: {name: {} for name in INCLUDABLE_SECTIONS}
    )
    variables: set[str] = field(default_factory=set)  # The variables that these sections use.
    _included: set[Path] = field(default_factory=set)

    def add(self, root: Table, context: Context, chain: tuple[Path, ...]) -> None:
        """Add a file's definitions. `chain` is the path of includes from the scene to this file."""
        report = Report()
        self.variables |= root.only("include", *INCLUDABLE_SECTIONS).variables
        if include := root.get("include"):
            with report:
                gather(lambda item: self._include(item, context, chain), as_items(include))
        for name, kind in INCLUDABLE_SECTIONS.items():
            if section := root.get(name):
                with report:
                    self.sections[name] |= kind.read(section, context)
        report.check()

    def read_all(self, context: Context) -> Glyphs:
        """Read every definition, so that a mistake is found even if no cue uses it."""
        report = Report()
        for palette in self.sections["palettes"].values():
            with report:
                context.once(palette, colors.read_colors)
        with report:
            gather(lambda node: read_definition(node, context), self.sections["effects"].values())
        glyphs = {}
        for character, node in self.sections["glyphs"].items():
            with report:
                glyphs[character] = _read_glyph(character, node, context)
        report.check()
        return Glyphs(glyphs)

    def _include(self, node: Node, context: Context, chain: tuple[Path, ...]) -> None:
        path = strings.read_file(node, context)
        if path in chain:
            raise node.refusal(
                f"{path.name} includes itself, directly or through other files; remove this include"
            )
        if len(chain) > limits.INCLUDE_DEPTH:
            raise node.refusal(
                f"includes are nested more than {limits.INCLUDE_DEPTH} deep, which is the limit"
            )
        if path in self._included:
            return
        self._included.add(path)
        if path not in self.parsed:
            self.parsed[path] = parse_file(path)
        root = as_table(self.parsed[path], "`palettes`, `effects` or `glyphs`")
        report = Report()
        if root.entries.keys() - set(TOP_LEVEL_KEYS):
            report.add(unknown_keys(root, TOP_LEVEL_KEYS))
        with report:
            self.add(root, context, (*chain, path))
        report.check()
