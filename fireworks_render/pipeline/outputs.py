"""What an output's name asks for: a format, and a file, a numbered sequence or stdout."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fireworks_render.encode.formats import FORMATS, Y4M, Format
from fireworks_render.errors import refusal

STDOUT = "-"
# `%d` or `%04d`, but not the start of a word, as in `50%done.png`.
NUMBER = re.compile(r"%0?([0-9]{0,2})d(?![^\W\d_])")


@dataclass(frozen=True)
class Output:
    """One `-o`."""

    name: str  # As it was given.
    format: Format
    path: Path | None  # Absolute, with links followed; None for stdout.

    @property
    def is_sequence(self) -> bool:
        return not self.format.moving and bool(NUMBER.search(Path(self.name).name))

    def file_name(self, frame: int) -> str:
        """The name of the file that holds a frame."""
        name = self.path.name if self.path else self.name
        if not self.is_sequence:
            return name
        return NUMBER.sub(lambda match: str(frame).zfill(int(match[1] or 0)), name)

    def claims(self, file: Path) -> bool:
        """Whether writing this output could replace that file."""
        if self.path is None:
            return False
        if not self.is_sequence:
            return _same(self.path, file)
        numbers = re.findall(r"(?=([0-9]+))", file.name)
        return any(_same(self.path.with_name(self.file_name(int(n))), file) for n in numbers)


def read_output(given: str | os.PathLike[str]) -> Output:
    """Raises SceneError if the name has no known extension, or names what cannot be replaced."""
    name = os.fspath(given)
    if name == STDOUT:
        return Output(name, Y4M, None)
    try:
        path = Path(os.path.realpath(Path(name).expanduser()))
        blocker = next(place for place in (path, *path.parents) if place.exists())
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", error)
        raise refusal(name, f"this cannot be a file's name: {cause}") from error
    if path.is_dir() or name.endswith(("/", os.sep)):
        raise refusal(name or "-o", "this is a folder; name a file in it, such as show.mp4")
    if blocker == path and not path.is_file():
        raise refusal(
            name, "this is not an ordinary file; to write to a pipe or device, use `-o -`"
        )
    if blocker != path and not blocker.is_dir():
        raise refusal(name, f"{blocker} is a file, so it cannot hold this one")
    extension = Path(name).suffix.lower().removeprefix(".")
    if extension not in FORMATS:
        known = " ".join(f".{known}" for known in FORMATS)
        raise refusal(name, f"the extension picks the format; use one of {known}")
    return Output(name, FORMATS[extension], path)


def check_clashes(outputs: Sequence[Output], inputs: Sequence[Path]) -> None:
    """Refuse an output that would replace an input, or another output."""
    for index, output in enumerate(outputs):
        for file in filter(output.claims, inputs):
            raise refusal(output.name, f"this would replace {file.name}, which the scene uses")
        for other in (*outputs[:index], *outputs[index + 1 :]):
            if other.path == output.path or (other.path and output.claims(other.path)):
                raise refusal(output.name, "two outputs name the same file; give each its own")


def _same(one: Path, other: Path) -> bool:
    return one == other or (one.exists() and other.exists() and one.samefile(other))
