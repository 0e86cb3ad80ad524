"""The folder in which fwrender keeps what it can make again."""

import functools
import os
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs


def cache_folder() -> Path | None:
    """The cache's folder, or None if it cannot be written, as for a user who has no home."""
    folder = chosen_folder()
    if folder is None:
        return None
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def chosen_folder() -> Path | None:
    try:
        return Path(os.environ.get("FWRENDER_CACHE") or platformdirs.user_cache_dir("fwrender"))
    except (OSError, RuntimeError):  # The user has no home folder.
        return None


@functools.cache
def temporary_folder() -> tempfile.TemporaryDirectory[str]:
    """A folder that is deleted when the process ends."""
    return tempfile.TemporaryDirectory(prefix="fwrender-", ignore_cleanup_errors=True)
