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
        fields = [match for match in BRACES.finditer(self.text) if not match["doubled"]]
        if not all(field["name"] for field in fields):
            raise refusal(self.text, "a brace has no partner; write {name}, or {{ for a brace")
        # A field such as {First Name} means the variable `first_name`, as that heading would.
        known = [*variables, *BUILT_IN_FIELDS]
        self._name_of_field = {}
        for field in fields:
            written = field["name"]
            self._name_of_field[written] = find_name(written, known) or written.strip()
            known.append(self._name_of_field[written])
        self.fields = list(self._name_of_field.values())
        fixed_start = self.text[: fields[0].start()] if fields else self.text
        # The underscore stands for the rest of the name, which may follow a slash.
        some_file = Path(BRACES.sub(_single_brace, fixed_start) + "_")
        #: The folder that holds all of the pattern's outputs.
        self.folder = Path(os.path.realpath(some_file.expanduser().parent))

    def fill(self, values: Mapping[str, str]) -> tuple[str, ...]:
        """Fill in the fields, and return the name split at each `{size}` that has no value.

        The render joins those parts with the size of the frame.

        No value can reach outside the folder, or make a name that some system refuses.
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
