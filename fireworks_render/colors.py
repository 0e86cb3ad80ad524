"""The parser of CSS colours, for scenes, SVG drawings and the catalogue."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from coloraide import Color

HEX_DIGITS = r"(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})"
RGB_OR_HSL = re.compile(r"(?P<function>rgb|hsl)a?\((?P<arguments>.*)\)")
MOST_CHARACTERS = 200  # No colour needs a longer text than this.
DECIMALS = 12  # Channels are rounded, to remove the error of converting between colour spaces.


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
    """Return the named colours of CSS."""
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
    if len(text) > MOST_CHARACTERS:
        return None
    try:
        return to_rgba(in_own_space(text))
    except (ValueError, OverflowError):
        return None


def in_own_space(text: str) -> Color:
    """Parse a colour, and keep the colour space that it is written in. Raises ValueError."""
    from coloraide import Color  # It is slow to import, and most colours are names or hex.

    # People mix commas, spaces and percentages more freely than CSS allows. So rgb() and hsl()
    # are rewritten in the form `rgb(1 2 3 / 0.5)`, which is the most tolerant.
    if call := RGB_OR_HSL.fullmatch(text):
        arguments = re.split(r"\s*[,/]\s*|\s+", call["arguments"].strip())
        channels = " ".join(arguments[:3])
        channels_and_alpha = " / ".join([channels, *arguments[3:]])
        text = f"{call['function']}({channels_and_alpha})"
    return Color(text)


def to_rgba(color: Color) -> Rgba:
    """Convert a colour to sRGB. A colour outside sRGB is clipped, as browsers do."""
    clipped = color.convert("srgb").clip()
    channels = [*clipped.coords(nans=False), clipped.alpha(nans=False)]
    return Rgba(*(round(channel, DECIMALS) for channel in channels))
