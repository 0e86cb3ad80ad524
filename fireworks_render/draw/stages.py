"""Threads for the stages of drawing one *moment*, which is a frame or an update of the trails.

                     +--> binning -----------------+
    simulate, mark --+                             +--> painters --> frame
                     +--> air --> scenery's light -+

While the later stages work on one moment, the calling thread simulates the next moment and
makes its marks, which are the shapes to draw.
"""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# With fewer threads than this, the stages before painting run on the calling thread, whose core
# still has the marks in its cache.
THREADS_FOR_STAGES = 4


def concurrent_moments(threads: int) -> int:
    """Return how many moments are drawn at once. A higher number would only waste memory."""
    return 3 if threads >= THREADS_FOR_STAGES else 2


class DrawingStage:
    """Runs tasks in order: on a separate thread if there are enough threads, or else at once."""

    def __init__(self, name: str, threads: int) -> None:
        has_thread = threads >= THREADS_FOR_STAGES
        self._thread = ThreadPoolExecutor(1, f"fwrender-{name}") if has_thread else None

    def start(
        self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        if self._thread:
            return self._thread.submit(work, *args, **kwargs)
        done: Future[Result] = Future()
        done.set_result(work(*args, **kwargs))
        return done

    def close(self) -> None:
        if self._thread:
            self._thread.shutdown(cancel_futures=True)
