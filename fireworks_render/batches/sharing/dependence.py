"""Which cues depend on which variables.

This decides only where a video is cut. Rows share a segment only if its content is equal (see
`keys.py`). So a dependence that is missed here makes the batch slower, but never wrong.
"""

from __future__ import annotations

from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cache

from fireworks_render.batches.data.columns import SEED
from fireworks_render.scene import Document
from fireworks_render.scene.syntax.nodes import Node, Scalar, Series, Table, plain_name

VariableNames = frozenset[str]


@dataclass(frozen=True)
class Dependence:
    cues: tuple[VariableNames, ...]  # The variables that each cue of the timeline uses.
    seed: VariableNames  # The variables in the scene's `seed`.
    # A choice is a variable that the scene derives from others. This maps it to those others.
    choices: Mapping[str, VariableNames]

    def columns_by_cue(self, columns: Set[str]) -> tuple[VariableNames, ...]:
        """For each cue, the variables that it uses and that differ from row to row."""
        varying = {name for name, inputs in self.choices.items() if not inputs.isdisjoint(columns)}
        varying.update(columns)
        if SEED in columns or not self.seed.isdisjoint(varying):
            # With a seed for each row, no frames are the same, so cutting would gain nothing.
            varying.clear()
        return tuple(variables & varying for variables in self.cues)


def find_dependence(document: Document) -> Dependence:
    """A cue uses its own variables, and those of every effect and palette that it names."""
    root = document.root
    definitions = {}
    for section in (root.get("effects"), root.get("palettes")):
        if isinstance(section, Table):
            for name, (_, node) in section.entries.items():
                definitions[plain_name(name)] = node

    @cache  # Without the cache, nested YAML aliases could make this visit one node countless times.
    def definitions_named_in(node: Node) -> frozenset[Node]:
        if isinstance(node, Scalar):
            definition = definitions.get(plain_name(node.text))
            return frozenset([definition] if definition else [])
        return frozenset(
            named for child in _children(node) for named in definitions_named_in(child)
        )

    def variables_of(cue: Node) -> VariableNames:
        reached = {cue}
        unvisited = [cue]
        while unvisited:
            new_definitions = definitions_named_in(unvisited.pop()) - reached
            reached.update(new_definitions)
            unvisited.extend(new_definitions)
        return frozenset(name for node in reached for name in node.variables)

    timeline = root.get("timeline")
    seed = root.get(SEED)
    cues = timeline.items if isinstance(timeline, Series) else ()
    return Dependence(
        cues=tuple(variables_of(cue) for cue in cues),
        seed=seed.variables if seed else frozenset(),
        choices=document.choices,
    )


def _children(node: Node) -> list[Node]:
    if isinstance(node, Table):
        return [value for _, value in node.entries.values()]
    return list(node.items) if isinstance(node, Series) else []
