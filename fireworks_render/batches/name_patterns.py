"""Output names with fields, such as `out/{name}.mp4`."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from pathvalidate import sanitize_filename

from fireworks_render.batches.data.columns import find_name
from fireworks_render.errors import refusal
from fireworks_render.pipeline.outputs import STDOUT

BUILT_IN_FIELDS = ("row", "seed")
BRACES = re.compile(
    r"""
      (?P<doubled>\{\{|\}\})                            # A literal brace.
    | \{(?P<name>[^{}]+?)(?::0(?P<digits>[0-9]))?\}     # {name} or {row:04}.
    | [{}]                                              # A brace with no partner.
    """,
    re.VERBOSE,
)
MISLEADING_CHARACTERS = re.compile(
    r"^[.~-]+"  # These would hide the file, or look like a home folder or an option.
    r"|%(?=[0-9]*d)"  # `%04d` would turn the name into a sequence of frames.
)
# A file's name can have 255 bytes. This limit leaves room for two values and the text around them.
MOST_VALUE_BYTES = 100
SIZE_MARK = "\0"  # It marks where the size goes, since no file name can hold this character.


class NamePattern:
    """The pattern that one `-o` option gives for the names of a batch's outputs."""

    def __init__(self, given: str | os.PathLike[str], variables: Sequence[str] = ()) -> None:
        self.text = os.fspath(given)
        if self.text == STDOUT:
            raise refusal("-o -", "a batch writes files; try -o 'out/{row}.mp4'")
        field_matches = [match for match in BRACES.finditer(self.text) if not match["doubled"]]
        if not all(match["name"] for match in field_matches):
            raise refusal(self.text, "a brace has no partner; write {name}, or {{ for a brace")
        # A field such as {First Name} means the variable `first_name`, as that heading would.
        known = [*variables, *BUILT_IN_FIELDS]
        self._name_of_field = {}
        for match in field_matches:
            written = match["name"]
            self._name_of_field[written] = find_name(written, known) or written.strip()
            known.append(self._name_of_field[written])
        #: The names of the variables and built-in values that the pattern uses.
        self.fields = list(self._name_of_field.values())
        fixed_start = self.text[: field_matches[0].start()] if field_matches else self.text
        # Path drops a final slash, so the parent of "out/" would be ".". With a dummy character
        # added, the parent of "out/_" is "out".
        some_file = Path(BRACES.sub(_single_brace, fixed_start) + "_")
        #: The folder that holds all of the pattern's outputs.
        self.folder = Path(os.path.realpath(some_file.expanduser().parent))

    def fill(self, values: Mapping[str, str]) -> tuple[str, ...]:
        """Fill in the fields, and return the name split at each `{size}` that has no value.

        The render joins those parts with the size of the frame.

        Each value is sanitised here, so that it cannot lead out of the folder or make a name that
        some operating system refuses.
        """

        def replacement(match: re.Match[str]) -> str:
            if match["doubled"]:
                return _single_brace(match)
            name = self._name_of_field[match["name"]]
            if name == "size" and name not in values:
                return SIZE_MARK
            least_digits = int(match["digits"] or 0)
            return _safe_name(values[name]).rjust(least_digits, "0")

        return tuple(BRACES.sub(replacement, self.text).split(SIZE_MARK))


def _single_brace(doubled: re.Match[str]) -> str:
    return doubled.group()[0]


def _safe_name(value: str) -> str:
    encodable = value.encode(errors="replace").decode()
    one_line = " ".join(encodable.split())
    name = sanitize_filename(
        one_line, "_", platform="universal", max_len=MOST_VALUE_BYTES, fs_encoding="utf-8"
    )
    return MISLEADING_CHARACTERS.sub("_", name) or "_"
