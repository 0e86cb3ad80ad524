"""What a spreadsheet shows beyond its cells' values. No one library knows it for every format."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from xml.etree import ElementTree
from zipfile import ZipFile, is_zipfile

from fireworks_render.batches.data.columns import Cell, Unusable

Grid = Sequence[Sequence[object]]  # Values from A1 on; None where there is none.

UNCALCULATED = Unusable(
    "holds a formula that was never calculated; open the file in a spreadsheet, recalculate all "
    "(Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice) and save it"
)
# An .xlsx with no formula, hidden row, totals or format of note is spared a slow second reading.
XLSX_STRUCTURE = re.compile(
    rb'<(\w+:)?(f[ >]|row [^>]*\b(hidden="[1t]|ht="0")|xf [^>]*numFmtId="(9|10)")'
    rb'|totalsRowCount="[1-9]|formatCode="([^"]*%|00)'
)
# A formula that can only give text: a text function, or & outside any brackets.
GIVES_TEXT = re.compile(
    r"(of:)?=([\w.]*?\b(CONCAT|CONCATENATE|TEXT|TEXTJOIN|PROPER|UPPER|LOWER|TRIM|LEFT|RIGHT|MID)"
    r"\([^()]*\)$|[^(]*&)"
)
# Formulas without values may lie past the last value, and so may a million empty, styled cells.
PAST_THE_VALUES = 64
# The record that names the last user, as xlwt writes it. It leaves each formula's value as "".
XLWT_SIGNATURE = b"\x5c\x00\x70\x00None "
ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
ODS_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
# [MS-XLSB]: the records BrtRowHdr and BrtBundleSh, and the former's flag fDyZero.
XLSB_ROW, XLSB_SHEET, XLSB_FLAGS_AT, XLSB_HIDDEN = 0, 156, 11, 0x10


@dataclass
class Structure:
    """Of one worksheet. Rows and columns count from 0."""

    hidden: set[int] = field(default_factory=set)
    totals: set[int] = field(default_factory=set)
    merged: list[tuple[range, int]] = field(default_factory=list)  # Rows, and the first column.
    shown: dict[tuple[int, int], Cell] = field(default_factory=dict)  # Where the value misleads.

    def apply_format(self, at: tuple[int, int], value: object, code: str) -> None:
        """Only the formats without which a number would read as another: 15% and 007."""
        if isinstance(value, int | float) and not isinstance(value, bool):
            if percent := re.match(r"[#,0]*0(?:\.(0+))? ?%", code):
                self.shown[at] = f"{value:.{len(percent[1] or '')}%}"
            elif re.fullmatch("00+", code):
                self.shown[at] = f"{value:0{len(code)}.0f}"


def read_structure(data: bytes, title: str, grid: Grid) -> Structure:
    """The format goes by the content, as it does for the values."""
    if not is_zipfile(io.BytesIO(data)):
        return _xls(data, title)
    with ZipFile(io.BytesIO(data)) as package:
        parts = package.namelist()
        if "content.xml" in parts:
            return _ods(package, title)
        if "xl/workbook.bin" in parts:
            return _xlsb(package, title)
        xml = b"".join(package.read(part) for part in parts if part.endswith(".xml"))
    if not XLSX_STRUCTURE.search(xml):
        return Structure()
    return _xlsx(data, title, grid, awaits_calculation=bool(re.search(rb'lCalcOnLoad="[1t]', xml)))


def _xlsx(data: bytes, title: str, grid: Grid, awaits_calculation: bool) -> Structure:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # They are about what saving would lose.
        sheet = openpyxl.load_workbook(io.BytesIO(data), keep_links=False)[title]
    found = Structure({n - 1 for n, r in sheet.row_dimensions.items() if r.hidden or r.ht == 0})
    for table in sheet.tables.values():
        end = sheet[table.ref.split(":")[-1]].row
        found.totals.update(range(end - (table.totalsRowCount or 0), end))
    # Programs that cannot calculate leave a formula's value out, or put 0 and ask for it later.
    placeholders = (None, 0, "") if awaits_calculation else (None,)
    height = min(sheet.max_row, len(grid) + PAST_THE_VALUES)
    width = min(sheet.max_column, max(map(len, grid), default=0) + PAST_THE_VALUES)
    for row, cells in enumerate(sheet.iter_rows(1, height, 1, width)):
        for column, cell in enumerate(cells):
            value = grid[row][column] if row < len(grid) and column < len(grid[row]) else None
            if cell.data_type == "f" and (value in placeholders or _is_stale(cell.value, value)):
                found.shown[row, column] = UNCALCULATED
            elif value is not None:
                found.apply_format((row, column), value, cell.number_format)
    return found


def _is_stale(formula: object, value: object) -> bool:
    """LibreOffice keeps a placeholder of 0 when it saves, unless it is told to recalculate."""
    return str(value) in ("0", "0.0") and bool(GIVES_TEXT.match(str(formula)))


def _xls(data: bytes, title: str) -> Structure:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    sheet, is_from_xlwt = book.sheet_by_name(title), XLWT_SIGNATURE in data
    found = Structure({n for n, row in sheet.rowinfo_map.items() if row.hidden})
    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            if cell.ctype == xlrd.XL_CELL_NUMBER:
                code = book.format_map[book.xf_list[cell.xf_index or 0].format_key].format_str
                found.apply_format((row, column), cell.value, code)
            elif is_from_xlwt and (cell.ctype, cell.value) == (xlrd.XL_CELL_TEXT, ""):
                found.shown[row, column] = UNCALCULATED
    return found


def _ods(package: ZipFile, title: str) -> Structure:
    def count(element: ElementTree.Element, what: str) -> int:
        return int(element.get(f"{ODS_TABLE}number-{what}", 1))

    tables = ElementTree.fromstring(package.read("content.xml")).iter(f"{ODS_TABLE}table")
    table = next(table for table in tables if table.get(f"{ODS_TABLE}name") == title)
    found, rows = Structure(), range(0)
    for row in table.iter(f"{ODS_TABLE}table-row"):
        rows, columns = range(rows.stop, rows.stop + count(row, "rows-repeated")), range(0)
        if row.get(f"{ODS_TABLE}visibility", "visible") != "visible":
            found.hidden.update(rows)
        for cell in row:
            columns = range(columns.stop, columns.stop + count(cell, "columns-repeated"))
            if (height := count(cell, "rows-spanned")) > 1:
                found.merged += [(range(rows[0], rows[0] + height), n) for n in columns]
            kind = cell.get(f"{ODS_OFFICE}value-type")
            text = "".join(part for p in cell.findall("{*}p") for part in p.itertext())
            formula, value = cell.get(f"{ODS_TABLE}formula"), cell.get(f"{ODS_OFFICE}value")
            is_blank = kind is None and cell.find("{*}p") is None
            if formula and (is_blank or _is_stale(formula, value if kind == "float" else None)):
                found.shown |= {(r, c): UNCALCULATED for r in rows for c in columns}
            elif text and (kind == "percentage" or re.fullmatch("0[0-9]+|(#|Err:).*", text)):
                found.shown |= {(r, c): text for r in rows for c in columns}
    return found


def _xlsb(package: ZipFile, title: str) -> Structure:
    links = ElementTree.fromstring(package.read("xl/_rels/workbook.bin.rels"))
    parts = {link.get("Id"): str(PurePosixPath("/xl", link.get("Target", ""))) for link in links}
    for body in _xlsb_records(package.read("xl/workbook.bin"), XLSB_SHEET):
        # After two numbers come its link and its title, each as a length and UTF-16.
        split = 12 + 2 * int.from_bytes(body[8:12], "little")
        if body[split + 4 :].decode("utf-16le") == title:
            sheet = package.read(parts[body[12:split].decode("utf-16le")].lstrip("/"))
            rows = (r for r in _xlsb_records(sheet, XLSB_ROW) if r[XLSB_FLAGS_AT] & XLSB_HIDDEN)
            return Structure({int.from_bytes(row[:4], "little") for row in rows})
    raise KeyError(title)


def _xlsb_records(data: bytes, wanted: int) -> Iterator[bytes]:
    """Each record is a type, a size and a body. The numbers come seven bits to a byte."""
    stream = io.BytesIO(data)

    def number() -> int:
        (byte,) = stream.read(1)
        return byte if byte < 0x80 else byte - 0x80 + (number() << 7)

    while stream.tell() < len(data):
        kind, body = number(), stream.read(number())
        if kind == wanted:
            yield body
