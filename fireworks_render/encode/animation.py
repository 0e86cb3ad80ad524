"""What the writers of animations share: the box that a frame repaints, and a queue of frames."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Job = TypeVar("Job")
Result = TypeVar("Result")


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


def box_around(in_rows: NDArray[Any], in_columns: NDArray[Any]) -> Box:
    """The smallest box around the rows and columns that change. With none, it is still a pixel."""
    rows = np.flatnonzero(in_rows).tolist() or [0]
    columns = np.flatnonzero(in_columns).tolist() or [0]
    return Box(columns[0], rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1)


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
