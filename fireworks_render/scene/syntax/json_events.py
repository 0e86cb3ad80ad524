"""Reading JSON as the same stream of events that the YAML parser gives.

Python's `json` module gives no positions, and libyaml rejects the way that JSON escapes emoji.
"""

import json
import re
from collections.abc import Iterator

import yaml

from fireworks_render.scene.syntax.hints import mark_at
from fireworks_render.scene.syntax.nodes import TOO_DEEP

# A token is a string, a bare value such as a number, a bracket, or a line break.
TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[^\s,:"{}\[\]]+|[{}\[\]\n]')


def json_events(text: str) -> Iterator[yaml.Event]:
    """Yield the text's events. Invalid text raises MarkedYAMLError with the context "JSON"."""
    _validate(text)
    line = 0
    line_start = 0
    for match in TOKEN.finditer(text):
        if match[0] == "\n":
            line += 1
            line_start = match.end()
            continue
        start = mark_at(line, match.start() - line_start, match.start())
        end = mark_at(line, match.end() - line_start, match.end())
        yield _event(match[0], start, end)


def _validate(text: str) -> None:
    try:
        json.loads(text, parse_int=str)  # Python refuses to convert a very long integer.
    except json.JSONDecodeError as error:
        mark = mark_at(error.lineno - 1, error.colno - 1, error.pos)
        raise yaml.MarkedYAMLError("JSON", None, error.msg, mark) from None
    except RecursionError:
        raise yaml.MarkedYAMLError("JSON", None, TOO_DEEP, mark_at(line=0)) from None


def _event(token: str, start: yaml.Mark, end: yaml.Mark) -> yaml.Event:
    marks = {"start_mark": start, "end_mark": end}
    if token == "{":
        return yaml.MappingStartEvent(
            anchor=None, tag=None, implicit=True, flow_style=True, **marks
        )
    if token == "[":
        return yaml.SequenceStartEvent(
            anchor=None, tag=None, implicit=True, flow_style=True, **marks
        )
    if token == "}":
        return yaml.MappingEndEvent(**marks)
    if token == "]":
        return yaml.SequenceEndEvent(**marks)
    is_quoted = token.startswith('"')
    return yaml.ScalarEvent(
        anchor=None,
        tag=None,
        implicit=(not is_quoted, is_quoted),
        value=json.loads(token) if is_quoted else token,
        style='"' if is_quoted else None,
        **marks,
    )
