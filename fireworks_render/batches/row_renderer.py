"""Rendering the rows that are due, several at a time."""

from __future__ import annotations

import time
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from itertools import islice

from fireworks_render.batches.batch_request import BatchRequest
from fireworks_render.batches.executors.local import Executor, ExecutorLostError
from fireworks_render.batches.sharing.assembly import Assembly
from fireworks_render.batches.sharing.cuts import cut_at_variables, thumbnail_time
from fireworks_render.batches.sharing.segment_cache import SegmentCache
from fireworks_render.batches.state.row_records import Record, RowRecords
from fireworks_render.batches.state.variants import Variant, relative_name
from fireworks_render.errors import RenderError, SceneError, unforeseen
from fireworks_render.pipeline.plans import plan_each_size
from fireworks_render.pipeline.targets import choose_targets

# While one row is planned or joined, or waits for a shared segment, another keeps the job busy.
ROWS_PER_JOB = 2


class RowRenderer:
    def __init__(self, batch: BatchRequest, executor: Executor, store: RowRecords) -> None:
        self._batch, self._executor, self._store = batch, executor, store
        self._cache = SegmentCache(executor, store.scratch)

    def run(self, variants: Iterable[Variant]) -> Generator[tuple[Variant, Record]]:
        """Each variant as it ends, well or badly. Closing this stops them all, and the executor."""
        waiting, room = iter(variants), ROWS_PER_JOB * self._executor.jobs
        under_way: dict[Future[Record], Variant] = {}
        rows = ThreadPoolExecutor(room, "fwrender-row")
        try:
            while True:
                for variant in islice(waiting, room - len(under_way)):
                    under_way[rows.submit(self._make, variant)] = variant
                if not under_way:
                    return
                for future in wait(under_way, return_when=FIRST_COMPLETED).done:
                    variant = under_way.pop(future)
                    yield variant, self._outcome(variant, future)
        finally:
            self._executor.close()
            rows.shutdown()

    def _outcome(self, variant: Variant, future: Future[Record]) -> Record:
        """Failures are noted by the main thread, so a row that Ctrl-C cut short is not one."""
        if (error := future.exception()) is None:
            return future.result()
        if isinstance(error, ExecutorLostError):
            raise error
        is_ours = isinstance(error, RenderError | SceneError)
        record = Record("failed", error=str(error) if is_ours else unforeseen(error))
        self._store.write(variant, record)
        return record

    def _make(self, variant: Variant) -> Record:
        started, batch, store = time.monotonic(), self._batch, self._store
        bound = batch.bind(variant.row)  # Again: a million scenes would fill memory.
        uses = batch.dependence.on(variant.row.values.keys())
        cut = partial(cut_at_variables, uses=uses)
        assembly = Assembly(self._executor, self._cache, store.scratch, cut)
        targets = choose_targets(plan_each_size(bound.scene, bound.request), bound.request)
        store.forget(variant)
        files = [file for one in assembly.make(targets) for file in one.files]
        record = Record(
            "done",
            files={relative_name(file, store.folder): file.stat().st_size for file in files},
            moment=thumbnail_time(targets[0], uses),
            seconds=round(time.monotonic() - started, 2),
        )
        store.write(variant, record)
        return record
