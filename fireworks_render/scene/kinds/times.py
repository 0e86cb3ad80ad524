"""Times: seconds, `500ms`, `1:30`, frames, beats and bars, `peak`, `end`, and a sum of two."""

import math
import re
from fractions import Fraction
from typing import Literal, NamedTuple, cast

from fireworks_render.music.rulers import Unit
from fireworks_render.scene import limits
from fireworks_render.scene.kinds.clock import Clock
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import Kind, or_words
from fireworks_render.scene.kinds.numeric import Bounded, not_a_number, parse_number
from fireworks_render.scene.kinds.timecode import counts_frames, seconds_of_frames
from fireworks_render.scene.syntax.nodes import Node, excerpt
from fireworks_render.scene.uses import Use
from fireworks_render.scene.values import Passage

MINUTES_AND_SECONDS = re.compile(
    r"""(?P<minus>-)?
    (?: (?P<hours>[0-9]{1,9}) : (?=[0-5][0-9]:) )?  # After hours, the minutes have two digits.
    (?P<minutes>[0-9]{1,9}) :
    (?P<seconds>[0-5][0-9] (?:\.[0-9]{1,30})? )
    """,
    re.VERBOSE,
)
UNIT_SUFFIX = re.compile(r"(?<![a-z])(?:ms|s|min|h|beats?|bars?|frames?)$")
BEAT_OR_BAR = re.compile("beat|bar")
UNIT_PREFIX = re.compile("beat|bar|frame")  # These words come before a number, as in `beat 16`.
# People guess these words when they mean `peak`.
MOMENT_NAME = re.compile("climax|drop|last[ _-]?hit|loudest|chorus")
SUM = re.compile(
    r"""(?P<first>.{1,99}?)
    (?:
        (?<![0-9]e) \+    # This is a plus, but not that of an exponent such as 1e+3.
        |                 # A minus must follow a space or a word, since `1-2` is a mistyped range.
        (?: (?<=\s) | (?<=end) | (?<=peak) ) (?P<minus>-)
    )
    (?P<second>.+)
    """,
    re.VERBOSE,
)
SECONDS_IN = {"ms": Fraction(1, 1000), "s": Fraction(1), "min": Fraction(60), "h": Fraction(3600)}

# Plain seconds can be an instant or a length, but `beat 16` and `2 beats` can be only one of them.
TimeForm = Literal["instant", "length", "seconds"]
FORM_DESCRIPTIONS = {
    "instant": "an instant, such as `beat 16`",
    "length": "a length, such as `2 beats`",
    "seconds": "seconds, such as 42 or 0:42",
}


class _Term(NamedTuple):
    """One side of a sum, or a whole time that is not a sum."""

    form: TimeForm
    number: Fraction
    unit: Unit | None = None  # This is "beat" or "bar", or None for seconds.
    landmark: str = ""  # This is "peak" or "end" if the term is one of those words.


class BoundedTime(Bounded):
    """Reads a length of time, or an instant on the scene's clock."""

    noun = "time"
    use = Use.TIME

    def __init__(
        self, low: float, high: float, *, beat_forms: tuple[TimeForm, ...] = ("length",)
    ) -> None:
        super().__init__(low, high)
        # These are the forms in which beats and bars may be written. If it is empty, they may not.
        self.beat_forms = beat_forms

    @property
    def bounds(self) -> str:
        return super().bounds + (" s (24 hours)" if self.high == limits.SECONDS else " s")

    def kind_name(self, form: str) -> str:
        """Omit the usual limit of 24 hours, which the reference page states only once."""
        is_usual = self.high == limits.SECONDS and self.low <= 0
        return form if is_usual else super().kind_name(form)

    def ends(self, text: str) -> list[str]:
        """Split a range. A unit that is written once, as in `200..500ms`, applies to both ends."""
        ends = [end.strip().lower() for end in super().ends(text)]
        suffix = UNIT_SUFFIX.search(ends[-1])
        prefix = UNIT_PREFIX.match(ends[0])
        if suffix and parse_number(ends[0]) is not None and not SUM.fullmatch(ends[-1]):
            ends[0] += suffix.group()
        elif prefix and parse_number(_first_term(ends[-1])) is not None:  # As in `beat 1..4`.
            ends[-1] = f"{prefix.group()} {ends[-1]}"
        return ends

    def evaluate(self, text: str, node: Node, context: Context) -> Fraction:
        first, second = _parse_sum(text, node, context)
        clock = context.clock
        allowed_forms: tuple[TimeForm, ...] = (*self.beat_forms, "seconds")
        if first.form not in allowed_forms:
            raise node.refusal(
                f"this key takes {FORM_DESCRIPTIONS[allowed_forms[0]]}, not {excerpt(text)}"
            )
        time = _seconds(first, node, clock)
        if second is None:
            return time
        added_form: TimeForm = "length" if self.beat_forms else "seconds"
        if second.form not in (added_form, "seconds"):
            raise node.refusal(
                f"the second part of {excerpt(text)} must be {FORM_DESCRIPTIONS[added_form]}"
            )
        is_instant = first.form == "instant" or "length" not in self.beat_forms
        if second.unit and is_instant:
            # Real beats are unevenly spaced, so they are counted one by one from the first term.
            return clock.ruler(second.unit, node).moved(time, second.number)
        return time + _seconds(second, node, clock)


def _parse_sum(text: str, node: Node, context: Context) -> tuple[_Term, _Term | None]:
    """Return a time's first term, and the term that is added to it or None."""

    def parse(term: str) -> _Term | None:
        term = term.strip()
        if counts_frames(term):
            return _Term("seconds", seconds_of_frames(term, node, context.frame_rates))
        return _parse_term(term)

    spelled = text.strip().lower().replace("\N{MINUS SIGN}", "-")
    if whole := parse(spelled):
        return whole, None
    if parts := SUM.fullmatch(spelled):
        first = parse(parts["first"])
        second = parse(parts["second"])
        if first and second:
            if parts["minus"]:
                second = second._replace(number=-second.number)
            return first, second
    if MOMENT_NAME.match(spelled):
        raise node.refusal(
            f"{excerpt(text)} is not a time; write `peak` for the song's biggest moment, "
            "or the time or bar that `fwrender beats` prints for another"
        )
    if ";" in spelled or spelled.count(":") > 2:
        raise not_a_number(
            "a timecode such as 00:00:03:10, or 00:00:03;10 to drop frames", text, node
        )
    raise not_a_number("a time such as 1.5, 500ms, 1:30 or frame 100", text, node)


def counted_length(text: str) -> tuple[Fraction, Unit] | None:
    """Return the number and the unit of a length such as `2 bars`, or None for any other time."""
    term = _parse_term(text.lower())
    if term and term.unit and term.form == "length":
        return term.number, term.unit
    return None


def _first_term(text: str) -> str:
    parts = SUM.fullmatch(text)
    return parts["first"] if parts else text


def _parse_term(text: str) -> _Term | None:
    text = text.strip()
    if text in ("peak", "end"):
        return _Term("instant", Fraction(0), landmark=text)
    if clock := MINUTES_AND_SECONDS.fullmatch(text):
        minus, hours, minutes, seconds = clock.groups()
        total = int(hours or 0) * 3600 + int(minutes) * 60 + Fraction(seconds)
        return _Term("seconds", -total if minus else total)
    if prefix := BEAT_OR_BAR.match(text):  # As in `beat 16`.
        number = _plain_number(text[prefix.end() :])
        return None if number is None else _Term("instant", number, cast(Unit, prefix.group()))
    suffix = UNIT_SUFFIX.search(text)
    number = _plain_number(text[: suffix.start()] if suffix else text)
    unit = suffix.group() if suffix else "s"
    if number is None:
        return None
    if unit in SECONDS_IN:
        return _Term("seconds", number * SECONDS_IN[unit])
    if BEAT_OR_BAR.match(unit):  # As in `2 beats`.
        return _Term("length", number, cast(Unit, unit.removesuffix("s")))
    return None


def _plain_number(text: str) -> Fraction | None:
    return None if "%" in text else parse_number(text)


def _seconds(term: _Term, node: Node, clock: Clock) -> Fraction:
    if term.landmark:
        return clock.peak(node) if term.landmark == "peak" else clock.end(node)
    if term.unit is None:
        return term.number
    if term.form == "instant":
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


SCENE_TIME = BoundedTime(-limits.SECONDS, limits.SECONDS, beat_forms=("instant",))
INSTANT = SCENE_TIME.single_kind()
INSTANTS = SCENE_TIME.range_kind()
PASSAGE = Kind("two times, written `start..end`", {"type": "string"}, _read_passage)
UNTIL = or_words(INSTANT, {"end": math.inf}, "`end`")

# A singular name is the kind of one time. A plural name also accepts a range.
_LENGTH = BoundedTime(0, limits.SECONDS)
LENGTH = _LENGTH.single_kind()
LENGTHS = _LENGTH.range_kind()
PERIOD = BoundedTime(limits.SHORTEST_SECONDS, limits.SECONDS).single_kind()
LIFE = BoundedTime(limits.SHORTEST_SECONDS, limits.LIFE_SECONDS).range_kind()
# Words made of sparks have three phases (form, hold and fall), which together must fit in one life.
PHASE = BoundedTime(0, limits.LIFE_SECONDS / 3).range_kind()

# Rendering a part of a clip starts two trail lengths early, so trails must stay short.
TRAIL = BoundedTime(limits.SHORTEST_SECONDS, 60).single_kind()


def ends_too_soon(at: float, until: float) -> str:
    """Return the message for an `until` that is not later than its `at`."""
    return (
        f"this ends at {until:g} s, which is not later than its start at {at:g} s. "
        "`until` is a time in the scene, not a length, so it must be later than `at`. "
        "If it counts back from `end`, give the scene a longer duration"
    )
