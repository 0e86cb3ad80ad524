"""What the writers of animations share: the box that a frame repaints, and a queue of frames."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


@contextmanager
def in_order(
    compress: Callable[[Job], Result], threads: int, keep: Callable[[Result], object]
) -> Iterator[Callable[[Job], None]]:
    """Gives a function to call with jobs. Their results go to `keep` in the same order."""
    waiting: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(threads, "compress") as pool:

        def submit(job: Job) -> None:
            waiting.append(pool.submit(compress, job))
            if len(waiting) > threads:
                keep(waiting.popleft().result())

        yield submit
        for future in waiting:
            keep(future.result())
