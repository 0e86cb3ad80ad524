"""Rendering the rows of a batch, several at a time."""

from __future__ import annotations

import time
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from itertools import islice

from fireworks_render.batches.batch_request import BatchRequest
from fireworks_render.batches.executors.local import Executor, ExecutorLostError
from fireworks_render.batches.sharing.assembly import Assembler
from fireworks_render.batches.sharing.cuts import cut_at_personal_cues, personal_cues
from fireworks_render.batches.sharing.dependence import VariableNames
from fireworks_render.batches.sharing.segment_cache import SegmentCache
from fireworks_render.batches.state.listing import VIDEO_SUFFIXES
from fireworks_render.batches.state.row_records import RowOutcome, RowRecords
from fireworks_render.batches.state.variants import Variant, relative_name
from fireworks_render.errors import RenderError, SceneError, unforeseen
from fireworks_render.pipeline.plans import plan_each_size
from fireworks_render.pipeline.targets import Target, choose_targets
from fireworks_render.show.shots import Shot

# While one row is planned or joined, or waits for a shared segment, another keeps the job busy.
ROWS_PER_JOB = 2


class RowRenderer:
    def __init__(self, batch: BatchRequest, executor: Executor, store: RowRecords) -> None:
        self._batch = batch
        self._executor = executor
        self._store = store
        self._cache = SegmentCache(executor, store.scratch)

    def run(self, variants: Iterable[Variant]) -> Generator[tuple[Variant, RowOutcome]]:
        """Yield each row as it ends. Closing the generator stops all rows and the executor."""
        waiting = iter(variants)
        most_at_once = ROWS_PER_JOB * self._executor.jobs
        running: dict[Future[RowOutcome], Variant] = {}
        threads = ThreadPoolExecutor(most_at_once, "fwrender-row")
        try:
            while True:
                for variant in islice(waiting, most_at_once - len(running)):
                    running[threads.submit(self._render_row, variant)] = variant
                if not running:
                    return
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    variant = running.pop(future)
                    yield variant, self._outcome(variant, future)
        finally:
            self._executor.close()
            threads.shutdown()

    def _outcome(self, variant: Variant, future: Future[RowOutcome]) -> RowOutcome:
        """Only the main thread records failures, so a row that Ctrl-C stops stays pending."""
        error = future.exception()
        if error is None:
            return future.result()
        if isinstance(error, ExecutorLostError):
            raise error
        is_foreseen = isinstance(error, RenderError | SceneError)
        outcome = RowOutcome("failed", error=str(error) if is_foreseen else unforeseen(error))
        self._store.write(variant, outcome)
        return outcome

    def _render_row(self, variant: Variant) -> RowOutcome:
        """The steps are those of `render`: options, plan, targets, write."""
        started = time.monotonic()
        store = self._store
        # The row was bound when it was checked, but a million scenes would not fit in memory.
        bound = self._batch.bind(variant.row)
        plans = plan_each_size(bound.scene, bound.request)
        targets = choose_targets(plans, bound.request)

        columns_by_cue = self._batch.dependence.columns_by_cue(variant.row.values.keys())
        cut = partial(cut_at_personal_cues, columns_by_cue=columns_by_cue)
        store.forget(variant)
        outputs = Assembler(self._executor, self._cache, store.scratch, cut).write_targets(targets)

        files = [file for output in outputs for file in output.files]
        videos = [one for one in targets if one.output.name.lower().endswith(VIDEO_SUFFIXES)]
        outcome = RowOutcome(
            "done",
            files={relative_name(file, store.folder): file.stat().st_size for file in files},
            moment=_thumbnail_time(videos[0], columns_by_cue) if videos else None,
            seconds=round(time.monotonic() - started, 2),
        )
        store.write(variant, outcome)
        return outcome


def _thumbnail_time(target: Target, columns_by_cue: Sequence[VariableNames]) -> float:
    """The time in the file at which the row's own words or picture are easiest to see.

    Words in sparks are preferred to captions. With neither, it is the middle of the highlight.
    """
    plan = target.plan
    end = float(plan.duration)
    spark_moments = []
    caption_moments = []
    for cue_plan, _ in personal_cues(plan, columns_by_cue):
        for shot in cue_plan.shots(0, end):
            if not isinstance(shot, Shot):
                caption_moments.append((max(shot.start, 0) + min(shot.end, end)) / 2)
            elif shot.formation:
                formed = shot.start + shot.formation.form
                spark_moments.append((formed + min(formed + shot.formation.hold, end)) / 2)
    passage = plan.highlight or target.span
    moment = min(spark_moments or caption_moments, default=float(passage.start + passage.end) / 2)
    if not target.span.start < moment < target.span.end:
        return float(target.seconds / 2)
    return moment - float(target.span.start)
