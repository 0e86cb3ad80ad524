"""Remembering what was learnt from a file, for as long as the file stays the same."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, wraps
from pathlib import Path
from typing import TypeVar

from fireworks_render.errors import MediaError

Facts = TypeVar("Facts")
KEPT_FILES = 32  # More than a scene uses, and few enough that a long batch stays flat.


def cached_by_file(read: Callable[[Path], Facts]) -> Callable[[Path], Facts]:
    """Decorates a reader whose result nobody changes. A missing file raises MediaError."""

    @lru_cache(KEPT_FILES)
    def read_version(path: Path, version: tuple[int, ...]) -> Facts:
        return read(path)

    @wraps(read)
    def read_latest(path: Path) -> Facts:
        try:
            stat = path.stat()
            return read_version(path, (stat.st_ino, stat.st_size, stat.st_mtime_ns))
        except OSError as error:
            raise MediaError(f"cannot read {path}: {error.strerror}; check its path") from None

    return read_latest
