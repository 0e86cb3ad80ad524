"""The details of a worksheet in an .xls file, the format of Excel 97 to 2003."""

from __future__ import annotations

import io

from fireworks_render.batches.data.number_formats import LOCAL_DATE_CODES
from fireworks_render.batches.data.sheets.details import CellAddress, SheetDetails

# The Python library xlwt cannot calculate, and writes empty text as the result of every formula.
# Its files have a WRITEACCESS record (type 0x5C, 0x70 bytes long) that names the user "None".
XLWT_SIGNATURE = b"\x5c\x00\x70\x00None "


def read_xls(content: bytes, title: str) -> SheetDetails:
    import xlrd

    book = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=io.StringIO())
    sheet = book.sheet_by_name(title)
    is_from_xlwt = XLWT_SIGNATURE in content
    details = SheetDetails()
    details.hidden_rows = {row for row, info in sheet.rowinfo_map.items() if info.hidden}
    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            address = CellAddress(row, column)
            format_id = book.xf_list[cell.xf_index or 0].format_key
            is_empty_text = cell.ctype == xlrd.XL_CELL_TEXT and cell.value == ""
            if is_empty_text and is_from_xlwt:
                details.uncalculated.add(address)
            elif cell.value != "":
                code = book.format_map[format_id].format_str or ""
                details.format_codes[address] = LOCAL_DATE_CODES.get(format_id, code)
    return details
