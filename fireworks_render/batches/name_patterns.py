"""Output names with fields: `out/{name}.mp4`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from pathvalidate import sanitize_filename

from fireworks_render.batches.data.columns import Columns
from fireworks_render.errors import refusal
from fireworks_render.pipeline.outputs import STDOUT

OWN_FIELDS = ("row", "seed")
# A doubled brace, `{name}`, `{row:04}`, or a brace on its own.
FIELD = re.compile(r"(?P<brace>\{\{|\}\})|\{(?P<name>[^{}]+?)(?::0(?P<digits>[0-9]))?\}|[{}]")
# What would hide a file, pass for a home folder or an option, or number a sequence.
MISLEADING = re.compile(r"^[.~-]+|%(?=[0-9]*d)")
SIZE_GAP = "\0"  # It marks where the size goes, since no file name can hold this character.
VALUE_BYTES = 100  # Two values and their trimmings then fit in the 255 that disks allow a name.


class NamePattern:
    """One `-o` of a batch."""

    def __init__(self, given: str | os.PathLike[str], variables: Iterable[str] = ()) -> None:
        self.text = os.fspath(given)
        if self.text == STDOUT:
            raise refusal("-o -", "a batch writes files; try -o 'out/{row}.mp4'")
        uses = [use for use in FIELD.finditer(self.text) if not use["brace"]]
        if not all(use["name"] for use in uses):
            raise refusal(self.text, "a brace has no partner; write {name}, or {{ for a brace")
        # A field may be spelled like the column's heading, and still mean the scene's variable.
        known = Columns([*variables, *OWN_FIELDS])
        self._meanings = {u["name"]: known.name_of(u["name"]) or u["name"].strip() for u in uses}
        self.fields = list(self._meanings.values())
        fixed = FIELD.sub(_single, self.text[: uses[0].start()] if uses else self.text)
        #: The folder that holds all of its outputs.
        self.folder = Path(os.path.realpath(Path(f"{fixed}_").expanduser().parent))

    def fill(self, values: Mapping[str, str]) -> tuple[str, ...]:
        """The name, split at each `{size}` that the values leave for the render to fill in.

        No value can reach outside the folder, or make a name that some system refuses.
        """

        def text_of(use: re.Match[str]) -> str:
            if use["brace"]:
                return _single(use)
            name = self._meanings[use["name"]]
            if name == "size" and name not in values:
                return SIZE_GAP
            return _safe(values[name]).rjust(int(use["digits"] or 0), "0")

        return tuple(FIELD.sub(text_of, self.text).split(SIZE_GAP))


def _single(doubled: re.Match[str]) -> str:
    return doubled[0][0]


def _safe(value: str) -> str:
    text = " ".join(value.encode(errors="replace").decode().split())
    name = sanitize_filename(
        text, "_", platform="universal", max_len=VALUE_BYTES, fs_encoding="utf-8"
    )
    return MISLEADING.sub("_", name) or "_"
