"""What the reader of one value may need from the rest of the scene."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from fireworks_render.errors import AlreadyReportedError, Problem, SceneError
from fireworks_render.scene import limits
from fireworks_render.scene.kinds.clock import Clock
from fireworks_render.scene.kinds.timecode import FrameRates
from fireworks_render.scene.syntax.nodes import (
    VARIABLE_USE,
    Node,
    Scalar,
    unexpected,
    variable_name,
)
from fireworks_render.scene.uses import Use
from fireworks_render.suggestions import near_match

T = TypeVar("T")


class Reading(NamedTuple):
    """The result of reading a node: its value, and the files that it names."""

    value: Any
    files: tuple[Path, ...]


# A key is a node and the function that read it.
ReadingCache = dict[tuple[Node, object], Reading]


def _no_effects(node: Node, _: Context) -> Any:
    raise node.refusal("no effect can be named here")


@dataclass
class Context:
    """The state of reading one document with one set of values for its variables."""

    # A variable is None when it must not be read, for example because its default is wrong.
    variables: Mapping[str, str | None] = field(default_factory=dict)
    # These values replace those above wherever a variable is not drawn as words. For example, a
    # spreadsheet's cell may be drawn as $3.33 but be read as the number 3.3333.
    plain: Mapping[str, str] = field(default_factory=dict)
    # These variables have only an example value (a sample). Using one raises the problem here.
    unset: Mapping[str, Problem] = field(default_factory=dict)
    # A choice is a variable whose text is selected by another. Its ingredients are the variables
    # that appear in that text.
    ingredients: Mapping[str, frozenset[str]] = field(default_factory=dict)

    # Values can refer to the following.
    palettes: Mapping[str, Node] = field(default_factory=dict)
    effects: Mapping[str, Node] = field(default_factory=dict)  # Built-in effects are not here.
    clock: Clock = field(default_factory=Clock)
    frame_rates: FrameRates = field(default_factory=FrameRates)
    first_folder: Path | None = None  # Files are sought here first, and then beside the scene.
    # This function reads an effect that is named inside another effect. It is passed in here to
    # avoid a circular import.
    read_inner_effect: Callable[[Node, Context], Any] = _no_effects

    # These flags change how values are read.
    in_catalog: bool = False  # A built-in effect is being read.
    include_failed: bool = False  # An `include` failed, so an unknown name may be defined there.
    left_out: bool = False  # `if` leaves this cue out, so its files are not opened.

    # These fields collect results while the scene is read.
    files: list[Path] = field(default_factory=list)
    uses: defaultdict[str, set[Use]] = field(default_factory=lambda: defaultdict(set))
    open_effects: list[Node] = field(default_factory=list)  # These are partly read.
    # A node without variables has the same value in every row of a batch, so rows share this cache.
    shared_cache: ReadingCache = field(default_factory=dict)
    _row_cache: ReadingCache = field(default_factory=dict)
    _failed: set[tuple[Node, object]] = field(default_factory=set)

    def once(self, node: Node, read: Callable[[Node, Context], T]) -> T:
        """Read a node and keep the result, since a name, an alias or another row may need it."""
        cache = self._row_cache if node.variables else self.shared_cache
        key = (node, read)
        if key in self._failed:
            raise AlreadyReportedError
        if key not in cache:
            files_before = len(self.files)
            try:
                value = read(node, self)
            except SceneError:
                self._failed.add(key)
                raise
            cache[key] = Reading(value, tuple(dict.fromkeys(self.files[files_before:])))
        self.files.extend(cache[key].files)
        return cast(T, cache[key].value)

    def for_left_out(self, unread: Iterable[str]) -> Context:
        """Return a copy for checking a cue that `if` leaves out.

        The copy opens no file, and skips every value that uses a variable in `unread`.
        """
        return replace(
            self,
            variables={**self.variables, **dict.fromkeys(unread)},
            left_out=True,
            files=[],
            shared_cache=dict(self.shared_cache),
            _row_cache=dict(self._row_cache),
            _failed=set(),
        )

    def for_survey(self) -> Context:
        """Return a copy that reads no variable, and only records in `uses` how each is used."""
        return replace(self.for_left_out(self.variables), uses=defaultdict(set), _row_cache={})

    def text(self, node: Node, expected: str, use: Use | None = Use.OTHER) -> str:
        """Return a scalar's text, with its variables replaced by their values.

        `expected` describes a correct value, for the error message. `use` is recorded as a use of
        each variable. It is None when the caller only checks whether the text is a keyword.
        """
        if not isinstance(node, Scalar) or node.flaw:
            raise unexpected(node, expected)
        if node.literal or "$" not in node.text:
            return node.text
        if use:
            for name in node.variables:
                for used in (name, *self.ingredients.get(name, ())):
                    self.uses[used].add(use)
        characters_left = limits.FILE_BYTES

        def value_of(match: re.Match[str]) -> str:
            nonlocal characters_left
            value = "$" if match["dollar"] else self._variable(variable_name(match), node, use)
            characters_left -= len(value)
            if characters_left < 0:
                raise node.refusal(
                    f"with its variables, this text is over {limits.FILE_BYTES:,} characters long"
                )
            return value

        return VARIABLE_USE.sub(value_of, node.text)

    def _variable(self, name: str, node: Node, use: Use | None) -> str:
        if not name:
            raise node.refusal("`${` needs a name and a closing }; for a dollar sign, write $$")
        if name not in self.variables:
            raise node.refusal(f"the variable {name!r} has no value{self._hint(name)}")
        value = self.variables[name]
        if value is None:
            raise AlreadyReportedError
        # `if` and `by` only test a variable, so for them an unset variable is simply empty.
        is_tested = use in (Use.SWITCH, Use.CHOICE) and name not in self.ingredients
        if name in self.unset and not is_tested:
            raise SceneError(self.unset[name])
        return value if use is Use.WORDS else self.plain.get(name, value)

    def _hint(self, unknown: str) -> str:
        # Chinese and Japanese put no space after a name, so the next word joins the name.
        for known in reversed(list(self.variables)):
            if unknown.startswith(known) and not unknown[len(known) :].isascii():
                return f'; to end the name before the next letter, write "${{{known}}}"'
        return near_match(unknown, self.variables) or (
            "; give it a default under `vars`, set it with --var, or write $$ for a dollar sign"
        )
