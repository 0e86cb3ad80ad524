"""A ZIP file of a scene and the files that it uses, with the page's choices written into it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from pathvalidate import sanitize_filename

from fireworks_render.preview.order import CardOrder
from fireworks_render.preview.project import Project
from fireworks_render.preview.scene_text import edited_scene_text
from fireworks_render.scene import Document, Scene
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.model.music_clock import is_song
from fireworks_render.scene.overrides import with_overrides
from fireworks_render.scene.schema import SCHEMA_FILE, schema_text
from fireworks_render.scene.syntax.nodes import (
    Table,
    as_table,
    from_python,
)

CHOSEN_FILES = PurePosixPath("files")  # Files that the page or an option chose go in this folder.
OVERRIDES_WITH_FILES = ("scenery", "music", "background")

MovedFiles = dict[Path, PurePosixPath]  # Each such file's path, and its name in the archive.


def write_archive(path: Path, project: Project, order: CardOrder, scene: Scene) -> None:
    """Write a ZIP file whose scene renders the same card without any command-line options."""
    document = project.files().document
    moved: MovedFiles = {}
    variables = _variables_in_archive(project, order, scene, moved)
    root = _with_choices(document, variables, order.overrides)
    for key in OVERRIDES_WITH_FILES:
        file = Path(str(order.overrides.get(key, ""))).expanduser().resolve()
        if key in order.overrides and file in scene.files:
            root = _with_file_name(root, key, _move(file, f"{key}-file", moved))
    text = edited_scene_text(project.scene_path, root, trial_path=path.with_suffix(".yaml"))
    _write_zip(path, text, project, scene, moved)


def _variables_in_archive(
    project: Project, order: CardOrder, scene: Scene, moved: MovedFiles
) -> dict[str, str]:
    document = project.files().document
    variables = order.variables
    if variables:  # Once a variable is set, the samples no longer apply.
        variables = dict.fromkeys(document.samples, "") | variables
    for name, value in (document.variables | variables).items():
        may_name_file = any(use.is_file for use in document.uses[name])
        if not (value and may_name_file):
            continue
        file = project.file_named(value, scene)
        is_relative_to_scene = file == (project.scene_path.parent / value).resolve()
        if file and (Path(value).is_absolute() or not is_relative_to_scene):
            variables[name] = _move(file, name, moved)
    return variables


def _move(file: Path, role: str, moved: MovedFiles) -> str:
    """Give a file or folder from elsewhere a name in the archive, and return that name."""
    suffix = file.suffix if file.is_file() else ""
    return str(moved.setdefault(file, CHOSEN_FILES / sanitize_filename(role + suffix)))


def _with_file_name(root: Table, key: str, name: str) -> Table:
    old = root.get(key)
    new = from_python(name, key, verbatim=True)
    if isinstance(old, Table):  # The music has other keys beside its file.
        new = old.updated(Table.holding("file", new))
    return root.updated(Table.holding(key, new))


def _write_zip(path: Path, text: str, project: Project, scene: Scene, moved: MovedFiles) -> None:
    """Write the archive. The files that the scene itself names keep their relative paths."""
    scene_file = project.scene_path.resolve()
    moved_files: dict[Path, PurePosixPath] = {}
    unmoved_files = []
    for file in filter(Path.is_file, scene.files):
        if file in moved:
            moved_files[file] = moved[file]
        elif file.parent in moved:
            moved_files[file] = moved[file.parent] / file.name
        # A file on another Windows drive has no relative path, so the scene keeps its full path.
        elif file != scene_file and file.anchor == scene_file.anchor:
            unmoved_files.append(file)
    archive_root = Path(os.path.commonpath([file.parent for file in (scene_file, *unmoved_files)]))
    scene_folder = PurePosixPath(scene_file.parent.relative_to(archive_root).as_posix())
    with ZipFile(path, "w", strict_timestamps=False) as archive:
        archive.writestr(str(scene_folder / f"{scene.name}.yaml"), text)
        archive.writestr(str(scene_folder / SCHEMA_FILE), schema_text())
        for file, name in moved_files.items():
            archive.write(file, str(scene_folder / name))
        for file in unmoved_files:
            archive.write(file, file.relative_to(archive_root))


def _with_choices(
    document: Document, variables: Mapping[str, str], overrides: Mapping[str, object]
) -> Table:
    context = Context(document.values(variables))
    root = with_overrides(document.root, overrides, context)
    own_music = document.root.get("music")
    if is_song(own_music, context) and not is_song(root.get("music"), context):
        # A song that an option turns off still times the show, so it stays, with no volume.
        music = own_music if isinstance(own_music, Table) else Table.holding("file", own_music)
        silent = music.updated(as_table(from_python({"volume": "0"}, "music")))
        root = root.updated(Table.holding("music", silent))
    if variables:
        given = as_table(from_python(variables, "vars"))
        declared = root.get("vars")
        merged = declared.updated(given) if isinstance(declared, Table) else given
        root = root.updated(Table.holding("vars", merged))
    return root
