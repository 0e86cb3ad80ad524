"""The units of work, which are the same here and on a cluster.

A task writes into an empty folder that it is given, and touches nothing else.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from fireworks_render.pipeline.jobs import record
from fireworks_render.pipeline.passes import Crew, Progress, Take, shoot
from fireworks_render.pipeline.render import make
from fireworks_render.pipeline.request import Request
from fireworks_render.pipeline.results import Result
from fireworks_render.pipeline.targets import Target

T = TypeVar("T")
Task = Callable[[Path, Crew], T]

PIECE = "piece"


def make_stretch(stretch: Target, folder: Path, crew: Crew) -> None:
    """Pictures alone, starting on an IDR frame."""
    shoot([Take(stretch, folder / PIECE)], crew, stretch.output.name)


def make_sound(target: Target, folder: Path, crew: Crew) -> None:
    def is_abandoned() -> bool:
        crew.on_progress(Progress("sound", 0, 1))  # This raises, if it is.
        return False

    record(target, folder / PIECE, is_abandoned)


def make_whole(
    targets: Sequence[Target], request: Request, folder: Path, crew: Crew
) -> list[Result]:
    """An ordinary render. The files of the nth target go in the folder `n`."""
    moved = [
        replace(target, output=replace(output, path=folder / str(n) / output.path.name))
        for n, target in enumerate(targets)
        if (output := target.output).path
    ]
    return make(moved, request, crew)
