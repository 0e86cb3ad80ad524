"""Encoded segments and sound on disk, each made once however many rows want it."""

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
from fireworks_render.batches.executors.tasks import PIECE, Task
from fireworks_render.scene import Scene

# Of pieces that no row holds. Row after row wants the shared ones, so the others go first.
SPARE_BYTES = 500_000_000
SPARE_PIECES = 200


class Wanted(NamedTuple):
    key: str
    task: Task[None]
    urgent: bool = False


@dataclass
class Piece:
    path: Path
    made: Future[None]
    holders: int = 0

    @property
    def is_spoiled(self) -> bool:
        return self.made.done() and (self.made.cancelled() or self.made.exception() is not None)

    @property
    def size_bytes(self) -> int:
        return 0 if self.is_spoiled else self.path.stat().st_size


class SegmentCache:
    def __init__(self, executor: Executor, folder: Path) -> None:
        self._executor, self._folder = executor, folder
        self._pieces = OrderedDict[str, Piece]()  # The one that was wanted last is last.
        self._lock = threading.Lock()

    @contextmanager
    def holding(self, wanted: Sequence[Wanted], scene: Scene) -> Iterator[list[Piece]]:
        """Submit what is missing. The pieces stay on disk until the block ends."""
        with self._lock:
            pieces = [self._take(one, scene) for one in wanted]
            self._make_room()
        try:
            yield pieces
        finally:
            with self._lock:
                for piece in pieces:
                    piece.holders -= 1

    def _take(self, wanted: Wanted, scene: Scene) -> Piece:
        piece = self._pieces.get(wanted.key)
        if piece is None or piece.is_spoiled:  # One failure must not fail all the rows after it.
            if piece:
                shutil.rmtree(piece.path.parent)
            folder = Path(tempfile.mkdtemp(dir=self._folder))
            made = self._executor.submit(wanted.task, scene, folder, urgent=wanted.urgent)
            piece = self._pieces[wanted.key] = Piece(folder / PIECE, made)
        self._pieces.move_to_end(wanted.key)
        piece.holders += 1
        return piece

    def _make_room(self) -> None:
        spare = [key for key, p in self._pieces.items() if not p.holders and p.made.done()]
        total_bytes = 0
        for count, key in enumerate(reversed(spare), 1):
            total_bytes += self._pieces[key].size_bytes
            if count > SPARE_PIECES or total_bytes > SPARE_BYTES:
                shutil.rmtree(self._pieces.pop(key).path.parent)
