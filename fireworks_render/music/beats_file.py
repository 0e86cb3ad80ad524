"""The file of beats that `fwrender beats` writes and `music.beats` reads.

A line is a time in seconds with an optional place in the bar, or one of Audacity's labels: a start,
an end and a text, between tabs.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

import webencodings

from fireworks_render.errors import Place, Problem, SceneError
from fireworks_render.media.file_cache import cached_by_file
from fireworks_render.music.rulers import BEATS_IN_BAR
from fireworks_render.music.song import Beat

MOST_BYTES = 10_000_000  # A day of quick beats.
LAST_SECOND = 86_400
CLOSEST_S, FURTHEST_S = 0.05, 60  # Between beats, as they usually come.
LAST_PLACE = 32
SECONDS = re.compile(r"\+?(?:[0-9]{1,9}(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[-+]?[0-9]{1,2})?", re.I)
PLACE = re.compile(r"([0-9]{1,2})(?:[.,]0*(?:e\+?0+)?)?")
EXAMPLE = "a line is seconds and, if you like, the place in the bar, as in `12.48 1`"


def beats_text(beats: Iterable[Beat]) -> str:
    return "".join(f"{time:.3f}\t{place}\n" for time, place in beats)


@cached_by_file
def read_beats(path: Path) -> tuple[Beat, ...]:
    """Raises SceneError at the first wrong line. Beats with no place are counted in fours."""
    times, places = list[float](), list[int | None]()
    for line, fields in _rows(path):
        time, place = _read_row(fields, line)
        if times and time - times[-1] < CLOSEST_S:
            cause = f"{time:g} s does not come {CLOSEST_S} s or more after {times[-1]:g} s"
            raise SceneError(Problem(f"{cause}; list each beat once, in order, in seconds", line))
        times.append(time)
        places.append(place)
    if len(times) < 2 or times[1] - times[0] > FURTHEST_S:
        cause = "fewer than two beats" if len(times) < 2 else "beats over a minute apart"
        raise SceneError(Problem(f"this file has {cause}; {EXAMPLE}", Place(str(path))))
    return tuple(map(Beat, times, _counted(places)))


def _rows(path: Path) -> Iterator[tuple[Place, list[str]]]:
    """The fields of each line that has any, but for a header, which has no digits."""
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    # Only digits matter, so a label may be in any encoding.
    text = unicodedata.normalize("NFKC", webencodings.decode(data, "utf-8")[0])
    if len(data) > MOST_BYTES or "\0" in text:
        raise SceneError(Problem(f"this is not a list of beats; {EXAMPLE}", Place(str(path))))
    lines = [line.partition("#")[0].strip() for line in text.splitlines()]
    # Commas part the fields only in a file that has no decimal ones.
    has_points = any(re.match(r'"?[0-9]*\.[0-9]', line) for line in lines)
    separator = r"\s*[,;]\s*|\s+" if has_points else r"\s*;\s*|,?\s+"
    has_begun = False
    for number, line in enumerate(lines, 1):
        fields = [field for field in re.split(separator, line.replace('"', "")) if field]
        has_begun = has_begun or bool(re.search("[0-9]", line))
        # Audacity puts a label's frequencies on a line of their own, after a backslash.
        if fields and has_begun and fields[0] != "\\":
            yield Place(str(path), number, 1, line), fields


def _read_row(fields: list[str], line: Place) -> tuple[float, int | None]:
    first, *rest = fields
    time = _seconds(first)
    if time is None or time > LAST_SECOND:
        raise SceneError(Problem(f"{first[:20]!r} is not a time in a song; {EXAMPLE}", line))
    end = _seconds(rest[0]) if rest else None
    # Audacity writes both times with six decimals, and then any text.
    if end is not None and end >= time and (len(rest) == 2 or re.search("[.,][0-9]{6}$", rest[0])):
        return time, _place(rest[1]) if len(rest) == 2 else None
    if rest and (len(rest) > 1 or not _place(rest[0])):
        found = " ".join(rest)[:20]
        raise SceneError(Problem(f"{found!r} is not a place in a bar, from 1; {EXAMPLE}", line))
    return time, _place(rest[0]) if rest else None


def _seconds(text: str) -> float | None:
    return float(text.replace(",", ".")) if SECONDS.fullmatch(text) else None


def _place(text: str) -> int | None:
    match = PLACE.fullmatch(text)
    return int(match[1]) if match and 1 <= int(match[1]) <= LAST_PLACE else None


def _counted(places: list[int | None]) -> Iterator[int]:
    """Fill in places by counting on from those given. Outside them, bars are like the first."""
    given = [(index, place) for index, place in enumerate(places) if place] or [(0, 1)]
    starts = sorted({index + 1 - place for index, place in given})
    metre = starts[1] - starts[0] if len(starts) > 1 else max(BEATS_IN_BAR, given[-1][1])
    count = given[0][1] - given[0][0] - 1
    for index, place in enumerate(places):
        is_between = given[0][0] < index < given[-1][0]
        count = place or (count + 1 if is_between else count % metre + 1)
        yield count
