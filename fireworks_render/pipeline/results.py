"""What a render made."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from fireworks_render.encode.formats import GIF
from fireworks_render.encode.gif.quality import gif_settings
from fireworks_render.pipeline.targets import Target


@dataclass(frozen=True)
class Result:
    """One finished output."""

    path: str  # As it was given.
    format: str
    width: int  # Of a frame; on a contact sheet, of a tile.
    height: int
    fps: Fraction
    frames: int
    sound: bool
    bytes: int | None  # All the files of a sequence; None for stdout.
    reduced: tuple[str, ...] = ()  # What was chosen in order to meet a size limit.
    # The start and end in seconds, if the file holds only the scene's `highlight`.
    highlight: tuple[float, float] | None = None


def result(made: Target, wanted: Target, size_bytes: int | None) -> Result:
    """Describe an output, and how it differs from what it would be with no size limit."""
    encoding, original = made.encoding, wanted.encoding
    reduced = []
    if (encoding.width, encoding.height) != (original.width, original.height):
        reduced.append(f"size {encoding.width}x{encoding.height}")
    if encoding.fps != original.fps:
        reduced.append(f"{float(encoding.fps):.3g} fps")
    if encoding.loss:
        reduced.append(f"quality {1 - encoding.loss:.0%}")
    if encoding.format == GIF and gif_settings(encoding).colors < gif_settings(original).colors:
        reduced.append(f"{gif_settings(encoding).colors} colours")
    if encoding.sound_kbps != original.sound_kbps:
        reduced.append(f"sound {encoding.sound_kbps} kbit/s")
    passage = made.plan.highlight if made.is_highlight else None
    return Result(
        path=made.output.name,
        format=encoding.format.name,
        width=encoding.width,
        height=encoding.height,
        fps=encoding.fps,
        frames=len(made.frames),
        sound=bool(encoding.sound_kbps),
        bytes=size_bytes,
        reduced=tuple(reduced),
        highlight=(float(passage.start), float(passage.end)) if passage else None,
    )
