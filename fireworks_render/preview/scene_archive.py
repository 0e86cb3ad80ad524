"""A ZIP file of a scene and the files that it uses, with the page's choices written into it."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import cast
from zipfile import ZipFile

import yaml
from pathvalidate import sanitize_filename

from fireworks_render.errors import SceneError
from fireworks_render.preview.order import CardOrder
from fireworks_render.preview.project import Project
from fireworks_render.scene import Document, Scene
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.model.music_clock import is_song
from fireworks_render.scene.overrides import with_overrides
from fireworks_render.scene.schema import SCHEMA_FILE, schema_text
from fireworks_render.scene.syntax.nodes import (
    NO_VALUE,
    Node,
    Scalar,
    Series,
    Table,
    as_table,
    from_python,
)
from fireworks_render.scene.syntax.parser import parse_file

CHOSEN_FILES = PurePosixPath("files")  # The folder, beside the scene, for files from elsewhere.
OVERRIDES_WITH_FILES = ("scenery", "music", "background")
NEEDS_NO_QUOTES = re.compile(r"(?!null$)\w[\w./-]*( [\w./-]+)*", re.IGNORECASE)


def write_archive(path: Path, project: Project, order: CardOrder, scene: Scene) -> None:
    """The scene in the archive renders the same card with no options."""
    document = project.files().document
    scene_folder = project.scene_path.parent.resolve()
    moved: dict[Path, PurePosixPath] = {}  # The new name of each file that comes from elsewhere.

    def relocated(value: str, role: str) -> str:
        """The value, changed so that the file that it names is found in the archive."""
        file = project.file_named(value, scene) if value else None
        if file is None:
            return value
        if not Path(value).is_absolute() and file == (scene_folder / value).resolve():
            return value
        name = sanitize_filename(f"{role}{file.suffix if file.is_file() else ''}")
        return str(moved.setdefault(file, CHOSEN_FILES / name))

    variables = order.variables
    if variables:  # Once a variable is set, the samples no longer apply.
        variables = dict.fromkeys(document.samples, "") | variables
    for name, value in variables.items():
        if any(use.is_file for use in document.uses[name]):
            variables[name] = relocated(value, name)
    overrides = dict(order.overrides)
    for key in overrides.keys() & OVERRIDES_WITH_FILES:
        file = Path(str(overrides[key])).expanduser().resolve()
        if file in scene.files:
            overrides[key] = relocated(str(file), f"{key}-file")

    root = _with_choices(document, variables, overrides)
    text = _rewritten(project.scene_path, root, path.with_suffix(".yaml"))
    _write_zip(path, text, project, scene, moved)


def _write_zip(
    path: Path, text: str, project: Project, scene: Scene, moved: Mapping[Path, PurePosixPath]
) -> None:
    """The files that the scene itself names keep their positions relative to the scene."""
    scene_file = project.scene_path.resolve()
    members: dict[Path, PurePosixPath] = {}
    own_files = []
    for file in filter(Path.is_file, scene.files):
        if file in moved:
            members[file] = moved[file]
        elif file.parent in moved:
            members[file] = moved[file.parent] / file.name
        elif file != scene_file and file.anchor == scene_file.anchor:
            own_files.append(file)
    top = Path(os.path.commonpath([file.parent for file in (scene_file, *own_files)]))
    home = PurePosixPath(scene_file.parent.relative_to(top).as_posix())
    with ZipFile(path, "w", strict_timestamps=False) as archive:
        archive.writestr(str(home / f"{scene.name}.yaml"), text)
        archive.writestr(str(home / SCHEMA_FILE), schema_text())
        for file, name in members.items():
            archive.write(file, str(home / name))
        for file in own_files:
            archive.write(file, file.relative_to(top))


def _with_choices(
    document: Document, variables: Mapping[str, str], overrides: Mapping[str, object]
) -> Table:
    context = Context(document.values(variables), left_out=True)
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


def _rewritten(scene_path: Path, wanted: Table, trial_path: Path) -> str:
    """The text of the scene's file, changed as little as possible so that it says `wanted`."""
    with suppress(yaml.YAMLError, UnicodeError, SceneError):
        text = scene_path.read_text("utf-8-sig").rstrip("\n") + "\n"
        mapping = cast(yaml.MappingNode, yaml.compose(text))
        edited = _edited(text, mapping, as_table(parse_file(scene_path)), wanted)
        trial_path.write_text(edited, "utf-8")
        if _same_values(parse_file(trial_path), wanted):
            return edited
    # JSON, or YAML whose anchors an edit would break, is written afresh and loses its comments.
    return "".join(_entry(key, value, "") for key, (_, value) in wanted.entries.items())


def _edited(text: str, mapping: yaml.MappingNode, current: Table, wanted: Table) -> str:
    """Edit one mapping in the text. It works from the end, so that earlier offsets stay valid."""
    for key_node, value_node in reversed(mapping.value):
        key = key_node.value
        old = current.get(key)
        new = wanted.get(key)
        if old is None or (new is not None and _same_values(old, new)):
            continue
        if key == "vars" and isinstance(old, Table) and not value_node.flow_style:
            text = _edited(text, value_node, old, as_table(new or old))
            continue
        start = key_node.start_mark.index
        end = len(text[: _end_of(value_node)].rstrip())
        entry = _entry(key, new, " " * key_node.start_mark.column).strip() if new else ""
        text = text[:start] + entry + text[end:]
    first_key = mapping.value[0][0].start_mark
    indent = " " * first_key.column
    added = wanted.without(*current.entries).entries.items()
    lines = "".join(_entry(key, value, indent) for key, (_, value) in added)
    line_start = first_key.index - first_key.column
    return text[:line_start] + lines + text[line_start:]


def _end_of(node: yaml.Node) -> int:
    """Where a value's text ends. PyYAML's own mark for a block includes the comments after it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _end_of(last[1] if isinstance(node, yaml.MappingNode) else last)
    return int(node.end_mark.index)


def _same_values(one: Node, other: Node) -> bool:
    if isinstance(one, Table) and isinstance(other, Table):
        return one.entries.keys() == other.entries.keys() and all(
            _same_values(value, other.entries[key][1]) for key, (_, value) in one.entries.items()
        )
    return _on_one_line(one) == _on_one_line(other)


def _entry(key: str, value: Node, indent: str) -> str:
    start = f"{indent}{_quoted(key)}:"
    if key == "timeline" and isinstance(value, Series) and value.items:
        return f"{start}\n" + "".join(f"{indent}  - {_on_one_line(cue)}\n" for cue in value.items)
    return f"{start} {_on_one_line(value)}\n"


def _on_one_line(node: Node) -> str:
    if isinstance(node, Series):
        return f"[{', '.join(map(_on_one_line, node.items))}]"
    if isinstance(node, Table):
        entries = node.entries.items()
        pairs = (f"{_quoted(key)}: {_on_one_line(value)}" for key, (_, value) in entries)
        return f"{{{', '.join(pairs)}}}"
    assert isinstance(node, Scalar)
    if node.flaw == NO_VALUE:
        return ""
    return _quoted(node.text.replace("$", "$$") if node.literal else node.text)


def _quoted(text: str) -> str:
    return text if NEEDS_NO_QUOTES.fullmatch(text) else json.dumps(text, ensure_ascii=False)
