"""Compressing several frames at once, while keeping them in order."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Compressed = TypeVar("Compressed")


@contextmanager
def in_order(
    compress: Callable[[Item], Compressed], threads: int, keep: Callable[[Compressed], object]
) -> Iterator[Callable[[Item], None]]:
    """Yield a function that queues an item. The results are passed to `keep` in the same order."""
    waiting: deque[Future[Compressed]] = deque()
    with ThreadPoolExecutor(threads, "compress") as pool:

        def submit(item: Item) -> None:
            waiting.append(pool.submit(compress, item))
            if len(waiting) > threads:
                keep(waiting.popleft().result())

        yield submit
        for future in waiting:
            keep(future.result())
