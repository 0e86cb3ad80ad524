"""Remembering what was learnt from a file, for as long as the file stays the same."""

from __future__ import annotations

import stat
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from fireworks_render.errors import MediaError

Facts = TypeVar("Facts")
Rest = ParamSpec("Rest")
KEPT_FILES = 32  # More than a scene uses, and few enough that a long batch stays flat.


def file_stamp(path: Path) -> Hashable:
    """A value that changes when a file is saved or replaced, or None if there is no file.

    A folder's stamp changes when a file is added to it or removed from it.
    """
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            return frozenset(file.name for file in path.iterdir() if not file.name.startswith("."))
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def cached_by_file(
    read: Callable[Concatenate[Path, Rest], Facts],
) -> Callable[Concatenate[Path, Rest], Facts]:
    """Decorates a reader whose result nobody changes. A missing file raises MediaError."""

    @lru_cache(KEPT_FILES)
    def read_version(path: Path, _stamp: Hashable, /, *rest: Any, **named: Any) -> Facts:
        path.stat()  # Not every reader raises OSError for a file that is missing.
        return read(path, *rest, **named)

    @wraps(read)
    def read_latest(path: Path, /, *rest: Rest.args, **named: Rest.kwargs) -> Facts:
        try:
            return read_version(path, file_stamp(path), *rest, **named)  # type: ignore[arg-type]
        except OSError as error:
            raise MediaError(f"cannot read {path}: {error.strerror}; check its path") from None

    return read_latest
