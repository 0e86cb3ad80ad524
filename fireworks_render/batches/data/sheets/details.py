"""A worksheet's *details*: all that matters besides its values, such as formats and hidden rows.

They have the same form for every kind of workbook.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

SheetValues = Sequence[Sequence[object]]  # Rows of values from A1 on. An empty cell is None.

# This matches a formula that can only give text.
TEXT_FORMULA = re.compile(
    r"(of:)?=("  # An .ods file puts "of:" before the equals sign.
    # The formula is one call of a text function, perhaps with a prefix such as "_xlfn.".
    r"[\w.]*?\b(CONCAT|CONCATENATE|TEXT|TEXTJOIN|PROPER|UPPER|LOWER|TRIM|LEFT|RIGHT|MID)\([^()]*\)$"
    r"|[^(]*&)"  # Or it joins texts with & before any bracket.
)


class CellAddress(NamedTuple):
    """Rows and columns count from 0, here and in `SheetDetails`."""

    row: int
    column: int


class MergedCell(NamedTuple):
    rows: range
    column: int  # The leftmost column, which holds the value.


@dataclass
class SheetDetails:
    hidden_rows: set[int] = field(default_factory=set)
    total_rows: set[int] = field(default_factory=set)
    merged_cells: list[MergedCell] = field(default_factory=list)
    uncalculated: set[CellAddress] = field(default_factory=set)  # Formulas that have no result.
    format_codes: dict[CellAddress, str] = field(default_factory=dict)
    # An .ods file stores the text that each cell displays, so it needs no format codes.
    displayed: dict[CellAddress, str] = field(default_factory=dict)


def is_placeholder_zero(formula: object, value: object) -> bool:
    """Whether a formula that gives text has the result 0.

    Programs that cannot calculate write 0 as each formula's result. LibreOffice keeps that 0 when
    it saves the file, unless it is told to recalculate.
    """
    return str(value) in ("0", "0.0") and bool(TEXT_FORMULA.match(str(formula)))
