"""Running tasks a few at a time: the base class, and the executor that uses local threads."""

from __future__ import annotations

import math
import threading
from abc import ABC, abstractmethod
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from fireworks_render.batches.executors.tasks import Task
from fireworks_render.errors import RenderError
from fireworks_render.pipeline.frame_arrays import still
from fireworks_render.pipeline.passes import Control
from fireworks_render.scene import Scene

T = TypeVar("T")

# A job runs one task at a time. More jobs than this would use much memory and compete for Python's
# interpreter lock, so on a machine with more CPUs, each job gets several CPUs instead.
MOST_DEFAULT_JOBS = 8


class ExecutorLostError(RenderError):
    """No task can run any more, so there is no use in trying other rows."""


class Executor(ABC):
    """Runs up to `jobs` tasks at a time, in the order in which they are submitted."""

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self._pool = ThreadPoolExecutor(jobs, "fwrender-job")
        self._closed = threading.Event()

    def submit(
        self, task: Task[T], scene: Scene, folder: Path, *, is_urgent: bool = False
    ) -> Future[T]:
        """Queue a task. When the returned future is done, its files are in the folder.

        An urgent task is one that many rows wait for, so it may use more CPUs.
        """
        return self._pool.submit(self._run, task, scene, folder, is_urgent)

    def close(self) -> None:
        """Stop whatever still runs, and wait until it has cleaned up."""
        self._closed.set()
        self._pool.shutdown(cancel_futures=True)

    @abstractmethod
    def _run(self, task: Task[T], scene: Scene, folder: Path, is_urgent: bool) -> T: ...


class LocalExecutor(Executor):
    """Runs tasks on threads of this process, since the kernels release the interpreter lock."""

    def __init__(self, cpus: int, jobs: int | None, row_count: int) -> None:
        super().__init__(jobs or min(cpus, MOST_DEFAULT_JOBS))
        self._cpus = cpus
        # With fewer rows than jobs, each task gets more threads.
        self._threads_each = math.ceil(cpus / min(self.jobs, row_count))
        self._kernels_loaded = self._pool.submit(_load_kernels, cpus)

    def _run(self, task: Task[T], scene: Scene, folder: Path, is_urgent: bool) -> T:
        self._kernels_loaded.result()
        threads = self._cpus if is_urgent else self._threads_each
        return task(folder, Control(threads, cancelled=self._closed))


def _load_kernels(cpus: int) -> None:
    """Draw a tiny frame, so that any kernels that are not cached are compiled on all the CPUs."""
    still({"size": "16x16", "timeline": [{"at": 0, "effect": "pop"}]}, at=0.1, threads=cpus)
