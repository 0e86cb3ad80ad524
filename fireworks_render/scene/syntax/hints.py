"""What to tell someone whose YAML does not say what they meant."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from fireworks_render.errors import Place, Problem
from fireworks_render.scene.problems import near_match
from fireworks_render.scene.syntax.nodes import NO_VALUE, TOO_DEEP, Scalar, excerpt

COMMENT = re.compile(r"[ \t]+(#[^\n]{0,40})")
QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
UNQUOTED_COLOR = re.compile(r"[^#]*[\[,:]\s*(#[0-9a-fA-F]{3,8})\b")
HIDDEN_BRACKET = re.compile(r"[^#]*[^#\s\]}]\s+(#\S[^\[{]*[\]}])")
LINES_SEARCHED = 50  # How far above a syntax error its cause is looked for.
TAG = "YAML reads a value that starts with ! as a tag; put quotes around it"
ANCHOR = "YAML reads a word that starts with & as an anchor; put quotes around the value"
ALIAS = "YAML reads this * as an alias, but no anchor above matches; put quotes around the value"
NULL = "null is not a value; remove the key to get the default, or put quotes around the word"
COMMA = (
    "inside {} a comma ends the value, and what follows it is no `key: value`; "
    'put quotes around the value ("Hello, World"), or use a point for decimals (1.5)'
)

# What a line that YAML rejects looks like, and the remedy, likeliest first.
_LINE_REMEDIES = (
    (r"^ *\t", "a tab cannot indent YAML; use spaces"),
    (r"^```", "remove the ``` lines, which belong to the page that the scene was copied from"),
    (r"\xa0|\u3000|\u200b", "this line has an invisible or no-break space; retype its spaces"),
    (r"[：，]", "this line has a full-width colon or comma; YAML needs : and , between values"),
    (r"\$\{", 'inside {} or [], put quotes around a value with a brace: "${First Name}"'),
    (r"[\[{].*\s#", "# starts a comment, which hides the rest of the line; put quotes around it"),
    (r":\s+[!&*@`%|>]", "put quotes around a value that starts with one of ! & * @ ` % | >"),
    (r"[“”‘’]", "YAML knows only straight quotes; replace the curly ones around the value"),
    (r"^[^{\[]*:\s.*:(\s|$)", "put quotes around a value with a colon, or start a new line"),
)
_SURROGATE = "write the character itself, or name the file .json if it is JSON"
_BACKSLASH = "inside double quotes a backslash starts an escape; use / or 'single quotes'"
_GENERAL = "check the indentation, and that each bracket and quote is closed"


def syntax_problem(error: yaml.MarkedYAMLError, place_of: Callable[[Any], Place]) -> Problem:
    place, cause = place_of(error.problem_mark), error.problem or ""
    if error.context == "JSON":
        return Problem(f"this is not valid JSON: {cause}", place)
    if "nesting" in cause:  # libyaml looks ahead, and may meet its own limit before we meet ours.
        return Problem(TOO_DEEP, place)
    if "escape" in cause or "hex" in cause:
        return Problem(f"{cause}; {_SURROGATE if 'Unicode' in cause else _BACKSLASH}", place)
    if lost := _value_lost_to_comment(place.line, place_of):
        return lost
    # The parser often notices only on a later line than the one where the mistake is.
    opened = place_of(error.context_mark) if error.context_mark else place
    is_unclosed = "block" not in (error.context or "") and "tab" not in cause
    suspects = [opened, place] if is_unclosed else [place]
    above = place_of(yaml.Mark("", 0, max(place.line - 2, 0), 0, None, 0))
    if re.search(r":[\xa0\u3000]|：", above.source_line):  # No colon to YAML, so the line runs on.
        suspects.insert(0, above)
    for suspect in suspects:
        for pattern, remedy in _LINE_REMEDIES:
            if re.search(pattern, suspect.source_line[:400]):
                return Problem(f"this is not valid YAML: {remedy}", suspect)
    if is_unclosed and opened.line != place.line:
        cause, place = f"{cause} by line {place.line}", opened
    return Problem(f"this is not valid YAML: {cause}; {_GENERAL}", place)


def _value_lost_to_comment(last_line: int, place_of: Callable[[Any], Place]) -> Problem | None:
    """A `#` inside brackets hides the closing bracket, and YAML notices only on a later line."""
    for index in range(max(last_line - LINES_SEARCHED, 0), last_line):
        place = place_of(yaml.Mark("", 0, index, 0, None, 0))
        line = QUOTED.sub(lambda quoted: "x" * len(quoted[0]), place.source_line[:400])
        if color := UNQUOTED_COLOR.match(line):
            message = f'# starts a comment; put quotes around the colour: "{color[1]}"'
            return Problem(message, replace(place, column=color.start(1) + 1))
        if words := HIDDEN_BRACKET.match(line):
            message = "# starts a comment, which hides the rest of the line; put quotes around it"
            return Problem(message, replace(place, column=words.start(1) + 1))
    return None


def missing_value(comment: str) -> str:
    if not re.match(r"#\S", comment):
        return NO_VALUE
    return f'# starts a comment, so this value is lost; put quotes around it: "{comment.rstrip()}"'


def doubt(unquoted: str, comment: str) -> str:
    """Why unquoted text may not be what its writer meant, if it may not."""
    if re.match(r"#\S", comment):
        return (
            f"# starts a comment, so {excerpt(comment)} is lost; put quotes around the text, "
            "or a space after the # if it is a comment"
        )
    if "\\n" in unquoted:
        return (
            "\\n breaks a line only in \"double quotes\"; to show it as it is, use 'single quotes'"
        )
    return ""


def no_colon(text: str) -> str:
    if ":" in text:
        return f"put a space after the colon in {excerpt(text)}, or quotes around the whole value"
    return f"{excerpt(text)} has no value; write `key: value`, or put quotes around text with {{ }}"


def duplicate(first: Scalar) -> str:
    return f"duplicate key {excerpt(first.text)}: it is also on line {first.place.line}; keep one"


def near_file(path: Path) -> str:
    """A message's ending that offers a similar name from the same folder, or nothing."""
    try:
        return near_match(path.name, [neighbour.name for neighbour in path.parent.iterdir()])
    except (OSError, ValueError):
        return ""


def unreadable(path: Path, error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return f"there is no such file{near_file(path)}"
    return f"cannot read this file: {getattr(error, 'strerror', None) or error}"
