"""Telling whether a row's files would come out as they did before."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from pathlib import Path

from fireworks_render.batches.batch_request import Order
from fireworks_render.batches.data.rows import Row
from fireworks_render.batches.executors.assets import assets_of
from fireworks_render.batches.state.digests import build_digest, digest, file_digest
from fireworks_render.pipeline.outputs import read_output
from fireworks_render.pipeline.request import read_options


@dataclass(frozen=True, slots=True)
class Variant:
    """A row, with a fingerprint of everything that decides its files."""

    row: Row
    seed: str
    outputs: tuple[str, ...]  # From the batch's folder.
    fingerprint: str


def variant_of(row: Row, order: Order) -> Variant:
    """The scene counts as it is understood and assets by their bytes, so a comment, a file's date
    or a move to another folder changes nothing."""
    scene = order.scene(row)
    meaning = repr(scene.changed(name="", files=()))
    assets = {path: file_digest(path) for path in assets_of(scene)}
    for path, content in assets.items():
        meaning = meaning.replace(repr(path), content)
    request = replace(read_options(order.options, scene), threads=0)
    paths = (read_output(name).path or Path() for name in order.names(row, scene))
    outputs = tuple(relative_name(path, order.folder) for path in paths)
    fingerprint = digest(meaning, list(assets.values()), request, build_digest())
    return Variant(row, scene.seed, outputs, fingerprint)


def relative_name(path: Path, folder: Path) -> str:
    same_drive = path.anchor == folder.anchor
    return (Path(os.path.relpath(path, folder)) if same_drive else path).as_posix()
