"""Telling whether a row's files would come out as they did before."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from pathlib import Path

from fireworks_render.batches.batch_request import BoundRow
from fireworks_render.batches.data.rows import Row
from fireworks_render.batches.state.digests import build_digest, digest, file_digest
from fireworks_render.pipeline.plans import in_each_size
from fireworks_render.pipeline.targets import choose_outputs
from fireworks_render.scene.kinds.mappings import Model


@dataclass(frozen=True, slots=True)
class Variant:
    """A row, with a fingerprint of everything that decides its files."""

    row: Row
    seed: str
    outputs: tuple[str, ...]  # From the batch's folder.
    fingerprint: str
    variables: Mapping[str, str]  # Of its columns, with what stands for an empty cell.


def variant_of(bound: BoundRow, folder: Path) -> Variant:
    """The scene counts as it is understood and assets by their bytes, so a comment, a file's date
    or a move to another folder changes nothing."""
    row, scene, request, variables = bound
    paths = (
        output.path or Path()
        for sized in in_each_size(scene, request)
        for output in choose_outputs(sized, request)
    )
    outputs = tuple(relative_name(path, folder) for path in paths)
    meaning = _contents(scene.changed(name="", files=()))
    fingerprint = digest(meaning, replace(request, outputs=(), threads=0), build_digest())
    return Variant(row, scene.seed, outputs, fingerprint, variables)


def _contents(value: object) -> object:
    """A scene or a part of one as plain values, with each file's digest in place of its path."""
    if isinstance(value, Path):
        return file_digest(value)
    if isinstance(value, tuple | list):
        return list(map(_contents, value))
    if is_dataclass(value):
        own = (getattr(value, field.name) for field in fields(value) if field.compare)
        # A key that is written at its default can still move words or change a cue's sparks.
        written = sorted(value.written()) if isinstance(value, Model) else ()
        return type(value).__name__, list(map(_contents, own)), written
    return value


def relative_name(path: Path, folder: Path) -> str:
    same_drive = path.anchor == folder.anchor
    return (Path(os.path.relpath(path, folder)) if same_drive else path).as_posix()
