"""The units of work, which are the same here and on a cluster.

A task writes into an empty folder that it is given, and touches nothing else.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from fireworks_render.pipeline.files import write_sound
from fireworks_render.pipeline.passes import Control, write_frames
from fireworks_render.pipeline.render import Result, write_targets
from fireworks_render.pipeline.targets import Target

T = TypeVar("T")
Task = Callable[[Path, Control], T]

PIECE = "piece"


def make_segment(segment: Target, folder: Path, control: Control) -> None:
    """Pictures alone, starting on an IDR frame."""
    write_frames([segment.moved_to(folder / PIECE)], control, segment.output.name)


def make_sound(target: Target, folder: Path, control: Control) -> None:
    write_sound(target, folder / PIECE, control.cancelled)


def make_whole(targets: Sequence[Target], folder: Path, control: Control) -> list[Result]:
    """An ordinary render. The files of the nth target go in the folder `n`."""
    moved = [
        target.moved_to(folder / str(n) / target.output.path.name)
        for n, target in enumerate(targets)
        if target.output.path
    ]
    return write_targets(moved, control)
