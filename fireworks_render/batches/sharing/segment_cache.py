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

# Limits on the pieces that no row is using. The least recently used are deleted first, so the
# shared pieces stay.
MOST_SPARE_BYTES = 500_000_000
MOST_SPARE_PIECES = 200


class PieceOrder(NamedTuple):
    """A piece that a row needs, and the task that makes it if the cache does not have it."""

    key: str
    task: Task[None]
    is_urgent: bool = False


@dataclass
class CachedPiece:
    path: Path
    making: Future[None]  # The file exists once this is done.
    users: int = 0

    @property
    def has_failed(self) -> bool:
        making = self.making
        return making.done() and (making.cancelled() or making.exception() is not None)

    @property
    def size_bytes(self) -> int:
        return 0 if self.has_failed else self.path.stat().st_size

    def wait(self) -> Path:
        """Return the finished file, or raise what its task raised."""
        self.making.result()
        return self.path


class SegmentCache:
    def __init__(self, executor: Executor, folder: Path) -> None:
        self._executor = executor
        self._folder = folder
        self._pieces = OrderedDict[str, CachedPiece]()  # The most recently used is last.
        self._lock = threading.Lock()

    @contextmanager
    def using(self, orders: Sequence[PieceOrder], scene: Scene) -> Iterator[list[CachedPiece]]:
        """Start making the pieces that are missing. All of them stay until the block ends."""
        with self._lock:
            pieces = [self._take(order, scene) for order in orders]
            self._delete_surplus()
        try:
            yield pieces
        finally:
            with self._lock:
                for piece in pieces:
                    piece.users -= 1

    def _take(self, order: PieceOrder, scene: Scene) -> CachedPiece:
        piece = self._pieces.get(order.key)
        if piece and piece.has_failed:  # Try again, or one failure would fail all later rows.
            shutil.rmtree(piece.path.parent)
            piece = None
        if piece is None:
            folder = Path(tempfile.mkdtemp(dir=self._folder))
            making = self._executor.submit(order.task, scene, folder, is_urgent=order.is_urgent)
            piece = CachedPiece(folder / PIECE_FILE, making)
            self._pieces[order.key] = piece
        self._pieces.move_to_end(order.key)
        piece.users += 1
        return piece

    def _delete_surplus(self) -> None:
        spare_keys = [
            key for key, piece in self._pieces.items() if not piece.users and piece.making.done()
        ]
        total_bytes = 0
        for count, key in enumerate(reversed(spare_keys), start=1):
            total_bytes += self._pieces[key].size_bytes
            if count > MOST_SPARE_PIECES or total_bytes > MOST_SPARE_BYTES:
                shutil.rmtree(self._pieces.pop(key).path.parent)
