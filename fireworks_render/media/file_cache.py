"""Caching the result of reading a file, until the file changes."""

from __future__ import annotations

import stat
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from fireworks_render.errors import MediaError

ReadResult = TypeVar("ReadResult")
Arguments = ParamSpec("Arguments")
KEPT_FILES = 32  # This is more than a scene uses, and it limits a long batch's memory.


def file_stamp(path: Path) -> Hashable:
    """Return a value that changes when a file is saved or replaced, or None if there is no file.

    A folder's stamp changes when a file is added to it or removed from it.
    """
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            return frozenset(file.name for file in path.iterdir() if not file.name.startswith("."))
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def cached_by_file(
    read: Callable[Concatenate[Path, Arguments], ReadResult],
) -> Callable[Concatenate[Path, Arguments], ReadResult]:
    """Cache a function that reads a file. A missing file raises MediaError.

    Callers share the cached result, so they must not change it.
    """

    @lru_cache(KEPT_FILES)
    def read_version(path: Path, _stamp: Hashable, /, *rest: Any, **named: Any) -> ReadResult:
        # `_stamp` is only part of the cache's key, so that a changed file is read again.
        path.stat()  # Not every reader raises OSError for a file that is missing.
        return read(path, *rest, **named)

    @wraps(read)
    def read_latest(path: Path, /, *rest: Arguments.args, **named: Arguments.kwargs) -> ReadResult:
        try:
            return read_version(path, file_stamp(path), *rest, **named)  # type: ignore[arg-type]
        except OSError as error:
            raise MediaError(f"cannot read {path}: {error.strerror}; check its path") from None

    return read_latest
