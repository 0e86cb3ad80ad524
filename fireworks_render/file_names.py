"""Finding a file whose name is stored with other accents than the ones that were typed."""

import os
import unicodedata
from pathlib import Path


def as_stored(path: Path) -> Path:
    """The path as the disk spells it, or unchanged if there is no such file.

    Macs store `ë` as `e` followed by a combining accent, while keyboards type one character. The
    two look the same, but on Linux and Windows they are different names.
    """
    if os.path.lexists(path) or path == path.parent:
        return path
    folder = as_stored(path.parent)
    wanted = unicodedata.normalize("NFC", path.name)
    try:
        names = [] if wanted.isascii() else sorted(entry.name for entry in folder.iterdir())
    except (OSError, ValueError):
        names = []
    matches = (name for name in names if unicodedata.normalize("NFC", name) == wanted)
    return folder / next(matches, path.name)
