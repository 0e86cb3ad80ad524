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

# A job is a slot in which one task runs at a time. This many rows are in progress for each job, so
# that the job stays busy while one row is being planned or is waiting for a shared segment.
ROWS_PER_JOB = 2


class RowRenderer:
    def __init__(self, batch: BatchRequest, executor: Executor, records: RowRecords) -> None:
        self._batch = batch
        self._executor = executor
        self._records = records
        self._cache = SegmentCache(executor, records.scratch)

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
        """Return a finished row's outcome, and record it if the row failed.

        Failures are recorded here, on the main thread, so a row interrupted by Ctrl-C stays
        pending.
        """
        error = future.exception()
        if error is None:
            return future.result()
        if isinstance(error, ExecutorLostError):
            raise error
        has_user_message = isinstance(error, RenderError | SceneError)
        outcome = RowOutcome("failed", error=str(error) if has_user_message else unforeseen(error))
        self._records.write(variant, outcome)
        return outcome

    def _render_row(self, variant: Variant) -> RowOutcome:
        """Render one row in the same steps as `render`, and record its outcome."""
        started = time.monotonic()
        records = self._records
        # The row's scene is made again here, since keeping every row's scene would fill the memory.
        bound = self._batch.bind(variant.row)
        plans = plan_each_size(bound.scene, bound.request)
        targets = choose_targets(plans, bound.request)

        columns_by_cue = self._batch.dependence.columns_by_cue(variant.row.values.keys())
        cut = partial(cut_at_personal_cues, columns_by_cue=columns_by_cue)
        records.forget(variant)
        assembler = Assembler(self._executor, self._cache, records.scratch, cut)
        outputs = assembler.write_targets(targets)

        files = [file for output in outputs for file in output.files]
        videos = [
            target for target in targets if target.output.name.lower().endswith(VIDEO_SUFFIXES)
        ]
        outcome = RowOutcome(
            "done",
            files={relative_name(file, records.folder): file.stat().st_size for file in files},
            moment=_thumbnail_time(videos[0], columns_by_cue) if videos else None,
            seconds=round(time.monotonic() - started, 2),
        )
        records.write(variant, outcome)
        return outcome


def _thumbnail_time(target: Target, columns_by_cue: Sequence[VariableNames]) -> float:
    """The time in the file at which the row's own words or picture are easiest to see.

    Words in sparks are preferred to captions. With neither, the middle of the highlight is used.
    """
    plan = target.plan
    end = float(plan.duration)
    spark_moments = []
    caption_moments = []
    for cue_plan, _ in personal_cues(plan, columns_by_cue):
        for shot in cue_plan.shots(0, end):
            if not isinstance(shot, Shot):  # Whatever is not a shot of sparks is a caption.
                caption_moments.append((max(shot.start, 0) + min(shot.end, end)) / 2)
            elif shot.formation:
                formed_at = shot.start + shot.formation.form
                held_until = min(formed_at + shot.formation.hold, end)
                spark_moments.append((formed_at + held_until) / 2)
    passage = plan.highlight or target.span
    passage_middle = float(passage.start + passage.end) / 2
    moment = min(spark_moments or caption_moments, default=passage_middle)
    if not target.span.start < moment < target.span.end:
        return float(target.seconds / 2)
    return moment - float(target.span.start)
