"""Writing `manifest.json`, from which other programs can read the state of every row."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from fireworks_render.batches.state.listing import ListedRow
from fireworks_render.batches.state.row_records import (
    UNREADABLE,
    RowIdentity,
    RowRecords,
    RowStatus,
)
from fireworks_render.errors import refusal

MANIFEST = "manifest.json"
INDEX = "index.html"
MANIFEST_VERSION = 1
# The manifest and the index both have this text within their first bytes.
SIGNATURE = "fwrender batch"
SIGNATURE_WITHIN_BYTES = 200


@dataclass(frozen=True)
class RowResult:
    """A row of the manifest."""

    row: int
    variables: Mapping[str, str]  # The columns that are used, with defaults for empty cells.
    seed: str
    outputs: tuple[str, ...]  # Relative to the manifest's folder.
    status: RowStatus
    bytes: int | None
    seconds: float | None
    error: str | None


def row_result(listed: ListedRow) -> RowResult:
    return RowResult(
        row=listed.variant.row.number,
        variables=listed.variant.variables,
        seed=listed.variant.seed,
        outputs=tuple(listed.outputs),
        status=listed.outcome.status,
        bytes=sum(listed.files.values()) if listed.files else None,
        seconds=listed.outcome.seconds,
        error=listed.outcome.error,
    )


def manifest_text(scene_name: str, rows: Sequence[RowResult]) -> Iterator[str]:
    """The manifest in pieces, with one line for each row."""
    head = json.dumps({"generator": SIGNATURE, "version": MANIFEST_VERSION, "scene": scene_name})
    # The closing brace is removed, so that the rows can follow one at a time.
    yield head.removesuffix("}") + ', "rows": ['
    separator = "\n"
    for row in rows:
        yield separator + json.dumps(asdict(row), ensure_ascii=False)
        separator = ",\n"
    yield "\n]}\n"


def upgrade_records(records: RowRecords) -> None:
    """Copy each row's values from the old manifest into its record.

    Version 2 of fwrender kept the values only in the manifest, which is about to be replaced.
    """
    with suppress(*UNREADABLE):
        manifest = json.loads((records.folder / MANIFEST).read_bytes())
        for row in manifest["rows"]:
            if row["status"] == "done":
                identity = RowIdentity(
                    manifest["scene"], row["row"], row["seed"], row["variables"], row["outputs"]
                )
                records.add_identity(identity)


def refuse_foreign_files(folder: Path) -> None:
    """Refuse to replace a manifest or an index that a batch did not write."""
    for path in (folder / MANIFEST, folder / INDEX):
        if path.exists() and not _has_signature(path):
            message = "a batch would replace this; give it a folder of its own: -o 'out/{row}.mp4'"
            raise refusal(str(path), message)


def _has_signature(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return SIGNATURE.encode() in file.read(SIGNATURE_WITHIN_BYTES)
