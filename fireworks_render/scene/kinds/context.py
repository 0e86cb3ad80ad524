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
    """The value that a reader made of a node, and the files that it used."""

    value: Any
    files: tuple[Path, ...]


ReadingCache = dict[
    tuple[Node, object], Reading
]  # The key is a node and the function that read it.


def _no_effects(node: Node, _: Context) -> Any:
    raise node.refusal("no effect can be named here")


@dataclass
class Context:
    """The state of reading one document with one set of values for its variables."""

    # A variable is None when it must not be read, for example because its default is wrong.
    variables: Mapping[str, str | None] = field(default_factory=dict)
    # Every use other than words reads these instead: a cell may show $3.33 and hold 3.3333.
    plain: Mapping[str, str] = field(default_factory=dict)
    # These variables lack a value because a sample is not set. Using one raises its problem.
    unset: Mapping[str, Problem] = field(default_factory=dict)
    # For each choice, these are the variables that its value is made of.
    ingredients: Mapping[str, frozenset[str]] = field(default_factory=dict)

    # What values can refer to.
    palettes: Mapping[str, Node] = field(default_factory=dict)
    effects: Mapping[str, Node] = field(default_factory=dict)  # The ones that the scene defines.
    clock: Clock = field(default_factory=Clock)
    frame_rates: FrameRates = field(default_factory=FrameRates)
    first_folder: Path | None = None  # Files are looked for here before the scene's own folder.
    # An emitter's keys can name other effects. The function that reads those is passed in here,
    # because its module imports the emitter's.
    read_inner_effect: Callable[[Node, Context], Any] = _no_effects

    # How to read.
    in_catalog: bool = False  # A built-in effect is being read.
    include_failed: bool = False  # An unknown name may then be defined in the missing file.
    left_out: bool = False  # The cue is only being checked, so its files are not opened.

    # What reading has found so far.
    files: list[Path] = field(default_factory=list)
    uses: defaultdict[str, set[Use]] = field(default_factory=lambda: defaultdict(set))
    open_effects: list[Node] = field(default_factory=list)  # They are being read right now.
    # A node without variables reads the same for every row of a batch, so rows share this cache.
    shared_cache: ReadingCache = field(default_factory=dict)
    _own_cache: ReadingCache = field(default_factory=dict)
    _failed: set[tuple[Node, object]] = field(default_factory=set)

    def once(self, node: Node, read: Callable[[Node, Context], T]) -> T:
        """Read a node and keep the result, since a name, an alias or another row may need it."""
        cache = self._own_cache if node.variables else self.shared_cache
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
        """A copy for checking a cue that is left out. It opens no file and skips `unread`."""
        return replace(
            self,
            variables={**self.variables, **dict.fromkeys(unread)},
            left_out=True,
            files=[],
            shared_cache=dict(self.shared_cache),
            _own_cache=dict(self._own_cache),
            _failed=set(),
        )

    def for_survey(self) -> Context:
        """A copy that reads no variable, and only records in `uses` how each one is used."""
        return replace(self.for_left_out(self.variables), uses=defaultdict(set), _own_cache={})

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
        is_tested = use in (Use.SWITCH, Use.CHOICE) and name not in self.ingredients
        if name in self.unset and not is_tested:
            raise SceneError(self.unset[name])
        return value if use is Use.WORDS else self.plain.get(name, value)

    def _hint(self, unknown: str) -> str:
        # Chinese and Japanese put no space after a name, so the text runs on into the variable.
        for known in reversed(list(self.variables)):
            if unknown.startswith(known) and not unknown[len(known) :].isascii():
                return f'; to end the name before the next letter, write "${{{known}}}"'
        return near_match(unknown, self.variables) or (
            "; give it a default under `vars`, set it with --var, or write $$ for a dollar sign"
        )
