"""`manifest.json`: the state of every row, for programs."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from fireworks_render.batches.state.row_records import Record, Status
from fireworks_render.batches.state.variants import Variant
from fireworks_render.errors import refusal

MANIFEST, INDEX = "manifest.json", "index.html"
VERSION = 1
SIGNATURE = "fwrender batch"
SIGNED_WITHIN = 200  # Bytes from the start of either file.


@dataclass(frozen=True)
class RowResult:
    """A row of the manifest."""

    row: int
    variables: Mapping[str, str]  # The columns that are used, with defaults for empty cells.
    seed: str
    outputs: tuple[str, ...]  # From the manifest's folder.
    status: Status
    bytes: int | None
    seconds: float | None
    error: str | None


def row_result(variant: Variant, record: Record) -> RowResult:
    return RowResult(
        row=variant.row.number,
        variables=variant.variables,
        seed=variant.seed,
        outputs=variant.outputs,
        status=record.status,
        bytes=sum(record.files.values()) if record.files else None,
        seconds=record.seconds,
        error=record.error,
    )


def manifest_text(scene_name: str, rows: Sequence[RowResult]) -> Iterator[str]:
    """A line for each row."""
    head = json.dumps({"generator": SIGNATURE, "version": VERSION, "scene": scene_name})
    yield f'{head.removesuffix("}")}, "rows": ['
    for index, row in enumerate(rows):
        yield f"{',' * bool(index)}\n{json.dumps(asdict(row), ensure_ascii=False)}"
    yield "\n]}\n"


def check_folder(folder: Path) -> None:
    """Refuse to replace a manifest or an index that is somebody's own."""
    for path in filter(Path.exists, (folder / MANIFEST, folder / INDEX)):
        if path.is_file():
            with path.open("rb") as file:
                if SIGNATURE.encode() in file.read(SIGNED_WITHIN):
                    continue
        message = "a batch would replace this; give it a folder of its own: -o 'out/{row}.mp4'"
        raise refusal(str(path), message)
