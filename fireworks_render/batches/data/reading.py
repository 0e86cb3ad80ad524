"""Reading a batch's data, from a file or from Python."""

from __future__ import annotations

import json
import math
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import webencodings

from fireworks_render.batches.data.cells import Cell, DataEntry, UnusableCell, text_cell
from fireworks_render.batches.data.columns import Columns
from fireworks_render.batches.data.grids import read_delimited
from fireworks_render.batches.data.rows import MOST_ROWS
from fireworks_render.errors import Location, Problem, SceneError, refusal
from fireworks_render.file_names import as_stored
from fireworks_render.scene.syntax import hints
from fireworks_render.scene.syntax.nodes import python_text
from fireworks_render.text_files import decode_text

DataSource = str | os.PathLike[str] | Iterable[Mapping[str, object]]

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
WHITESPACE = re.compile(r"\s*")
EXPECTED_ROW = 'expected each row to map names to values, as in {"name": "Ada"}'


@dataclass(frozen=True)
class ReadingOptions:
    """What the user has said about the data file."""

    encoding: str | None = None
    worksheet: str | None = None
    header_row: int | None = None


class _JsonObject(list[tuple[str, object]]):
    """The keys and values of a JSON object. Unlike a dict, it keeps a key that is written twice."""


def data_file(data: DataSource | None) -> Path | None:
    return as_stored(Path(data)) if isinstance(data, str | os.PathLike) else None


def source_name(data: DataSource) -> str:
    """What messages call the data."""
    return str(data_file(data) or "rows")


def read_data(data: DataSource, columns: Columns, options: ReadingOptions) -> Iterator[DataEntry]:
    """An entry for each row that is not empty. Raises SceneError."""
    _check_options(options, data_file(data))
    name = source_name(data)
    if not isinstance(data, str | os.PathLike):
        located_rows = ((Location(f"rows[{index}]"), row) for index, row in enumerate(data))
        return _entries_of_mappings(located_rows, columns, name)
    path = as_stored(Path(data))
    try:
        content = path.read_bytes()
    except (OSError, ValueError) as error:
        raise refusal(name, hints.unreadable(path, error)) from None
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        from fireworks_render.batches.data.workbooks import read_workbook

        return read_workbook(content, name, columns, options.worksheet, options.header_row)
    text = _decode(content, name, options.encoding or "utf-8")
    if path.suffix.lower() in JSON_SUFFIXES:
        return _entries_of_mappings(_json_rows(text, name), columns, name)
    return read_delimited(text, name, columns, options.header_row)


def _check_options(options: ReadingOptions, path: Path | None) -> None:
    is_workbook = path is not None and path.suffix.lower() in WORKBOOK_SUFFIXES
    if options.worksheet is not None and not is_workbook:
        raise refusal("--worksheet", "the data is not a workbook; remove this option")
    if options.encoding is not None and (is_workbook or path is None):
        raise refusal("--encoding", "the data is not a text file; remove this option")
    header_row = options.header_row
    if header_row is None:
        return
    if path is None or path.suffix.lower() in JSON_SUFFIXES:
        raise refusal("--header-row", "this data has keys, not a header; remove this option")
    if not isinstance(header_row, int) or not 1 <= header_row <= MOST_ROWS:
        raise refusal("--header-row", f"expected a row's number, from 1, not {header_row!r}")


def _decode(content: bytes, file: str, encoding: str) -> str:
    if webencodings.lookup(encoding) is None:
        message = f"unknown encoding {encoding!r}; try windows-1252, gbk, shift_jis or utf-16le"
        raise refusal("--encoding", message)
    message = (
        f"this is not {encoding.upper()} text; save it as UTF-8, or name its encoding, "
        "as in --encoding windows-1252"
    )
    text = decode_text(content, encoding, file, message)
    if "\0" in text:  # This happens with UTF-16 that has no byte order mark.
        raise refusal(file, message)
    return text


def _json_rows(text: str, file: str) -> Iterator[tuple[Location, object]]:
    """Read a list of objects, or one object after another. Numbers stay text, as typed."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, object_pairs_hook=_JsonObject)
    start = _skip_whitespace(text, 0)
    line = 1 + text.count("\n", 0, start)
    while start < len(text):
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            location = Location(file, error.lineno, error.colno, text.split("\n")[error.lineno - 1])
            message = f"{error.msg.lower()}; JSON allows no comments and no trailing commas"
            raise SceneError(Problem(f"this is not valid JSON: {message}", location)) from None
        except RecursionError:
            raise SceneError(Problem(EXPECTED_ROW, Location(file, line))) from None
        if isinstance(value, list) and not isinstance(value, _JsonObject):
            yield from ((Location(file), row) for row in value)
        else:
            yield Location(file, line), value
        next_start = _skip_whitespace(text, end)
        line += text.count("\n", start, next_start)
        start = next_start


def _skip_whitespace(text: str, position: int) -> int:
    whitespace = WHITESPACE.match(text, position)
    return whitespace.end() if whitespace else position


def _entries_of_mappings(
    rows: Iterable[tuple[Location, object]], columns: Columns, source: str
) -> Iterator[DataEntry]:
    """The headings are the keys of all the rows, since a row may leave a key out."""
    entries = []
    for location, row in islice(rows, MOST_ROWS + 1):
        if not isinstance(row, Mapping | _JsonObject):
            raise SceneError(Problem(EXPECTED_ROW, location))
        pairs = row.items() if isinstance(row, Mapping) else row
        cells = [(str(heading).strip(), _cell(value)) for heading, value in pairs]
        if any(cell for _, cell in cells):
            entries.append(DataEntry(location, cells))
    if entries:
        headings = dict.fromkeys(heading for entry in entries for heading, _ in entry.cells)
        columns.check(list(headings), source)
    return iter(entries)


def _cell(value: object) -> Cell:
    is_missing_in_pandas = isinstance(value, float) and math.isnan(value)
    if value is None or is_missing_in_pandas:
        return ""
    if isinstance(value, list | tuple | set | Mapping):
        return UnusableCell("holds a list or a mapping; give it text or a number")
    return text_cell(python_text(value).strip())
