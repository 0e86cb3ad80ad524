"""Hashes of values, of files and of the installed program."""

from __future__ import annotations

import hashlib
from collections.abc import Hashable
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path

from fireworks_render.media.file_cache import file_stamp
from fireworks_render.source_digest import PACKAGE, source_digest

HEX_DIGITS = 32


def digest(*values: object) -> str:
    """A hash of values. Each value's `repr` must describe it completely."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:HEX_DIGITS]


def file_digest(path: Path) -> str:
    return _content_digest(path, file_stamp(path))


@cache
def build_digest() -> str:
    """A hash of the code, the catalogue and the ffmpeg version.

    The package's version number is not enough, since it stays the same from commit to commit.
    """
    return digest(source_digest(PACKAGE, (".py", ".yaml", ".txt")), version("imageio-ffmpeg"))


@lru_cache(maxsize=1024)
def _content_digest(path: Path, _stamp: Hashable) -> str:
    """Hash a file. `_stamp` only extends the cache's key, so that a changed file is read again."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:HEX_DIGITS]
