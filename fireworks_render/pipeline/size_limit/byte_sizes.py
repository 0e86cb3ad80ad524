"""File sizes as people write them. A megabyte is 1,000,000 bytes."""

import re
from fractions import Fraction

from fireworks_render.errors import refusal

SIZE = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,15})?|\.[0-9]{1,15}) ?(?:([kmg])(i)?)?(b|bytes)?")


def parse_bytes(value: int | str) -> int:
    """Read `5MB`, `500 kB`, `8MiB` or a number of bytes."""
    if match := SIZE.fullmatch(str(value).strip().lower()):
        number, prefix, binary, unit = match.groups()
        size = int(Fraction(number) * (1024 if binary else 1000) ** " kmg".index(prefix or " "))
        # No file is that small, so `--max-size 5` has lost its unit.
        if size >= (1 if prefix or unit else 1000):
            return size
    message = f"expected a size with its unit, such as 5MB, 1.5MB or 500KB, not {value!r}"
    raise refusal("--max-size", message)


def format_bytes(size: int) -> str:
    """Three figures and a unit."""
    for unit, scale in (("GB", 10**9), ("MB", 10**6), ("KB", 10**3)):
        if size >= max(1000, scale * 0.9995):
            return f"{round(size / scale, 3 - len(str(size // scale))):g} {unit}"
    return f"{size} bytes"
