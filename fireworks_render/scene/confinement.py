"""Limiting which files a scene may open when a web page supplies the values of its variables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple


class Confinement(NamedTuple):
    """A file whose name uses any of these variables must be inside one of these folders."""

    variables: frozenset[str]
    folders: tuple[Path, ...]  # These paths are absolute, and have no symbolic links.


_current: ContextVar[Confinement | None] = ContextVar("confinement", default=None)


@contextmanager
def confined(confinement: Confinement) -> Iterator[None]:
    """Apply a confinement to every scene that this thread loads inside the `with` block."""
    token = _current.set(confinement)
    try:
        yield
    finally:
        _current.reset(token)


def may_open(path: Path, variables: Iterable[str]) -> bool:
    """Whether a file may be opened, given its real path and the variables that its name uses."""
    confinement = _current.get()
    if confinement is None or confinement.variables.isdisjoint(variables):
        return True
    return any(path.is_relative_to(folder) for folder in confinement.folders)
