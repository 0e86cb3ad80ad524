"""Times: seconds, `500ms`, `1:30`, beats and bars, `peak`, `end`, and one sum of those."""

import math
import re
from fractions import Fraction
from typing import NamedTuple, cast

from fireworks_render.music.rulers import Unit
from fireworks_render.scene import limits
from fireworks_render.scene.kinds.clock import Clock
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import Kind, or_words
from fireworks_render.scene.kinds.numeric import Bounded, not_a, parse_number
from fireworks_render.scene.syntax.nodes import Node, excerpt
from fireworks_render.scene.uses import Use
from fireworks_render.scene.values import Passage

CLOCK = re.compile(
    r"(-)?(?:([0-9]{1,9}):(?=[0-5][0-9]:))?([0-9]{1,9}):([0-5][0-9](?:\.[0-9]{1,30})?)"
)
UNIT = re.compile(r"(?<![a-z])(?:ms|s|min|h|beats?|bars?)$")
COUNTED = re.compile("(beat|bar)")
MOMENT_NAME = re.compile("climax|drop|last[ _-]?hit|loudest|chorus")
# `1-2` is a range written wrongly, so a minus sign follows a space or a word.
SUM = re.compile(
    r"(?P<first>.{1,99}?)(?:(?<![0-9]e)\+|(?:(?<=\s)|(?<=end)|(?<=peak))(?P<minus>-))(?P<second>.+)"
)
SECONDS_IN = {"ms": Fraction(1, 1000), "s": Fraction(1), "min": Fraction(60), "h": Fraction(3600)}
WANTED = {
    "instant": "an instant, such as `beat 16`",
    "length": "a length, such as `2 beats`",
    "seconds": "seconds, such as 42 or 0:42",
}


class _Term(NamedTuple):
    meaning: str  # A key of WANTED. Seconds serve as an instant or a length.
    number: Fraction
    unit: Unit | None = None
    landmark: str = ""  # "peak" or "end".


class Time(Bounded):
    """Reads a length of time, or an instant on the scene's clock."""

    noun = "time"
    use = Use.TIME

    def __init__(self, low: float, high: float, *, beats: tuple[str, ...] = ("length",)) -> None:
        super().__init__(low, high)
        self.beats = beats  # What beats may mean here: a "length", an "instant", or either.

    @property
    def bounds(self) -> str:
        return super().bounds + (" s (24 hours)" if self.high == limits.SECONDS else " s")

    def ends(self, text: str) -> list[str]:
        """In `200..500ms` the unit belongs to both ends, and so does the word in `beat 1..4`."""
        ends = [end.strip().lower() for end in super().ends(text)]
        unit, counted = UNIT.search(ends[-1]), COUNTED.match(ends[0])
        if unit and parse_number(ends[0]) is not None and not SUM.fullmatch(ends[-1]):
            ends[0] += unit.group()
        elif counted and parse_number(_first_term(ends[-1])) is not None:
            ends[-1] = f"{counted[1]} {ends[-1]}"
        return ends

    def evaluate(self, text: str, node: Node, context: Context) -> Fraction:
        spelled, clock = text.strip().lower().replace("\N{MINUS SIGN}", "-"), context.clock
        first, second = _parse_term(spelled), None
        if first is None and (parts := SUM.fullmatch(spelled)):
            second = _parse_term(parts["second"])
            first = second and _parse_term(parts["first"])
            if second and parts["minus"]:
                second = second._replace(number=-second.number)
        if first is None and MOMENT_NAME.match(spelled):
            raise node.refusal(
                f"{excerpt(text)} is not a time; write `peak` for the song's biggest moment, "
                "or the time or bar that `fwrender beats` prints for another"
            )
        if first is None:
            raise not_a("a time such as 1.5, 500ms or 1:30", text, node)
        if first.meaning not in (*self.beats, "seconds"):
            takes = WANTED[self.beats[0] if self.beats else "seconds"]
            raise node.refusal(f"this key takes {takes}, not {excerpt(text)}")
        time = _seconds(first, node, clock)
        if second is None:
            return time
        if second.meaning == "instant" or (second.meaning == "length" and not self.beats):
            raise node.refusal(
                f"{excerpt(text)} must end in {WANTED['length' if self.beats else 'seconds']}"
            )
        if second.unit and (first.meaning == "instant" or "length" not in self.beats):
            return clock.ruler(second.unit, node).moved(time, second.number)
        return time + _seconds(second, node, clock)


def counted_length(text: str) -> tuple[Fraction, Unit] | None:
    """The number and the unit of a time such as `2 bars`."""
    term = _parse_term(text.lower())
    return (term.number, term.unit) if term and term.unit and term.meaning == "length" else None


def _first_term(text: str) -> str:
    parts = SUM.fullmatch(text)
    return parts["first"] if parts else text


def _parse_term(text: str) -> _Term | None:
    text = text.strip()
    if text in ("peak", "end"):
        return _Term("instant", Fraction(0), landmark=text)
    if clock := CLOCK.fullmatch(text):
        sign, hours, minutes, seconds = clock.groups()
        total = int(hours or 0) * 3600 + int(minutes) * 60 + Fraction(seconds)
        return _Term("seconds", -total if sign else total)
    unit, counted = UNIT.search(text), COUNTED.match(text)
    digits = text[: unit.start()] if unit else text[counted.end() if counted else 0 :]
    number = parse_number(digits)
    if number is None or "%" in digits:
        return None
    if unit and unit.group() not in SECONDS_IN:
        return _Term("length", number, cast(Unit, unit.group().removesuffix("s")))
    if counted:
        return _Term("instant", number, cast(Unit, counted[1]))
    return _Term("seconds", number * SECONDS_IN[unit.group() if unit else "s"])


def _seconds(term: _Term, node: Node, clock: Clock) -> Fraction:
    if term.landmark:
        return clock.peak(node) if term.landmark == "peak" else clock.end(node)
    if term.unit is None:
        return term.number
    if term.meaning == "instant":
        return clock.time_of(term.number, term.unit, node)
    return term.number * clock.ruler(term.unit, node).step


def _read_passage(node: Node, context: Context) -> Passage:
    expected = "a start and an end, such as 3..8"
    text = context.text(node, expected)
    ends = SCENE_TIME.ends(text)
    if len(ends) != 2 or "..." in text:
        raise node.refusal(f"expected {expected}, not {excerpt(text)}")
    passage = Passage(*(SCENE_TIME.parse(end, node, context) for end in ends))
    if passage.end <= passage.start:
        raise node.refusal(f"{excerpt(text)} must end after it starts")
    return passage


SCENE_TIME = Time(-limits.SECONDS, limits.SECONDS, beats=("instant",))
INSTANT = SCENE_TIME.one()
INSTANTS = SCENE_TIME.range()
PASSAGE = Kind("two times, written `start..end`", {"type": "string"}, _read_passage)
UNTIL = or_words(INSTANT, {"end": math.inf}, "`end`")

_LENGTH = Time(0, limits.SECONDS)
LENGTH = _LENGTH.one()
LENGTHS = _LENGTH.range()
PERIOD = Time(limits.SHORTEST_SECONDS, limits.SECONDS).one()
LIFE = Time(limits.SHORTEST_SECONDS, limits.LIFE_SECONDS).range()
PHASE = Time(0, limits.LIFE_SECONDS / 3).range()  # Forming, holding and falling make up one life.

# A part of a render starts two trail lengths early, so a trail cannot be as long as a show.
TRAIL = Time(limits.SHORTEST_SECONDS, 60).one()
