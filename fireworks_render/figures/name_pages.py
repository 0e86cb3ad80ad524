"""Dividing a list of names into pages and columns, without breaking any name."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from fireworks_render.errors import MediaError
from fireworks_render.figures.lettering import TextStyle, set_text
from fireworks_render.media.text.typesetting import COLUMN_GAP_EM, ROW_SPACING

MOST_COLUMNS = 4  # More are hard to scan, however short the names are.
# A page shrinks to fit a very long name, but not below this share of its size.
LEAST_SHRINK = 0.5


class NamePage(NamedTuple):
    names: tuple[str, ...]
    rows: int  # The names fill columns of this many rows, one column after another.


class _Room(NamedTuple):
    """The room on a page. Lengths are in units."""

    rows: int
    width: float
    column_gap: float


@lru_cache(maxsize=8)  # A scene is planned more than once, and the rows of a batch share names.
def paginate(names: tuple[str, ...], style: TextStyle) -> tuple[NamePage, ...]:
    """As few pages as hold the names at the style's size, and as evenly filled as they can be."""
    widths = [_width(name, style) for name in names]
    row_height = style.height * style.line_height * ROW_SPACING
    room = _Room(
        rows=max(math.floor(style.max_height / row_height), 1),
        width=style.max_width,
        column_gap=COLUMN_GAP_EM * style.em,
    )
    limits = range(1, room.rows * MOST_COLUMNS + 1)
    fewest_pages = len(_page_lengths(widths, room, limits[-1]))
    # The lowest limit on a page's names that needs no extra page spreads the names most evenly.
    lowest = bisect_left(
        limits[:-1], True, key=lambda limit: len(_page_lengths(widths, room, limit)) <= fewest_pages
    )
    pages = []
    first = 0
    for length in _page_lengths(widths, room, limits[lowest]):
        pages.append(NamePage(names[first : first + length], _rows_for(length, room)))
        first += length
    return tuple(pages)


def _width(name: str, style: TextStyle) -> float:
    """The width of a name on one line. Raises MediaError if it cannot be shown."""
    try:
        block, units_per_em = set_text(
            name, replace(style, rows=1, max_width=math.inf, max_height=math.inf)
        )
    except MediaError as error:
        raise MediaError(f"in the name {name!r}, {error}") from None
    width = block.box.width * units_per_em
    if not block.glyphs:
        raise MediaError(f"the name {name!r} has only invisible characters; remove it")
    if LEAST_SHRINK * width > style.max_width:
        raise MediaError(
            f"{name!r} is too long to be read on one line; write one name on each line, "
            "shorten this one, or lower `height`"
        )
    return width


def _page_lengths(widths: Sequence[float], room: _Room, limit: int) -> list[int]:
    """Fill each page in turn with as many names as fit, up to a limit."""
    lengths = []
    first = 0
    while first < len(widths):
        length = min(limit, len(widths) - first)
        while not _fits(widths[first : first + length], room):
            length -= 1
        lengths.append(length)
        first += length
    return lengths


def _fits(widths: Sequence[float], room: _Room) -> bool:
    """Whether names fit on one page. A single column always does, since it can shrink."""
    rows = _rows_for(len(widths), room)
    columns = [max(widths[first : first + rows]) for first in range(0, len(widths), rows)]
    return len(columns) == 1 or sum(columns) + room.column_gap * (len(columns) - 1) <= room.width


def _rows_for(count: int, room: _Room) -> int:
    """The rows that spread some names evenly over as few columns as hold them."""
    columns = math.ceil(count / room.rows)
    return math.ceil(count / columns)
