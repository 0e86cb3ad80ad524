"""Reading a batch's data, from a file or from Python."""

from __future__ import annotations

import json
import math
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import webencodings

from fireworks_render.batches.data.columns import Cell, Columns, Entry, Unusable, text_cell
from fireworks_render.batches.data.grids import read_delimited
from fireworks_render.errors import Place, Problem, SceneError, refusal
from fireworks_render.scene.syntax import hints
from fireworks_render.scene.syntax.nodes import python_text
from fireworks_render.scene.syntax.parser import decode_text

Data = str | os.PathLike[str] | Iterable[Mapping[str, object]]

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
BLANKS = re.compile(r"\s*")
EXPECTED_ROW = 'expected each row to map names to values, as in {"name": "Ada"}'


class _Pairs(list[tuple[str, object]]):
    """A JSON object. Unlike a dict, it keeps a key that was written twice."""


def read_data(
    data: Data, columns: Columns, encoding: str | None, worksheet: str | None
) -> Iterator[Entry]:
    """Each row that is not empty. Raises SceneError."""
    path = Path(data) if isinstance(data, str | os.PathLike) else None
    is_workbook = path is not None and path.suffix.lower() in WORKBOOK_SUFFIXES
    if worksheet is not None and not is_workbook:
        raise refusal("--worksheet", "the data is not a workbook; remove this option")
    if encoding is not None and (is_workbook or path is None):
        raise refusal("--encoding", "the data is not a text file; remove this option")
    if not isinstance(data, str | os.PathLike):
        return _entries((Place(f"rows[{index}]"), row) for index, row in enumerate(data))
    path = Path(data)
    try:
        content = path.read_bytes()
    except (OSError, ValueError) as error:
        raise refusal(str(path), hints.unreadable(path, error)) from None
    if is_workbook:
        from fireworks_render.batches.data.workbooks import read_workbook

        return read_workbook(content, str(path), columns, worksheet)
    text = _decode(content, str(path), encoding or "utf-8")
    if path.suffix.lower() in JSON_SUFFIXES:
        return _entries(_json_rows(text, str(path)))
    return read_delimited(text, str(path), columns)


def _decode(content: bytes, file: str, encoding: str) -> str:
    if webencodings.lookup(encoding) is None:
        message = f"unknown encoding {encoding!r}; try windows-1252, gbk, shift_jis or utf-16le"
        raise refusal("--encoding", message)
    message = (
        f"this is not {encoding.upper()} text; save it as UTF-8, or name its encoding, "
        "as in --encoding windows-1252"
    )
    text = decode_text(content, encoding, file, message)
    if "\0" in text:  # As in UTF-16 with no byte order mark.
        raise refusal(file, message)
    return text


def _json_rows(text: str, file: str) -> Iterator[tuple[Place, object]]:
    """Objects in a row, as in JSON Lines, or in a list. Numbers keep their spelling."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, object_pairs_hook=_Pairs)
    line, counted, start = 1, 0, _after_blanks(text, 0)
    while start < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = Place(file, error.lineno, error.colno, text.split("\n")[error.lineno - 1])
            message = f"{error.msg.lower()}; JSON allows no comments and no trailing commas"
            raise SceneError(Problem(f"this is not valid JSON: {message}", place)) from None
        except RecursionError:
            raise SceneError(Problem(EXPECTED_ROW, Place(file, line))) from None
        if type(value) is list:
            yield from ((Place(file), row) for row in value)
        else:
            yield Place(file, line), value
        start = _after_blanks(text, end)


def _after_blanks(text: str, position: int) -> int:
    blanks = BLANKS.match(text, position)
    return blanks.end() if blanks else position


def _entries(rows: Iterable[tuple[Place, object]]) -> Iterator[Entry]:
    for place, row in rows:
        if not isinstance(row, Mapping | _Pairs):
            raise SceneError(Problem(EXPECTED_ROW, place))
        pairs = row.items() if isinstance(row, Mapping) else row
        cells = [(str(heading).strip(), _cell(value)) for heading, value in pairs]
        if any(cell for _, cell in cells):
            yield Entry(place, cells)


def _cell(value: object) -> Cell:
    if value is None or (isinstance(value, float) and math.isnan(value)):  # As pandas has it.
        return ""
    if isinstance(value, list | tuple | set | Mapping):
        return Unusable("holds a list or a mapping; give it text or a number")
    return text_cell(python_text(value).strip())
