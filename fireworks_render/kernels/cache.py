"""Compiled kernels on disk.

Numba's own cache misses edits to helpers in other files, trusts damaged files, fails where nothing
is writable, and imports all of Numba's library before it loads anything. This one keeps a
checksummed file for each kernel, named after everything that went into compiling it.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import os
import pickle
import sys
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite
import numba
import platformdirs
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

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


@functools.cache
def _sources_digest(own_folder: Path) -> str:
    package = Path(__file__).parents[1]
    folders = {own_folder, *(package / name for name in _SHARED_SOURCES)}
    files = sorted(file for folder in folders for file in folder.glob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


class KernelCache(NullCache):  # type: ignore[misc]
    """Numba's cache interface, for one kernel. A file that cannot be used is only a miss."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = function.__name__
        self._folder = Path(function.__code__.co_filename).parent

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            stored = self._file(signature, context).read_bytes()
        except OSError:
            return None
        checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if hashlib.sha256(payload).digest() != checksum:
            return None
        return CompileResult._rebuild(context, *pickle.loads(payload))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        payload = dumps(compiled._reduce())
        with contextlib.suppress(OSError):
            file = self._file(signature, compiled.target_context)
            partial = file.with_suffix(f".{uuid.uuid4().hex}")
            file.parent.mkdir(parents=True, exist_ok=True)
            try:
                partial.write_bytes(hashlib.sha256(payload).digest() + payload)
                partial.replace(file)
            finally:
                partial.unlink(missing_ok=True)

    def holds_any(self, context: Any) -> bool:
        try:
            return any(cache_folder().glob(f"{self._stem(context)}-*.kernel"))
        except OSError:
            return False

    def _file(self, signature: Any, context: Any) -> Path:
        return cache_folder() / f"{self._stem(context)}-{_short_digest(signature)}.kernel"

    def _stem(self, context: Any) -> str:
        versions = (numba.__version__, llvmlite.__version__, sys.implementation.cache_tag)
        settings = (numba.config.BOUNDSCHECK, numba.config.DEBUGINFO_DEFAULT)
        inputs = (
            _sources_digest(self._folder),
            context.codegen().magic_tuple(),
            versions,
            settings,
        )
        return f"{self._name}-{_short_digest(inputs)}"


def _short_digest(value: object) -> str:
    return hashlib.sha256(str(value).encode()).hexdigest()[:16]
