"""Keeping variables that come from a web page away from the other files on the machine."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple


class Confinement(NamedTuple):
    """A file whose name uses any of these variables must be inside one of these folders."""

    variables: frozenset[str]
    folders: tuple[Path, ...]  # Absolute paths, with links followed.


_current: ContextVar[Confinement | None] = ContextVar("confinement", default=None)


@contextmanager
def confined(confinement: Confinement) -> Iterator[None]:
    """Apply a confinement to every scene that this thread binds inside the block."""
    earlier = _current.set(confinement)
    try:
        yield
    finally:
        _current.reset(earlier)


def may_open(path: Path, variables: Iterable[str]) -> bool:
    """Whether a file may be opened, given its real path and the variables that its name uses."""
    confinement = _current.get()
    if confinement is None or confinement.variables.isdisjoint(variables):
        return True
    return any(path.is_relative_to(folder) for folder in confinement.folders)
