"""Finding the row of a table that holds the headings.

The header is the first line that names a variable. A later line can name variables too: the first
line may have been a title, or a data cell may happen to equal a variable's name. Unless it is
certain which of the two lines is the header, the user must say.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from fireworks_render.batches.data.cells import TableLine, value_text
from fireworks_render.batches.data.columns import Columns, names_in
from fireworks_render.batches.wording import quoted_list
from fireworks_render.errors import Location, Problem, SceneError, refusal

LINES_SEARCHED = 50  # Titles and notes may come before the header.
NUMBER = re.compile(r"[-+]?[0-9][0-9.,]*")


@dataclass(frozen=True)
class HeaderCandidate:
    """A line, read as if it were the header."""

    number: int
    headings: list[str]
    names: dict[str, int]  # Each name that it would fill, with the position of the column.

    @property
    def filled_count(self) -> int:
        """The number of cells that are not empty."""
        return sum(1 for heading in self.headings if heading)


def header_candidates(
    lines: Sequence[TableLine], columns: Columns, header_row: int | None
) -> list[HeaderCandidate]:
    """The lines that could be the header: the one that the user chose, or else the first few."""
    if header_row is None:
        possible = lines[:LINES_SEARCHED]
    else:
        possible = [line for line in lines if line.number == header_row]
    candidates = []
    for line in possible:
        headings = [value_text(cell) for cell in line.cells]
        candidates.append(HeaderCandidate(line.number, headings, names_in(headings, columns)))
    return candidates


def find_header(
    lines: Sequence[TableLine], file: str, columns: Columns, header_row: int | None
) -> HeaderCandidate:
    """Raises SceneError if there are no lines, or if two lines could be the header."""
    candidates = header_candidates(lines, columns, header_row)
    if not candidates and header_row is not None:
        raise refusal("--header-row", f"row {header_row} of {file} is empty or does not exist")
    if not candidates:
        raise refusal(file, "this is empty; add a row of headings, and a row for each card")
    naming_lines = []
    for index, candidate in enumerate(candidates):
        is_data = index > 0 and _continues_numbers(candidate, candidates[index - 1])
        if candidate.names and not is_data:
            naming_lines.append(candidate)
    if not naming_lines:
        # The check of the columns will refuse this line, and will quote its headings.
        return max(candidates, key=lambda candidate: candidate.filled_count)
    header = naming_lines[0]
    for later in naming_lines[1:]:
        if _adds_nothing(later, header):
            continue
        if not _is_title(header, later):
            raise _ambiguous(header, later, file)
        header = later
    rival = _rival_above(header, candidates[: candidates.index(header)], columns)
    if rival:
        raise _ambiguous(rival, header, file)
    return header


def _continues_numbers(line: HeaderCandidate, above: HeaderCandidate) -> bool:
    """A line with a number under another number is data, like a row that pandas has numbered."""
    pairs = zip_longest(line.headings, above.headings, fillvalue="")
    return any(NUMBER.fullmatch(cell) and NUMBER.fullmatch(upper) for cell, upper in pairs)


def _adds_nothing(later: HeaderCandidate, header: HeaderCandidate) -> bool:
    """Whether the later line repeats the header, as printed lists do, or only a part of it."""
    if later.names == header.names:
        # A repeat must be spelled alike. With `name` under `Name`, the first line may be a title.
        return all(
            later.headings[column] == header.headings[column] for column in header.names.values()
        )
    return later.names.items() < header.names.items()  # This tests for a proper subset.


def _is_title(earlier: HeaderCandidate, later: HeaderCandidate) -> bool:
    """Whether the earlier line is certainly a title above the later one."""
    is_single_cell = earlier.filled_count == 1 and later.filled_count > 1
    later_adds_names = earlier.names.keys() < later.names.keys()  # This tests for a proper subset.
    return is_single_cell or later_adds_names


def _rival_above(
    header: HeaderCandidate, above: Sequence[HeaderCandidate], columns: Columns
) -> HeaderCandidate | None:
    """Find an earlier line that may be the real header, although it names no variable.

    For example, `Bob,greeting` names the variable `greeting`, but `Full Name,job` is its header.
    """
    if len(header.names) > 1:  # Data is very unlikely to name two variables by chance.
        return None
    # A line is full if it has as many filled cells as the header, and at least two.
    full_lines = [line for line in above if line.filled_count >= max(header.filled_count, 2)]
    # Two full lines directly above look like the start of the table, and not like a title.
    if {header.number - 2, header.number - 1} <= {line.number for line in full_lines}:
        return full_lines[0]
    for line in full_lines:
        resembled = {name for text in line.headings for name in columns.unset_names_like(text)}
        if resembled and resembled.isdisjoint(header.names):
            return line
    return None


def _ambiguous(earlier: HeaderCandidate, later: HeaderCandidate, file: str) -> SceneError:
    def quoted(candidate: HeaderCandidate) -> str:
        return quoted_list([heading for heading in candidate.headings if heading])

    message = (
        f"the headings could be in row {earlier.number} ({quoted(earlier)}) "
        f"or in row {later.number} ({quoted(later)}); "
        f"choose with --header-row {earlier.number} or --header-row {later.number}"
    )
    return SceneError(Problem(message, Location(file, later.number)))
