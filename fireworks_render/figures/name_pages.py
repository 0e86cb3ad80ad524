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

MOST_COLUMNS = 4  # More columns are hard to scan, however short the names are.
# A page shrinks to fit a very long name, but not below this share of its size.
LEAST_SHRINK = 0.5


class NamePage(NamedTuple):
    names: tuple[str, ...]
    rows: int  # The names fill columns of this many rows, one column after another.


class _PageSpace(NamedTuple):
    """The space that a page has for names. Lengths are in units."""

    rows: int
    width: float
    column_gap: float


@lru_cache(maxsize=8)  # A scene is planned more than once, and the rows of a batch share names.
def paginate(names: tuple[str, ...], style: TextStyle) -> tuple[NamePage, ...]:
    """Split the names over the fewest pages possible, filled evenly."""
    widths = [_width(name, style) for name in names]
    row_height = style.height * style.line_height * ROW_SPACING
    space = _PageSpace(
        rows=max(math.floor(style.max_height / row_height), 1),
        width=style.max_width,
        column_gap=COLUMN_GAP_EM * style.em,
    )
    max_names = _even_page_limit(widths, space)
    pages = []
    first = 0
    for length in _page_lengths(widths, space, max_names):
        pages.append(NamePage(names[first : first + length], _rows_for(length, space)))
        first += length
    return tuple(pages)


def _even_page_limit(widths: Sequence[float], space: _PageSpace) -> int:
    """Return the smallest page capacity that needs no extra page. It fills pages most evenly."""
    highest_limit = space.rows * MOST_COLUMNS
    fewest_pages = len(_page_lengths(widths, space, highest_limit))

    def needs_no_extra_page(limit: int) -> bool:
        return len(_page_lengths(widths, space, limit)) <= fewest_pages

    # This is a binary search for the first limit that passes the test.
    return bisect_left(range(highest_limit), True, lo=1, key=needs_no_extra_page)


def _width(name: str, style: TextStyle) -> float:
    """Return the width of a name on one line. Raise MediaError if it cannot be shown."""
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


def _page_lengths(widths: Sequence[float], space: _PageSpace, limit: int) -> list[int]:
    """Fill each page with at most `limit` names, and return the number of names on each."""
    lengths = []
    first = 0
    while first < len(widths):
        length = min(limit, len(widths) - first)
        while not _fits(widths[first : first + length], space):
            length -= 1
        lengths.append(length)
        first += length
    return lengths


def _fits(widths: Sequence[float], space: _PageSpace) -> bool:
    """Return whether names fit on one page. A single column always fits, since it can shrink."""
    rows = _rows_for(len(widths), space)
    column_widths = [max(widths[first : first + rows]) for first in range(0, len(widths), rows)]
    gaps = space.column_gap * (len(column_widths) - 1)
    return len(column_widths) == 1 or sum(column_widths) + gaps <= space.width


def _rows_for(count: int, space: _PageSpace) -> int:
    """Return the number of rows that spreads `count` names evenly over the fewest columns."""
    columns = math.ceil(count / space.rows)
    return math.ceil(count / columns)
