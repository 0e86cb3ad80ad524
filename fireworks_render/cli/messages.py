"""The text that is printed for problems and results."""

from __future__ import annotations

import unicodedata
from typing import TYPE_CHECKING

from fireworks_render.errors import Location, Problem

if TYPE_CHECKING:
    from fireworks_render.pipeline.render import Result

# How many characters are quoted on each side of a problem. A JSON scene may be one long line.
QUOTED_CHARACTERS = 70
ZERO_WIDTH_CATEGORIES = ("Mn", "Me", "Cf")  # Combining marks and formatting characters.
DOUBLE_WIDTH_CLASSES = ("W", "F")  # Wide and full-width characters.


def printable(text: str) -> str:
    """Replace each control code with one visible character, so that it cannot steer a terminal."""
    return "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    if character == "\t":
        return " "
    is_control = unicodedata.category(character) == "Cc" and character != "\n"
    return "?" if is_control else character


def problem_text(problem: Problem) -> str:
    """Return `file:line:column: message`, followed by the source line and a caret."""
    place = problem.place
    if place is None:
        return f"error: {problem}"
    return f"{problem}\n{_quotation(place)}" if place.source_line.strip() else str(problem)


def result_text(result: Result) -> str:
    """Return one line about a finished output."""
    from fireworks_render.pipeline.destinations import format_bytes

    size = f"{result.width}x{result.height}"
    facts = [f"{result.frames} frames of {size}" if result.frames > 1 else size]
    if result.sound:
        facts.append("sound")
    if result.bytes is not None:
        facts.append(format_bytes(result.bytes))
    name = "stdout" if result.bytes is None else result.path
    text = f"Wrote {name}: {', '.join(facts)}"
    if result.reduced:
        text += f"; to fit, chose {', '.join(result.reduced)}"
    if result.highlight:
        start, end = result.highlight
        text += f"; it shows the highlight, {start:g} to {end:g} s (--from 0 gives the whole clip)"
    return text


def _quotation(place: Location) -> str:
    line = place.source_line.rstrip("\r\n")
    caret_index = max(place.column - 1, 0)
    before = line[:caret_index]
    after = line[caret_index:]
    if len(before) > QUOTED_CHARACTERS:
        before = "..." + before[-QUOTED_CHARACTERS:]
    if len(after) > QUOTED_CHARACTERS:
        after = after[:QUOTED_CHARACTERS] + "..."
    caret = f"\n    {' ' * _terminal_width(before)}^" if place.column else ""
    return f"    {before}{after}{caret}"


def _terminal_width(text: str) -> int:
    zero_width = sum(1 for char in text if unicodedata.category(char) in ZERO_WIDTH_CATEGORIES)
    double_width = sum(
        1 for char in text if unicodedata.east_asian_width(char) in DOUBLE_WIDTH_CLASSES
    )
    return len(text) - zero_width + double_width
