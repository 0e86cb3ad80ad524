"""From data and seeds to rows: the values of each variant."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from fireworks_render.batches.data.columns import Columns, Entry, Unusable, listed, numbered
from fireworks_render.errors import Place, Problem, SceneError, log, refusal
from fireworks_render.scene.problems import gather, near_match

MOST_ROWS = 1_048_576
TOO_MANY = f"a batch has at most {MOST_ROWS:,} rows; split it"
SEED_RANGE = re.compile(r"([0-9]{1,18})\s*\.\.\s*([0-9]{1,18})")


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # From 1, not counting the header or skipped rows.
    place: Place
    values: Mapping[str, str]  # Of the columns that are used; a cell may be empty.
    seed: str | None = None  # From --seeds.

    def __str__(self) -> str:
        return f"row {self.number}" + (f", seed {self.seed}" if self.seed and self.values else "")

    def problem(self, message: str) -> Problem:
        return Problem(f"{self}: {message}", self.place)


def rows_from(entries: Iterable[Entry], columns: Columns, source: str) -> list[Row]:
    """Raises SceneError if there are no rows, too many, or no column that is used."""
    names: dict[str, str | None] = {}

    def read(counted: tuple[int, Entry]) -> Row:
        number, (place, cells) = counted
        values: dict[str, str] = {}
        row = Row(number, place, values)
        for heading, cell in cells:
            if heading not in names:
                names[heading] = columns.name_of(heading)
            if (name := names[heading]) is None:
                continue
            if isinstance(cell, Unusable):
                raise SceneError(row.problem(f"{heading!r} {cell.why}"))
            if name in values:
                raise refusal(source, f"two columns give {name!r}; rename or remove one")
            values[name] = cell
        return row

    rows = gather(read, enumerate(islice(entries, MOST_ROWS + 1), 1))
    if not 1 <= len(rows) <= MOST_ROWS:
        raise refusal(source, TOO_MANY if rows else "there are no rows; add one for each variant")
    used = dict.fromkeys(filter(None, names.values()), "")
    if not used:
        raise columns.none_in(names, Place(source))
    _note_unused(
        [h for h, name in names.items() if h and not name], set(columns.names) - {*used, "seed"}
    )
    # A key that a JSON row leaves out is an empty cell.
    return [row if len(row.values) == len(used) else _padded(row, used) for row in rows]


def with_seeds(rows: Sequence[Row] | None, seeds: Sequence[str]) -> list[Row]:
    """Every row under each seed in turn, which keeps those that share segments together."""
    if rows is None:
        return [Row(number, Place("--seeds"), {}, seed) for number, seed in enumerate(seeds, 1)]
    if len(rows) * len(seeds) > MOST_ROWS:
        raise refusal("--seeds", TOO_MANY)
    if "seed" in rows[0].values:
        raise refusal("--seeds", "the data has a `seed` column too; use one or the other")
    return [replace(row, seed=seed) for seed in seeds for row in rows]


def note_empty_cells(rows: Sequence[Row], defaults: Mapping[str, str]) -> None:
    empty = defaultdict[str, dict[int, None]](dict)
    for row in rows:
        for name in (name for name, value in row.values.items() if not value):
            empty[name][row.number] = None
    notes = [
        f"{name!r} is empty in {numbered('row', list(numbers))}, and takes "
        + (f"the default {defaults[name]!r}" if name in defaults else "the scene's")
        for name, numbers in empty.items()
        if defaults.get(name) != ""  # The scene says that it may be empty.
    ]
    if notes:
        log.warning("%s", "; ".join(notes))


def _padded(row: Row, blanks: dict[str, str]) -> Row:
    return replace(row, values={**blanks, **row.values})


def _note_unused(headings: Sequence[str], unfilled: Iterable[str]) -> None:
    if headings:
        hint = next(filter(None, (near_match(heading, unfilled) for heading in headings)), "")
        log.warning("columns that nothing uses: %s%s", listed(headings), hint)


def read_seeds(given: str | Iterable[object]) -> list[str]:
    """`1..50`, `3,7,gold` or both; from Python, also the seeds themselves."""
    if isinstance(given, str | int):
        given = (seed for part in str(given).split(",") for seed in _seeds_in(part.strip()))
    seeds = list(map(str, islice(given, MOST_ROWS + 1)))
    if not 1 <= len(seeds) <= MOST_ROWS:
        raise refusal("--seeds", TOO_MANY if seeds else "give at least one seed")
    return seeds


def _seeds_in(part: str) -> Iterable[object]:
    if (match := SEED_RANGE.fullmatch(part)) and int(match[1]) <= int(match[2]):
        return range(int(match[1]), int(match[2]) + 1)
    if not part or ".." in part or re.fullmatch("[0-9]+[-:][0-9]+", part):
        raise refusal("--seeds", f"expected a range such as 1..50 or a list, not {part!r}")
    return [part]
