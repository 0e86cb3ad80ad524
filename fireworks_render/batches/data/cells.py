"""The cells of a table, whatever file they came from."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fireworks_render.errors import Location

# This matches a formula's error code, such as #N/A or #DIV/0!, in the most common languages.
FORMULA_ERROR = re.compile(
    r"#(N/[ADB]|NV|Н/Д|YOK|SAKNAS!|GETTING_DATA|¿?(NAME|NOM|NOME|NOMBRE|NAAM|ИМЯ)\?|#{4,}"
    r"|¡?(DIV/0|DEEL/0|ДЕЛ/0|VALUE|VALEUR|VALORE?|WERT|WAARDE|ЗНАЧ|REF|BEZUG|RIF|VERW|ССЫЛКА|NUM"
    r"|ZAHL|NOMBRE|GETAL|ЧИСЛО|NULL?|NULO|SPILL|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|PYTHON"
    r"|ERROR)!)|Err:[0-9]{3}"
)


@dataclass(frozen=True)
class UnusableCell:
    """A cell that holds no text. It is an error only in a column that is used."""

    reason: str  # This completes a sentence that starts with the column's heading.
    text: str = ""  # What the user sees in the cell, if anything.


@dataclass(frozen=True)
class FormattedCell:
    """A workbook's cell that is displayed differently from its value."""

    value: str  # Such as 333.333333333333. Scene keys, seeds and file names use this.
    displayed: str | UnusableCell  # Such as $333.33. Words on the card use this.


Cell = str | FormattedCell | UnusableCell


class TableLine(NamedTuple):
    """A line of a CSV file, or a row of a worksheet, that is not empty."""

    number: int  # Counts from 1, as a text editor or a spreadsheet does.
    cells: list[Cell]
    is_hidden: bool = False
    is_totals: bool = False  # The workbook marks it as the total row of a table.


class DataEntry(NamedTuple):
    """The data for one card: each cell with the heading of its column."""

    location: Location
    cells: Sequence[tuple[str, Cell]]


def error_cell(code: str) -> UnusableCell:
    return UnusableCell(f"holds the error {code}; fix its formula", code)


def text_cell(text: str) -> str | UnusableCell:
    return error_cell(text) if FORMULA_ERROR.fullmatch(text) else text


def value_text(cell: Cell) -> str:
    """The cell's value, which is empty for an unusable cell."""
    if isinstance(cell, FormattedCell):
        return cell.value
    return cell if isinstance(cell, str) else ""


def displayed_text(cell: Cell) -> str:
    """The text that the user sees in the cell, or its value if that text is not known."""
    if isinstance(cell, FormattedCell):
        return cell.displayed if isinstance(cell.displayed, str) else cell.value
    return cell if isinstance(cell, str) else cell.text
