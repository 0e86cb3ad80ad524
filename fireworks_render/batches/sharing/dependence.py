"""Which cues depend on which variables.

This only decides where a video is cut. What is shared is decided by what each segment holds, so a
dependence that is missed here, such as one in an included file, costs time and nothing else.
"""

from __future__ import annotations

from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cache

from fireworks_render.scene import Document
from fireworks_render.scene.syntax.nodes import Node, Scalar, Series, Table, plain_name

Names = frozenset[str]


@dataclass(frozen=True)
class Dependence:
    cues: tuple[Names, ...]  # The variables of each cue in the timeline.
    seed: Names
    choices: Mapping[str, Names]  # The variables that each chosen one uses.

    def on(self, columns: Set[str]) -> tuple[Names, ...]:
        """For each cue, the columns that it uses. With a seed for each row, no cut can help."""
        varied = Names(columns) | {name for name, used in self.choices.items() if used & columns}
        if "seed" in columns or self.seed & varied:
            varied = Names()
        return tuple(names & varied for names in self.cues)


def find_dependence(document: Document) -> Dependence:
    """A cue uses its own variables, and those of every effect and palette that it names."""
    root = document.root
    sections = (root.get("effects"), root.get("palettes"))
    definitions = {
        plain_name(name): node
        for section in sections
        if isinstance(section, Table)
        for name, (_, node) in section.entries.items()
    }
    mentions = _Mentions(definitions)
    timeline, seed = root.get("timeline"), root.get("seed")
    cues = timeline.items if isinstance(timeline, Series) else ()
    return Dependence(
        tuple(map(mentions.variables, cues)), seed.variables if seed else Names(), document.choices
    )


class _Mentions:
    def __init__(self, definitions: Mapping[str, Node]) -> None:
        self._definitions = definitions
        self._named_in = cache(self._find_named)  # An alias may repeat a node a million times.

    def variables(self, cue: Node) -> Names:
        reached, fresh = {cue}, {cue}
        while fresh:
            fresh = set[Node]().union(*map(self._named_in, fresh)) - reached
            reached |= fresh
        return Names().union(*(node.variables for node in reached))

    def _find_named(self, node: Node) -> frozenset[Node]:
        if isinstance(node, Scalar):
            named = self._definitions.get(plain_name(node.text))
            return frozenset([named] if named else [])
        inner = node.items if isinstance(node, Series) else ()
        if isinstance(node, Table):
            inner = tuple(value for _, value in node.entries.values())
        return frozenset[Node]().union(*map(self._named_in, inner))
