"""The sheet for a mail merge: each finished row's data, followed by the names of its files."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from fireworks_render.batches.data.cells import displayed_text
from fireworks_render.batches.data.rows import DataRow
from fireworks_render.batches.state.digests import digest
from fireworks_render.batches.state.listing import ListedRow
from fireworks_render.encode.signature import SIGNATURE
from fireworks_render.errors import RenderError, refusal
from fireworks_render.pipeline.staging import staging

TEXT_FORMAT = "@"  # With this format, a spreadsheet keeps a cell as text even after it is edited.
# These two widths are in characters.
MOST_COLUMN_WIDTH = 60
COLUMN_PADDING = 2
# openpyxl has no exception of its own for a damaged file.
UNREADABLE_WORKBOOK = (OSError, BadZipFile, ParseError, KeyError, TypeError, ValueError)


class ColumnKey(NamedTuple):
    """Identifies a column, even if another column has the same heading."""

    heading: str
    repeat: int  # The number of earlier columns that have this heading.


def read_merge_path(given: str | os.PathLike[str], data_file: Path | None) -> Path:
    """Resolve the path of --merge. Raises SceneError if it is unusable or holds a user's work."""
    path = Path(os.path.realpath(Path(given).expanduser()))
    if path.suffix.lower() != ".xlsx" or path.is_dir():
        raise refusal("--merge", f"expected a name such as mailing.xlsx, not {os.fspath(given)!r}")
    nearest_folder = next(folder for folder in path.parents if folder.exists())
    if not nearest_folder.is_dir():
        raise refusal("--merge", f"{nearest_folder} is a file, so it cannot hold the sheet")
    if data_file and data_file.exists() and path.exists() and path.samefile(data_file):
        raise refusal("--merge", f"this would replace the data, {data_file}; choose another name")
    if path.exists() and not _is_as_written(path):
        raise refusal(
            "--merge",
            f"{os.fspath(given)} exists, and another program has saved it, so replacing it could "
            "lose your work; choose another name, or delete that file",
        )
    return path


def write_merge_sheet(path: Path, rows: Sequence[ListedRow], folder: Path) -> None:
    """Write the sheet, or raise RenderError. The outputs' names are relative to `folder`."""
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
    from openpyxl.utils import get_column_letter

    table = _table(rows, folder)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Mailing")
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*table, strict=True), start=1):
        width = min(max(map(len, column)) + COLUMN_PADDING, MOST_COLUMN_WIDTH)
        sheet.column_dimensions[get_column_letter(number)].width = width
    values = []
    for texts in table:
        cells = [WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", text)) for text in texts]
        values += [cell.value for cell in cells]
        for cell in cells:
            cell.data_type = "s"  # Otherwise openpyxl stores `=1+1` as a formula.
            cell.number_format = TEXT_FORMAT
        sheet.append(cells)
    book.properties.lastModifiedBy = _signature(values)
    try:
        with staging([path.parent]) as (stage,):
            book.save(stage.finished / path.name)
    except OSError as error:
        message = f"cannot write {path}: {error.strerror or error}; close it if it is open"
        raise RenderError(message) from error


def _is_as_written(path: Path) -> bool:
    """Whether fwrender wrote this workbook, and no other program has changed it since."""
    import openpyxl

    try:
        with closing(openpyxl.load_workbook(path, read_only=True)) as book:
            values = (value for sheet in book for row in sheet.values for value in row)
            return bool(book.properties.lastModifiedBy == _signature(values))
    except UNREADABLE_WORKBOOK:
        return False


def _signature(values: Iterable[object]) -> str:
    """The name under which a sheet with these cells is saved.

    A spreadsheet program replaces this name when it saves. A script may keep the name, so it
    includes a digest of the cells. White space is left out, because XML does not keep all of it.
    """
    words = [word for value in values if value is not None for word in str(value).split()]
    return f"{SIGNATURE} {digest(words)}"


def _table(rows: Sequence[ListedRow], folder: Path) -> list[list[str]]:
    """The headings, and then the texts of each finished row."""
    data = [_cells_by_column(row.variant.row) for row in rows]
    columns = _columns(data)
    headings = [key.heading or f"Column {number}" for number, key in enumerate(columns, start=1)]
    has_seeds = rows[0].variant.row.seed is not None
    if has_seeds:
        headings.append("seed")
    for output in rows[0].variant.outputs:
        headings += _output_headings(output, headings)

    table = [headings]
    for row, cells in zip(rows, data, strict=True):
        if row.outcome.status != "done":
            continue
        texts = [cells.get(key, "") for key in columns]
        if has_seeds:
            texts.append(row.variant.seed)
        for output in row.variant.outputs:
            path = Path(os.path.normpath(folder / output))
            texts += [str(path), path.name]
        table.append(texts)
    return table


def _columns(data: Sequence[dict[ColumnKey, str]]) -> list[ColumnKey]:
    """The columns in the first row's order, followed by any that only later rows have."""
    # A column with no heading and no content is only a margin of the user's sheet.
    used = dict.fromkeys(
        key for cells in data for key, text in cells.items() if key.heading or text
    )
    in_first_row = [key for key in data[0] if key in used]
    return in_first_row + [key for key in used if key not in data[0]]


def _cells_by_column(row: DataRow) -> dict[ColumnKey, str]:
    seen = Counter[str]()
    cells = {}
    for heading, cell in row.cells:
        cells[ColumnKey(heading, seen[heading])] = displayed_text(cell)
        seen[heading] += 1
    return cells


def _output_headings(output: str, taken: Sequence[str]) -> list[str]:
    """Return `MP4 path` and `MP4 file` or, if those are taken, `MP4 2 path` and so on."""
    extension = Path(output).suffix.removeprefix(".").upper()
    labels = (extension if number == 1 else f"{extension} {number}" for number in count(1))
    pairs = ([f"{label} path", f"{label} file"] for label in labels)
    return next(pair for pair in pairs if set(pair).isdisjoint(taken))
