"""The errors that the package raises, and the locations in users' files that they point at."""

from __future__ import annotations

import logging
import textwrap
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

# Nobody reads more problems than this, and finding a suggestion for each of them is slow.
MOST_PROBLEMS = 200
LONGEST_CAUSE = 300  # The message of an unexpected exception is cut to this many characters.

# This log warns about input that is valid, but that the user may not have intended.
log = logging.getLogger("fireworks_render")


@dataclass(frozen=True)
class Location:
    """A position in a user's input. Lines and columns count from 1, and 0 means unknown."""

    file: str  # The name of a file, or of an option such as `--size`.
    line: int = 0
    column: int = 0
    source_line: str = ""

    def __str__(self) -> str:
        if not self.line:
            return self.file
        if not self.column:
            return f"{self.file}:{self.line}"
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong. The message gives the cause and the remedy."""

    message: str
    place: Location | None = None

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class SceneError(Exception):
    """The scene, the data or the options are wrong. Nothing has been rendered."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = tuple(
            Problem(problem) if isinstance(problem, str) else problem for problem in problems
        )
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class AlreadyReportedError(SceneError):
    """Something failed because of a problem that is reported elsewhere. It adds no message."""


class RenderError(Exception):
    """Drawing, encoding or writing failed. Any output file that already existed is intact."""


class MediaError(Exception):
    """A picture, font, sound or text cannot be used. The caller adds its location."""


class Report:
    """Collects problems, so that one run can show them all.

    `with report:` catches a SceneError from its block, keeps the problems, and continues.
    """

    def __init__(self) -> None:
        self._problems: dict[Problem, None] = {}  # A dictionary serves as an ordered set.
        self._failed = False

    def __enter__(self) -> None:
        pass

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> bool:
        if isinstance(error, SceneError):
            self.add(error)
        return isinstance(error, SceneError)

    @property
    def is_full(self) -> bool:
        """Whether there are so many problems that it is useless to look for more."""
        return len(self._problems) > MOST_PROBLEMS

    def add(self, error: SceneError) -> None:
        self._failed = True
        self._problems.update(dict.fromkeys(error.problems))

    def error(self) -> SceneError:
        """One error that holds all the problems so far."""
        return SceneError(*self._problems)

    def check(self) -> None:
        """Raise SceneError if anything has failed."""
        if self._failed:
            raise self.error()


def gather(read: Callable[[T], R], items: Iterable[T]) -> tuple[R, ...]:
    """Call `read` on every item. If any call fails, raise the problems of all of them."""
    report = Report()
    results = []
    for item in items:
        with report:
            results.append(read(item))
        if report.is_full:
            break
    report.check()
    return tuple(results)


@contextmanager
def blaming(location: Location) -> Iterator[None]:
    """Turn a MediaError from the `with` block into a SceneError that points at `location`."""
    try:
        yield
    except MediaError as error:
        raise SceneError(Problem(str(error), location)) from None


def in_reading_order(error: SceneError) -> SceneError:
    """The same error, with its problems sorted by file and line, and cut to a readable number."""

    def position(problem: Problem) -> tuple[str, int, int]:
        location = problem.place
        if location and location.line:
            return location.file, location.line, location.column
        return "", 0, 0

    problems = sorted(error.problems, key=position)
    if len(problems) > MOST_PROBLEMS:
        problems[MOST_PROBLEMS:] = [Problem(f"stopped after {MOST_PROBLEMS} problems")]
    return SceneError(*problems)


def refusal(option: str, message: str) -> SceneError:
    """Build an error that has no line number. `option` may also be the name of a file."""
    return SceneError(Problem(message, Location(option)))


def unforeseen(error: BaseException) -> str:
    """Describe an unexpected exception in one line, and say where in this package it arose."""
    package = str(Path(__file__).parent)
    stack = traceback.extract_tb(error.__traceback__)
    our_calls = [call for call in stack if call.filename.startswith(package)]
    where = f" at {Path(our_calls[-1].filename).name}:{our_calls[-1].lineno}" if our_calls else ""
    cause = textwrap.shorten(f"{type(error).__name__}: {error}", LONGEST_CAUSE)
    return f"{cause}{where}; this is a fault in fwrender, so please report it"
