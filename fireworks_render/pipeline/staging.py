"""Outputs are made in hidden folders and moved into place together, or not at all."""

from __future__ import annotations

import errno
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Stage:
    """Room to work for one output, on the same disk as the folder that it is meant for."""

    home: Path
    scratch: Path

    @property
    def finished(self) -> Path:
        """Whatever is in this folder at the end goes home under the same name."""
        return self.scratch / "finished"

    @property
    def earlier(self) -> Path:
        """Replaced files wait here, in case they must go back."""
        return self.scratch / "earlier"


@contextmanager
def staging(homes: Sequence[Path]) -> Iterator[list[Stage]]:
    """A stage for each folder. If the block succeeds, their finished files are published."""
    with ExitStack() as stack:
        stages = []
        for home in homes:
            # A folder that does not exist yet is made only once there is something to put in it.
            nearest = next(folder for folder in (home, *home.parents) if folder.exists())
            scratch = tempfile.TemporaryDirectory(prefix=".fwrender-", dir=nearest)
            stage = Stage(home, Path(stack.enter_context(scratch)))
            stage.finished.mkdir()
            stage.earlier.mkdir()
            stages.append(stage)
        yield stages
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
        try:
            # With a second link, the name never stands empty.
            (stage.earlier / name).hardlink_to(final)
        except OSError:
            final.replace(stage.earlier / name)
    fresh.replace(final)


def _move_back(stage: Stage, name: str) -> None:
    if (stage.earlier / name).exists():
        (stage.earlier / name).replace(stage.home / name)
    elif not (stage.finished / name).exists():
        (stage.home / name).unlink()
