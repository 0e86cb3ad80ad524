"""Running a batch: checking the rows, rendering those that are due, and reporting the results.

A row is *due* if it failed before, if its files are missing or out of date, or with --force.
"""

from __future__ import annotations

import os
import re
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from fireworks_render.batches.batch_request import BatchOptions, BatchRequest
from fireworks_render.batches.checking import check_batch, limit_similar_notes
from fireworks_render.batches.data.reading import DataSource, data_file
from fireworks_render.batches.executors.cluster import ClusterExecutor
from fireworks_render.batches.executors.local import Executor, LocalExecutor
from fireworks_render.batches.row_renderer import RowRenderer
from fireworks_render.batches.state.index_page import page_text
from fireworks_render.batches.state.listing import FolderListing, list_folder
from fireworks_render.batches.state.manifest import (
    INDEX,
    MANIFEST,
    RowResult,
    manifest_text,
    refuse_foreign_files,
    row_result,
    upgrade_records,
)
from fireworks_render.batches.state.merge_sheet import read_merge_path, write_merge_sheet
from fireworks_render.batches.state.row_records import RowRecords, open_records
from fireworks_render.batches.state.variants import Variant, variant_of
from fireworks_render.batches.wording import quoted_list
from fireworks_render.errors import RenderError, log
from fireworks_render.pipeline.outputs import read_output, refuse_foreign_file
from fireworks_render.pipeline.request import cpu_count
from fireworks_render.scene.document import SceneSource

OnRowsDone = Callable[[int, int], None]  # Takes the number of rows that have ended, and the total.

# Rewriting the manifest and the index may take at most this share of the batch's time. They are
# therefore updated less often when there are many rows.
REPORTING_SHARE = 0.02
SHORTEST_REPORT_INTERVAL_S = 1.0
FAILURES_QUOTED = 10
# If this many rows at the start all fail in the same way, so would the rest: the disk is full, say,
# or the size limit is too small.
FAILURES_THAT_STOP_A_BATCH = 3
OPTIONAL_FOLDER = r"(\S*[/\\])?"  # This matches the folders before a file's name in a message.
FILE_SIZE = re.compile(r"[0-9][0-9.,]* ?(bytes|[KMG]?B)\b")


@dataclass(frozen=True)
class BatchResult:
    folder: Path  # Where the manifest and the index are.
    rows: list[RowResult]  # Every row, even if --rows or --shard left it out.
    # These three are counts of rows.
    rendered: int
    up_to_date: int
    failed: int


class BatchError(RenderError):
    """Some rows failed. The result says which."""

    def __init__(self, message: str, result: BatchResult) -> None:
        super().__init__(message)
        self.result = result


def batch(
    scene: SceneSource,
    rows: DataSource | None = None,
    *outputs: str | os.PathLike[str],
    progress: OnRowsDone | None = None,
    **options: Unpack[BatchOptions],
) -> BatchResult:
    """Render the scene for each row, and skip the rows that are up to date.

    Raises SceneError before any work if a row is wrong, and BatchError at the end if one failed.
    """
    merge = options.get("merge")
    merge_path = None if merge is None else read_merge_path(merge, data_file(rows))
    with limit_similar_notes():
        request = check_batch(scene, rows, outputs, options)
        try:
            refuse_foreign_files(request.folder)
            variants = [variant_of(request.bind(row), request.folder) for row in request.rows]
            with open_records(request.folder) as records:
                return _BatchRun(request, options, variants, records, merge_path).run(progress)
        except OSError as error:
            raise RenderError(f"cannot run a batch in {request.folder}: {error}") from error


@dataclass(frozen=True)
class _RowFailure:
    variant: Variant
    message: str

    @property
    def cause(self) -> str:
        """The message without the names and sizes that differ from row to row."""
        message = self.message
        for output in self.variant.outputs:
            message = re.sub(OPTIONAL_FOLDER + re.escape(Path(output).name), "", message)
        return FILE_SIZE.sub("", message)


@dataclass(frozen=True)
class _BatchRun:
    request: BatchRequest
    options: BatchOptions
    variants: Sequence[Variant]
    records: RowRecords
    merge_path: Path | None

    def run(self, progress: OnRowsDone | None) -> BatchResult:
        upgrade_records(self.records)
        due = self._due_variants()
        if self.request.has_default_names:
            self._refuse_to_replace_users_files(due)
        self.records.take_over_files(due, self.variants)
        try:
            rendered_count, failures = self._render(due, progress) if due else (0, [])
        except (KeyboardInterrupt, RenderError):
            self._finish()
            raise
        listing = self._finish()
        if listing.strays:
            strays = quoted_list(listing.strays)
            log.warning("these files are from an earlier batch, and no row uses them: %s", strays)
        result = BatchResult(
            folder=self.request.folder,
            rows=[row_result(row) for row in listing.rows],
            rendered=rendered_count,
            up_to_date=len(self.request.selected) - len(due),
            failed=len(failures),
        )
        if failures:
            raise BatchError(_failure_message(failures, rendered_count, len(due)), result)
        return result

    def _due_variants(self) -> list[Variant]:
        """The rows to render. Rows that failed before come last, so they delay no others."""
        pending = []
        failed = []
        for index in self.request.selected:
            variant = self.variants[index]
            status = self.records.outcome_of(variant).status
            if status == "failed":
                failed.append(variant)
            elif status == "pending" or self.options.get("force"):
                pending.append(variant)
        return pending + failed

    def _refuse_to_replace_users_files(self, due: Sequence[Variant]) -> None:
        """An output with a default name may replace only a file that fwrender made."""
        # fwrender recognises its files by a signature in them. Version 2 wrote no signature, so
        # its files are recognised by the batch's records.
        recorded = self.records.recorded_files()
        for variant in due:
            for name in set(variant.outputs) - recorded:
                refuse_foreign_file(read_output(self.records.folder / name))

    def _render(
        self, due: Sequence[Variant], progress: OnRowsDone | None
    ) -> tuple[int, list[_RowFailure]]:
        """Return the number of rows that were rendered, and the failures."""
        rendered_count = 0
        failures = []
        next_report_time = self._report_progress()
        if progress:
            progress(0, len(due))
        renderer = RowRenderer(self.request, self._executor(len(due)), self.records)
        with closing(renderer.run(due)) as outcomes:
            for variant, outcome in outcomes:
                if outcome.error:
                    failures.append(_RowFailure(variant, outcome.error))
                else:
                    rendered_count += 1
                if progress:
                    progress(rendered_count + len(failures), len(due))
                if not rendered_count and _show_a_common_cause(failures):
                    break
                if time.monotonic() >= next_report_time:
                    next_report_time = self._report_progress()
        return rendered_count, failures

    def _executor(self, row_count: int) -> Executor:
        jobs = self.options.get("jobs")
        threads = self.options.get("threads")
        scheduler = self.options.get("scheduler")
        if scheduler is None:
            return LocalExecutor(threads or cpu_count(), jobs, row_count)
        return ClusterExecutor(scheduler, jobs, threads)

    def _report(self) -> FolderListing:
        """Write the manifest and the index, under a lock since several shards may share them."""
        records = self.records
        document = self.request.document
        with records.lock:
            listing = list_folder(records, self.variants, document.variables)
            results = [row_result(row) for row in listing.rows]
            records.replace_file(records.folder / MANIFEST, manifest_text(document.name, results))
            records.replace_file(records.folder / INDEX, page_text(document.name, listing.rows))
        return listing

    def _report_progress(self) -> float:
        """Update the manifest and the index, and return the time at which to do so again."""
        started = time.monotonic()
        self._report()
        interval = (time.monotonic() - started) / REPORTING_SHARE
        return started + max(interval, SHORTEST_REPORT_INTERVAL_S)

    def _finish(self) -> FolderListing:
        with self.records.lock:
            listing = self._report()
            if self.merge_path:
                write_merge_sheet(self.merge_path, listing.rows, self.records.folder)
        return listing


def _show_a_common_cause(failures: Sequence[_RowFailure]) -> bool:
    has_enough_failures = len(failures) == FAILURES_THAT_STOP_A_BATCH
    return has_enough_failures and len({failure.cause for failure in failures}) == 1


def _failure_message(failures: Sequence[_RowFailure], rendered_count: int, due_count: int) -> str:
    if not rendered_count and _show_a_common_cause(failures):
        summary = f"the first {len(failures)} rows failed in the same way, so the batch stopped"
        failures = failures[:1]
    else:
        summary = f"{len(failures):,} of {due_count:,} rows failed; run again to retry just those"
    lines = [f"{failure.variant.row}: {failure.message}" for failure in failures[:FAILURES_QUOTED]]
    return "\n".join([summary, *lines])
