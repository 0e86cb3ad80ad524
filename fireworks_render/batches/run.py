"""A batch, from start to finish."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from fireworks_render.batches.batch_request import BatchOptions, BatchRequest, read_batch
from fireworks_render.batches.checking import checked_rows, few_notes
from fireworks_render.batches.data.columns import listed
from fireworks_render.batches.data.reading import Data
from fireworks_render.batches.executors.local import Executor, LocalExecutor
from fireworks_render.batches.row_renderer import RowRenderer
from fireworks_render.batches.state.index_page import page_text
from fireworks_render.batches.state.manifest import (
    INDEX,
    MANIFEST,
    RowResult,
    check_folder,
    manifest_text,
    row_result,
)
from fireworks_render.batches.state.row_records import RowRecords, open_records
from fireworks_render.batches.state.variants import Variant, variant_of
from fireworks_render.errors import RenderError, log
from fireworks_render.pipeline.request import cpu_count
from fireworks_render.scene.document import Source

OnRows = Callable[[int, int], None]

# The manifest lists every row, so a long one is brought up to date less often.
REPORT_EVERY_S = 1.0
REPORTING_SHARE = 0.02
FAILURES_QUOTED = 10


@dataclass(frozen=True)
class BatchResult:
    folder: Path  # Of the manifest and the index.
    rows: list[RowResult]  # Those of other shards too.
    rendered: int
    up_to_date: int
    failed: int


class BatchError(RenderError):
    """Some rows failed. All the others are done."""

    def __init__(self, message: str, result: BatchResult) -> None:
        super().__init__(message)
        self.result = result


def batch(
    scene: Source,
    rows: Data | None = None,
    *outputs: str | os.PathLike[str],
    progress: OnRows | None = None,
    **options: Unpack[BatchOptions],
) -> BatchResult:
    """Render a variant of the scene for each row, skipping those that are up to date.

    Raises SceneError before any work if a row is wrong, and BatchError at the end if one failed.
    """
    with few_notes():
        request = read_batch(scene, rows, outputs, options)
        try:
            variants = [variant_of(bound, request.folder) for bound in checked_rows(request)]
            check_folder(request.folder)
            own = variants[request.shard]
            with open_records(request.folder) as store:
                due = [v for v in own if options.get("force") or store.read(v).status != "done"]
                others = store.take_over(due, among=variants)
                run = _Run(request, variants, store, progress or (lambda done, total: None))
                failures = run.render(due, options) if due else []
                results = run.report()
                if others:
                    log.warning(
                        "left from an earlier batch, and not in this one: %s", listed(others)
                    )
        except OSError as error:
            raise RenderError(f"cannot run a batch in {request.folder}: {error}") from error
    counts = len(due) - len(failures), len(own) - len(due), len(failures)
    result = BatchResult(request.folder, results, *counts)
    if failures:
        summary = f"{len(failures):,} of {len(due):,} rows failed; run again to retry just those"
        raise BatchError("\n".join([summary, *failures[:FAILURES_QUOTED]]), result)
    return result


@dataclass(frozen=True)
class _Run:
    batch: BatchRequest
    variants: Sequence[Variant]
    store: RowRecords
    progress: OnRows

    def render(self, due: Sequence[Variant], options: BatchOptions) -> list[str]:
        """Returns a line about each row that failed."""
        failures, next_report = [], self._report_for_now()
        self.progress(0, len(due))
        renderer = RowRenderer(self.batch, _executor(options, len(due)), self.store)
        try:
            with closing(renderer.run(due)) as outcomes:
                for done, (variant, record) in enumerate(outcomes, 1):
                    if record.error:
                        failures.append(f"{variant.row}: {record.error}")
                    self.progress(done, len(due))
                    if time.monotonic() >= next_report:
                        next_report = self._report_for_now()
        except (KeyboardInterrupt, RenderError):
            self.report()
            raise
        return failures

    def report(self) -> list[RowResult]:
        """Write the manifest and the index. Shards take turns, so the last has seen it all."""
        store, name = self.store, self.batch.document.name
        with store.turn():
            records = [store.read(variant) for variant in self.variants]
            pairs = zip(self.variants, records, strict=True)
            rows = [row_result(variant, record) for variant, record in pairs]
            store.put(store.folder / MANIFEST, manifest_text(name, rows))
            store.put(store.folder / INDEX, page_text(name, rows, records))
        return rows

    def _report_for_now(self) -> float:
        """Returns when to report again."""
        started = time.monotonic()
        self.report()
        return started + max((time.monotonic() - started) / REPORTING_SHARE, REPORT_EVERY_S)


def _executor(options: BatchOptions, rows: int) -> Executor:
    jobs, threads = options.get("jobs"), options.get("threads")
    if (scheduler := options.get("scheduler")) is None:
        return LocalExecutor(threads or cpu_count(), jobs, rows)
    from fireworks_render.batches.executors.cluster import ClusterExecutor

    return ClusterExecutor(scheduler, jobs, threads)
