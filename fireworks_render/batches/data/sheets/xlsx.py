"""The details of a worksheet in an .xlsx or .xlsm file."""

from __future__ import annotations

import io
import re
import warnings
from zipfile import ZipFile

from fireworks_render.batches.data.number_formats import GENERAL, LOCAL_DATE_CODES
from fireworks_render.batches.data.sheets.details import (
    CellAddress,
    SheetDetails,
    SheetValues,
    is_placeholder_zero,
)

# openpyxl is slow, and refuses some files that other programs write. So it is used only if the
# workbook's XML matches this pattern.
SIGN_OF_DETAILS = re.compile(
    rb"""
      <(\w+:)?f[\ >]                                # A formula.
    | <(\w+:)?row\ [^>]*\b(hidden="[1t]|ht="0")     # A hidden row, or one with no height.
    | <(\w+:)?xf\ [^>]*numFmtId="(?!(0|14|22|49)")  # A format, except general, local date or text.
    | totalsRowCount="[1-9]                         # A table with a total row.
    """,
    re.VERBOSE,
)
# A program that cannot calculate sets this flag, so that a spreadsheet recalculates on opening.
RECALCULATE_FLAG = re.compile(rb'fullCalcOnLoad="[1t]')
# A formula with no result may lie past the last value. The search for one goes only this many rows
# and columns further, since a sheet may also have a million empty cells that have a style.
SEARCH_MARGIN = 64


def read_xlsx(content: bytes, title: str, values: SheetValues) -> SheetDetails:
    with ZipFile(io.BytesIO(content)) as package:
        xml = b"".join(package.read(part) for part in package.namelist() if part.endswith(".xml"))
    details = SheetDetails()
    if not SIGN_OF_DETAILS.search(xml):
        return details

    import openpyxl
    from openpyxl.styles.numbers import BUILTIN_FORMATS

    # openpyxl warns about features that it would lose on saving, but nothing is saved here.
    with warnings.catch_warnings(action="ignore"):
        sheet = openpyxl.load_workbook(io.BytesIO(content), keep_links=False)[title]
    for number, dimensions in sheet.row_dimensions.items():
        if dimensions.hidden or dimensions.ht == 0:
            details.hidden_rows.add(number - 1)
    for table in sheet.tables.values():
        last_cell = table.ref.split(":")[-1]  # The reference is a range such as "A1:C9".
        last_row = sheet[last_cell].row  # openpyxl counts rows from 1.
        details.total_rows.update(range(last_row - (table.totalsRowCount or 0), last_row))

    iso_codes = {BUILTIN_FORMATS[number]: code for number, code in LOCAL_DATE_CODES.items()}
    missing_results = (None, 0, "") if RECALCULATE_FLAG.search(xml) else (None,)
    height = min(sheet.max_row, len(values) + SEARCH_MARGIN)
    width = min(sheet.max_column, max(map(len, values), default=0) + SEARCH_MARGIN)
    for row, cells in enumerate(sheet.iter_rows(max_row=height, max_col=width)):
        for column, cell in enumerate(cells):
            address = CellAddress(row, column)
            value = _value_at(values, address)
            is_formula = cell.data_type == "f"
            if is_formula and (value in missing_results or is_placeholder_zero(cell.value, value)):
                details.uncalculated.add(address)
            elif value is not None and cell.number_format != GENERAL:
                code = cell.number_format
                details.format_codes[address] = iso_codes.get(code, code)
    return details


def _value_at(values: SheetValues, address: CellAddress) -> object:
    row = values[address.row] if address.row < len(values) else ()
    return row[address.column] if address.column < len(row) else None
