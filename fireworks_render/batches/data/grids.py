"""The entries of a CSV file or a worksheet: one for each line under the header."""

from __future__ import annotations

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

from fireworks_render.batches.data.cells import Cell, DataEntry, TableLine, text_cell, value_text
from fireworks_render.batches.data.columns import Columns
from fireworks_render.batches.data.header import (
    LINES_SEARCHED,
    HeaderCandidate,
    find_header,
    header_candidates,
)
from fireworks_render.batches.wording import numbered_list
from fireworks_render.errors import Location, Problem, SceneError, log
from fireworks_render.scene.syntax.nodes import excerpt

DELIMITERS = ",;\t|"
CODE_FENCE = re.compile(r"```\w*")  # A list that is pasted from a chat comes between two of these.
# Exports write ="007" so that a spreadsheet keeps the zeros.
QUOTED_TEXT_FORMULA = re.compile(r'="((?:[^"]|"")*)"')
# These labels of totals cannot be anybody's name.
CERTAIN_TOTAL_LABEL = re.compile(
    r"grand total|sub[- ]?total|sous-total|total (général|general|geral)|totale complessivo"
    r"|(gesamt|zwischen)(summe|ergebnis|betrag)|eindtotaal|общий итог|総計|总计|總計|小計|小计",
    re.IGNORECASE,
)
# These labels of totals could also be the name of a person or a company.
POSSIBLE_TOTAL_LABEL = re.compile(
    r"tota(ls?|le|al|lt|ux)|sum|sum(a|ma|me)|somme|gesamt|ergebnis|итого?|всего|toplam|razem"
    r"|合計|合计|集計|汇总|합계|총계|요약|المجموع|الإجمالي",
    re.IGNORECASE,
)


def read_delimited(
    text: str, file: str, columns: Columns, header_row: int | None
) -> Iterator[DataEntry]:
    """Read CSV text, split at the delimiter that gives the header the most known names."""

    def header_score(delimiter: str) -> tuple[int, int]:
        """Score a delimiter by the most known names in one line, then by that line's cells."""
        first_lines = islice(
            _split(text, delimiter, file, strict=False), header_row or LINES_SEARCHED
        )
        candidates = header_candidates(list(first_lines), columns, header_row)
        return max(((len(line.names), line.filled_count) for line in candidates), default=(0, 0))

    delimiters = "\t" + DELIMITERS if file.lower().endswith(".tsv") else DELIMITERS
    lines = list(_split(text, max(delimiters, key=header_score), file, strict=True))
    return entries_under_header(lines, file, columns, header_row)


def entries_under_header(
    lines: Sequence[TableLine], file: str, columns: Columns, header_row: int | None
) -> Iterator[DataEntry]:
    """An entry for each line that stands for a card. A note lists the lines that are skipped."""
    header = find_header(lines, file, columns, header_row)
    columns.check(header.headings, file)
    if lines[0].number < header.number and header_row is None:
        log.warning("%s: skipped the lines above the header, which is line %d", file, header.number)
    skipped = defaultdict[str, list[int]](list)
    kept = []
    for line in lines:
        if line.number <= header.number:
            continue
        if reason := _reason_to_skip(line, header):
            skipped[reason].append(line.number)
        elif _has_content(line, header):
            _refuse_extra_cells(line, header, file)
            kept.append(line)
    _refuse_totals(kept, file)
    for reason, numbers in skipped.items():
        log.warning(f"%s: skipped %s: {reason}", file, numbered_list("line", numbers))
    for line in kept:
        cells: list[tuple[str, Cell]] = list(zip_longest(header.headings, line.cells, fillvalue=""))
        yield DataEntry(Location(file, line.number), cells)


def _reason_to_skip(line: TableLine, header: HeaderCandidate) -> str | None:
    if line.is_hidden:
        return "hidden or filtered out"
    if line.is_totals:
        return "the total row of a table"
    cell_at = dict(enumerate(line.cells))
    used_positions = header.names.values()
    if used_positions and all(
        cell_at.get(column) == header.headings[column] for column in used_positions
    ):
        return "a repeat of the header"
    return None


def _has_content(line: TableLine, header: HeaderCandidate) -> bool:
    """Whether the line has any content. A formula's error counts only in a used column."""
    used_positions = header.names.values()
    return any(
        cell if position in used_positions else value_text(cell)
        for position, cell in enumerate(line.cells)
    )


def _refuse_extra_cells(line: TableLine, header: HeaderCandidate, file: str) -> None:
    for cell in line.cells[len(header.headings) :]:
        if text := value_text(cell):
            message = (
                f"{excerpt(text)} is past the header's last column; put a value that holds "
                'the delimiter in "double quotes", or give its column a heading'
            )
            raise SceneError(Problem(message, Location(file, line.number)))


def _refuse_totals(lines: Sequence[TableLine], file: str) -> None:
    """Raise SceneError for a line of totals. It is not skipped, as "Total" may be a customer."""
    for line in lines:
        texts = (value_text(cell) for cell in line.cells)
        # The label is the first cell that has letters.
        label = next((text for text in texts if any(map(str.isalpha, text))), "").strip(" :：")
        is_last_of_several = line is lines[-1] and len(lines) > 1
        if CERTAIN_TOTAL_LABEL.fullmatch(label):
            remedy = "delete or hide this line"
        elif is_last_of_several and POSSIBLE_TOTAL_LABEL.fullmatch(label):
            remedy = "delete or hide this line, or move it up if it should get a card"
        else:
            continue
        message = f"{label!r} looks like a line of totals; {remedy}"
        raise SceneError(Problem(message, Location(file, line.number)))


def _split(text: str, delimiter: str, file: str, *, strict: bool) -> Iterator[TableLine]:
    """The rows that are not empty, each with the number of the line on which it starts."""
    source = io.StringIO(text, newline=None)
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 1
    try:
        for row in reader:
            texts = [_without_formula(text.strip()) for text in row]
            is_fence = len(texts) == 1 and CODE_FENCE.fullmatch(texts[0])
            if any(texts) and not is_fence:
                yield TableLine(number, [text_cell(text) for text in texts])
            number = reader.line_num + 1
    except csv.Error as error:
        if strict:
            message = (
                f'a "quoted" value in this row does not end with its cell ({error}); close it '
                'just before the delimiter, and write a quote inside it as ""'
            )
            raise SceneError(Problem(message, Location(file, number))) from None


def _without_formula(text: str) -> str:
    formula = QUOTED_TEXT_FORMULA.fullmatch(text)
    return formula[1].replace('""', '"').strip() if formula else text
