"""Keywords, free text, and the names of files and fonts."""

import os
import re
from functools import partial
from pathlib import Path
from typing import Any, get_args

from fireworks_render.file_names import as_stored
from fireworks_render.media.text.faces import FACES
from fireworks_render.scene import limits
from fireworks_render.scene.confinement import may_open
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import (
    OFF_WORDS,
    ON_WORDS,
    VARIABLE,
    Kind,
    Schema,
    any_of,
    word_in,
)
from fireworks_render.scene.syntax.nodes import (
    Node,
    Scalar,
    excerpt,
    plain_name,
    unexpected,
)
from fireworks_render.scene.uses import Use
from fireworks_render.suggestions import near_file, near_match

ANY_SCALAR: Schema = {"type": ["string", "number", "boolean"]}
LONGEST_QUOTED_PATH = 200  # A message quotes at most this many characters of a path.
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
# A name may hold no control character. Text may hold tabs and line breaks.
FORBIDDEN_IN_NAMES = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
FORBIDDEN_IN_TEXT = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def one_of(literal_type: Any) -> Kind[Any]:
    """The kind of a keyword: one of the words of a `Literal`, in upper or lower case."""
    words: tuple[str, ...] = get_args(literal_type)
    by_name = {plain_name(word): word for word in words}
    listed = f"{', '.join(words[:-1])} or {words[-1]}"

    def read(node: Node, context: Context) -> str:
        text = context.text(node, listed)
        if plain_name(text) not in by_name:
            raise node.refusal(f"expected {listed}, not {excerpt(text)}{near_match(text, words)}")
        return by_name[plain_name(text)]

    name = ", ".join(f"`{word}`" for word in words)
    return Kind(name, any_of({"enum": list(words)}, VARIABLE), read)


def word_or(literal_type: Any, other: Kind[Any]) -> Kind[Any]:
    """The kind of a keyword from a `Literal`, or of another value that is never a word."""
    keyword = one_of(literal_type)

    def read(node: Node, context: Context) -> Any:
        text = word_in(node, context) or ""
        starts_with_letter = text[:1].isalpha()
        kind = keyword if starts_with_letter else other
        return kind.read(node, context)

    return Kind(f"{keyword.name}, or a {other.name}", any_of(keyword.schema, other.schema), read)


def _read_flag(node: Node, context: Context) -> bool:
    text = context.text(node, "true or false")
    if plain_name(text) not in (*ON_WORDS, *OFF_WORDS, "0", "1"):
        raise node.refusal(f"expected true or false, not {excerpt(text)}")
    return plain_name(text) in (*ON_WORDS, "1")


def read_text(node: Node, context: Context, use: Use = Use.WORDS) -> str:
    text = context.text(node, "text", use).replace("\r\n", "\n").replace("\r", "\n").strip("\n")
    if isinstance(node, Scalar) and node.doubt:
        raise node.refusal(node.doubt)
    if len(text) > limits.TEXT_CHARACTERS:
        raise node.refusal(
            f"this text has {len(text):,} characters; the limit is {limits.TEXT_CHARACTERS:,}"
        )
    if not text.strip() and node.variables:
        name = min(node.variables)
        raise node.refusal(
            f"this text is empty, because the variable {name!r} is empty; give it a value, "
            f"or add `if: ${name}` to leave the cue out"
        )
    if not text.strip():
        raise node.refusal("this text is empty; write something, or remove the key")
    if stray := FORBIDDEN_IN_TEXT.search(text):
        raise node.refusal(
            f"this text contains U+{ord(stray[0]):04X}, which is not printable; remove it"
        )
    return text


def _read_name(node: Node, context: Context, expected: str, use: Use) -> str:
    name = context.text(node, expected, use)
    if FORBIDDEN_IN_NAMES.search(name):
        raise node.refusal(
            f"{excerpt(name)} contains a control character, probably from a backslash inside "
            "double quotes; use forward slashes, or 'single quotes'"
        )
    if not name.strip():
        raise node.refusal(f"expected {expected}, but this is empty")
    return name


def read_file(node: Node, context: Context, use: Use = Use.FILE) -> Path:
    """Return the absolute path of an existing file, and record in the context that it is used.

    For `Use.PICTURES`, the path may also be a folder.
    """
    if not isinstance(node, Scalar):
        raise unexpected(node, "a file's name")
    name = _read_name(node, context, "a file's name", use)
    if re.match(r"[A-Za-z][A-Za-z0-9+.-]+://", name):
        raise node.refusal(f"{excerpt(name)} is a URL; download it, and name the file")
    folders = filter(None, (context.first_folder, node.folder))
    # os.path is used because the methods of Path raise errors for odd names, such as `~nobody`.
    paths = [as_stored(folder / os.path.expanduser(name)) for folder in folders]  # noqa: PTH111
    paths = [Path(os.path.realpath(path)) for path in paths]
    if context.left_out:
        return paths[0]
    variables = set(node.variables)
    for variable in node.variables:  # A variable's value may be made of further variables.
        variables.update(context.ingredients.get(variable, ()))
    paths = [path for path in paths if may_open(path, variables)]
    if not paths:
        raise node.refusal(
            f"{excerpt(name)} is outside the scene's folder, so the page may not open it by name; "
            "choose the file on the page, or give it with --var"
        )
    exists = os.path.exists if use is Use.PICTURES else os.path.isfile
    path = next(filter(exists, paths), None)
    if not path:
        raise node.refusal(_why_no_file(name, paths[0], node, use))
    context.files.append(path)
    return path


def _why_no_file(name: str, path: Path, node: Scalar, use: Use) -> str:
    if os.path.exists(path):  # noqa: PTH110
        return f"{excerpt(name)} is a folder or a device; name a file"
    hint = near_file(path)
    if node.doubt and not hint:
        hint = f"; {node.doubt}"
    if "\\" in name and os.sep != "\\":
        hint = "; separate folders with /, which works on every system"
    wanted = "folder or file" if use is Use.PICTURES else "file"
    quoted_path = excerpt(str(path), LONGEST_QUOTED_PATH)
    return f"there is no {wanted} {excerpt(name)} (looked for {quoted_path}){hint}"


def _read_font(node: Node, context: Context) -> str | Path:
    name = _read_name(
        node, context, "a font such as `serif`, a font file or a font family", Use.FONT
    ).strip()
    if name.lower().endswith(FONT_SUFFIXES) or "/" in name or "\\" in name:
        return read_file(node, context, Use.FONT)
    is_built_in = name.lower() in ("matrix", *FACES)
    return name.lower() if is_built_in else name


def _read_language(node: Node, context: Context) -> str:
    tag = context.text(node, "a language tag").strip().replace("_", "-")
    if not re.fullmatch("[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8}){0,4}", tag):
        raise node.refusal(f"expected a language tag such as ja or zh-Hant, not {excerpt(tag)}")
    return tag


FLAG = Kind("`true` or `false`", any_of({"type": "boolean"}, VARIABLE), _read_flag)
TEXT = Kind("text", ANY_SCALAR, read_text)
LABEL = Kind("text", ANY_SCALAR, partial(read_text, use=Use.OTHER))  # Text that is never drawn.
FILE = Kind("file", {"type": "string"}, read_file)
PICTURE = Kind("file", {"type": "string"}, partial(read_file, use=Use.PICTURE))
VIDEO = Kind("file", {"type": "string"}, partial(read_file, use=Use.VIDEO))
SONG = Kind("file", {"type": "string"}, partial(read_file, use=Use.SONG))
FONT = Kind("font", {"type": "string"}, _read_font)
LANGUAGE = Kind("language tag", {"type": "string"}, _read_language)
