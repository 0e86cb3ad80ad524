"""The folder in which fwrender keeps what it can make again."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs


def cache_folder() -> Path | None:
    """Returns None if there is nowhere to write, as for a user with no home."""
    with suppress(OSError, RuntimeError):
        folder = Path(os.environ.get("FWRENDER_CACHE") or platformdirs.user_cache_dir("fwrender"))
        folder.mkdir(parents=True, exist_ok=True)
        return folder if os.access(folder, os.W_OK) else None
    return None
