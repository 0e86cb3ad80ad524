"""Lists that may be kept outside the scene: a folder of photos, and a text file of names."""

import os
import re
import unicodedata
from pathlib import Path

from fireworks_render.errors import gather
from fireworks_render.scene import limits
from fireworks_render.scene.kinds import strings
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import Kind, any_of
from fireworks_render.scene.syntax.nodes import Node, Series, as_items, excerpt
from fireworks_render.scene.uses import Use
from fireworks_render.text_files import decode_text

PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".heic", ".heif", ".hif", ".avif", ".webp"}
    | {".png", ".gif", ".tif", ".tiff", ".bmp", ".svg", ".svgz"}
)
# These are photos that cannot be read. They are refused, since skipping them could omit someone.
UNREADABLE_PHOTO_SUFFIXES = frozenset(
    {".dng", ".cr2", ".cr3", ".nef", ".arw", ".raf", ".orf", ".rw2", ".pef", ".psd", ".jxl"}
)
# Windows Media Player leaves these hidden pictures in folders. Other hidden files start with a dot.
_ALBUM_ART = re.compile(r"albumart(small|_\{.*)\.jpg", re.IGNORECASE)


def _read_photos(node: Node, context: Context) -> tuple[Path, ...]:
    if not as_items(node):
        raise node.refusal("this list is empty; name a folder, or list some photos")
    groups = gather(lambda item: _read_photo_or_folder(item, context), as_items(node))
    photos = tuple(photo for group in groups for photo in group)
    if len(photos) > limits.PHOTOS:
        raise node.refusal(f"there are {len(photos):,} photos; the limit is {limits.PHOTOS:,}")
    return photos


def _read_photo_or_folder(node: Node, context: Context) -> list[Path]:
    path = strings.read_file(node, context, Use.PICTURES)
    if context.left_out or not path.is_dir():
        return [path]
    try:
        files = sorted(filter(_is_visible_file, path.iterdir()), key=_natural_order)
    except OSError as error:
        raise node.refusal(f"cannot read the folder {path}: {error.strerror}") from None
    photos = [file for file in files if file.suffix.lower() in PHOTO_SUFFIXES]
    # Cameras often save a raw file beside a JPEG of the same name. Such a raw file is ignored.
    readable_stems = {photo.stem for photo in photos}
    for file in files:
        if file.suffix.lower() in UNREADABLE_PHOTO_SUFFIXES and file.stem not in readable_stems:
            raise node.refusal(
                f"{file} is in a format that cannot be read; export it as JPEG, or move it out of "
                "the folder"
            )
    if not photos:
        raise node.refusal(
            f"the folder {excerpt(path.name)} has no photos; put JPEG, HEIC or PNG files directly "
            "in it, since folders inside it are not searched"
        )
    context.files += photos
    return photos


def _is_visible_file(path: Path) -> bool:
    is_hidden = path.name.startswith(".") or _ALBUM_ART.fullmatch(path.name)
    return not is_hidden and not os.path.isdir(path)  # noqa: PTH112 (Path.is_dir may raise)


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    """A sort key that ignores case, and that puts `2.jpg` before `10.jpg`."""
    parts = re.split("([0-9]+)", unicodedata.normalize("NFD", path.stem).casefold())
    # The split puts text at the even indices, and runs of digits at the odd indices.
    words_and_numbers = [int(part) if index % 2 else part for index, part in enumerate(parts)]
    return words_and_numbers, path.name


def _read_names(node: Node, context: Context) -> tuple[str, ...]:
    if isinstance(node, Series):
        text = "\n".join(gather(lambda item: strings.read_text(item, context), node.items))
        source = "this list"
    else:
        path = strings.read_file(node, context, Use.NAMES)
        if context.left_out:
            return ()
        text = _read_text_file(path, node)
        source = excerpt(path.name)
    names = tuple(" ".join(line.split()) for line in text.splitlines() if line.strip())
    if not names:
        raise node.refusal(f"{source} has no names; write one name on each line")
    if len(names) > limits.NAMES:
        raise node.refusal(f"{source} has {len(names):,} names; the limit is {limits.NAMES:,}")
    for name in names:
        if len(name) > limits.NAME_CHARACTERS or strings.FORBIDDEN_IN_TEXT.search(name):
            raise node.refusal(
                f"{excerpt(name)} in {source} is not a name; use plain text, with one name on "
                "each line"
            )
    return names


def _read_text_file(path: Path, node: Node) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES)
    except OSError as error:
        raise node.refusal(f"cannot read {path}: {error.strerror}") from None
    remedy = "this is not UTF-8 text; save it as plain text in UTF-8, with one name on each line"
    return decode_text(content, "utf-8", str(path), remedy)


PHOTOS = Kind(
    "folder, or list of files",
    any_of({"type": "string"}, {"type": "array", "items": {"type": "string"}}),
    _read_photos,
)
NAMES = Kind(
    "text file, or list of names",
    any_of({"type": "string"}, {"type": "array", "items": strings.ANY_SCALAR}),
    _read_names,
)
