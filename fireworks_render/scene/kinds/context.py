"""What the reader of one value may need from the rest of the scene."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from fireworks_render.errors import Problem, SceneError
from fireworks_render.scene import limits
from fireworks_render.scene.kinds.clock import Clock
from fireworks_render.scene.problems import near_match
from fireworks_render.scene.syntax.nodes import (
    VARIABLE_USE,
    Node,
    Scalar,
    unexpected,
    variable_name,
)
from fireworks_render.scene.uses import Use

T = TypeVar("T")

# What a reader made of a node, and the files that it used on the way.
Memo = dict[tuple[Node, object], tuple[Any, tuple[Path, ...]]]


def _no_effects(node: Node, _: Context) -> Any:
    raise node.refusal("no effect can be named here")


@dataclass
class Context:
    """The state of one binding of a document to its variables."""

    variables: Mapping[str, str | None] = field(default_factory=dict)  # None: the default is wrong.
    # What every use other than words reads instead: a cell may show $3.33 and hold 3.3333.
    plain: Mapping[str, str] = field(default_factory=dict)
    # Variables that have no value because a sample is not set, each with the problem of using it.
    unset: Mapping[str, Problem] = field(default_factory=dict)
    # For each choice, the variables that its values are made of.
    ingredients: Mapping[str, frozenset[str]] = field(default_factory=dict)
    uses: defaultdict[str, set[Use]] = field(default_factory=lambda: defaultdict(set))
    palettes: Mapping[str, Node] = field(default_factory=dict)
    effects: Mapping[str, Node] = field(default_factory=dict)  # The scene's own.
    open_effects: list[Node] = field(default_factory=list)  # Now being read, outermost first.
    # Emitters name other emitters, so their keys reach the reader of names through here.
    read_carried: Callable[[Node, Context], Any] = _no_effects
    in_catalog: bool = False
    first_folder: Path | None = None  # Where files are looked for before the scene's own folder.
    clock: Clock = field(default_factory=Clock)
    names_are_missing: bool = False  # An include failed, so an unknown name may well be right.
    left_out: bool = False  # The cue being read is only checked, since its `if` is false.
    files: list[Path] = field(default_factory=list)
    lasting: Memo = field(default_factory=dict)  # For nodes with no variables: outlives a binding.
    _passing: Memo = field(default_factory=dict)
    _failed: set[tuple[Node, object]] = field(default_factory=set)

    def once(self, node: Node, read: Callable[[Node, Context], T]) -> T:
        """Read a node that may be asked for again, by a name, an alias or the next row."""
        memo, entry = self._passing if node.variables else self.lasting, (node, read)
        if entry in self._failed:
            raise SceneError  # Its problems have been told.
        if entry not in memo:
            first_file = len(self.files)
            try:
                value = read(node, self)
            except SceneError:
                self._failed.add(entry)
                raise
            memo[entry] = value, tuple(dict.fromkeys(self.files[first_file:]))
        known: T = memo[entry][0]
        self.files.extend(memo[entry][1])
        return known

    def for_left_out(self, unread: Iterable[str]) -> Context:
        """A copy that opens no file, passes over some variables, and keeps its results apart."""
        variables = {**self.variables, **dict.fromkeys(unread)}
        copy = replace(self, variables=variables, left_out=True, files=[], _failed=set())
        copy.lasting, copy._passing = dict(self.lasting), dict(self._passing)
        return copy

    def for_survey(self) -> Context:
        """A copy in which no variable is read, and which only records how each is used."""
        copy = self.for_left_out(self.variables)
        copy.uses = defaultdict(set)
        copy._passing = {}
        return copy

    def text(self, node: Node, expected: str, use: Use | None = Use.OTHER) -> str:
        """A scalar's text, with the values of its variables put in.

        `use` is what the key reads it as. It is None for a first look, such as for a keyword.
        """
        if not isinstance(node, Scalar) or node.flaw:
            raise unexpected(node, expected)
        if node.literal or "$" not in node.text:
            return node.text
        if use:
            for name in node.variables:
                for used in (name, *self.ingredients.get(name, ())):
                    self.uses[used].add(use)
        room = limits.FILE_BYTES

        def value_of(match: re.Match[str]) -> str:
            nonlocal room
            value = "$" if match["dollar"] else self._variable(variable_name(match), node, use)
            room -= len(value)
            if room < 0:
                raise node.refusal(f"the variables here make over {limits.FILE_BYTES:,} characters")
            return value

        return VARIABLE_USE.sub(value_of, node.text)

    def _variable(self, name: str, node: Node, use: Use | None) -> str:
        if not name:
            raise node.refusal("`${` needs a name and a closing }; for a dollar sign, write $$")
        if name not in self.variables:
            hint = near_match(name, self.variables) or (
                "; give it a default under `vars`, set it with --var, or write $$ for a dollar sign"
            )
            for known in self.variables:
                if name.startswith(known) and not name[len(known) :].isascii():
                    hint = f'; to end the name before the next letter, write "${{{known}}}"'
            raise node.refusal(f"the variable {name!r} has no value{hint}")
        value = self.variables[name]
        if value is None:
            raise SceneError  # Its default's problem has been told.
        is_tested = use in (Use.SWITCH, Use.CHOICE) and name not in self.ingredients
        if name in self.unset and not is_tested:
            raise SceneError(self.unset[name])
        return value if use is Use.WORDS else self.plain.get(name, value)
