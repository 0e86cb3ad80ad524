"""The one parser of CSS colours, for scenes, SVG drawings and the catalogue."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from coloraide import Color

HEX_DIGITS = r"(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})"
RGB_OR_HSL = re.compile(r"(rgb|hsl)a?\((.*)\)")
LONGEST_SPELLING = 200  # In characters. No colour needs more.
DECIMALS = 12  # Rounding to this many removes the error of a conversion between colour spaces.


class Rgba(NamedTuple):
    """An sRGB colour with straight alpha. Each channel runs from 0 to 1."""

    r: float
    g: float
    b: float
    a: float = 1.0


def from_hex(digits: str) -> Rgba:
    """The colour of 3, 4, 6 or 8 hexadecimal digits, with or without a leading `#`."""
    digits = digits.removeprefix("#")
    if len(digits) <= 4:
        digits = "".join(digit * 2 for digit in digits)
    return Rgba(*(level / 255 for level in bytes.fromhex(digits)))


@cache
def named_colors() -> dict[str, Rgba]:
    """The colours that CSS names."""
    from PIL.ImageColor import colormap, getrgb  # Pillow is slow to import.

    named = {name: Rgba(*(level / 255 for level in getrgb(name))) for name in colormap}
    return named | {"transparent": Rgba(0.0, 0.0, 0.0, 0.0)}


@lru_cache(1024)
def parse_css_color(text: str) -> Rgba | None:
    """Read a name, a hex colour or a function such as `oklch()`. Anything else gives None."""
    text = text.strip().lower()
    if re.fullmatch(f"#{HEX_DIGITS}", text):
        return from_hex(text)
    if "(" not in text:
        return named_colors().get(text)
    if len(text) > LONGEST_SPELLING:
        return None
    try:
        return to_rgba(in_own_space(text))
    except (ValueError, OverflowError):
        return None


def in_own_space(text: str) -> Color:
    """A colour that has not yet been converted or clipped to sRGB. Raises ValueError."""
    from coloraide import Color  # It is slow to import, and most colours are names or hex.

    # People mix commas, spaces and percentages more freely than CSS allows.
    if call := RGB_OR_HSL.fullmatch(text):
        arguments = re.split(r"\s*[,/]\s*|\s+", call[2].strip())
        channels = " ".join(arguments[:3])
        text = f"{call[1]}({' / '.join([channels, *arguments[3:]])})"
    return Color(text)


def to_rgba(color: Color) -> Rgba:
    """Convert a colour to sRGB. One that lies outside sRGB is clipped, as browsers do."""
    clipped = color.convert("srgb").clip()
    channels = [*clipped.coords(nans=False), clipped.alpha(nans=False)]
    return Rgba(*(round(channel, DECIMALS) for channel in channels))
