"""Short names for things, which change whenever the things do."""

from __future__ import annotations

import hashlib
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path

PACKAGE = Path(__file__).parents[2]
HEX_DIGITS = 32


def digest(*values: object) -> str:
    """Of values whose `repr` says all there is to them."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:HEX_DIGITS]


def file_digest(path: Path) -> str:
    status = path.stat()
    return _content_digest(path, (status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@cache
def build_digest() -> str:
    """The renderer's code and catalogue, and its ffmpeg. An install from git keeps its version."""
    sources = (file for file in PACKAGE.rglob("*.*") if file.suffix in (".py", ".yaml", ".txt"))
    contents = sorted(file.read_bytes().replace(b"\r\n", b"\n") for file in sources)
    return digest(hashlib.sha256(b"".join(contents)).digest(), version("imageio-ffmpeg"))


@lru_cache(maxsize=1024)
def _content_digest(path: Path, _stamp: tuple[int, int, int]) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:HEX_DIGITS]
