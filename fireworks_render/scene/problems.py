"""Collecting every problem in a scene, so that one run shows them all."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from fireworks_render.errors import MediaError, Place, Problem, SceneError
from fireworks_render.scene import limits

T = TypeVar("T")
R = TypeVar("R")

LONGEST_NAME = 100  # Longer text is no misspelling, and comparing it would take long.


class Report:
    """Problems so far. `with report:` adds the block's SceneError and carries on after it.

    An error with no problems stands for one that was told already: it fails, and adds nothing.
    """

    def __init__(self) -> None:
        self._problems: dict[Problem, None] = {}
        self._failed = False

    def __enter__(self) -> None:
        pass

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> bool:
        if isinstance(error, SceneError):
            self.add(error)
        return isinstance(error, SceneError)

    @property
    def full(self) -> bool:
        return len(self._problems) > limits.PROBLEMS

    def add(self, error: SceneError) -> None:
        self._failed = True
        self._problems.update(dict.fromkeys(error.problems))

    def error(self) -> SceneError:
        return SceneError(*self._problems)

    def check(self) -> None:
        if self._failed:
            raise self.error()


def gather(read: Callable[[T], R], items: Iterable[T]) -> tuple[R, ...]:
    """Read each item, and raise the problems of them all."""
    report, results = Report(), []
    for item in items:
        with report:
            results.append(read(item))
        if report.full:
            break
    report.check()
    return tuple(results)


@contextmanager
def blaming(place: Place) -> Iterator[None]:
    """Tell a fault in a picture, font, sound or text at the place that names it."""
    try:
        yield
    except MediaError as error:
        raise SceneError(Problem(str(error), place)) from None


def in_reading_order(error: SceneError) -> SceneError:
    """The same problems from the top of each file down, and not too many of them."""

    def position(problem: Problem) -> tuple[str, int, int]:
        place = problem.place
        return (place.file, place.line, place.column) if place and place.line else ("", 0, 0)

    problems = sorted(error.problems, key=position)
    if len(problems) > limits.PROBLEMS:
        problems[limits.PROBLEMS :] = [Problem(f"stopped after {limits.PROBLEMS} problems")]
    return SceneError(*problems)


def near_match(name: str, known: Iterable[str]) -> str:
    """A message's ending that offers the most similar known name, or nothing."""
    from difflib import get_close_matches  # A correct scene never needs it.

    folded = {candidate.casefold(): candidate for candidate in sorted(known)}
    matches = get_close_matches(name.casefold()[:LONGEST_NAME], folded, n=1)
    return f"; did you mean {folded[matches[0]]!r}?" if matches else ""
