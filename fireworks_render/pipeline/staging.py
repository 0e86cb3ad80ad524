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
_publishing = threading.Lock()


@dataclass(frozen=True)
class Stage:
    """Room to work for one output, on the same disk as the folder that it is meant for."""

    home: Path
    scratch: Path

    @property
    def finished(self) -> Path:
        """At the end, each file in this folder is moved to `home`, under the same name."""
        return self.scratch / "finished"

    @property
    def earlier(self) -> Path:
        """Replaced files wait here, in case they must go back."""
        return self.scratch / "earlier"


def new_folder(parent: Path, prefix: str = "") -> Path:
    """Not `mkdtemp`: on Windows its files stay private to their owner, wherever they are moved."""
    folder = parent / f"{prefix}{uuid.uuid4().hex[:12]}"
    folder.mkdir()
    return folder


@contextmanager
def scratch_folder(near: Path) -> Iterator[Path]:
    """A hidden, temporary folder in `near`, or in its nearest parent that exists."""
    folder = new_folder(next(it for it in (near, *near.parents) if it.exists()), ".fwrender-")
    _scratch_folders.add(folder)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        _scratch_folders.discard(folder)


def abandon_all() -> None:
    """For a process that is about to exit without unwinding. Nothing is published after this."""
    _publishing.acquire()
    for folder in list(_scratch_folders):
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def staging(homes: Sequence[Path]) -> Iterator[list[Stage]]:
    """A stage for each folder. If the block succeeds, their finished files are published."""
    with ExitStack() as stack:
        stages = []
        for home in homes:
            stage = Stage(home, stack.enter_context(scratch_folder(home)))
            stage.finished.mkdir()
            stage.earlier.mkdir()
            stages.append(stage)
        yield stages
        with _publishing:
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
    fresh, final = stage.finished / name, stage.home / name
    stage.home.mkdir(parents=True, exist_ok=True)
    if final.is_dir():
        raise IsADirectoryError(errno.EISDIR, f"{name} is a folder")
    if final.exists():
        with suppress(OSError):  # Some disks keep no permissions.
            shutil.copymode(final, fresh)
        _set_aside(final, stage.earlier / name)
    fresh.replace(final)


def _set_aside(file: Path, place: Path) -> None:
    # With a second link, the name never stands empty. But Windows would link a file that a player
    # holds open, and then neither replace the file nor remove the link.
    if not IS_WINDOWS:
        with suppress(OSError):
            place.hardlink_to(file)
            return
    try:
        file.replace(place)
    except PermissionError as error:
        advice = f"{file.name} is protected, or open in another program; close it and try again"
        raise PermissionError(error.errno, advice) from error


def _move_back(stage: Stage, name: str) -> None:
    if (stage.earlier / name).exists():
        (stage.earlier / name).replace(stage.home / name)
    elif not (stage.finished / name).exists():
        (stage.home / name).unlink()
