"""The entries of a workbook, as the person who saved it sees them."""

from __future__ import annotations

import datetime
import io
import re
from collections.abc import Iterator, Mapping
from zipfile import ZipFile, is_zipfile

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

from fireworks_render.batches.data.cells import (
    Cell,
    DataEntry,
    FormattedCell,
    TableLine,
    UnusableCell,
    error_cell,
    text_cell,
)
from fireworks_render.batches.data.columns import Columns
from fireworks_render.batches.data.grids import entries_under_header
from fireworks_render.batches.data.header import header_candidates
from fireworks_render.batches.data.number_formats import (
    UnsupportedFormatError,
    display,
    general_number,
    plain_number,
)
from fireworks_render.batches.data.sheets.details import (
    CellAddress,
    MergedCell,
    SheetDetails,
    SheetValues,
)
from fireworks_render.batches.data.sheets.ods import read_ods
from fireworks_render.batches.data.sheets.xls import read_xls
from fireworks_render.batches.data.sheets.xlsb import read_xlsb
from fireworks_render.batches.data.sheets.xlsx import read_xlsx
from fireworks_render.batches.wording import quoted_list
from fireworks_render.errors import refusal
from fireworks_render.scene.syntax.nodes import excerpt, python_text
from fireworks_render.suggestions import near_match

UNCALCULATED = UnusableCell(
    "holds a formula that was never calculated; open the file in a spreadsheet, recalculate all "
    "(Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice) and save it"
)
# Without its format, 15% would read as 0.15, and 007 as 7. For such a cell, the displayed text is
# therefore used everywhere, including in seeds and file names.
PERCENTAGE_OR_PADDED = re.compile(r"-?[0-9.,]+\s?%|0[0-9]+")


def read_workbook(
    content: bytes, file: str, columns: Columns, worksheet: str | None, header_row: int | None
) -> Iterator[DataEntry]:
    """Read the named worksheet, or else the one visible worksheet that has the columns."""
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            sheets = {
                title: _values(book, title) for title in _candidate_titles(book, file, worksheet)
            }
            title = _choose_sheet(sheets, file, columns, header_row)
            merged_cells = _merged_cells(book, title)
    except CalamineError:
        message = "this workbook is damaged or has a password; save it again as .xlsx or .csv"
        raise refusal(file, message) from None
    try:
        details = _read_details(content, title, sheets[title])
    except MemoryError:
        raise
    except Exception as error:  # The libraries have no common type of error for a strange file.
        message = (
            "cannot read this workbook's formats and hidden rows; "
            "save it again as an ordinary .xlsx, or as .csv"
        )
        raise refusal(file, message) from error
    details.merged_cells += merged_cells
    return entries_under_header(_lines(sheets[title], details), file, columns, header_row)


def _candidate_titles(book: CalamineWorkbook, file: str, worksheet: str | None) -> list[str]:
    if worksheet is None:
        visible = SheetVisibleEnum.Visible
        titles = [sheet.name for sheet in book.sheets_metadata if sheet.visible == visible]
    else:
        titles = [title for title in book.sheet_names if title.casefold() == worksheet.casefold()]
    if not titles:
        hint = near_match(worksheet or "", book.sheet_names)
        hint = hint or f"; it has {quoted_list(book.sheet_names)}"
        raise refusal("--worksheet", f"{file} has no such worksheet{hint}")
    return titles


def _values(book: CalamineWorkbook, title: str) -> SheetValues:
    sheet = book.get_sheet_by_name(title, load_merged_cells=False)
    return sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)


def _choose_sheet(
    sheets: Mapping[str, SheetValues], file: str, columns: Columns, header_row: int | None
) -> str:
    def has_columns(title: str) -> bool:
        lines = _lines(sheets[title], SheetDetails())
        return any(line.names for line in header_candidates(lines, columns, header_row))

    if len(sheets) == 1:
        return next(iter(sheets))
    fitting = [title for title in sheets if has_columns(title)]
    if len(fitting) > 1:
        message = f"the worksheets {quoted_list(fitting)} all fit; choose one with --worksheet"
        raise refusal(file, message)
    if fitting:
        return fitting[0]
    # The error about the columns will quote the headings of the longest worksheet.
    return max(sheets, key=lambda title: len(sheets[title]))


def _merged_cells(book: CalamineWorkbook, title: str) -> list[MergedCell]:
    try:
        ranges = book.get_sheet_by_name(title, load_merged_cells=True).merged_cell_ranges
    except MergedCellsNotSupported:  # This is an .ods file, and `read_ods` finds them.
        return []
    return [MergedCell(range(top, bottom + 1), left) for (top, left), (bottom, _) in ranges]


def _read_details(content: bytes, title: str, values: SheetValues) -> SheetDetails:
    """Read the details. The content shows the kind of workbook, as extensions are often wrong."""
    if not is_zipfile(io.BytesIO(content)):
        return read_xls(content, title)
    with ZipFile(io.BytesIO(content)) as package:
        parts = package.namelist()
    if "content.xml" in parts:
        return read_ods(content, title)
    if "xl/workbook.bin" in parts:
        return read_xlsb(content, title)
    return read_xlsx(content, title, values)


def _lines(values: SheetValues, details: SheetDetails) -> list[TableLine]:
    rows: dict[int, dict[int, Cell]] = {
        row: {
            column: _cell(value, CellAddress(row, column), details)
            for column, value in enumerate(row_values)
        }
        for row, row_values in enumerate(values)
    }
    for row, column in details.uncalculated:
        rows.setdefault(row, {})[column] = UNCALCULATED
    rows = {row: cells for row, cells in sorted(rows.items()) if any(cells.values())}
    # A merged cell's value is copied to every row that it spans, except rows that are empty.
    for merged in details.merged_cells:
        top_cell = rows.get(merged.rows.start, {}).get(merged.column, "")
        for row in merged.rows:
            if row in rows:
                rows[row][merged.column] = top_cell
    return [
        TableLine(
            number=row + 1,
            cells=[cells.get(column, "") for column in range(max(cells) + 1)],
            is_hidden=row in details.hidden_rows,
            is_totals=row in details.total_rows,
        )
        for row, cells in rows.items()
    ]


def _cell(value: object, address: CellAddress, details: SheetDetails) -> Cell:
    plain = _plain_cell(value)
    displayed = details.displayed.get(address)
    code = details.format_codes.get(address)
    if isinstance(plain, UnusableCell):
        return plain
    if code and plain:
        try:
            displayed = display(value, code)
        except UnsupportedFormatError:
            reason = (
                f"has the format {excerpt(code)}, which fwrender cannot display; "
                "choose a simpler format, or save the worksheet as .csv"
            )
            return FormattedCell(plain, UnusableCell(reason))
    if displayed is None and isinstance(value, float):
        displayed = general_number(value)
    if displayed is None or displayed == plain:
        return plain
    if not plain or PERCENTAGE_OR_PADDED.fullmatch(displayed):
        return text_cell(displayed)
    return FormattedCell(plain, displayed)


def _plain_cell(value: object) -> str | UnusableCell:
    """The value as text, with no format. Dates are in ISO form."""
    if value is None:
        return ""
    if isinstance(value, CellError):
        return error_cell(value.value)
    if isinstance(value, float):
        return plain_number(value)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return text_cell(python_text(value).strip())
