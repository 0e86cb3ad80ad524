"""Collecting every problem in a scene, so that one run shows them all."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from fireworks_render.errors import MediaError, Place, Problem, SceneError
from fireworks_render.scene import limits

T = TypeVar("T")
R = TypeVar("R")

LONGEST_NAME = 100  # Longer text is no misspelling, and comparing it would take long.
SLIP_LIKENESS, VARIANT_LIKENESS = 0.8, 0.55  # Shares of two names' letters that match.
SHORTEST_STEM, STEM_SHARE = 4, 0.7  # Letters, and their share of the shorter name.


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
    """A message's ending that offers the known name which was likely meant, or nothing."""
    from difflib import SequenceMatcher  # A correct scene never needs it.

    written, likeness = name.casefold()[:LONGEST_NAME], {}
    for candidate in sorted(known):
        folded = candidate.casefold()
        share = SequenceMatcher(None, folded, written).ratio()
        is_variant = share >= VARIANT_LIKENESS and _is_variant(written, folded)
        if is_variant or _is_slip(written, folded, share):
            likeness[candidate] = share
    return f"; did you mean {max(likeness, key=likeness.__getitem__)!r}?" if likeness else ""


def _is_slip(written: str, meant: str, share: float) -> bool:
    """Whether letters were swapped, missed, added or mistyped.

    The first is seldom mistyped: `weight` is not a slip for `height`, but another word.
    """
    if written[:1] not in (meant[:1], meant[1:2]) and written[1:] != meant:
        return False
    one_wrong = len(written) == len(meant) > 2 and sum(map(str.__ne__, written, meant)) == 1
    like_length = abs(len(written) - len(meant)) <= max(len(meant) // 4, 1)
    return one_wrong or sorted(written) == sorted(meant) or (like_length and share >= SLIP_LIKENESS)


def _is_variant(written: str, meant: str) -> bool:
    """Whether only the ending differs (`rotate`), or words were added or left out (`font_size`)."""
    stem = len(os.path.commonprefix([written, meant]))  # noqa: RUF071
    fewer, more = sorted((set(re.split(r"[\W_]+", name)) for name in (written, meant)), key=len)
    return stem >= max(SHORTEST_STEM, STEM_SHARE * min(len(written), len(meant))) or fewer <= more
