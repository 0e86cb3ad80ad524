"""The errors that the package raises, and the places in users' files that they point at."""

from __future__ import annotations

import logging
import textwrap
import traceback
from dataclasses import dataclass
from pathlib import Path

log = logging.getLogger("fireworks_render")  # For notes about what works, but may not be wanted.


@dataclass(frozen=True)
class Place:
    """A position in a user's input. Line and column count from 1; 0 means that there is none."""

    file: str
    line: int = 0
    column: int = 0
    source_line: str = ""


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong. The message gives the cause and the remedy."""

    message: str
    place: Place | None = None

    def __str__(self) -> str:
        place = self.place
        if place is None:
            return self.message
        if not place.line:
            return f"{place.file}: {self.message}"
        if not place.column:
            return f"{place.file}:{place.line}: {self.message}"
        return f"{place.file}:{place.line}:{place.column}: {self.message}"


class SceneError(Exception):
    """The scene, the data or the options are wrong. Nothing has been rendered."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = tuple(Problem(p) if isinstance(p, str) else p for p in problems)
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class RenderError(Exception):
    """Drawing, encoding or writing failed. Earlier files are intact."""


class MediaError(Exception):
    """A picture, font, sound or text cannot be used. Callers add the place that names it."""


def refusal(option: str, message: str) -> SceneError:
    """An error that blames an option, an output or a whole file."""
    return SceneError(Problem(message, Place(option)))


def unforeseen(error: BaseException) -> str:
    """One line about an exception that nothing expected, with enough to find where it arose."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if frame.filename.startswith(str(Path(__file__).parent))]
    where = f" at {Path(ours[-1].filename).name}:{ours[-1].lineno}" if ours else ""
    cause = textwrap.shorten(f"{type(error).__name__}: {error}", 300)
    return f"{cause}{where}; this is a fault in fwrender, so please report it"
