"""The scene that `--text` stands for: the `card` template, with the user's words in it."""

from __future__ import annotations

import re
from dataclasses import dataclass

from fireworks_render.errors import Location
from fireworks_render.scene.syntax.nodes import (
    VARIABLE_USE,
    Entry,
    Node,
    Scalar,
    Series,
    Table,
    as_table,
    scalar_with_variables,
    variable_name,
)

TEMPLATE = "card"
WORDS_VARIABLE = "text"  # The template's variable for the words.


@dataclass(frozen=True)
class CardText:
    """The words of a card. `read` and `load` accept it in place of a scene's path."""

    words: str
    has_variables: bool = False  # Whether `$name` in the words is a variable, or stays as it is.

    def written_into(self, template: Table) -> Table:
        """Return the template with these words in place of its variable."""
        other_variables = as_table(template.entries["vars"].value).without(WORDS_VARIABLE)
        template = template.updated(Table.holding("vars", other_variables))
        return as_table(self._filled(template))

    def _filled(self, node: Node) -> Node:
        if WORDS_VARIABLE not in node.variables:
            return node
        if isinstance(node, Scalar):
            text = VARIABLE_USE.sub(self._replacement, node.text)
            return scalar_with_variables(text, Location("--text"), node.folder)
        if isinstance(node, Series):
            return Series.of([self._filled(item) for item in node.items], node.location)
        entries = as_table(node).entries.items()
        filled = {name: Entry(key, self._filled(value)) for name, (key, value) in entries}
        return Table.of(filled, node.location)

    def _replacement(self, use: re.Match[str]) -> str:
        if variable_name(use) != WORDS_VARIABLE:
            return use[0]
        lines = self.words.replace("\\n", "\n")  # A shell passes \n on as two characters.
        return lines if self.has_variables else lines.replace("$", "$$")
