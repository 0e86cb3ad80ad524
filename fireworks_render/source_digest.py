"""A digest of the package's own source, for caches that must notice when the code changes."""

import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent


@cache
def source_digest(folder: Path, suffixes: tuple[str, ...] = (".py",)) -> str:
    """Hash the files in a folder and its subfolders. The result is the same on every system."""
    files = (file for file in folder.rglob("*.*") if file.suffix in suffixes)
    contents = sorted(file.read_bytes().replace(b"\r\n", b"\n") for file in files)
    return hashlib.sha256(b"".join(contents)).hexdigest()
