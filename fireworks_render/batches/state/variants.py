"""Fingerprinting a row, to tell whether its files are up to date."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from pathlib import Path

from fireworks_render.batches.batch_request import BoundRow
from fireworks_render.batches.data.rows import DataRow
from fireworks_render.batches.state.digests import build_digest, digest, file_digest
from fireworks_render.pipeline.plans import in_each_size
from fireworks_render.pipeline.targets import choose_outputs
from fireworks_render.scene.kinds.mappings import Model


@dataclass(frozen=True, slots=True)
class Variant:
    """A row, with a fingerprint of everything that decides its files."""

    row: DataRow
    scene_name: str
    seed: str
    outputs: tuple[str, ...]  # Relative to the batch's folder.
    fingerprint: str
    variables: Mapping[str, str]  # The values of its columns, with defaults for empty cells.


def variant_of(bound: BoundRow, folder: Path) -> Variant:
    """Name the row's outputs and compute its fingerprint.

    The fingerprint covers the scene's values and the bytes of its files. It does not change with
    a comment, a file's date, or a move to another folder.
    """
    scene = bound.scene
    outputs = tuple(
        relative_name(output.path or Path(), folder)
        for sized_scene in in_each_size(scene, bound.request)
        for output in choose_outputs(sized_scene, bound.request)
    )
    scene_values = _plain_values(scene.changed(name="", files=()), {})
    fingerprint = digest(
        scene_values, replace(bound.request, outputs=(), threads=0), build_digest()
    )
    return Variant(bound.row, scene.name, scene.seed, outputs, fingerprint, bound.variables)


def _plain_values(part: object, digests: dict[int, str]) -> object:
    """A scene or a part of one as plain values, with a digest for each file and each dataclass.

    One effect can occur many times, so `digests` keeps each dataclass's digest under its `id`.
    That is safe because the scene keeps all its parts alive, so no `id` is used twice.
    """
    if isinstance(part, Path):
        return file_digest(part)
    if isinstance(part, tuple | list):
        return [_plain_values(item, digests) for item in part]
    if not is_dataclass(part):
        return part
    if id(part) not in digests:
        values = [getattr(part, field.name) for field in fields(part) if field.compare]
        # Writing a key turns off its automatic behaviour, even if the value equals the default. So
        # the fingerprint also covers which keys were written.
        written_keys = sorted(part.written()) if isinstance(part, Model) else ()
        digests[id(part)] = digest(
            type(part).__name__, _plain_values(values, digests), written_keys
        )
    return digests[id(part)]


def relative_name(path: Path, folder: Path) -> str:
    is_on_same_drive = path.anchor == folder.anchor
    return (Path(os.path.relpath(path, folder)) if is_on_same_drive else path).as_posix()
