"""What a folder remembers of its batches.

Each row has a small record of its own, replaced in one step. So a kill loses at most the rows under
way, shards never write the same file, and folders from several machines merge by copying.
"""

from __future__ import annotations

import json
import shutil
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

from filelock import BaseFileLock, FileLock, Timeout

from fireworks_render.batches.state.digests import digest
from fireworks_render.batches.state.variants import Variant

STATE_FOLDER = ".fwrender"

Status = Literal["done", "failed", "pending"]


@dataclass(frozen=True)
class Record:
    """How a variant came out."""

    status: Status
    files: Mapping[str, int] = field(default_factory=dict)  # The size of each, from the folder.
    seconds: float | None = None
    error: str | None = None
    moment: float | None = None  # The second of the clip that shows it best.


class RowRecords:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder, self.scratch = folder, scratch
        self._records = folder / STATE_FOLDER / "rows"
        self._records.mkdir(exist_ok=True)

    def read(self, variant: Variant) -> Record:
        """Pending, unless a record is of this very variant and its files are as it left them."""
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
            facts = json.loads(self._file(variant).read_bytes())
            record = Record(**facts["record"])
            sizes = {name: (self.folder / name).stat().st_size for name in record.files}
            if facts["fingerprint"] == variant.fingerprint and sizes == record.files:
                return record
        return Record("pending")

    def write(self, variant: Variant, record: Record) -> None:
        facts = {"fingerprint": variant.fingerprint, "record": asdict(record)}
        self.put(self._file(variant), [json.dumps(facts)])

    def forget(self, variant: Variant) -> None:
        """Before its files change, so that no record ever vouches for another's."""
        self._file(variant).unlink(missing_ok=True)

    def take_over(self, due: Sequence[Variant], among: Sequence[Variant]) -> list[str]:
        """Forget earlier batches' records of files that are due to be replaced.

        Returns what those batches made here that is no output of this one.
        """
        own, names = {self._file(variant) for variant in among}, set[str]()
        replaced = {name for variant in due for name in variant.outputs}
        for file in set(self._records.iterdir()) - own:
            with suppress(OSError, ValueError, TypeError, KeyError):
                names.update(theirs := json.loads(file.read_bytes())["record"]["files"])
                if replaced.intersection(theirs):
                    file.unlink()
        names -= {name for variant in among for name in variant.outputs}
        return sorted(name for name in names if (self.folder / name).exists())

    def put(self, path: Path, text: Iterable[str]) -> None:
        """Replace a file in one step."""
        draft = self.scratch / uuid.uuid4().hex
        with draft.open("w", encoding="utf-8", errors="backslashreplace") as file:
            file.writelines(text)
        draft.replace(path)

    def turn(self) -> BaseFileLock:
        """Held by one process at a time."""
        return FileLock(self.folder / STATE_FOLDER / "turn.lock")

    def _file(self, variant: Variant) -> Path:
        return self._records / f"{digest(variant.outputs)}.json"


@contextmanager
def open_records(folder: Path) -> Iterator[RowRecords]:
    """With a temporary folder for this run, after clearing away those of runs that were killed."""
    state = folder / STATE_FOLDER
    state.mkdir(parents=True, exist_ok=True)
    for earlier in filter(Path.is_dir, state.glob("work-*")):
        with suppress(Timeout), _owning(earlier):
            pass
    with _owning(state / f"work-{uuid.uuid4().hex}") as scratch:
        scratch.mkdir()
        yield RowRecords(folder, scratch)


@contextmanager
def _owning(scratch: Path) -> Iterator[Path]:
    """Lock a folder, and remove it afterwards. The system frees the lock of a process that dies."""
    lock = scratch.with_suffix(".lock")
    held = FileLock(lock, timeout=0)
    held.acquire()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        held.release()
        with suppress(OSError):
            lock.unlink()
