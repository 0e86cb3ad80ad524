"""The units of work, which are the same on this machine and on a cluster.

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

PIECE_FILE = "piece"  # The name of the file that `make_segment` or `make_sound` writes.


def make_segment(segment: Target, folder: Path, control: Control) -> None:
    """Encode frames without sound. The first is a key frame, so that segments can be joined."""
    write_frames([segment.moved_to(folder / PIECE_FILE)], control, segment.output.name)


def make_sound(target: Target, folder: Path, control: Control) -> None:
    write_sound(target, folder / PIECE_FILE, control.cancelled)


def make_whole(targets: Sequence[Target], folder: Path, control: Control) -> list[Result]:
    """Do an ordinary render. Each target's files go in a subfolder named by its index."""
    moved = [
        target.moved_to(folder / str(index) / target.output.path.name)
        for index, target in enumerate(targets)
        if target.output.path
    ]
    return write_targets(moved, control)
