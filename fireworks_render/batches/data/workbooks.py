"""Rows from a spreadsheet's workbook, as the person who saved it sees them."""

from __future__ import annotations

import datetime
import io
from collections.abc import Iterator, Mapping
from contextlib import suppress

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

from fireworks_render.batches.data.columns import (
    Cell,
    Columns,
    Entry,
    Line,
    error_cell,
    listed,
    text_cell,
)
from fireworks_render.batches.data.grids import best_header, entries_under
from fireworks_render.batches.data.sheet_structure import Grid, Structure, read_structure
from fireworks_render.errors import refusal
from fireworks_render.scene.problems import near_match
from fireworks_render.scene.syntax.nodes import python_text

SPREADSHEET_DIGITS = 15  # All that a spreadsheet shows of a number: 0.1 + 0.2 is 0.3.


def read_workbook(data: bytes, file: str, columns: Columns, name: str | None) -> Iterator[Entry]:
    """The named worksheet, or else the one visible worksheet that has the columns."""
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            grids = {title: _grid(book, title) for title in _titles(book, file, name)}
            title = _choose(grids, file, columns)
            merged = _merged(book, title)
    except CalamineError:
        message = "this workbook is damaged or has a password; save it again as .xlsx or .csv"
        raise refusal(file, message) from None
    try:
        structure = read_structure(data, title, grids[title])
    except MemoryError:
        raise
    except Exception as error:  # The libraries raise what they happen to meet.
        message = "cannot tell which rows are hidden; save it again as an ordinary .xlsx, or .csv"
        raise refusal(file, message) from error
    structure.merged += merged
    lines = list(_lines(grids[title], structure))
    return entries_under(best_header(lines, columns), lines, file, columns)


def _titles(book: CalamineWorkbook, file: str, name: str | None) -> list[str]:
    titles = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    if name is not None:
        titles = [title for title in book.sheet_names if title.casefold() == name.casefold()]
    if not titles:
        hint = near_match(name or "", book.sheet_names) or f"; it has {listed(book.sheet_names)}"
        raise refusal("--worksheet", f"{file} has no such worksheet{hint}")
    return titles


def _grid(book: CalamineWorkbook, title: str) -> Grid:
    sheet = book.get_sheet_by_name(title, load_merged_cells=False)
    return sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)


def _choose(grids: Mapping[str, Grid], file: str, columns: Columns) -> str:
    fitting = [
        title for title in grids if best_header(_lines(grids[title], Structure()), columns).matches
    ]
    if len(fitting) > 1:
        raise refusal(
            file, f"the worksheets {listed(fitting)} all fit; choose one with --worksheet"
        )
    return (fitting or list(grids))[0]


def _merged(book: CalamineWorkbook, title: str) -> list[tuple[range, int]]:
    with suppress(MergedCellsNotSupported):  # An .ods has them in its structure.
        ranges = book.get_sheet_by_name(title, load_merged_cells=True).merged_cell_ranges
        return [(range(top, bottom + 1), left) for (top, left), (bottom, _) in ranges]
    return []


def _lines(grid: Grid, structure: Structure) -> Iterator[Line]:
    rows = {n: dict(enumerate(map(_shown, row))) for n, row in enumerate(grid)}
    for (row, column), cell in structure.shown.items():
        rows.setdefault(row, {})[column] = text_cell(cell) if isinstance(cell, str) else cell
    rows = {n: cells for n, cells in sorted(rows.items()) if any(cells.values())}
    # A merged cell holds for each row beside it, but does not make an empty row a variant.
    for span, column in structure.merged:
        for row in filter(rows.__contains__, span[1:]):
            rows[row][column] = rows.get(span[0], {}).get(column, "")
    for n, cells in rows.items():
        in_order = [cells.get(column, "") for column in range(max(cells) + 1)]
        yield Line(n + 1, in_order, n in structure.hidden, n in structure.totals)


def _shown(value: object) -> Cell:
    """A spreadsheet's value as text."""
    if value is None:
        return ""
    if isinstance(value, CellError):
        return error_cell(value.value)
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.{SPREADSHEET_DIGITS}g}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return text_cell(python_text(value).strip())
