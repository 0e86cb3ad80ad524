"""Compiled kernels on disk.

Numba's own cache misses edits to helpers in other files, trusts damaged files, fails where nothing
is writable, and needs Numba. This one keeps a checksummed file for each kernel, named after
everything that went into compiling it. A file that cannot be used is only a miss.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite
import numpy as np
import platformdirs

from fireworks_render.kernels.loader import this_machine

Function = Callable[..., Any]

# The folders whose helpers and constants a kernel in any file may use.
_SHARED_SOURCES = ("kernels", "simulate", "draw")
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def cache_folder() -> Path:
    """Where compiled kernels are kept. Raises OSError for a user who has no home."""
    try:
        return Path(os.environ.get("FWRENDER_CACHE") or platformdirs.user_cache_dir("fwrender"))
    except RuntimeError as error:
        raise FileNotFoundError(str(error)) from error


def is_writable() -> bool:
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(cache_folder(), os.W_OK)


def read(function: Function, arguments: tuple[Any, ...]) -> bytes | None:
    """The function's machine code for such arguments."""
    try:
        stored = _file(function, arguments).read_bytes()
    except OSError:
        return None
    checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return code if hashlib.sha256(code).digest() == checksum else None


def write(function: Function, arguments: tuple[Any, ...], code: bytes) -> None:
    with contextlib.suppress(OSError):
        file = _file(function, arguments)
        partial = file.with_suffix(f".{os.urandom(16).hex()}")
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(hashlib.sha256(code).digest() + code)
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)


def holds_any(function: Function) -> bool:
    try:
        return any(cache_folder().glob(f"{_stem(function)}-*.kernel"))
    except OSError:
        return False


def _file(function: Function, arguments: tuple[Any, ...]) -> Path:
    return cache_folder() / f"{_stem(function)}-{_short_digest(_types_of(arguments))}.kernel"


def _stem(function: Function) -> str:
    return f"{function.__name__}-{_build_digest(Path(function.__code__.co_filename).parent)}"


@functools.cache
def _build_digest(own_folder: Path) -> str:
    package = Path(__file__).parents[1]
    folders = {own_folder, *(package / name for name in _SHARED_SOURCES)}
    files = sorted(file for folder in folders for file in folder.rglob("*.py"))
    sources = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    # Each minor version of Numba has a version of llvmlite to itself.
    return _short_digest((sources, llvmlite.__version__, this_machine(), settings))


def _types_of(value: object) -> object:
    """The fields of records are left out: they are in the sources."""
    if isinstance(value, tuple):
        return [_types_of(item) for item in value]
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.ndim
    return type(value).__name__


def _short_digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
