"""What a file must fit: the destinations of `--for`, and the limits of `--max-size`."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from fireworks_render.catalog import read_data
from fireworks_render.encode.formats import FORMATS, Format
from fireworks_render.errors import refusal
from fireworks_render.scene import limits
from fireworks_render.suggestions import near_match

# Limits are given as one size, such as "5MB" or "gif=1MB", as a list of sizes, or by format.
GivenLimits = int | str | Sequence[int | str] | Mapping[str, int | str]

BYTE_SIZE = re.compile(
    r"(?P<number>[0-9]{1,15}(?:\.[0-9]{1,15})?|\.[0-9]{1,15})"
    r" ?(?P<prefix>[kmg]i?)?(?P<unit>b|bytes)?"
)
PREFIX_BYTES = {"k": 10**3, "m": 10**6, "g": 10**9, "ki": 2**10, "mi": 2**20, "gi": 2**30}
# A smaller number with no unit, as in `--max-size 5`, is refused, since no file is that small.
SMALLEST_BARE_NUMBER = 1000


@dataclass(frozen=True)
class Destination:
    """An entry of catalog/destinations.yaml. The default one accepts any file."""

    name: str = ""
    formats: Sequence[str] = ()
    max_size: GivenLimits = ()
    size: Sequence[int] | None = None  # The exact width and height that it requires.
    lowest_fps: int = 0
    highest_fps: int = limits.FPS
    most_frames: int | None = None
    shortest_s: float = 0
    longest_s: float = math.inf
    simple_h264: bool = False
    peak_mbps: float | None = None
    sound_kbps: int | None = None
    edit_lists: bool = True
    # This advice is shown when a GIF starts at 0 s, with no `--from` and no highlight.
    first_frame_advice: str = ""


@dataclass(frozen=True)
class FileSizeLimits:
    """The largest size of a file in bytes. A limit for a format overrides the general limit."""

    general: int | None = None
    by_format: Mapping[Format, int] = field(default_factory=dict)

    def of(self, format: Format) -> int | None:
        return self.by_format.get(format, self.general)


def find_destination(name: str) -> Destination:
    """Return the destination with this name, or raise SceneError."""
    known = read_data("destinations.yaml")
    key = name.strip().lower()
    if key not in known:
        hint = near_match(name, known) or f"; choose from {', '.join(known)}"
        raise refusal("--for", f"there is no destination {name!r}{hint}")
    return Destination(key, **known[key])


def read_size_limits(given: GivenLimits) -> FileSizeLimits:
    """Read the values of `--max-size`. Raise SceneError if a size or a format is wrong."""
    if isinstance(given, Mapping):
        given = [f"{name}={size}" for name, size in given.items()]
    general = None
    by_format = {}
    listed = given if isinstance(given, list | tuple) else [given]
    for limit in listed:
        name, equals, size = str(limit).rpartition("=")
        if equals:
            by_format[_find_format(name)] = parse_bytes(size)
        else:
            general = parse_bytes(size)
    return FileSizeLimits(general, by_format)


def parse_bytes(value: int | str) -> int:
    """Read `5MB`, `500 kB`, `8MiB` or a number of bytes. A megabyte is 1,000,000 bytes."""
    if match := BYTE_SIZE.fullmatch(str(value).strip().lower()):
        size = int(Fraction(match["number"]) * PREFIX_BYTES.get(match["prefix"], 1))
        has_unit = match["prefix"] or match["unit"]
        if size >= (1 if has_unit else SMALLEST_BARE_NUMBER):
            return size
    message = f"expected a size with its unit, such as 5MB, 500KB or gif=1.5MB, not {value!r}"
    raise refusal("--max-size", message)


def format_bytes(size: int) -> str:
    """Return a size with three significant digits and a unit, such as `1.23 MB`."""
    if size < PREFIX_BYTES["k"]:
        return f"{size} bytes"
    rounded = float(f"{size:.3g}")
    prefix = next(prefix for prefix in "gmk" if rounded >= PREFIX_BYTES[prefix])
    return f"{rounded / PREFIX_BYTES[prefix]:g} {prefix.upper()}B"


def _find_format(name: str) -> Format:
    extension = name.strip().lower().removeprefix(".")
    if extension not in FORMATS:
        hint = near_match(extension, FORMATS) or f"; choose from {', '.join(FORMATS)}"
        raise refusal("--max-size", f"there is no format {name!r}{hint}")
    return FORMATS[extension]
