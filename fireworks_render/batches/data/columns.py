"""Deciding which column fills which variable, and refusing data whose columns do not fit."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

from fireworks_render.batches.wording import quoted_list
from fireworks_render.errors import SceneError, log, refusal
from fireworks_render.scene.syntax.nodes import excerpt, plain_name
from fireworks_render.suggestions import near_match

SEED = "seed"
RECIPIENT = "name"  # The templates use this variable for the person who gets the card.
# A heading resembles a name that it ends with, as `Surname` resembles `name`. The name must have at
# least this many letters, since a shorter match is a coincidence, like `age` in `Language`.
SHORTEST_ENDING = 4


@dataclass(frozen=True)
class Columns:
    """The names that columns can fill. `First Name` and `first_name` are the same heading."""

    variables: Sequence[str]  # The scene's variables.
    fields: Sequence[str] = ()  # The fields in the names of the outputs.
    assigned: Mapping[str, str] = field(default_factory=dict)  # From --column: name to heading.
    #: The variables that are drawn as words and have no value from --var or from a choice. Each
    #: is listed with its default, if it has one.
    unset_words: Mapping[str, str | None] = field(default_factory=dict)
    given: frozenset[str] = frozenset()  # The variables that --var sets.

    @cached_property
    def _names(self) -> list[str]:
        return list(dict.fromkeys([*self.variables, *self.fields, SEED]))

    def names_filled_by(self, heading: str) -> list[str]:
        """Return the names that a column fills. --column overrides a match by spelling."""
        key = comparable(heading)
        names = [
            name
            for name, assigned_heading in self.assigned.items()
            if comparable(assigned_heading) == key
        ]
        spelled_name = find_name(heading, self._names)
        if spelled_name and spelled_name not in self.assigned:
            names.append(spelled_name)
        return names

    def unset_names_like(self, heading: str) -> list[str]:
        """The variables in `unset_words` that the heading may have been meant to fill."""
        return [name for name in self.unset_words if _resembles(heading, name)]

    def check(self, headings: Sequence[str], source: str) -> None:
        """Refuse headings that would put the wrong words on the cards, and note the unused ones."""
        headings = [heading for heading in headings if heading]
        filled = {name for heading in headings for name in self.names_filled_by(heading)}
        for name, assigned_heading in self.assigned.items():
            if name not in filled:
                hint = near_match(assigned_heading, headings) or f"; it has {quoted_list(headings)}"
                raise refusal(
                    "--column", f"{source} has no column {excerpt(assigned_heading)}{hint}"
                )
        # A column that only names the outputs leaves the cards as they are.
        not_in_scene = [heading for heading in headings if not self._feeds_scene(heading)]
        for heading in not_in_scene:
            for name in self.unset_names_like(heading):
                if name not in filled:
                    raise self._near_miss(heading, name, source)
        # By setting a variable with --var, the user chose to ignore the column that resembles it.
        is_dismissed = any(
            _resembles(heading, name) for heading in not_in_scene for name in self.given
        )
        if not_in_scene == headings and not is_dismissed:
            raise self._nothing_varies(headings, source)
        unused = [heading for heading in not_in_scene if not self.names_filled_by(heading)]
        if unused:
            hint = ""
            if self._leaves_out(RECIPIENT, filled):
                option = column_option(RECIPIENT, "HEADING")
                hint = (
                    f". The variable {RECIPIENT!r} is empty on every card. "
                    f"If a column holds the names, add {option}"
                )
            log.warning("the cards do not use these columns: %s%s", quoted_list(unused), hint)

    def _leaves_out(self, name: str, filled: Set[str]) -> bool:
        """Whether the scene has words for this variable, which would be empty on every card."""
        return name in self.unset_words and name not in filled and not self.unset_words[name]

    def _feeds_scene(self, heading: str) -> bool:
        return any(name in self.variables or name == SEED for name in self.names_filled_by(heading))

    def _near_miss(self, heading: str, name: str, source: str) -> SceneError:
        default = self.unset_words[name]
        value = "..." if default is None else _shell_word(default)
        remedy = f"To use that column, add {column_option(name, heading)}"
        if default is None and heading.startswith(f"{name} "):
            remedy = (
                f"If you wrote ${heading}, write ${{{heading}}}, because a variable's name "
                f"otherwise ends at the space. If not, add {column_option(name, heading)}"
            )
        message = (
            f"nothing sets the variable {name!r}, and the column {excerpt(heading)} looks like it. "
            f"{remedy}. "
            f"To leave it unused, set the variable for all the cards with --var {name}={value}"
        )
        return refusal(source, message)

    def _nothing_varies(self, headings: Sequence[str], source: str) -> SceneError:
        if not self.variables:
            remedy = "The scene has no variables yet; add one under `vars` and use it as $name"
        else:
            example = RECIPIENT if RECIPIENT in self.variables else self.variables[0]
            remedy = (
                f"The scene's variables are {quoted_list(self.variables)}. "
                f"To fill a variable from a column, add {column_option(example, 'HEADING')} "
                "with that column's heading, or change the heading to the variable's name"
            )
        message = (
            "no column fills a variable of the scene, so all the cards would be the same. "
            f"The headings are {quoted_list(headings) or 'missing'}. {remedy}"
        )
        return refusal(source, message)


def column_option(name: str, heading: str) -> str:
    """The option that fills a variable from a column, as the user would type it."""
    return f"--column {name}={_shell_word(heading)}"


def find_name(heading: str, names: Sequence[str]) -> str | None:
    """The name that a heading spells, exactly or with other case, spaces or hyphens."""
    if heading in names:
        return heading
    key = comparable(heading)
    return next((name for name in names if comparable(name) == key), None)


def comparable(heading: str) -> str:
    return plain_name(unicodedata.normalize("NFKC", heading))


def names_in(headings: Iterable[str], columns: Columns) -> dict[str, int]:
    """Each name that these headings fill, with the position of its column."""
    return {
        name: position
        for position, heading in enumerate(headings)
        for name in columns.names_filled_by(heading)
    }


def _resembles(heading: str, name: str) -> bool:
    """Whether the heading is like `Nmae`, `Surname` or `Name (first)` for the variable `name`."""
    key = comparable(name)
    is_ending = len(key) >= SHORTEST_ENDING and comparable(heading).endswith(key)
    is_word = key in re.split(r"[\W\d]+", comparable(heading))
    return is_ending or is_word or bool(near_match(heading, [name]))


def _shell_word(text: str) -> str:
    """Quote text for a shell, if it needs quotes.

    Double quotes work in every shell, but only single quotes keep `$` and the like literal.
    """
    if re.fullmatch(r"[\w.-]+", text):
        return text
    if re.search(r'["$`\\!]', text):
        return "'" + text.replace("'", "'\\''") + "'"
    return f'"{text}"'
