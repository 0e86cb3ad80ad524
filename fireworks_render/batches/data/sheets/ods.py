"""The details of a worksheet in an .ods file, the format of LibreOffice."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from itertools import product
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from fireworks_render.batches.data.sheets.details import (
    CellAddress,
    MergedCell,
    SheetDetails,
    is_placeholder_zero,
)

# The XML namespaces of OpenDocument.
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
NUMBER = "{urn:oasis:names:tc:opendocument:xmlns:datastyle:1.0}"

FORMATTED_TYPES = ("float", "percentage", "currency", "date", "time")
ERROR_PREFIXES = ("#", "Err:")


def read_ods(content: bytes, title: str) -> SheetDetails:
    with ZipFile(io.BytesIO(content)) as package:
        document = fromstring(package.read("content.xml"))
    tables = document.iter(f"{TABLE}table")
    table = next(table for table in tables if table.get(f"{TABLE}name") == title)
    local_date_styles = _local_date_styles(document)
    column_styles = {
        column: element.get(f"{TABLE}default-cell-style-name")
        for element, columns in _with_positions(table.iter(f"{TABLE}table-column"), "columns")
        for column in columns
    }
    details = SheetDetails()
    # Each XML element may repeat, so it covers a range of rows or columns.
    for row_element, rows in _with_positions(table.iter(f"{TABLE}table-row"), "rows"):
        if row_element.get(f"{TABLE}visibility", "visible") != "visible":
            details.hidden_rows.update(rows)
        for cell, columns in _with_positions(row_element, "columns"):
            height = int(cell.get(f"{TABLE}number-rows-spanned", 1))
            if height > 1:
                merged_rows = range(rows.start, rows.start + height)
                details.merged_cells += [MergedCell(merged_rows, column) for column in columns]
            style = cell.get(f"{TABLE}style-name") or column_styles.get(columns.start)
            text = _displayed_text(cell)
            if _is_uncalculated(cell):
                details.uncalculated.update(_addresses(rows, columns))
            elif text and style not in local_date_styles:
                details.displayed.update(dict.fromkeys(_addresses(rows, columns), text))
    return details


def _with_positions(elements: Iterable[Element], axis: str) -> Iterator[tuple[Element, range]]:
    """Yield each element with the range that it covers. `axis` is "rows" or "columns"."""
    start = 0
    for element in elements:
        stop = start + int(element.get(f"{TABLE}number-{axis}-repeated", 1))
        yield element, range(start, stop)
        start = stop


def _addresses(rows: range, columns: range) -> list[CellAddress]:
    return [CellAddress(row, column) for row, column in product(rows, columns)]


def _displayed_text(cell: Element) -> str | None:
    """The text of a number, a date or a formula's error. Other cells display their values."""
    text = "".join(part for paragraph in cell.findall("{*}p") for part in paragraph.itertext())
    is_formatted = cell.get(f"{OFFICE}value-type") in FORMATTED_TYPES
    is_error = cell.get(f"{TABLE}formula") is not None and text.startswith(ERROR_PREFIXES)
    return text.strip() if is_formatted or is_error else None


def _is_uncalculated(cell: Element) -> bool:
    formula = cell.get(f"{TABLE}formula")
    if not formula:
        return False
    value_type = cell.get(f"{OFFICE}value-type")
    if value_type == "float":
        return is_placeholder_zero(formula, cell.get(f"{OFFICE}value"))
    return value_type is None and cell.find("{*}p") is None


def _local_date_styles(document: Element) -> set[str | None]:
    """The cell styles of dates, such as 06/07/27, whose order follows the reader's locale."""
    formats = {
        date_format.get(f"{STYLE}name")
        for date_format in document.iter(f"{NUMBER}date-style")
        if date_format.get(f"{NUMBER}automatic-order") == "true"
        and date_format.find(f"{NUMBER}month[@{NUMBER}textual='true']") is None
    }
    return {
        style.get(f"{STYLE}name")
        for style in document.iter(f"{STYLE}style")
        if style.get(f"{STYLE}data-style-name") in formats
    }
