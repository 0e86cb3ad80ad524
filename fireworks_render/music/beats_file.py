"""Reading and writing beats files. `fwrender beats` writes them and `music.beats` names one.

Each line has a time in seconds and an optional label, which usually numbers the beat in its bar.
A label file from Audacity has a start time, an end time and a label, separated by tabs.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import webencodings

from fireworks_render.errors import Location, Problem, SceneError
from fireworks_render.media.file_cache import cached_by_file
from fireworks_render.music.rulers import BEATS_IN_BAR
from fireworks_render.music.song import Beat

MOST_BYTES = 10_000_000  # This is enough for a whole day of fast beats.
LAST_SECOND = 24 * 60 * 60
SHORTEST_GAP_S = 0.05
LONGEST_FIRST_GAP_S = 60  # A longer gap suggests that the times are in milliseconds.
MOST_BEATS_IN_BAR = 32
QUOTED_CHARACTERS = 20  # A message quotes at most this much of a wrong field.
EXAMPLE = "each line needs a time in seconds, and may add the beat's number in its bar: `12.48 1`"

SECONDS = re.compile(
    r"""\+?
    (?: [0-9]{1,9} (?:[.,][0-9]*)? | [.,][0-9]+ )  # 12, 12.48, 12,48 or .48
    (?: e[-+]?[0-9]{1,2} )?                        # An exponent.
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Some programs write the integer 4 as 4.0 or 4.0e+00.
INTEGER = re.compile(r"(?P<digits>[0-9]{1,9})(?:[.,]0*(?:e\+?0+)?)?")
# `12.3` is the third beat of bar 12. Sequencers add a subdivision, as in `12.3.1`.
BAR_AND_BEAT = re.compile(r"(?P<bar>[0-9]{1,9})[.,:|](?P<beat>[1-9][0-9]?)(?:[.:|][0-9]{1,4})?")
AUDACITY_DECIMALS = re.compile(r"[.,][0-9]{6}$")  # Audacity writes every time with six decimals.
# A spreadsheet shows a failed formula as `#VALUE!`, `#N/A` and so on, in the user's language. Such
# a value must fill its field, which distinguishes it from a comment that also begins with `#`.
FORMULA_ERROR = re.compile(
    r"#[¡¿]?(?:(?:DIV/0|VALUE|VALEUR|VALORE?|WERT|REF|RIF|BEZUG|NAME|NOME?|NOMBRE|NUM|ZAHL|NULL?"
    r'|SPILL|CALC|ERROR)[!?]|N/[AD]|NV)(?=[\t,;"]| *$)'
)


class _Entry(NamedTuple):
    """One beat as it is written in the file."""

    line: Location
    time: float
    label: str
    allows_text: bool  # An Audacity label may be any text, which is then ignored.


def beats_text(beats: Iterable[Beat]) -> str:
    return "".join(f"{time:.3f}\t{number_in_bar}\n" for time, number_in_bar in beats)


@cached_by_file
def read_beats(path: Path) -> tuple[Beat, ...]:
    """Read a file of beats. Raises SceneError at a line that is wrong."""
    entries = [_read_entry(fields, line) for line, fields in _split_lines(path)]
    numbers = (
        _from_running_count(entries)
        or _from_bars_and_beats(entries)
        or [_number_in_bar(entry) for entry in entries]
    )
    _check_times(entries, path)
    times = [entry.time for entry in entries]
    return tuple(map(Beat, times, _fill_in_numbers(numbers)))


def _split_lines(path: Path) -> Iterator[tuple[Location, list[str]]]:
    """Yield the fields of each line. Comments and a header without digits are skipped."""
    lines = _read_lines(path)
    # A comma separates fields only in a file that does not use it as the decimal mark.
    has_decimal_points = any(re.match(r'"?[0-9]*\.[0-9]', line) for line in lines)
    separator = r"\s*[,;]\s*|\s+" if has_decimal_points else r"\s*;\s*|,?\s+"
    is_past_header = False
    for number, line in enumerate(lines, 1):
        fields = [field for field in re.split(separator, line.replace('"', "")) if field]
        is_past_header = is_past_header or bool(re.search("[0-9]", line))
        # Audacity puts a label's frequencies on a separate line, after a backslash.
        if fields and is_past_header and fields[0] != "\\":
            yield Location(str(path), number, 1, line), fields


def _read_lines(path: Path) -> list[str]:
    """Return the lines of the file without their comments."""
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    # Only the digits matter, so a label may be in any encoding.
    text = unicodedata.normalize("NFKC", webencodings.decode(data, "utf-8")[0])
    if len(data) > MOST_BYTES or "\0" in text:
        raise SceneError(Problem(f"this is not a list of beats; {EXAMPLE}", Location(str(path))))
    lines = []
    for number, line in enumerate(text.splitlines(), 1):
        content = line.partition("#")[0]
        if error := FORMULA_ERROR.match(line, len(content)):
            message = f"{error[0]} is a spreadsheet's error; fix the formula and export again"
            raise SceneError(Problem(message, Location(str(path), number, len(content) + 1, line)))
        lines.append(content.strip())
    return lines


def _read_entry(fields: list[str], line: Location) -> _Entry:
    time_field, *rest = fields
    time = _seconds(time_field)
    if time is None or time > LAST_SECOND:
        message = f"{time_field[:QUOTED_CHARACTERS]!r} is not a time in a song; {EXAMPLE}"
        raise SceneError(Problem(message, line))
    end = _seconds(rest[0]) if rest else None
    could_be_end = end is not None and end >= time
    has_three_fields = len(fields) == 3  # Audacity's fields are the start, the end and the label.
    is_audacity = could_be_end and (has_three_fields or bool(AUDACITY_DECIMALS.search(rest[0])))
    label = " ".join(rest[1:] if is_audacity else rest)
    return _Entry(line, time, label, allows_text=is_audacity)


def _seconds(text: str) -> float | None:
    return float(text.replace(",", ".")) if SECONDS.fullmatch(text) else None


def _integer(text: str) -> int | None:
    match = INTEGER.fullmatch(text)
    return int(match["digits"]) if match else None


def _check_times(entries: list[_Entry], path: Path) -> None:
    for before, after in pairwise(entries):
        if after.time - before.time < SHORTEST_GAP_S:
            cause = f"{after.time:g} s is not at least {SHORTEST_GAP_S} s after {before.time:g} s"
            message = f"{cause}; list each beat once, in order, in seconds"
            raise SceneError(Problem(message, after.line))
    if len(entries) < 2:
        cause = "fewer than two beats"
    elif entries[1].time - entries[0].time > LONGEST_FIRST_GAP_S:
        cause = "beats that are over a minute apart"
    else:
        return
    raise SceneError(Problem(f"this file has {cause}; {EXAMPLE}", Location(str(path))))


def _from_running_count(entries: list[_Entry]) -> list[int | None] | None:
    """Number the beats from labels that never repeat (1, 2, 3 ... 44), or else return None.

    Such labels usually count the beats of the whole song, and say nothing about its bars. But if
    they rise by one and have unlabelled beats between them, they count the bars.
    """
    labels = [_integer(entry.label) for entry in entries]
    counts = {index: label for index, label in enumerate(labels) if label is not None}
    if len(set(counts.values())) < len(counts):
        return None
    are_bar_numbers = len(counts) > 2 and all(
        next_index - index > 1 and counts[next_index] == counts[index] + 1
        for index, next_index in pairwise(counts)
    )
    if are_bar_numbers:
        return [None if label is None else 1 for label in labels]
    if len(counts) > BEATS_IN_BAR:
        return [None for _ in entries]
    return None  # Four labels or fewer may simply number the beats of one bar.


def _from_bars_and_beats(entries: list[_Entry]) -> list[int | None] | None:
    """Number the beats from labels such as 1.1, 1.2, 1.3, 2.1, or else return None."""
    matches = [BAR_AND_BEAT.fullmatch(entry.label) for entry in entries]
    labels = [(int(match["bar"]), int(match["beat"])) for match in matches if match]
    labelled_count = sum(1 for entry in entries if entry.label)
    if len(labels) < 2 or len(labels) < labelled_count:
        return None
    for (bar, beat), (next_bar, next_beat) in pairwise(labels):
        continues_bar = next_bar == bar and beat < next_beat <= MOST_BEATS_IN_BAR
        if not continues_bar and next_beat != 1:
            return None
    return [int(match["beat"]) if match else None for match in matches]


def _number_in_bar(entry: _Entry) -> int | None:
    number = _integer(entry.label)
    if number is not None and 1 <= number <= MOST_BEATS_IN_BAR:
        return number
    if entry.allows_text or not entry.label:
        return None
    cause = f"{entry.label[:QUOTED_CHARACTERS]!r} is not a beat's number in its bar, from 1"
    raise SceneError(Problem(f"{cause}; {EXAMPLE}", entry.line))


def _fill_in_numbers(numbers: list[int | None]) -> Iterator[int]:
    """Give a number to each beat that has none, by counting on from the beat before it.

    Before the first known number and after the last, bars have the length of the first whole bar.
    With no numbers at all, the beats are counted in fours.
    """
    known_numbers = {index: number for index, number in enumerate(numbers) if number} or {0: 1}
    first_index = min(known_numbers)
    last_index = max(known_numbers)
    bar_starts = sorted({index + 1 - number for index, number in known_numbers.items()})
    if len(bar_starts) > 1:
        beats_in_bar = bar_starts[1] - bar_starts[0]
    else:
        beats_in_bar = max(BEATS_IN_BAR, known_numbers[last_index])
    # The count starts as the number of an imaginary beat before the file's first beat. It may be
    # zero or negative, and the `%` below wraps it into a bar.
    count = known_numbers[first_index] - first_index - 1
    for index, number in enumerate(numbers):
        if number:
            count = number
        elif first_index < index < last_index:
            count += 1
        else:
            count = count % beats_in_bar + 1
        yield count
