"""The details of a worksheet in an .xlsb file, Excel's binary format.

Each part of the file is a series of records. Microsoft's specification [MS-XLSB] describes them,
and the constants below are named after its record types.
"""

from __future__ import annotations

import io
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree import ElementTree
from zipfile import ZipFile

from fireworks_render.batches.data.number_formats import LOCAL_DATE_CODES
from fireworks_render.batches.data.sheets.details import CellAddress, SheetDetails

BRT_ROW_HDR = 0  # Starts a row.
BRT_CELLS = range(2, 12)  # The kinds of cell that hold a value.
BRT_FMT = 44  # A format code.
BRT_XF = 47  # A style.
BRT_BUNDLE_SH = 156  # A worksheet's title, and the link to its part.
BRT_BEGIN_CELL_XFS = 617  # Starts the styles that cells refer to.
ROW_FLAGS_OFFSET = 11
HIDDEN_ROW_FLAG = 0x10
STYLES_PART = "xl/styles.bin"


def read_xlsb(content: bytes, title: str) -> SheetDetails:
    with ZipFile(io.BytesIO(content)) as package:
        sheet = package.read(_sheet_part(package, title))
        has_styles = STYLES_PART in package.namelist()
        codes = _format_codes(package.read(STYLES_PART)) if has_styles else []
    details = SheetDetails()
    row = 0
    for kind, body in _records(sheet):
        if kind == BRT_ROW_HDR:
            row = _read_integer(body, 4)
            if body.getvalue()[ROW_FLAGS_OFFSET] & HIDDEN_ROW_FLAG:
                details.hidden_rows.add(row)
        elif kind in BRT_CELLS and codes:
            column = _read_integer(body, 4)
            style = _read_integer(body, 3)
            details.format_codes[CellAddress(row, column)] = codes[style]
    return details


def _sheet_part(package: ZipFile, title: str) -> str:
    """The name of the file in the package that holds the worksheet."""
    links = ElementTree.fromstring(package.read("xl/_rels/workbook.bin.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for kind, body in _records(package.read("xl/workbook.bin")):
        if kind == BRT_BUNDLE_SH:
            body.read(8)  # Skip the worksheet's visibility and its number.
            link_id = _read_text(body)
            if _read_text(body) == title:
                return str(PurePosixPath("/xl", targets[link_id])).lstrip("/")
    raise KeyError(title)


def _format_codes(styles: bytes) -> list[str]:
    """The format code of each style that cells can refer to."""
    from openpyxl.styles.numbers import BUILTIN_FORMATS

    code_of_id = dict(BUILTIN_FORMATS) | LOCAL_DATE_CODES
    codes: list[str] = []
    for kind, body in _records(styles):
        if kind == BRT_FMT:
            format_id = _read_integer(body, 2)
            code_of_id[format_id] = _read_text(body)
        elif kind == BRT_BEGIN_CELL_XFS:
            codes.clear()  # The styles so far were named styles, which cells do not refer to.
        elif kind == BRT_XF:
            body.read(2)  # Skip the style's parent.
            codes.append(code_of_id.get(_read_integer(body, 2), ""))
    return codes


def _records(part: bytes) -> Iterator[tuple[int, io.BytesIO]]:
    """The kind and the body of each record."""
    stream = io.BytesIO(part)
    while stream.tell() < len(part):
        kind = _read_variable_integer(stream)
        size = _read_variable_integer(stream)
        yield kind, io.BytesIO(stream.read(size))


def _read_variable_integer(stream: io.BytesIO) -> int:
    """Each byte holds seven bits, lowest first. Its top bit says that another byte follows."""
    (byte,) = stream.read(1)
    if byte < 0x80:
        return byte
    return (byte & 0x7F) + (_read_variable_integer(stream) << 7)


def _read_integer(stream: io.BytesIO, size_bytes: int) -> int:
    return int.from_bytes(stream.read(size_bytes), "little")


def _read_text(stream: io.BytesIO) -> str:
    character_count = _read_integer(stream, 4)
    return stream.read(2 * character_count).decode("utf-16le")
