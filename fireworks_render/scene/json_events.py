"""JSON as YAML parser events. `json` gives no positions, and libyaml rejects its escaped emoji."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from fireworks_render.scene.nodes import TOO_DEEP

TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[^\s,:"{}\[\]]+|[{}\[\]\n]')


def _mark(index: int, line: int, column: int) -> Any:
    return yaml.Mark("", index, line, column, None, 0)


def json_events(text: str) -> Iterator[yaml.Event]:
    try:
        json.loads(text, parse_int=str)  # Once it is known to be valid, its tokens tell the rest.
    except json.JSONDecodeError as error:
        mark = _mark(error.pos, error.lineno - 1, error.colno - 1)
        raise yaml.MarkedYAMLError("JSON", None, error.msg, mark) from None
    except RecursionError:
        raise yaml.MarkedYAMLError("JSON", None, TOO_DEEP, _mark(0, 0, 0)) from None
    line = line_start = 0
    for match in TOKEN.finditer(text):
        token = match[0]
        start, end = (_mark(index, line, index - line_start) for index in match.span())
        if token == "\n":
            line, line_start = line + 1, match.end()
        elif token in "{[":
            opening = yaml.MappingStartEvent if token == "{" else yaml.SequenceStartEvent
            yield opening(None, None, True, start, end, True)
        elif token in "}]":
            yield (yaml.MappingEndEvent if token == "}" else yaml.SequenceEndEvent)(start, end)
        elif token.startswith('"'):
            yield yaml.ScalarEvent(None, None, (False, True), json.loads(token), start, end, '"')
        else:
            yield yaml.ScalarEvent(None, None, (True, False), token, start, end)
