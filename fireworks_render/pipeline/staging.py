"""Outputs are made in hidden folders and moved into place together, or not at all."""

from __future__ import annotations

import errno
import shutil
import sys
import threading
import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

IS_WINDOWS = sys.platform == "win32"

_scratch_folders: set[Path] = set()
_publishing_lock = threading.Lock()


@dataclass(frozen=True)
class Stage:
    """A `scratch` folder for one output, on the same disk as `home`, where the output will go."""

    home: Path
    scratch: Path

    @property
    def finished(self) -> Path:
        """At the end, each file in this folder is moved to `home`, under the same name."""
        return self.scratch / "finished"

    @property
    def earlier(self) -> Path:
        """Files that are replaced are kept in this folder, so that a failure can restore them."""
        return self.scratch / "earlier"


def new_folder(parent: Path, prefix: str = "") -> Path:
    """Make a folder with a random name.

    `mkdtemp` is avoided, because on Windows its files stay private even after they are moved.
    """
    folder = parent / f"{prefix}{uuid.uuid4().hex[:12]}"
    folder.mkdir()
    return folder


@contextmanager
def scratch_folder(near: Path) -> Iterator[Path]:
    """Make a hidden, temporary folder in `near`, or in its nearest parent that exists."""
    parent = next(path for path in (near, *near.parents) if path.exists())
    folder = new_folder(parent, ".fwrender-")
    _scratch_folders.add(folder)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        _scratch_folders.discard(folder)


def abandon_all() -> None:
    """Delete all scratch folders before a forced exit, and block any further publishing."""
    _publishing_lock.acquire()
    for folder in list(_scratch_folders):
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def staging(homes: Sequence[Path]) -> Iterator[list[Stage]]:
    """Yield a stage for each folder. If the block succeeds, publish their finished files."""
    with ExitStack() as stack:
        stages = []
        for home in homes:
            stage = Stage(home, stack.enter_context(scratch_folder(home)))
            stage.finished.mkdir()
            stage.earlier.mkdir()
            stages.append(stage)
        yield stages
        with _publishing_lock:
            _publish(stages)


def _publish(stages: Sequence[Stage]) -> None:
    moves = [(stage, file.name) for stage in stages for file in stage.finished.iterdir()]
    try:
        for stage, name in moves:
            _move_in(stage, name)
    except BaseException:
        for stage, name in moves:
            with suppress(OSError):
                _move_back(stage, name)
        raise


def _move_in(stage: Stage, name: str) -> None:
    fresh = stage.finished / name
    final = stage.home / name
    stage.home.mkdir(parents=True, exist_ok=True)
    if final.is_dir():
        raise IsADirectoryError(errno.EISDIR, f"{name} is a folder")
    if final.exists():
        with suppress(OSError):  # Some disks keep no permissions.
            shutil.copymode(final, fresh)
        _set_aside(final, stage.earlier / name)
    fresh.replace(final)


def _set_aside(file: Path, backup: Path) -> None:
    # A hard link keeps the old file under its name until the new file replaces it. On Windows the
    # file is moved instead, because a link to a file that is open in a player cannot be removed.
    if not IS_WINDOWS:
        with suppress(OSError):
            backup.hardlink_to(file)
            return
    try:
        file.replace(backup)
    except PermissionError as error:
        advice = f"{file.name} is protected, or open in another program; close it and try again"
        raise PermissionError(error.errno, advice) from error


def _move_back(stage: Stage, name: str) -> None:
    if (stage.earlier / name).exists():
        (stage.earlier / name).replace(stage.home / name)
    elif not (stage.finished / name).exists():  # The file was moved in, and replaced nothing.
        (stage.home / name).unlink()
