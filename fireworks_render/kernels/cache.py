"""Where Numba keeps compiled kernels.

Left alone, its cache misses edits to helpers in other files and trusts damaged files. So each
kernel has a folder that is named after all the source it may use, and that holds a checksum.
"""

from __future__ import annotations

import functools
import hashlib
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numba
import platformdirs
from filelock import FileLock
from llvmlite import binding as llvm

PACKAGE = Path(__file__).parents[1]
# A kernel may use the helpers and constants of its own package, of this one, and of these.
ALSO_USES = {"draw": ["grids", "simulate", "show/systems"], "scenery": ["grids"]}
UNUSED_SECONDS = 30 * 24 * 3600  # Then a kernel is taken to be an old version's, and is deleted.
SUFFIX = ".kernel"


def cache_folder() -> Path | None:
    """None if there is nowhere to write, as for a user with no home."""
    with suppress(OSError, RuntimeError):
        folder = Path(os.environ.get("FWRENDER_CACHE") or platformdirs.user_cache_dir("fwrender"))
        folder.mkdir(parents=True, exist_ok=True)
        return folder if os.access(folder, os.W_OK) else None
    return None


class KernelCache:
    def __init__(self, function: Callable[..., Any]) -> None:
        root, build = cache_folder(), _build_of(Path(function.__code__.co_filename).parent)
        self._folder = root / f"{function.__name__}-{build}{SUFFIX}" if root else None

    @contextmanager
    def opened(self) -> Iterator[tuple[str, bool]]:
        """Lock the folder, and empty it if it is damaged. Gives its path, which is empty if it
        cannot be written, and whether it holds the kernel."""
        with ExitStack() as stack:
            path, is_intact = "", False
            with suppress(OSError):
                if folder := self._folder:
                    stack.enter_context(FileLock(folder / "lock"))
                    if not (is_intact := self.is_intact()):
                        _delete(path for path in folder.iterdir() if path.is_dir())
                        _delete(filter(_is_unused, folder.parent.glob(f"*{SUFFIX}")))
                    os.utime(folder)
                    path = str(folder)
            yield path, is_intact

    def is_intact(self) -> bool:
        with suppress(OSError):
            if self._folder:
                return (self._folder / "checksum").read_bytes() == _checksum(self._folder)
        return False

    def seal(self) -> None:
        """Vouch for the files that Numba has just written."""
        with suppress(OSError):
            if self._folder:
                (self._folder / "checksum").write_bytes(_checksum(self._folder))


def _checksum(folder: Path) -> bytes:
    return _digest(file.read_bytes() for file in sorted(folder.glob("*/*.nb?"))).encode()


def _is_unused(path: Path) -> bool:
    with suppress(OSError):
        return time.time() - path.stat().st_mtime > UNUSED_SECONDS
    return False


def _delete(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            shutil.rmtree(path) if path.is_dir() else path.unlink()


@functools.cache
def _build_of(folder: Path) -> str:
    """A digest of all that decides the machine code of a folder's kernels."""
    own = folder.relative_to(PACKAGE).parts[0] if folder.is_relative_to(PACKAGE) else str(folder)
    sources = [_sources_in(PACKAGE / name) for name in ("kernels", own, *ALSO_USES.get(own, ()))]
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    # Numba tells these apart too, but only when it has been asked to compile.
    system = (str(folder), sys.version, numba.__version__, llvm.get_host_cpu_name())
    return _digest([ascii((sources, settings, system)).encode()])


@functools.cache
def _sources_in(folder: Path) -> str:
    return _digest(file.read_bytes() for file in sorted(folder.rglob("*.py")))


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]
