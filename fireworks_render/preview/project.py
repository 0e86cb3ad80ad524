"""The scene and the data that are being previewed. Their files are read, and never written."""

from __future__ import annotations

import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from fireworks_render import catalog
from fireworks_render.batches.batch_request import BatchOptions, BatchRequest
from fireworks_render.batches.checking import check_batch
from fireworks_render.file_names import as_stored
from fireworks_render.pipeline.watching import Watcher
from fireworks_render.preview.choices import Choices
from fireworks_render.preview.notes import collected_notes
from fireworks_render.preview.order import CardOrder
from fireworks_render.preview.uploads import Uploads
from fireworks_render.scene import Document, Scene, Use, read
from fireworks_render.scene.card import TEMPLATE, CardText
from fireworks_render.scene.confinement import Confinement, confined
from fireworks_render.scene.document import variables_as_text


class PreviewArguments(NamedTuple):
    """What the command line gives."""

    source: str | CardText | None  # Without a scene, the page offers the templates.
    data: str | None
    options: BatchOptions


class ProjectFiles(NamedTuple):
    """The scene and the data, as they were last saved."""

    document: Document
    batch: BatchRequest | None
    notes: Sequence[str]  # These are the notes that `fwrender check` prints about the data.


class Project:
    """One scene with its data. Hold `lock` while calling any method that reads the scene."""

    def __init__(self, arguments: PreviewArguments, uploads: Uploads) -> None:
        assert arguments.source is not None
        self.source = arguments.source
        self.scene_path = _scene_path(self.source)
        self.is_template = self.scene_path in catalog.templates().values()
        self.lock = threading.Lock()
        self._data = arguments.data
        self._options = arguments.options
        self._uploads = uploads
        self._watcher = Watcher([self.scene_path, *([Path(self._data)] if self._data else [])])
        self._files: ProjectFiles | None = None
        self._save_count = 0

    def count_saves(self) -> int:
        """Return how often the files have changed so far. This never waits for a slow load."""
        if self.lock.acquire(blocking=False):
            try:
                if self._watcher.has_changed():
                    self._save_count += 1
                    self._files = None
            finally:
                self.lock.release()
        return self._save_count

    def files(self) -> ProjectFiles:
        """Return the scene and the data, read again if they have changed. Raises SceneError."""
        if self._files is None:
            with self._watcher.noting_problems():
                self._files = self._read_files()
        return self._files

    def order(self, choices: Choices) -> CardOrder:
        """Put the page's choices on top of the command line and the data. Raises SceneError."""
        document, batch, _ = self.files()
        inherited = variables_as_text(self._options.get("vars"))
        overrides = dict(self._options.get("overrides") or {})
        row = None
        if batch:
            row = batch.rows[min(choices.row, len(batch.rows) - 1)]
            inherited = batch.scene_variables(row) | dict(row.displayed)
            if self._data is not None:  # With data, a sample that is not set is empty.
                inherited = dict.fromkeys(document.samples, "") | inherited
            overrides["seed"] = batch.seed(row) or overrides.get("seed")
        overrides |= self._chosen_overrides(choices)
        return CardOrder(
            source=self.source,
            row=row,
            inherited=inherited,
            edits=self._edits(choices, document.variables | inherited),
            overrides={key: value for key, value in overrides.items() if value is not None},
            is_muted=self._is_muted(choices),
            destination=choices.destination,
            wants_gif=choices.wants_gif,
        )

    def scene_for(self, order: CardOrder) -> Scene:
        """Make the scene that an order describes. Raises SceneError."""
        document, batch, _ = self.files()
        # Any program on this machine can reach the page, so the files that its values
        # name are confined to these folders.
        folders = (*self._search_folders(), self._uploads.folder)
        confinement = Confinement(frozenset(order.edits), folders)
        with self._watcher.noting_problems(), confined(confinement):
            if batch and order.row:
                scene = batch.scene_for(order.row, order.edits, order.overrides)
            else:
                scene = document.bind(order.variables, plain=None, **order.overrides)
        self._watcher.follow(scene.files)
        return scene

    def file_named(self, name: str, scene: Scene) -> Path | None:
        """The file or folder of the scene that a variable's value names, if there is one."""
        for folder in self._search_folders():
            # Unlike the methods of Path, the functions of os.path accept any name.
            path = as_stored(folder / os.path.expanduser(name))  # noqa: PTH111
            if (real_path := Path(os.path.realpath(path))) in scene.files:
                return real_path
        return None

    def _search_folders(self) -> list[Path]:
        """Return the folders in which the scene looks for the files that it names."""
        folders = [Path.cwd()] if self.is_template else []
        return [folder.resolve() for folder in (*folders, self.scene_path.parent)]

    def _read_files(self) -> ProjectFiles:
        if self._data is None and self._options.get("seeds") is None:
            return ProjectFiles(read(self.source), None, ())
        with collected_notes() as notes:
            batch = check_batch(self.source, self._data, [], self._options, check_outputs=False)
        return ProjectFiles(batch.document, batch, notes)

    def _edits(self, choices: Choices, unedited: dict[str, str | None]) -> dict[str, str]:
        """Return the variables that the page has changed. An upload's value is its path."""
        uses = self.files().document.uses
        values = dict(choices.variables)
        for name, upload_ids in choices.files.items():
            if not upload_ids:
                values[name] = ""
            elif Use.PICTURES in uses.get(name, ()):
                values[name] = str(self._uploads.as_folder(upload_ids))
            else:
                values[name] = str(self._uploads.find(upload_ids[0]).path)
        # The page may remember a variable that the scene no longer has.
        return {
            name: value
            for name, value in values.items()
            if name in uses and value != unedited[name]
        }

    def _chosen_overrides(self, choices: Choices) -> dict[str, object]:
        chosen: dict[str, object] = {"size": choices.size, "seed": choices.seed}
        if choices.place_photo:
            chosen["scenery"] = self._uploads.find(choices.place_photo).path
        elif choices.place and choices.place.isalpha():  # A dot or slash would name a file.
            chosen["scenery"] = choices.place
        if choices.sound == "song" and choices.song:
            chosen["music"] = self._uploads.find(choices.song).path
        chosen = {key: str(value) for key, value in chosen.items() if value}
        if choices.sound == "effects":
            # None only removes --music, while "none" also turns off the scene's own song.
            scene_has_music = self.files().document.root.get("music") is not None
            chosen["music"] = "none" if scene_has_music else None
        return chosen

    def _is_muted(self, choices: Choices) -> bool:
        if choices.sound is None:
            return bool(self._options.get("mute"))
        return choices.sound == "silent"


def _scene_path(source: str | CardText) -> Path:
    if isinstance(source, CardText):
        return catalog.templates()[TEMPLATE]
    if os.path.isfile(source):  # noqa: PTH113 (unlike Path.is_file, it never raises)
        return Path(source)
    return catalog.templates().get(source.strip().lower(), Path(source))
