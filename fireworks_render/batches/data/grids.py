"""Rows from CSV or a worksheet: those under the header that names the wanted columns."""

from __future__ import annotations

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from fireworks_render.batches.data.columns import Columns, Entry, Line, numbered, text_cell
from fireworks_render.batches.data.totals import total_lines
from fireworks_render.errors import Place, Problem, SceneError, log
from fireworks_render.scene.syntax.nodes import excerpt

DELIMITERS = ",;\t|"
FENCE = "```"  # It comes along with a list that is pasted from a chat.
HEADER_WITHIN = 50  # Rows. Titles and notes may come before it.


class Header(NamedTuple):
    """A candidate. The best names the most columns; a title that names one is narrower."""

    matches: int
    width: int
    line: Line

    def rank(self) -> tuple[int, int]:
        return self.matches, self.width if self.matches else 0


def read_delimited(text: str, file: str, columns: Columns) -> Iterator[Entry]:
    """The delimiter is the one that reveals the header, so one plain column needs none."""
    delimiters = "\t" + DELIMITERS if file.lower().endswith(".tsv") else DELIMITERS
    headers = {d: best_header(_split(text, d, file, strict=False), columns) for d in delimiters}
    delimiter = max(headers, key=lambda delimiter: headers[delimiter].rank())
    return entries_under(
        headers[delimiter], _split(text, delimiter, file, strict=True), file, columns
    )


def best_header(lines: Iterable[Line], columns: Columns) -> Header:
    candidates = [
        Header(columns.count_in(line.cells), sum(map(bool, line.cells)), line)
        for line in islice(lines, HEADER_WITHIN)
    ]
    return max(candidates, key=Header.rank, default=Header(0, 0, Line(0, [])))


def entries_under(
    header: Header, lines: Iterable[Line], file: str, columns: Columns
) -> Iterator[Entry]:
    """The lines that stand for a variant each, with a note about any other."""
    first, headings = header.line.number, header.line.cells
    if not header.matches:
        raise columns.none_in(headings, Place(file, first))
    names = [heading if isinstance(heading, str) else "" for heading in headings]
    used = [n for n, name in enumerate(names) if columns.name_of(name)]
    lines = list(lines)
    if lines[0].number < first:
        log.warning("%s: what is above the header on line %d was skipped", file, first)
    body = [line for line in lines if line.number > first]
    totals = total_lines(body, file)
    skipped = defaultdict[str, list[int]](list)
    for number, cells, is_hidden, _ in body:
        pairs = list(zip_longest(names, cells, fillvalue=""))
        if is_hidden:
            skipped["hidden or filtered out"].append(number)
        elif number in totals:
            skipped["totals"].append(number)
        elif all(pairs[n][1] == names[n] for n in used):
            skipped["the header again"].append(number)
        elif extra := next((c for c in cells[len(names) :] if c and isinstance(c, str)), None):
            message = (
                f"{excerpt(extra)} is past the header's last column; put a value that holds "
                'the delimiter in "double quotes", or give its column a name'
            )
            raise SceneError(Problem(message, Place(file, number)))
        # A formula that fails in a column of no use does not make an empty line a row.
        elif any(c and (n in used or isinstance(c, str)) for n, c in enumerate(cells)):
            yield Entry(Place(file, number), pairs)
    for reason, numbers in skipped.items():
        log.warning(f"%s: skipped %s: {reason}", file, numbered("line", numbers))


def _split(text: str, delimiter: str, file: str, *, strict: bool) -> Iterator[Line]:
    """The rows that are not empty, each with the line on which it starts."""
    source = io.StringIO(text, newline=None)
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells) and cells != [FENCE]:
                yield Line(number, list(map(text_cell, cells)))
            number = reader.line_num + 1
    except csv.Error as error:
        if strict:
            message = (
                f'a "quoted" value in this row does not end with its cell ({error}); close it '
                'just before the delimiter, and write a quote inside it as ""'
            )
            raise SceneError(Problem(message, Place(file, number))) from None
