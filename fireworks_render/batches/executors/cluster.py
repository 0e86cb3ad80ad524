"""Running tasks on a Dask cluster.

The machines share no disk, so the scene's files are sent with each task, and the task's files come
back as bytes.
"""

from __future__ import annotations

import tempfile
import threading
import time
from collections.abc import Mapping
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from fireworks_render.batches.executors.assets import assets_of, pack, unpack
from fireworks_render.batches.executors.local import Executor, ExecutorLostError
from fireworks_render.batches.executors.tasks import Task
from fireworks_render.batches.state.digests import build_digest, file_digest
from fireworks_render.errors import RenderError, log, refusal
from fireworks_render.pipeline.passes import Control, stop_if
from fireworks_render.scene import Scene

T = TypeVar("T")

CONNECT_TIMEOUT_S = 10
POLL_INTERVAL_S = 0.5
# Dask would wait for a worker for ever. This limit is long enough for a worker to start or restart.
NO_WORKERS_TIMEOUT_S = 120
TASKS_PER_THREAD = 2  # One task runs while the other's bytes are being sent.
FEWEST_TASKS = 16  # At least this many tasks are queued, so that workers that join later have work.
ASSETS_KEPT = 64  # The cluster keeps this many files, so that a song or a logo is sent only once.


class TaskOutput(NamedTuple):
    value: object  # What the task returned.
    files: dict[str, bytes]  # The files that it wrote, by their relative names.


class ClusterExecutor(Executor):
    """Dask assigns the tasks to workers, and runs them again if a worker dies."""

    def __init__(self, address: str, jobs: int | None, threads: int | None) -> None:
        self._address = address
        self._threads = threads or 1  # Dask already runs one task on each CPU of a worker.
        self._client = _connect(address)
        self._workers_last_seen_at = time.monotonic()
        self._sending_lock = threading.Lock()
        self._send_once = lru_cache(ASSETS_KEPT)(self._send)
        worker_threads = sum(self._client.nthreads().values())
        if not worker_threads:
            log.warning("%s has no workers yet; start one with: dask worker %s", address, address)
        super().__init__(jobs or max(TASKS_PER_THREAD * worker_threads, FEWEST_TASKS))

    def close(self) -> None:
        super().close()
        self._client.close()

    def _run(self, task: Task[T], scene: Scene, folder: Path, is_urgent: bool) -> T:
        labels = {path: file_digest(path) + path.suffix for path in assets_of(scene)}
        value, files = self._call(pack(task, labels), labels, is_urgent)
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content)
        return cast(T, value)

    def _send(self, path: Path) -> Any:
        """Send a file as a task's result, which the scheduler can supply again if a worker dies."""
        import dask.config

        # Large files are sent on purpose, so Dask's warning about large tasks is turned off.
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
            return self._client.submit(bytes, path.read_bytes(), pure=False)

    def _call(self, pickled: bytes, labels: Mapping[Path, str], is_urgent: bool) -> TaskOutput:
        """Run a packed task on a worker. Raises what the task raised, or ExecutorLostError."""
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        try:
            with self._sending_lock:
                assets = {label: self._send_once(path) for path, label in labels.items()}
            arguments = (pickled, assets, self._threads, build_digest())
            future = self._client.submit(run_task, *arguments, pure=False, priority=int(is_urgent))
            self._wait(future)
            failure = future.exception()
            if failure is None:
                return cast(TaskOutput, future.result())
        except (OSError, RuntimeError, CancelledError, ClosedClientError) as error:
            message = f"lost the scheduler at {self._address}; run again once it is back"
            raise ExecutorLostError(message) from error
        if isinstance(failure, KilledWorker):
            raise RenderError(
                "every worker that tried this task died; give the workers more memory"
            )
        raise failure

    def _wait(self, future: Any) -> None:
        while not future.done():
            stop_if(self._closed)
            self._check_workers()
            with suppress(TimeoutError):
                future.exception(timeout=POLL_INTERVAL_S)

    def _check_workers(self) -> None:
        now = time.monotonic()
        is_time_to_ask = now - self._workers_last_seen_at > POLL_INTERVAL_S
        if is_time_to_ask and self._client.nthreads():
            self._workers_last_seen_at = now
        if now - self._workers_last_seen_at > NO_WORKERS_TIMEOUT_S:
            raise ExecutorLostError(
                f"{self._address} has had no workers for {NO_WORKERS_TIMEOUT_S} s; "
                f"start one with: dask worker {self._address}"
            )


def run_task(pickled: bytes, assets: Mapping[str, bytes], threads: int, build: str) -> TaskOutput:
    """Run a task in a temporary folder. This is called on a worker."""
    if build != build_digest():  # This worker's segments would not match those of the others.
        raise RenderError(
            "a worker has another version of fireworks-render or imageio-ffmpeg; "
            "install the same on every machine"
        )
    with tempfile.TemporaryDirectory(prefix="fwrender-") as scratch:
        inputs = Path(scratch, "inputs")
        outputs = Path(scratch, "outputs")
        inputs.mkdir()
        outputs.mkdir()
        for label, content in assets.items():
            (inputs / label).write_bytes(content)
        task = unpack(pickled, inputs)
        value = task(outputs, Control(threads))
        files = filter(Path.is_file, outputs.rglob("*"))
        contents = {file.relative_to(outputs).as_posix(): file.read_bytes() for file in files}
        return TaskOutput(value, contents)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        message = "this needs Dask; install fireworks-render with its `cluster` extra"
        raise refusal("--scheduler", message) from None
    expected = f"expected an address such as tcp://10.0.0.5:8786, not {address!r}"
    if not address.strip():  # Dask would start a cluster of its own.
        raise refusal("--scheduler", expected)
    try:
        return Client(address, timeout=CONNECT_TIMEOUT_S, set_as_default=False)
    except (ValueError, TypeError):
        raise refusal("--scheduler", expected) from None
    except OSError as error:
        message = f"no scheduler answers at {address}; start one with: dask scheduler"
        raise RenderError(message) from error
