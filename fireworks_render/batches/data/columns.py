"""Matching a file's columns to the names that a batch can use."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fireworks_render.errors import Place, Problem, SceneError
from fireworks_render.scene.problems import near_match
from fireworks_render.scene.syntax.nodes import excerpt, plain_name

NAMES_QUOTED = 8
# A failed formula, once it is exported or pasted as text, in the commonest languages.
FORMULA_ERROR = re.compile(
    r"#(N/[ADB]|NV|Н/Д|YOK|SAKNAS!|GETTING_DATA|¿?(NAME|NOM|NOME|NOMBRE|NAAM|ИМЯ)\?|#{4,}"
    r"|¡?(DIV/0|DEEL/0|ДЕЛ/0|VALUE|VALEUR|VALORE?|WERT|WAARDE|ЗНАЧ|REF|BEZUG|RIF|VERW|ССЫЛКА|NUM"
    r"|ZAHL|NOMBRE|GETAL|ЧИСЛО|NULL?|NULO|SPILL|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|PYTHON"
    r"|ERROR)!)|Err:[0-9]{3}"
)


@dataclass(frozen=True)
class Unusable:
    """A cell that holds no text. It is an error only in a column that is used."""

    why: str


Cell = str | Unusable


def error_cell(code: str) -> Unusable:
    return Unusable(f"holds the error {code}; mend its formula")


def text_cell(text: str) -> Cell:
    return error_cell(text) if FORMULA_ERROR.fullmatch(text) else text


class Line(NamedTuple):
    """A row of a CSV file or a worksheet that is not empty."""

    number: int
    cells: list[Cell]
    is_hidden: bool = False
    is_totals: bool = False  # The workbook says so.


class Entry(NamedTuple):
    """A row as the data has it: its cells by their headings."""

    place: Place
    cells: Sequence[tuple[str, Cell]]


class Columns:
    """The names that are wanted. `First Name` and `first_name` head the same column."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(dict.fromkeys(names))
        self._by_plain_name = {_plain(name): name for name in reversed(self.names)}

    def name_of(self, heading: Cell) -> str | None:
        if not isinstance(heading, str):
            return None
        return heading if heading in self.names else self._by_plain_name.get(_plain(heading))

    def count_in(self, headings: Iterable[Cell]) -> int:
        return len(set(map(self.name_of, headings)) - {None})

    def none_in(self, headings: Iterable[Cell], place: Place) -> SceneError:
        """The error for data that would make every variant the same."""
        found = [heading for heading in headings if heading and isinstance(heading, str)]
        hints = (near_match(heading, self.names) for heading in found[:NAMES_QUOTED])
        hint = next(filter(None, hints), "; put the columns' names in the first row")
        if set(self.names) <= {"seed"}:
            hint = "; the scene has no variables yet, so add one under `vars` and use it as $name"
        message = (
            f"no column is named after a variable or a field of the output ({listed(self.names)}); "
            f"found {listed(found) or 'nothing'}{hint}"
        )
        return SceneError(Problem(message, place))


def listed(names: Sequence[str]) -> str:
    return ", ".join(map(excerpt, names[:NAMES_QUOTED])) + "..." * (len(names) > NAMES_QUOTED)


def numbered(noun: str, numbers: Sequence[int]) -> str:
    more = f" and {len(numbers) - NAMES_QUOTED:,} more" * (len(numbers) > NAMES_QUOTED)
    return f"{noun}{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:NAMES_QUOTED]))}{more}"


def _plain(name: str) -> str:
    return plain_name(unicodedata.normalize("NFKC", name))
