"""The words for problems and results."""

from __future__ import annotations

import unicodedata
from typing import TYPE_CHECKING

from fireworks_render.errors import Location, Problem

if TYPE_CHECKING:
    from fireworks_render.pipeline.render import Result

# Characters quoted either side of a problem; a JSON scene may be one long line.
CONTEXT = 70


def printable(text: str) -> str:
    """Text that cannot steer the terminal: one visible character for each control code."""
    return "".join(
        " " if c == "\t" else "?" if unicodedata.category(c) == "Cc" and c != "\n" else c
        for c in text
    )


def problem_text(problem: Problem) -> str:
    """`file:line:column: message`, then the line and a caret."""
    place = problem.place
    if place is None:
        return f"error: {problem}"
    return f"{problem}\n{_quotation(place)}" if place.source_line.strip() else str(problem)


def result_text(result: Result) -> str:
    """One line about a finished output."""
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
    line, split = place.source_line.rstrip("\r\n"), max(place.column - 1, 0)
    before = "..." * (split > CONTEXT) + line[max(split - CONTEXT, 0) : split]
    after = line[split : split + CONTEXT] + "..." * (len(line) > split + CONTEXT)
    caret = f"\n    {' ' * _columns(before)}^" if place.column else ""
    return f"    {before}{after}{caret}"


def _columns(text: str) -> int:
    """How wide text is on a terminal."""
    marks = sum(unicodedata.category(c) in ("Mn", "Me", "Cf") for c in text)
    return len(text) - marks + sum(unicodedata.east_asian_width(c) in "WF" for c in text)
