"""The places that `--for` knows, and what each accepts."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from fireworks_render.catalog import read_data
from fireworks_render.errors import refusal
from fireworks_render.scene import limits
from fireworks_render.scene.problems import near_match


@dataclass(frozen=True)
class Destination:
    """An entry of catalog/destinations.yaml. With no arguments: anywhere, which takes anything."""

    name: str = ""
    formats: Sequence[str] = ()
    max_size: str | None = None
    size: Sequence[int] | None = None  # Exactly this width and height.
    lowest_fps: int = 0
    highest_fps: int = limits.FPS
    most_frames: int | None = None
    shortest_s: float = 0
    longest_s: float = math.inf
    simple_h264: bool = False
    peak_mbps: float | None = None
    sound_kbps: int | None = None
    edit_lists: bool = True
    advice: str = ""


def find_destination(name: str) -> Destination:
    """Raises SceneError if there is none of that name."""
    known = read_data("destinations.yaml")
    if (key := name.strip().lower()) in known:
        return Destination(key, **known[key])
    hint = near_match(name, known) or f"; choose from {', '.join(known)}"
    raise refusal("--for", f"unknown destination {name!r}{hint}")
