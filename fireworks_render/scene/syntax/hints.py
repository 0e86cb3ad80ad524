"""Messages for YAML that does not say what its writer meant."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from fireworks_render.errors import Location, Problem
from fireworks_render.scene.syntax.nodes import NO_VALUE, TOO_DEEP, Scalar, excerpt
from fireworks_render.suggestions import near_file

COMMENT = re.compile(r"[ \t]+(#[^\n]{0,40})")  # The group is the start of a comment.
QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
# This finds a hex colour whose `#` starts a comment, as in `[red, #ff0000]`.
UNQUOTED_COLOR = re.compile(r"[^#]*[\[,:]\s*(#[0-9a-fA-F]{3,8})\b")
# This finds a comment that hides a closing bracket, as in `{text: We are #1}`.
HIDDEN_BRACKET = re.compile(r"[^#]*[^#\s\]}]\s+(#\S[^\[{]*[\]}])")
# A full-width colon, or a colon before an unusual space, does not end a key. YAML then joins its
# line to the next line.
FALSE_COLON = re.compile(r":[\xa0\u3000]|：")
LONGEST_LINE = 400  # Only this many characters of a line are searched, to keep it quick.
LINES_SEARCHED = 50  # The cause of a syntax error is sought in this many lines above it.

# These are messages for particular mistakes.
TAG = "YAML reads a value that starts with ! as a tag; put quotes around it"
ANCHOR = "YAML reads a word that starts with & as an anchor; put quotes around the value"
ALIAS = "YAML reads this * as an alias, but no anchor above matches; put quotes around the value"
NULL = "null is not a value; remove the key to get the default, or put quotes around the word"
COMMA = (
    "inside {} a comma ends the value, and the text after this one is not a `key: value` pair; "
    'put quotes around the value ("Hello, World"), or use a point for decimals (1.5)'
)

# Each entry is a pattern for a line that YAML rejects, and its remedy. The likeliest come first.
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
_SURROGATE_REMEDY = "write the character itself, or name the file .json if it is JSON"
_BACKSLASH_REMEDY = "inside double quotes a backslash starts an escape; use / or 'single quotes'"
_GENERAL_REMEDY = "check the indentation, and that each bracket and quote is closed"


def mark_at(line: int, column: int = 0, index: int = 0) -> yaml.Mark:
    """A position as PyYAML gives it. All three numbers count from 0."""
    return yaml.Mark("", index, line, column, None, 0)


def syntax_problem(error: yaml.MarkedYAMLError, location_of: Callable[[Any], Location]) -> Problem:
    """Turn the parser's error into a problem that names the likely mistake and its line."""
    noticed = location_of(error.problem_mark)
    cause = error.problem or ""
    if error.context == "JSON":
        return Problem(f"this is not valid JSON: {cause}", noticed)
    if "nesting" in cause:  # libyaml looks ahead, and may reach its own limit before ours.
        return Problem(TOO_DEEP, noticed)
    if "escape" in cause or "hex" in cause:
        remedy = _SURROGATE_REMEDY if "Unicode" in cause else _BACKSLASH_REMEDY
        return Problem(f"{cause}; {remedy}", noticed)
    if lost := _value_lost_to_comment(noticed.line, location_of):
        return lost

    # The parser often notices a mistake only on a later line, so earlier lines are suspects too.
    opened = location_of(error.context_mark) if error.context_mark else noticed
    # An error that is not about indentation (a block or a tab) is about an open bracket or quote.
    is_unclosed = "block" not in (error.context or "") and "tab" not in cause
    suspects = [opened, noticed] if is_unclosed else [noticed]
    # A location counts lines from 1 and a mark from 0, so subtracting 2 gives the line above.
    line_above = location_of(mark_at(line=max(noticed.line - 2, 0)))
    if FALSE_COLON.search(line_above.source_line):
        suspects.insert(0, line_above)
    for suspect in suspects:
        for pattern, remedy in _LINE_REMEDIES:
            if re.search(pattern, suspect.source_line[:LONGEST_LINE]):
                return Problem(f"this is not valid YAML: {remedy}", suspect)
    if is_unclosed and opened.line != noticed.line:
        message = f"this is not valid YAML: {cause} by line {noticed.line}; {_GENERAL_REMEDY}"
        return Problem(message, opened)
    return Problem(f"this is not valid YAML: {cause}; {_GENERAL_REMEDY}", noticed)


def _value_lost_to_comment(
    last_line: int, location_of: Callable[[Any], Location]
) -> Problem | None:
    """Look for a `#` that hides a closing bracket, which YAML notices only on a later line."""
    for index in range(max(last_line - LINES_SEARCHED, 0), last_line):
        location = location_of(mark_at(line=index))
        # Quoted text is masked, since a `#` inside quotes is harmless.
        line = QUOTED.sub(lambda quoted: "x" * len(quoted[0]), location.source_line[:LONGEST_LINE])
        if color := UNQUOTED_COLOR.match(line):
            message = f'# starts a comment; put quotes around the colour: "{color[1]}"'
            return Problem(message, replace(location, column=color.start(1) + 1))
        if words := HIDDEN_BRACKET.match(line):
            message = "# starts a comment, which hides the rest of the line; put quotes around it"
            return Problem(message, replace(location, column=words.start(1) + 1))
    return None


def _may_be_accidental(comment: str) -> bool:
    """Whether a comment has no space after its `#`, as with `#ff0000` or `#1`."""
    return bool(re.match(r"#\S", comment))


def missing_value(comment: str) -> str:
    """The message for a key with no value. `comment` is the rest of its line."""
    if not _may_be_accidental(comment):
        return NO_VALUE
    return f'# starts a comment, so this value is lost; put quotes around it: "{comment.rstrip()}"'


def doubt(unquoted: str, comment: str) -> str:
    """Explain why unquoted text may differ from what its writer meant, or else return ""."""
    if _may_be_accidental(comment):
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
    """The message for an entry inside braces that has a key but no colon."""
    if ":" in text:
        return f"put a space after the colon in {excerpt(text)}, or quotes around the whole value"
    return f"{excerpt(text)} has no value; write `key: value`, or put quotes around text with {{ }}"


def duplicate(first: Scalar) -> str:
    return (
        f"duplicate key {excerpt(first.text)}: it is also on line {first.location.line}; keep one"
    )


def unreadable(path: Path, error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return f"there is no such file{near_file(path)}"
    return f"cannot read this file: {getattr(error, 'strerror', None) or error}"
