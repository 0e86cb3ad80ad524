"""The folder in which fwrender caches files, such as compiled kernels."""

import functools
import os
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs


def cache_folder() -> Path | None:
    """Create the cache folder and return it. Return None if it cannot be written to."""
    folder = chosen_folder()
    if folder is None:
        return None
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def chosen_folder() -> Path | None:
    """Return where the cache should be, without checking that it can be written to."""
    try:
        return Path(os.environ.get("FWRENDER_CACHE") or platformdirs.user_cache_dir("fwrender"))
    except (OSError, RuntimeError):  # The user has no home folder.
        return None


@functools.cache
def temporary_folder() -> tempfile.TemporaryDirectory[str]:
    """A folder that is deleted when the process ends."""
    return tempfile.TemporaryDirectory(prefix="fwrender-", ignore_cleanup_errors=True)
