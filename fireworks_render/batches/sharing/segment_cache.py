"""Encoded pieces on disk, each made once however many rows need it.

A piece is one segment of a video's pictures, or the whole of its sound.
"""

from __future__ import annotations

import shutil
import tempfile
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from fireworks_render.batches.executors.local import Executor
from fireworks_render.batches.executors.tasks import PIECE_FILE, Task
from fireworks_render.scene import Scene

# A piece is spare when no row is using it. Beyond these two limits, the least recently used spare
# pieces are deleted, so the pieces that many rows share tend to stay.
MOST_SPARE_BYTES = 500_000_000
MOST_SPARE_PIECES = 200


class PieceRequest(NamedTuple):
    """A piece that a row needs, and the task that makes it if the cache does not have it."""

    key: str
    task: Task[None]
    is_urgent: bool = False


@dataclass
class CachedPiece:
    path: Path
    future: Future[None]  # The file exists once this is done.
    reference_count: int = 0

    @property
    def has_failed(self) -> bool:
        future = self.future
        return future.done() and (future.cancelled() or future.exception() is not None)

    @property
    def size_bytes(self) -> int:
        return 0 if self.has_failed else self.path.stat().st_size

    def wait(self) -> Path:
        """Return the finished file, or raise what its task raised."""
        self.future.result()
        return self.path


class SegmentCache:
    def __init__(self, executor: Executor, folder: Path) -> None:
        self._executor = executor
        self._folder = folder
        self._pieces = OrderedDict[str, CachedPiece]()  # The most recently used is last.
        self._lock = threading.Lock()

    @contextmanager
    def using(self, requests: Sequence[PieceRequest], scene: Scene) -> Iterator[list[CachedPiece]]:
        """Start making the pieces that are missing. All of them stay until the block ends."""
        with self._lock:
            pieces = [self._acquire(request, scene) for request in requests]
            self._delete_surplus()
        try:
            yield pieces
        finally:
            with self._lock:
                for piece in pieces:
                    piece.reference_count -= 1

    def _acquire(self, request: PieceRequest, scene: Scene) -> CachedPiece:
        piece = self._pieces.get(request.key)
        if piece and piece.has_failed:  # Try again, or one failure would fail all later rows.
            shutil.rmtree(piece.path.parent)
            piece = None
        if piece is None:
            folder = Path(tempfile.mkdtemp(dir=self._folder))
            future = self._executor.submit(request.task, scene, folder, is_urgent=request.is_urgent)
            piece = CachedPiece(folder / PIECE_FILE, future)
            self._pieces[request.key] = piece
        self._pieces.move_to_end(request.key)
        piece.reference_count += 1
        return piece

    def _delete_surplus(self) -> None:
        spare_keys = [
            key
            for key, piece in self._pieces.items()
            if not piece.reference_count and piece.future.done()
        ]
        total_bytes = 0
        for count, key in enumerate(reversed(spare_keys), start=1):
            total_bytes += self._pieces[key].size_bytes
            if count > MOST_SPARE_PIECES or total_bytes > MOST_SPARE_BYTES:
                shutil.rmtree(self._pieces.pop(key).path.parent)
