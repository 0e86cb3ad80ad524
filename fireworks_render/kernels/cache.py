"""Where Numba keeps compiled kernels.

Numba's own cache misses edits to helpers in other files, and it trusts damaged files. So each
kernel has a separate folder. The folder's name includes a digest of all the source code that the
kernel may use, and a checksum in the folder reveals damage.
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

# A kernel may use the helpers and constants of its own package and of `kernels`. This table lists
# the further packages that the kernels of a package use.
ALSO_USES = {"draw": ["grids", "simulate", "show/systems"], "scenery": ["grids"]}
# A kernel that has not been used for this long belongs to an old version, and is deleted.
UNUSED_SECONDS = 30 * 24 * 3600
SUFFIX = ".kernel"
DIGEST_LENGTH = 16


class KernelCache:
    """The folder that holds the machine code of one kernel."""

    def __init__(self, function: Callable[..., Any]) -> None:
        root = chosen_folder()
        digest = _build_digest(Path(function.__code__.co_filename).parent)
        self._folder = root / f"{function.__name__}-{digest}{SUFFIX}" if root else None

    @contextmanager
    def opened(self) -> Iterator[Path | None]:
        """Lock the folder, and yield the path for Numba to use, or None if there is no cache."""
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
        """Return whether the folder holds a compiled kernel that matches its checksum."""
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
        """Copy a read-only cache to a temporary folder, since Numba needs to write to its cache."""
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
    """List the indexes (.nbi) and the machine code (.nbc) that Numba has put in subfolders."""
    return sorted(folder.glob("*/*.nb?"))


def _checksum(folder: Path) -> bytes:
    return _digest(b"".join(file.read_bytes() for file in _numba_files(folder))).encode()


def _clear(folder: Path) -> None:
    """Delete a kernel's damaged files, and the other kernels that have long been unused."""
    subfolders = [path for path in folder.iterdir() if path.is_dir()]
    unused = [path for path in folder.parent.glob(f"*{SUFFIX}") if _is_unused(path)]
    for path in (*subfolders, *unused):
        shutil.rmtree(path, ignore_errors=True)


def _is_unused(path: Path) -> bool:
    with suppress(OSError):
        return time.time() - path.stat().st_mtime > UNUSED_SECONDS
    return False


@functools.cache
def _build_digest(folder: Path) -> str:
    """Return a digest of everything that decides the machine code of the kernels in a folder."""
    # For a kernel outside this program, as in a test, its whole folder is hashed.
    package = str(folder)
    if folder.is_relative_to(PACKAGE):
        package = folder.relative_to(PACKAGE).parts[0]
    used_packages = ("kernels", package, *ALSO_USES.get(package, ()))
    sources = [source_digest(PACKAGE / name) for name in used_packages]
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    # Numba checks these values too, but `is_intact` must give its answer before Numba is called.
    system = (str(folder), sys.version, numba.__version__, llvm.get_host_cpu_name())
    return _digest(ascii((sources, settings, system)).encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:DIGEST_LENGTH]
