"""A disk cache for files that are computed from a photo.

A file's name holds the digest of all that it depends on, and the checksum of its own bytes.
"""

from __future__ import annotations

import hashlib
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from fireworks_render.cache_folder import cache_folder, temporary_folder
from fireworks_render.media.file_cache import cached_by_file

# Beyond this many bytes in one kind's folder, the files that were used least recently are deleted.
KEPT_BYTES = 400_000_000
_KEY_DIGITS = 32


@cached_by_file
def content_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class CacheEntry:
    def __init__(self, kind: str, suffix: str, *inputs: object) -> None:
        """The key is the `repr` of `inputs`, which must cover all that the file depends on."""
        self._folder = _root() / kind
        self._key = hashlib.sha256(repr(inputs).encode()).hexdigest()[:_KEY_DIGITS]
        self._suffix = suffix

    def find(self) -> Path | None:
        """Return the cached file, if it exists and its checksum is right."""
        for path in self._folder.glob(f"{self._key}-*{self._suffix}"):
            with suppress(OSError):
                if path == self._path_for(path.read_bytes()):
                    # The use is recorded on the lock file, because in-memory caches would reload
                    # the file itself if its modification time changed.
                    self._lock_path.touch()
                    return path
        return None

    def find_or_make(self, make: Callable[[], bytes]) -> Path:
        """Return the file, and make it if it is missing. A lock lets only one caller make it."""
        self._folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self._lock_path):
            found = self.find()
            if found:
                return found
            content = make()
            self._make_room()
            path = self._path_for(content)
            path.write_bytes(content)
            return path

    @property
    def _lock_path(self) -> Path:
        return _lock_of(self._folder / self._key)

    def _path_for(self, content: bytes) -> Path:
        return self._folder / f"{self._key}-{zlib.crc32(content):08x}{self._suffix}"

    def _make_room(self) -> None:
        with suppress(OSError):  # Another process may be deleting the same files.
            total = 0
            for path in sorted(self._folder.glob(f"*{self._suffix}"), key=_last_use, reverse=True):
                total += path.stat().st_size
                if total > KEPT_BYTES:
                    path.unlink()
                    _lock_of(path).unlink(missing_ok=True)


def _lock_of(path: Path) -> Path:
    return path.with_name(f"{path.name[:_KEY_DIGITS]}.lock")


def _last_use(path: Path) -> float:
    lock = _lock_of(path)
    return (lock if lock.exists() else path).stat().st_mtime


def _root() -> Path:
    return (cache_folder() or Path(temporary_folder().name)) / "photos"
