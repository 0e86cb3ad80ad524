"""Packing a task for a machine that has none of the scene's files.

Each file, or *asset*, travels separately under a label. In the pickled task, the label takes the
place of the file's path.
"""

from __future__ import annotations

import io
import pickle
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from fireworks_render.scene import Scene


def assets_of(scene: Scene) -> list[Path]:
    """The pictures, fonts and sounds that rendering opens. Scene files are not needed again."""
    found: list[Path] = []
    # Pickling visits every path in the scene. The pickle itself is thrown away.
    _Packer(io.BytesIO(), found.append).dump(scene.changed(files=()))
    return list(dict.fromkeys(found))


def pack(work: object, labels: Mapping[Path, str]) -> bytes:
    """A pickle in which each asset's path is replaced by its label."""
    pickled = io.BytesIO()
    _Packer(pickled, labels.get).dump(work)
    return pickled.getvalue()


def unpack(pickled: bytes, folder: Path) -> Any:
    """Unpickle the work. Each label becomes the path of the file with that name in `folder`."""
    return _Unpacker(pickled, folder).load()


class _Packer(pickle.Pickler):
    def __init__(self, file: io.BytesIO, label_of: Callable[[Path], str | None]) -> None:
        super().__init__(file)
        self._label_of = label_of

    def persistent_id(self, value: object) -> str | None:
        return self._label_of(value) if isinstance(value, Path) else None


class _Unpacker(pickle.Unpickler):
    def __init__(self, pickled: bytes, folder: Path) -> None:
        super().__init__(io.BytesIO(pickled))
        self._folder = folder

    def persistent_load(self, label: str) -> Path:
        return self._folder / label
