"""One small worksheet, written in each format that a batch reads."""

import struct
import zipfile
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import quoteattr

import xlsxwriter
import xlwt


@dataclass
class Formatted:
    value: float
    code: str
    shown: str


def xlsx(rows, hidden=(), merged=None, name="people.xlsx"):
    """`merged` is the first row, the last and the column, from 0. Formulas are not calculated."""
    with xlsxwriter.Workbook(name) as book:
        sheet = book.add_worksheet()
        if merged:
            sheet.merge_range(merged[0], merged[2], merged[1], merged[2], "")
        for r, c, value in _cells(rows):
            if isinstance(value, Formatted):
                sheet.write(r, c, value.value, book.add_format({"num_format": value.code}))
            else:
                sheet.write(r, c, value)
        for r in hidden:
            sheet.set_row(r, options={"hidden": True})
    return name


def xlsm(rows, **structure):
    return xlsx(rows, **structure, name="people.xlsm")


def xls(rows, hidden=(), merged=None):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet1", cell_overwrite_ok=True)
    if merged:
        sheet.merge(*merged, merged[2])
    for r, c, value in _cells(rows):
        if isinstance(value, Formatted):
            sheet.write(r, c, value.value, xlwt.easyxf(num_format_str=value.code))
        else:
            sheet.write(r, c, xlwt.Formula(value[1:]) if str(value)[0] == "=" else value)
    for r in hidden:
        sheet.row(r).hidden = True
    book.save("people.xls")
    return "people.xls"


def ods(rows, hidden=(), merged=None):
    def cell(r, c, value):
        spans = merged and (r, c) == (merged[0], merged[2])
        keys = f'table:number-rows-spanned="{merged[1] - r + 1}"' if spans else ""
        if value is None:
            return "<table:covered-table-cell/>"
        if str(value)[0] == "=":
            return f"<table:table-cell table:formula={quoteattr(f'of:{value}')}/>"
        if isinstance(value, str):
            keys += ' office:value-type="string"'
        else:
            kind = "percentage" if "%" in getattr(value, "code", "") else "float"
            keys += f' office:value-type="{kind}" office:value="{getattr(value, "value", value)}"'
        shown = getattr(value, "shown", value)
        return f"<table:table-cell {keys}><text:p>{shown}</text:p></table:table-cell>"

    body = "".join(
        f'<table:table-row table:visibility="{"filter" if r in hidden else "visible"}">'
        f"{''.join(cell(r, c, value) for c, value in enumerate(row))}</table:table-row>"
        for r, row in enumerate(rows)
    )
    return ods_of_xml(body)


def ods_of_xml(body, styles=""):
    namespaces = {name: name for name in ("office", "table", "text", "style")}
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in (namespaces | {"number": "datastyle"}).items()
    )
    content = f'{styles}<table:table table:name="Sheet1">{body}</table:table>'
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content {spaces}>{content}</office:document-content>",
    }
    return _zipped("people.ods", parts)


def xlsb(rows, hidden=(), merged=None):
    """Text and numbers only. The records' numbers are those of [MS-XLSB]."""

    def record(kind, body=b""):
        head = [kind] if kind < 128 else [kind & 127 | 128, kind >> 7]
        return bytes([*head, len(body)]) + body

    def text(value):
        return struct.pack("<I", len(value)) + value.encode("utf-16le")

    codes = []
    sheet = record(129) + record(148, struct.pack("<4I", 0, len(rows) - 1, 0, 1)) + record(145)
    for r, row in enumerate(rows):
        sheet += record(0, struct.pack("<IIHBBBI", r, 0, 300, 0, 16 * (r in hidden), 0, 0))
        for _, c, value in _cells([row]):
            style = 0
            if isinstance(value, Formatted):
                codes.append(value.code)
                value, style = value.value, len(codes)
            kind, body = (
                (6, text(value)) if isinstance(value, str) else (5, struct.pack("<d", value))
            )
            sheet += record(kind, struct.pack("<II", c, style) + body)
    sheet += record(146)
    if merged:
        area = record(176, struct.pack("<4I", *merged, merged[2]))
        sheet += record(177, struct.pack("<I", 1)) + area + record(178)
    format_ids = range(164, 164 + len(codes))
    styles = record(278) + record(615, struct.pack("<I", len(codes)))
    for format_id, code in zip(format_ids, codes, strict=True):
        styles += record(44, struct.pack("<H", format_id) + text(code))
    styles += record(616) + record(617, struct.pack("<I", len(codes) + 1))
    for format_id in (0, *format_ids):
        styles += record(47, struct.pack("<HH12x", 0, format_id))
    tab = record(156, struct.pack("<II", 0, 1) + text("rId1") + text("Sheet1"))
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationship Id="rId1" Type="{kinds}/{{}}" Target="{{}}"/>'
    link = f"<Relationships>{link}</Relationships>"
    parts = {
        "_rels/.rels": link.format("officeDocument", "xl/workbook.bin"),
        "xl/workbook.bin": record(131) + record(143) + tab + record(144) + record(132),
        "xl/_rels/workbook.bin.rels": link.format("worksheet", "worksheets/sheet1.bin"),
        "xl/styles.bin": styles + record(618) + record(279),
        "xl/worksheets/sheet1.bin": sheet + record(130),
    }
    return _zipped("people.xlsb", parts)


def csv(rows):
    lines = (";".join(str(cell or "") for cell in row) for row in rows)
    Path("people.csv").write_text("\n".join(lines), "utf-8")
    return "people.csv"


def _cells(rows):
    cells = ((r, c, value) for r, row in enumerate(rows) for c, value in enumerate(row))
    return [cell for cell in cells if cell[2] is not None]


def _zipped(name, parts):
    with zipfile.ZipFile(name, "w") as package:
        for path, content in parts.items():
            package.writestr(path, content)
    return name
