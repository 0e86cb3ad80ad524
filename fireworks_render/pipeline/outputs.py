"""What an output's name asks for, and which existing files it may replace."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fireworks_render.encode.formats import FORMATS, Y4M, Format
from fireworks_render.encode.signature import is_signed
from fireworks_render.errors import refusal

STDOUT = "-"
SIZE_FIELD = "{size}"
LETTER = r"[^\W\d_]"
# This matches `%d` or `%04d`, but not the start of a word, as in `50%done.png`.
FRAME_NUMBER = re.compile(rf"%0?(?P<digits>[0-9]{{0,2}})d(?!{LETTER})")


@dataclass(frozen=True)
class OutputName:
    """An output's name, in which the size of the frame is not filled in yet."""

    parts: tuple[str, ...]  # The text before, between and after its `{size}` fields.
    is_default: bool = False  # True if the user did not choose the name.

    @classmethod
    def of(cls, given: str | os.PathLike[str] | OutputName) -> OutputName:
        if isinstance(given, OutputName):
            return given
        return cls(tuple(os.fspath(given).split(SIZE_FIELD)))

    @property
    def has_size(self) -> bool:
        return len(self.parts) > 1

    @property
    def text(self) -> str:
        return SIZE_FIELD.join(self.parts)

    def with_size(self, width: int, height: int) -> str:
        return f"{width}x{height}".join(self.parts)


@dataclass(frozen=True)
class Output:
    """Where a render writes: a file, a numbered sequence of files, or stdout."""

    name: str  # The name as the user wrote it.
    format: Format
    path: Path | None  # The absolute path, with links followed. It is None for stdout.

    @property
    def is_sequence(self) -> bool:
        return not self.format.moving and bool(FRAME_NUMBER.search(Path(self.name).name))

    def file_name(self, frame: int) -> str:
        """Return the name of the file that holds a frame."""
        name = self.path.name if self.path else self.name
        if not self.is_sequence:
            return name
        return FRAME_NUMBER.sub(lambda match: str(frame).zfill(int(match["digits"] or 0)), name)

    def could_replace(self, file: Path) -> bool:
        if self.path is None:
            return False
        if not self.is_sequence:
            return _is_same_file(self.path, file)
        # Any run of digits in the file's name, or the end of such a run, may be a frame number.
        # The look-ahead finds overlapping matches: "123" gives 123, 23 and 3.
        numbers = map(int, re.findall(r"(?=([0-9]+))", file.name))
        frame_files = (self.path.with_name(self.file_name(number)) for number in numbers)
        return any(_is_same_file(frame_file, file) for frame_file in frame_files)


def read_output(given: str | os.PathLike[str]) -> Output:
    """Check an output's name. Raise SceneError for an unknown extension or an unusable path."""
    name = os.fspath(given)
    if name == STDOUT:
        return Output(name, Y4M, None)
    try:
        path = Path(os.path.realpath(Path(name).expanduser()))
        nearest_existing = next(place for place in (path, *path.parents) if place.exists())
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", error)
        raise refusal(name, f"this cannot be the name of a file: {cause}") from error
    if path.is_dir() or name.endswith(("/", os.sep)):
        raise refusal(name or "-o", "this is a folder; name a file in it, such as show.mp4")
    if nearest_existing == path and not path.is_file():
        message = "this is not an ordinary file; to write to a pipe or device, use `-o -`"
        raise refusal(name, message)
    if nearest_existing != path and not nearest_existing.is_dir():
        raise refusal(name, f"{nearest_existing} is a file, so it cannot be used as a folder")
    extension = Path(name).suffix.lower().removeprefix(".")
    if extension not in FORMATS:
        known = " ".join(f".{suffix}" for suffix in FORMATS)
        raise refusal(name, f"the extension chooses the format; use one of {known}")
    return Output(name, FORMATS[extension], path)


def refuse_foreign_file(output: Output) -> None:
    """A name that the user did not choose may replace only a file that fwrender has made."""
    if output.path and output.path.exists() and not is_signed(output.path, output.format):
        raise refusal(
            output.name,
            "a file with this default name exists, and it is not marked as made by fwrender; "
            "choose the output's name with -o",
        )


def refuse_clashes(outputs: Sequence[Output], inputs: Sequence[Path]) -> None:
    """Refuse an output that would replace an input or another output."""
    for index, output in enumerate(outputs):
        for file in inputs:
            if output.could_replace(file):
                cause = f"this output would replace {file.name}, which the scene uses"
                raise refusal(output.name, f"{cause}; choose another name with -o")
        for other in (*outputs[:index], *outputs[index + 1 :]):
            if other.path == output.path or (other.path and output.could_replace(other.path)):
                message = "two outputs name the same file; give each output a different name"
                raise refusal(output.name, message)


def _is_same_file(one: Path, other: Path) -> bool:
    return one == other or (one.exists() and other.exists() and one.samefile(other))
