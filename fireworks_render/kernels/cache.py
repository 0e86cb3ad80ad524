"""Where Numba keeps compiled kernels.

Numba's own cache misses edits to helpers in other files, and it trusts damaged files. So each
kernel has a folder that is named after all the source that it may use, and that holds a checksum.
"""

from __future__ import annotations

import functools
import hashlib
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numba
from filelock import FileLock
from llvmlite import binding as llvm

from fireworks_render.cache_folder import cache_folder, chosen_folder, temporary_folder
from fireworks_render.source_digest import PACKAGE, source_digest

# A kernel may use the helpers and constants of its own package, of `kernels`, and of these.
ALSO_USES = {"draw": ["grids", "simulate", "show/systems"], "scenery": ["grids"]}
# A kernel that has not been used for this long belongs to an old version, and is deleted.
UNUSED_SECONDS = 30 * 24 * 3600
SUFFIX = ".kernel"
DIGEST_LENGTH = 16


class KernelCache:
    """The folder that holds the machine code of one kernel."""

    def __init__(self, function: Callable[..., Any]) -> None:
        root = chosen_folder()
        build = _build_of(Path(function.__code__.co_filename).parent)
        self._folder = root / f"{function.__name__}-{build}{SUFFIX}" if root else None

    @contextmanager
    def opened(self) -> Iterator[Path | None]:
        """Lock the folder, and give the path for Numba to use. It is None if there is no cache."""
        with ExitStack() as stack:
            writable = None
            if self._folder and cache_folder():
                with suppress(OSError):
                    stack.enter_context(FileLock(self._folder / "lock"))
                    if not self.is_intact():
                        _clear(self._folder)
                    os.utime(self._folder)
                    writable = self._folder
            yield writable or self._private_copy()

    def is_intact(self) -> bool:
        """Whether the folder holds a compiled kernel that matches its checksum."""
        with suppress(OSError):
            if self._folder:
                return (self._folder / "checksum").read_bytes() == _checksum(self._folder)
        return False

    def seal(self) -> None:
        """Record the checksum of the files that Numba has just written."""
        with suppress(OSError):
            if self._folder and cache_folder():
                (self._folder / "checksum").write_bytes(_checksum(self._folder))

    def _private_copy(self) -> Path | None:
        """Numba reads only a cache that it can write, so copy one that another user has built."""
        if not (self._folder and self.is_intact()):
            return None
        try:
            copy = Path(temporary_folder().name, self._folder.name)
            for file in _numba_files(self._folder):
                copied = copy / file.relative_to(self._folder)
                copied.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copied)
        except OSError:
            return None
        return copy


def _numba_files(folder: Path) -> list[Path]:
    """Numba writes an index (.nbi) and machine code (.nbc) into a subfolder."""
    return sorted(folder.glob("*/*.nb?"))


def _checksum(folder: Path) -> bytes:
    return _digest(b"".join(file.read_bytes() for file in _numba_files(folder))).encode()


def _clear(folder: Path) -> None:
    """Delete a kernel's damaged files, and the other kernels that have long been unused."""
    damaged = [path for path in folder.iterdir() if path.is_dir()]
    unused = [path for path in folder.parent.glob(f"*{SUFFIX}") if _is_unused(path)]
    for path in (*damaged, *unused):
        shutil.rmtree(path, ignore_errors=True)


def _is_unused(path: Path) -> bool:
    with suppress(OSError):
        return time.time() - path.stat().st_mtime > UNUSED_SECONDS
    return False


@functools.cache
def _build_of(folder: Path) -> str:
    """A digest of everything that decides the machine code of the kernels in a folder."""
    own = folder.relative_to(PACKAGE).parts[0] if folder.is_relative_to(PACKAGE) else str(folder)
    sources = [source_digest(PACKAGE / name) for name in ("kernels", own, *ALSO_USES.get(own, ()))]
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    # Numba checks these too, but we need to know whether a kernel is cached before we call it.
    system = (str(folder), sys.version, numba.__version__, llvm.get_host_cpu_name())
    return _digest(ascii((sources, settings, system)).encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:DIGEST_LENGTH]
