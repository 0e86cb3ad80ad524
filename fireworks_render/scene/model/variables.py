"""The `vars` of a scene: defaults, and values that another variable chooses."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.model.definitions import VARS
from fireworks_render.scene.problems import Report, gather, near_match
from fireworks_render.scene.syntax.nodes import NO_VALUE, Node, Scalar, Table, excerpt, unexpected

Values = dict[str, str | None]  # None where a value is wrong, and its problem has been told.


@dataclass(frozen=True)
class Choice:
    """`{by: $lang, de: Hallo, else: Hello}`"""

    by: Scalar
    options: Mapping[str, Scalar]  # By their keys, folded.
    otherwise: Scalar | None
    variables: frozenset[str]  # All that it uses.

    def value(self, name: str, context: Context) -> str:
        # The others are read too, so that a mistake in one does not wait for the row that picks it.
        others = filter(None, (*self.options.values(), self.otherwise))
        gather(lambda node: context.text(node, "text"), others)
        key = context.text(self.by, "a variable")
        if chosen := self.options.get(_folded(key), self.otherwise):
            return context.text(chosen, "text")
        hint = near_match(key, self.options) or "; add one, or an `else`"
        raise self.by.refusal(
            f"{name!r} has no value for {excerpt(key)}, only for "
            f"{excerpt(', '.join(self.options))}{hint}"
        )


@dataclass
class Declarations:
    names: list[str] = field(default_factory=list)
    defaults: Values = field(default_factory=dict)
    choices: dict[str, Choice] = field(default_factory=dict)

    def values(self, given: Mapping[str, str], report: Report) -> Values:
        """What is given outranks a default or a choice."""
        plain, chosen = Context(self.defaults | dict(given)), Values()
        for name, choice in self.choices.items():
            if name not in given:
                chosen[name] = None
                with report:
                    chosen[name] = choice.value(name, plain)
        return {**plain.variables, **chosen}


def read_declarations(section: Node | None, report: Report) -> Declarations:
    """As much as can be read. The problems of the rest go to the report."""
    declared = Declarations()
    with report:
        nodes = VARS.read(section, Context()) if section else {}
        declared.names += nodes
        chosen = {name for name, node in nodes.items() if isinstance(node, Table)}
        for name, node in nodes.items():
            if isinstance(node, Scalar) and node.flaw == NO_VALUE:
                continue
            declared.defaults[name] = None
            with report:
                if isinstance(node, Table):
                    declared.choices[name] = _read_choice(node, chosen)
                else:
                    declared.defaults[name] = _text(node).text
    return declared


def _read_choice(table: Table, chosen: set[str]) -> Choice:
    if not table.get("by"):
        raise table.refusal(
            "a mapping here is a choice, as in {by: $lang, de: Hallo, else: Hello}; "
            "put quotes around text that starts with {"
        )
    nodes = gather(lambda entry: _text(entry[1]), table.entries.values())
    for node in nodes:
        if used := node.variables & chosen:
            raise node.refusal(
                f"{min(used)!r} is itself a choice; a choice can use only plain variables"
            )
    written = dict(zip(table.entries, nodes, strict=True))
    by, otherwise = written.pop("by"), written.pop("else", None)
    if not by.variables:
        raise by.refusal(f"`by` takes a variable, so it needs a dollar sign: ${by.text}")
    if not written:
        raise table.refusal("there is nothing to choose from; add, say, `de: Hallo`")
    options: dict[str, Scalar] = {}
    for key, node in written.items():
        if options.setdefault(_folded(key), node) is not node:
            raise node.refusal(f"{excerpt(key)} is here twice, since case is ignored; keep one")
    return Choice(by, options, otherwise, table.variables)


def _text(node: Node) -> Scalar:
    if not isinstance(node, Scalar) or node.flaw:
        raise unexpected(node, "text")
    if node.doubt:
        raise node.refusal(node.doubt)
    return node


def _folded(key: str) -> str:
    return unicodedata.normalize("NFKC", key).casefold().strip()
