"""The records of finished rows, which a batch keeps in its folder so that it can resume.

Each row has a small record of its own, which is replaced in one step. So a killed batch loses only
the rows in progress, shards never write the same file, and folders can be merged by copying.
"""

from __future__ import annotations

import json
import shutil
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from fireworks_render.batches.state.digests import digest
from fireworks_render.batches.state.variants import Variant

STATE_FOLDER = ".fwrender"
# Reading a damaged or missing record raises one of these. Its row is then rendered again.
UNREADABLE = (OSError, ValueError, TypeError, KeyError, AttributeError)

RowStatus = Literal["done", "failed", "pending"]


@dataclass(frozen=True)
class RowOutcome:
    """How the rendering of a row ended."""

    status: RowStatus
    #: The size in bytes of each file, by its name relative to the batch's folder.
    files: Mapping[str, int] = field(default_factory=dict)
    seconds: float | None = None
    error: str | None = None
    moment: float | None = None  # The time in the clip that the index shows.


@dataclass(frozen=True)
class RowIdentity:
    """Says which row a record belongs to, so that a later batch lists its files under that row."""

    scene_name: str
    row: int
    seed: str
    variables: Mapping[str, str]
    outputs: Sequence[str]


@dataclass(frozen=True)
class RowRecord:
    fingerprint: str  # A hash of everything that decided the row's files.
    outcome: RowOutcome
    identity: RowIdentity | None  # It is None in a record that version 2 of fwrender wrote.


class RowRecords:
    """The records in one folder."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder = folder
        self.scratch = scratch
        self._records_folder = folder / STATE_FOLDER / "rows"
        self._records_folder.mkdir(exist_ok=True)
        #: A re-entrant lock on the folder, which one process holds at a time.
        self.lock = FileLock(folder / STATE_FOLDER / "turn.lock")

    def outcome_of(self, variant: Variant) -> RowOutcome:
        """A row is pending unless its record has the same fingerprint and its files are intact."""
        record = self._load(self._path(variant.outputs))
        if record is None or record.fingerprint != variant.fingerprint:
            return RowOutcome("pending")
        is_intact = self.intact_files(record) == record.outcome.files
        return record.outcome if is_intact else RowOutcome("pending")

    def intact_files(self, record: RowRecord) -> dict[str, int]:
        """The record's files that still have the recorded size."""
        intact = {}
        for name, size_bytes in record.outcome.files.items():
            with suppress(OSError):
                if (self.folder / name).stat().st_size == size_bytes:
                    intact[name] = size_bytes
        return intact

    def write(self, variant: Variant, outcome: RowOutcome) -> None:
        identity = RowIdentity(
            variant.scene_name, variant.row.number, variant.seed, variant.variables, variant.outputs
        )
        self._save(self._path(variant.outputs), RowRecord(variant.fingerprint, outcome, identity))

    def forget(self, variant: Variant) -> None:
        """Delete a row's record. Call this before its files change, so no stale record is left."""
        self._path(variant.outputs).unlink(missing_ok=True)

    def of_other_batches(self, variants: Sequence[Variant]) -> dict[Path, RowRecord]:
        """The records whose outputs are not those of any of these rows, by their paths."""
        own_paths = {self._path(variant.outputs) for variant in variants}
        other_paths = sorted(set(self._records_folder.iterdir()) - own_paths)
        records = {path: self._load(path) for path in other_paths}
        return {path: record for path, record in records.items() if record}

    def recorded_files(self) -> set[str]:
        """The names of the files that any batch has written here, and that are still intact."""
        records = self.of_other_batches(variants=()).values()  # No record is excluded.
        return {name for record in records for name in self.intact_files(record)}

    def take_over_files(self, to_render: Sequence[Variant], all_rows: Sequence[Variant]) -> None:
        """Make the records of other batches forget the files that `to_render` will replace."""
        replaced = {name for variant in to_render for name in variant.outputs}
        for path, record in self.of_other_batches(all_rows).items():
            files = record.outcome.files
            if replaced.isdisjoint(files):
                continue
            kept = {name: size_bytes for name, size_bytes in files.items() if name not in replaced}
            if kept:
                # The empty fingerprint makes the other batch render this row again.
                outcome = replace(record.outcome, files=kept)
                self._save(path, RowRecord("", outcome, record.identity))
            else:
                path.unlink(missing_ok=True)

    def add_identity(self, identity: RowIdentity) -> None:
        """Complete a record from version 2, if there is one for these outputs."""
        path = self._path(identity.outputs)
        record = self._load(path)
        if record and record.identity is None:
            self._save(path, replace(record, identity=identity))

    def replace_file(self, path: Path, text: Iterable[str]) -> None:
        """Replace a file in one step."""
        draft = self.scratch / uuid.uuid4().hex
        with draft.open("w", encoding="utf-8", errors="backslashreplace") as file:
            file.writelines(text)
        draft.replace(path)

    def _path(self, outputs: Sequence[str]) -> Path:
        return self._records_folder / f"{digest(tuple(outputs))}.json"

    def _load(self, path: Path) -> RowRecord | None:
        with suppress(*UNREADABLE):
            stored = json.loads(path.read_bytes())
            outcome = RowOutcome(**stored["record"])
            outcome = replace(outcome, files=dict(outcome.files))
            identity = RowIdentity(**stored["identity"]) if stored.get("identity") else None
            return RowRecord(stored["fingerprint"], outcome, identity)
        return None

    def _save(self, path: Path, record: RowRecord) -> None:
        stored = {
            "fingerprint": record.fingerprint,
            "record": asdict(record.outcome),
            "identity": record.identity and asdict(record.identity),
        }
        self.replace_file(path, [json.dumps(stored)])


@contextmanager
def open_records(folder: Path) -> Iterator[RowRecords]:
    """Open the records with a scratch folder, and remove the scratch folders of killed runs."""
    state = folder / STATE_FOLDER
    state.mkdir(parents=True, exist_ok=True)
    for earlier_scratch in filter(Path.is_dir, state.glob("work-*")):
        # If the lock is free, the run that used this folder is dead. Leaving the block then removes
        # the folder.
        with suppress(Timeout), _locked_scratch(earlier_scratch):
            pass
    with _locked_scratch(state / f"work-{uuid.uuid4().hex}") as scratch:
        scratch.mkdir()
        yield RowRecords(folder, scratch)


@contextmanager
def _locked_scratch(scratch: Path) -> Iterator[Path]:
    """Lock a folder, and remove it afterwards. The system frees the lock of a process that dies."""
    lock_path = scratch.with_suffix(".lock")
    lock = FileLock(lock_path, timeout=0)
    lock.acquire()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        lock.release()
        with suppress(OSError):
            lock_path.unlink()
