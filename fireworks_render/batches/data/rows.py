"""Turning data and seeds into rows, each of which has the values for one card."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice

from fireworks_render.batches.data.cells import Cell, DataEntry, FormattedCell, UnusableCell
from fireworks_render.batches.data.columns import SEED, Columns
from fireworks_render.errors import Location, Problem, SceneError, gather, refusal

MOST_ROWS = 1_048_576  # This is the most that a worksheet can have.
TOO_MANY_ROWS = f"a batch has at most {MOST_ROWS:,} rows; split it into several"
NUMBER_RANGE = re.compile(r"([0-9]{1,18})\s*\.\.\s*([0-9]{1,18})")
MISSPELLED_RANGE = re.compile(r"[0-9]+[-:][0-9]+|.*\.\..*")


@dataclass(frozen=True, slots=True)
class DataRow:
    number: int  # Counts from 1, without the header and the skipped lines.
    location: Location
    #: The value of each name that a column fills. An empty cell has an empty value.
    values: Mapping[str, str] = field(default_factory=dict)
    #: The text to draw for each variable whose cell is displayed differently from its value.
    displayed: Mapping[str, str] = field(default_factory=dict)
    cells: Sequence[tuple[str, Cell]] = ()  # Every cell with its heading, used or not.
    seed: str | None = None  # The seed that --seeds gives to this row.

    def __str__(self) -> str:
        if self.seed and self.values:
            return f"row {self.number}, seed {self.seed}"
        return f"row {self.number}"

    def problem(self, message: str) -> Problem:
        return Problem(f"{self}: {message}", self.location)


def rows_from(
    entries: Iterable[DataEntry], columns: Columns, drawn_as_words: Set[str], source: str
) -> list[DataRow]:
    """Make a row of each entry.

    Raises SceneError if there are no rows or too many, or if a cell that is needed is unusable.
    """
    names_filled_by = cache(columns.names_filled_by)

    def read_row(numbered_entry: tuple[int, DataEntry]) -> DataRow:
        number, entry = numbered_entry
        values: dict[str, str] = {}
        displayed: dict[str, str] = {}
        # The row is made first, so that errors can name it. The loop below fills its two dicts.
        row = DataRow(number, entry.location, values, displayed, entry.cells)

        def usable(heading: str, text: str | UnusableCell) -> str:
            if isinstance(text, UnusableCell):
                raise SceneError(row.problem(f"{heading!r} {text.reason}"))
            return text

        for heading, cell in entry.cells:
            for name in names_filled_by(heading):
                if name in values:
                    raise refusal(source, f"two columns give {name!r}; rename or remove one")
                if isinstance(cell, FormattedCell):
                    values[name] = cell.value
                    if name in drawn_as_words:
                        displayed[name] = usable(heading, cell.displayed)
                else:
                    values[name] = usable(heading, cell)
        return row

    rows = gather(read_row, enumerate(islice(entries, MOST_ROWS + 1), start=1))
    if not rows:
        raise refusal(source, "there are no rows; add one for each card")
    if len(rows) > MOST_ROWS:
        raise refusal(source, TOO_MANY_ROWS)
    # A key that a JSON row leaves out is an empty cell.
    empty_values = {name: "" for row in rows for name in row.values}
    return [
        row
        if len(row.values) == len(empty_values)
        else replace(row, values={**empty_values, **row.values})
        for row in rows
    ]


def rows_of_seeds(seeds: Sequence[str]) -> list[DataRow]:
    location = Location("--seeds")
    return [DataRow(number, location, seed=seed) for number, seed in enumerate(seeds, start=1)]


def under_each_seed(rows: Sequence[DataRow], seeds: Sequence[str]) -> list[DataRow]:
    """Repeat the rows for each seed. Rows with one seed stay together, as they share segments."""
    if len(rows) * len(seeds) > MOST_ROWS:
        raise refusal("--seeds", TOO_MANY_ROWS)
    if SEED in rows[0].values:
        raise refusal("--seeds", "the data has a `seed` column too; use one or the other")
    return [replace(row, seed=seed) for seed in seeds for row in rows]


def read_list(given: str | int | Iterable[object], option: str) -> list[str]:
    """Read text such as `1..50` or `3,7,20..29`. From Python, the items may also be given."""
    if isinstance(given, str | int):
        parts = str(given).split(",")
        given = (item for part in parts for item in _expand_range(part.strip(), option))
    items = [str(item) for item in islice(given, MOST_ROWS + 1)]
    if not items:
        raise refusal(option, "the list is empty; give at least one")
    if len(items) > MOST_ROWS:
        raise refusal(option, TOO_MANY_ROWS)
    return items


def _expand_range(part: str, option: str) -> Iterable[object]:
    bounds = NUMBER_RANGE.fullmatch(part)
    if bounds:
        first, last = map(int, bounds.groups())
        if first <= last:
            return range(first, last + 1)
    if not part or MISSPELLED_RANGE.fullmatch(part):
        message = f"expected a range such as 1..4 or a list such as 3,7,9, not {part!r}"
        raise refusal(option, message)
    return [part]
