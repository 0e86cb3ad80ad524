"""Finding a file whose name has its accents encoded differently from the typed name."""

import os
import unicodedata
from pathlib import Path


def as_stored(path: Path) -> Path:
    """Return the path as it is spelled on disk, or unchanged if there is no such file.

    Macs store `ë` as `e` followed by a combining accent, while keyboards type one character. The
    two look the same, but on Linux and Windows they are different names.
    """
    if os.path.lexists(path) or path == path.parent:
        return path
    folder = as_stored(path.parent)
    wanted = unicodedata.normalize("NFC", path.name)
    if wanted.isascii():  # A name without accents has only one spelling.
        return folder / path.name
    try:
        names = sorted(entry.name for entry in folder.iterdir())
    except (OSError, ValueError):
        names = []
    matches = (name for name in names if unicodedata.normalize("NFC", name) == wanted)
    return folder / next(matches, path.name)
