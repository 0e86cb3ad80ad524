"""Checking a batch before anything is rendered. `check`, `batch` and the preview all do this."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice

from fireworks_render.batches.batch_request import BatchOptions, BatchRequest, read_batch
from fireworks_render.batches.data.columns import RECIPIENT, column_option
from fireworks_render.batches.data.reading import DataSource
from fireworks_render.batches.data.rows import DataRow
from fireworks_render.batches.row_checker import RowChecker
from fireworks_render.batches.wording import numbered_list, quoted_list
from fireworks_render.errors import MOST_PROBLEMS, Problem, SceneError, log
from fireworks_render.pipeline.request import GivenOutputs
from fireworks_render.scene.document import SceneSource

# Planning a row is slow. If planning fails in the same way for this many first rows, the cause
# is the scene or an option, and the other rows are not tried.
ROWS_THAT_PROVE_A_COMMON_PROBLEM = 3
NOTES_OF_ONE_KIND = 3  # At most this many notes with the same wording are logged.
MOST_WARNINGS = 100

RowsByProblem = Mapping[Problem, Sequence[DataRow]]


def check_batch(
    source: SceneSource,
    data: DataSource | None,
    outputs: GivenOutputs,
    options: BatchOptions,
    *,
    check_outputs: bool = True,
) -> BatchRequest:
    """Read a batch, and check its columns and every row's values, glyphs, files and outputs.

    Raises SceneError with all the problems. Notes and warnings go to the log. With no `outputs`,
    the default names are checked, unless `check_outputs` is false.
    """
    with limit_similar_notes():
        batch = read_batch(source, data, outputs, options)
        warnings = _check_rows(batch, RowChecker(batch.patterns if check_outputs else ()))
    _note_empty_cells(batch)
    _note_unmatched_choices(batch)
    for warning, rows in islice(warnings.items(), MOST_WARNINGS):
        log.warning(_with_rows(warning, rows, len(batch.rows)))
    if len(warnings) > MOST_WARNINGS:
        log.warning("%d more warnings about words were left out", len(warnings) - MOST_WARNINGS)
    return batch


@contextmanager
def limit_similar_notes() -> Iterator[None]:
    """Within the block, log only the first few notes that share one message template."""
    notes_by_wording = defaultdict[object, set[str]](set)

    def is_new(record: logging.LogRecord) -> bool:
        earlier_notes = notes_by_wording[record.msg]
        note = record.getMessage()
        if note in earlier_notes or len(earlier_notes) >= NOTES_OF_ONE_KIND:
            return False
        earlier_notes.add(note)
        return True

    log.addFilter(is_new)
    try:
        yield
    finally:
        log.removeFilter(is_new)


def _check_rows(batch: BatchRequest, checker: RowChecker) -> RowsByProblem:
    """Return the warnings about words. Raises SceneError if any row is wrong."""
    problems = defaultdict[Problem, list[DataRow]](list)
    warnings = defaultdict[Problem, list[DataRow]](list)
    checked_count = 0
    failed_count = 0
    for row in batch.rows:
        checked_count += 1
        bound = None
        try:
            bound = batch.bind(row)
            for warning in checker.check(bound):
                warnings[warning].append(row)
        except SceneError as error:
            failed_count += 1
            for problem in error.problems:
                problems[problem].append(row)
            if failed_count >= MOST_PROBLEMS:
                break
            is_common = all(len(rows) == checked_count for rows in problems.values())
            failed_in_planning = bound is not None
            has_seen_enough = checked_count >= ROWS_THAT_PROVE_A_COMMON_PROBLEM
            if failed_in_planning and is_common and has_seen_enough:
                break
    if problems:
        raise _error_for(problems, batch, checked_count)
    checker.refuse_replaced_inputs()
    return warnings


def _error_for(problems: RowsByProblem, batch: BatchRequest, checked_count: int) -> SceneError:
    reported = [_with_rows(problem, rows, checked_count) for problem, rows in problems.items()]
    stopped_early = checked_count < len(batch.rows)
    rows_differ = any(len(rows) < checked_count for rows in problems.values())
    if stopped_early and rows_differ:
        reported.append(
            Problem(f"there are too many problems; only {checked_count:,} rows were checked")
        )
    first_row = batch.rows[0]
    for name in batch.document.samples:
        is_missing = any(repr(name) in problem.message for problem in problems)
        if is_missing and first_row.cells and name not in first_row.values:
            headings = quoted_list([heading for heading, _ in first_row.cells if heading])
            option = column_option(name, "HEADING")
            reported.append(
                Problem(f"no column fills {name!r}; choose one of {headings} with {option}")
            )
    return SceneError(*reported)


def _with_rows(problem: Problem, rows: Sequence[DataRow], checked_count: int) -> Problem:
    """Name the affected rows in a problem's message.

    A problem that has a location and occurs in every row is returned unchanged.
    """
    location = problem.place
    is_in_every_row = checked_count > 1 and len(rows) == checked_count
    if location and is_in_every_row:
        return problem
    if location and location.line:
        message = f"{problem.message} (at {location.file}:{location.line}:{location.column})"
    else:
        message = str(problem)
    if len(rows) > 1:
        message += f"; the same in {len(rows) - 1:,} more, up to {rows[-1]}"
    return rows[0].problem(message)


def _note_empty_cells(batch: BatchRequest) -> None:
    defaults = {**batch.document.variables, **batch.given}
    notes = []
    for name in batch.rows[0].values:
        numbers = sorted({row.number for row in batch.rows if not row.values[name]})
        default = defaults.get(name)
        # An empty default says that a value is optional, but a missing name is usually a mistake.
        is_optional = default == "" and (name != RECIPIENT or name in batch.given)
        if not numbers or is_optional:
            continue
        if default:
            result = f"it takes the default {default!r}"
        elif default == "" or name in batch.document.samples:
            result = "those cards are made without it"
        else:
            result = "it takes the scene's value"
        notes.append(f"{name!r} is empty in {numbered_list('row', numbers)}, so {result}")
    if notes:
        log.warning("%s", "; ".join(notes))


def _note_unmatched_choices(batch: BatchRequest) -> None:
    """Log the values that matched no key of a choice, since they may be misspelled."""
    if not batch.document.choices:
        return
    row_numbers = defaultdict[str, dict[str, set[int]]](lambda: defaultdict(set))
    for row in batch.rows:
        for name, key in batch.document.unmatched(batch.scene_variables(row)).items():
            depends_on_a_column = not batch.document.choices[name].isdisjoint(row.values)
            if depends_on_a_column:
                row_numbers[name][key].add(row.number)
    notes = []
    for name, numbers_by_key in row_numbers.items():
        values = [
            f"{quoted_list([key])} ({numbered_list('row', sorted(numbers))})"
            for key, numbers in islice(numbers_by_key.items(), MOST_WARNINGS)
        ]
        if len(numbers_by_key) > MOST_WARNINGS:
            values.append(f"and {len(numbers_by_key) - MOST_WARNINGS:,} more")
        notes.append(f"{name!r} takes its `else` for {', '.join(values)}")
    if notes:
        log.warning("%s", "; ".join(notes))
