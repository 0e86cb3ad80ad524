"""Rows from CSV, TSV and spreadsheets, under the header that names the wanted columns."""

from __future__ import annotations

import csv
import datetime
import io
import logging
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from typing import NamedTuple

from fireworks_render.batches.data.columns import Cell, Columns, Entry, Unusable, listed
from fireworks_render.errors import Place, Problem, SceneError, refusal
from fireworks_render.scene.problems import near_match
from fireworks_render.scene.syntax.nodes import excerpt, python_text

DELIMITERS = ",;\t|"
FENCE = "```"  # It comes along with a list that is pasted from a chat.
HEADER_WITHIN = 50  # Rows. Titles and notes may come before it.
SPREADSHEET_DIGITS = 15  # All that a spreadsheet shows of a number: 0.1 + 0.2 is 0.3.

log = logging.getLogger("fireworks_render")


class Line(NamedTuple):
    number: int
    cells: list[Cell]


class Header(NamedTuple):
    """A candidate. The best names the most columns; a title that names one is narrower."""

    matches: int
    width: int
    line: Line

    def rank(self) -> tuple[int, int]:
        return self.matches, self.width if self.matches else 0


def read_delimited(text: str, file: str, columns: Columns) -> Iterator[Entry]:
    """The delimiter is the one that reveals the header, so one plain column needs none."""
    delimiters = "\t" + DELIMITERS if file.lower().endswith(".tsv") else DELIMITERS
    headers = {d: _best_header(_split(text, d, file, strict=False), columns) for d in delimiters}
    delimiter = max(headers, key=lambda delimiter: headers[delimiter].rank())
    return _entries(_split(text, delimiter, file, strict=True), headers[delimiter], file, columns)


def read_workbook(data: bytes, file: str, columns: Columns, name: str | None) -> Iterator[Entry]:
    """The named worksheet, or else the one visible worksheet that has the columns."""
    sheets = _worksheets(data, file, name)
    headers = {title: _best_header(iter(lines), columns) for title, lines in sheets.items()}
    fitting = [title for title, header in headers.items() if header.matches]
    if len(fitting) > 1:
        message = f"the worksheets {listed(fitting)} all fit; choose one with --worksheet"
        raise refusal(file, message)
    title = (fitting or list(sheets))[0]
    return _entries(iter(sheets[title]), headers[title], file, columns)


def _best_header(lines: Iterator[Line], columns: Columns) -> Header:
    candidates = [
        Header(columns.count_in(line.cells), sum(map(bool, line.cells)), line)
        for line in islice(lines, HEADER_WITHIN)
    ]
    return max(candidates, key=Header.rank, default=Header(0, 0, Line(0, [])))


def _entries(lines: Iterator[Line], header: Header, file: str, columns: Columns) -> Iterator[Entry]:
    first, headings = header.line
    if not header.matches:
        raise columns.none_in(headings, Place(file, first))
    names = [heading if isinstance(heading, str) else "" for heading in headings]
    for number, cells in lines:
        place = Place(file, number)
        if number < first:
            log.warning("%s: what is above the header on line %d was skipped", file, first)
        elif cells == headings:
            if number > first:
                log.warning("%s:%d repeats the header, and was skipped", file, number)
        elif extra := next(filter(None, cells[len(names) :]), None):
            message = (
                f"{excerpt(str(extra))} is past the header's last column; put a value that holds "
                'the delimiter in "double quotes", or give its column a name'
            )
            raise SceneError(Problem(message, place))
        else:
            yield Entry(place, list(zip_longest(names, cells, fillvalue="")))


def _split(text: str, delimiter: str, file: str, *, strict: bool) -> Iterator[Line]:
    """The rows that are not empty, each with the line on which it starts."""
    source = io.StringIO(text, newline=None)
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells) and cells != [FENCE]:
                yield Line(number, list(cells))
            number = reader.line_num + 1
    except csv.Error as error:
        if strict:
            message = (
                f'a "quoted" value in this row does not end with its cell ({error}); close it '
                'just before the delimiter, and write a quote inside it as ""'
            )
            raise SceneError(Problem(message, Place(file, number))) from None


def _worksheets(data: bytes, file: str, name: str | None) -> dict[str, list[Line]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    with suppress(CalamineError), CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        titles = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if name is not None:
            titles = [title for title in book.sheet_names if title.casefold() == name.casefold()]
        if not titles:
            hint = (
                near_match(name or "", book.sheet_names) or f"; it has {listed(book.sheet_names)}"
            )
            raise refusal("--worksheet", f"{file} has no such worksheet{hint}")
        sheets = (book.get_sheet_by_name(title, load_merged_cells=False) for title in titles)
        grids = (sheet.to_python(skip_empty_area=False, preserve_errors=True) for sheet in sheets)
        rows = ([list(map(_shown, row)) for row in grid] for grid in grids)
        lines = ([Line(n, cells) for n, cells in enumerate(r, 1) if any(cells)] for r in rows)
        return dict(zip(titles, lines, strict=True))
    message = "this workbook is damaged or has a password; save it again as .xlsx or .csv"
    raise refusal(file, message)


def _shown(value: object) -> Cell:
    """A spreadsheet's value as text."""
    from python_calamine import CellError

    if isinstance(value, CellError):
        return Unusable(f"holds the error {value.value}; mend its formula")
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.{SPREADSHEET_DIGITS}g}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return python_text(value).strip()
