"""Rendering the rows that are due, several at a time."""

from __future__ import annotations

import time
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from itertools import islice

from fireworks_render.batches.batch_request import Order
from fireworks_render.batches.executors.local import Workshop, WorkshopLostError
from fireworks_render.batches.sharing.assembly import Assembly
from fireworks_render.batches.sharing.cuts import cut_at_variables, telling_moment
from fireworks_render.batches.sharing.segment_cache import Shelf
from fireworks_render.batches.state.row_records import Ledger, Record
from fireworks_render.batches.state.variants import Variant, relative_name
from fireworks_render.errors import RenderError, SceneError
from fireworks_render.pipeline.render import advise
from fireworks_render.pipeline.request import read_options
from fireworks_render.pipeline.targets import choose_targets

# While one row is planned or joined, or waits for a shared stretch, another keeps the job busy.
ROWS_PER_JOB = 2


class Production:
    def __init__(self, order: Order, workshop: Workshop, ledger: Ledger) -> None:
        self._order, self._workshop, self._ledger = order, workshop, ledger
        self._shelf = Shelf(workshop, ledger.scratch)

    def run(self, variants: Iterable[Variant]) -> Generator[tuple[Variant, Record]]:
        """Each variant as it ends, well or badly. Closing this stops them all, and the workshop."""
        waiting, room = iter(variants), ROWS_PER_JOB * self._workshop.jobs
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
            self._workshop.close()
            rows.shutdown()

    def _outcome(self, variant: Variant, future: Future[Record]) -> Record:
        """Failures are noted by the main thread, so a row that Ctrl-C cut short is not one."""
        if (error := future.exception()) is None:
            return future.result()
        if isinstance(error, WorkshopLostError):
            raise error
        is_ours = isinstance(error, RenderError | SceneError)
        record = Record("failed", error=str(error) if is_ours else repr(error))
        self._ledger.write(variant, record)
        return record

    def _make(self, variant: Variant) -> Record:
        started, order, ledger = time.monotonic(), self._order, self._ledger
        scene = order.scene(variant.row)
        request = read_options(order.options, scene)
        targets = choose_targets(scene, order.names(variant.row, scene), request)
        uses = order.dependence.on(variant.row.values.keys())
        cut = partial(cut_at_variables, uses=uses)

        ledger.forget(variant)
        made = Assembly(self._workshop, self._shelf, ledger.scratch, cut).make(targets, request)
        advise(targets, request)

        start, end = map(float, targets[0].span)
        moment = telling_moment(targets[0].plan, uses)
        files = (file for one in made for file in one.files)
        record = Record(
            "done",
            files={relative_name(file, ledger.folder): file.stat().st_size for file in files},
            seconds=round(time.monotonic() - started, 2),
            moment=moment - start if moment and start < moment < end else (end - start) / 2,
        )
        ledger.write(variant, record)
        return record
