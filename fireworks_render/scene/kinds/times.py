"""Times: seconds, `500ms`, `1:30` and beats."""

import math
import re
from fractions import Fraction

from fireworks_render.scene import limits
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import or_words
from fireworks_render.scene.kinds.numeric import Bounded, not_a, parse_number
from fireworks_render.scene.syntax.nodes import Node, excerpt

CLOCK = re.compile(
    r"(-)?(?:([0-9]{1,9}):(?=[0-5][0-9]:))?([0-9]{1,9}):([0-5][0-9](?:\.[0-9]{1,30})?)"
)
UNIT = re.compile(r"(?<![a-z])(?:ms|s|min|h|beats?)$")
SECONDS_IN = {"ms": Fraction(1, 1000), "s": Fraction(1), "min": Fraction(60), "h": Fraction(3600)}


class Time(Bounded):
    """Reads a length of time, or an instant on the scene's clock."""

    noun = "time"

    def __init__(self, low: float, high: float, *, beats: tuple[str, ...] = ("length",)) -> None:
        super().__init__(low, high)
        self.beats = beats  # What beats may mean here: a "length", an "instant", or either.

    @property
    def bounds(self) -> str:
        return super().bounds + (" s (24 hours)" if self.high == limits.SECONDS else " s")

    def ends(self, text: str) -> list[str]:
        """In `200..500ms` the unit belongs to both ends, and so does the word in `beat 1..4`."""
        ends = [end.strip().lower() for end in super().ends(text)]
        unit = UNIT.search(ends[-1])
        if unit and parse_number(ends[0]) is not None:
            ends[0] += unit.group()
        elif ends[0].startswith("beat") and parse_number(ends[-1]) is not None:
            ends[-1] = f"beat {ends[-1]}"
        return ends

    def evaluate(self, text: str, node: Node, context: Context) -> Fraction:
        spelled = text.strip().lower()
        if clock := CLOCK.fullmatch(spelled):
            sign, hours, minutes, seconds = clock.groups()
            total = int(hours or 0) * 3600 + int(minutes) * 60 + Fraction(seconds)
            return -total if sign else total
        unit = UNIT.search(spelled)
        digits = spelled[: unit.start()] if unit else spelled.removeprefix("beat")
        number = parse_number(digits)
        if number is None or "%" in digits:
            raise not_a("a time such as 1.5, 500ms or 1:30", text, node)
        if "beat" not in spelled:
            return number * SECONDS_IN[unit.group() if unit else "s"]
        if ("length" if unit else "instant") not in self.beats:
            wanted = "an instant, such as `beat 16`" if unit else "a length, such as `2 beats`"
            raise node.refusal(f"this key takes {wanted}, not {excerpt(text)}")
        tempo = context.tempo_for(node)
        if unit:
            return number * tempo.beat_seconds
        return tempo.first_beat + (number - 1) * tempo.beat_seconds


SCENE_TIME = Time(-limits.SECONDS, limits.SECONDS, beats=("instant",))
INSTANT = SCENE_TIME.one()
INSTANTS = SCENE_TIME.range()
UNTIL = or_words(INSTANT, {"end": math.inf}, "`end`")

_LENGTH = Time(0, limits.SECONDS)
LENGTH = _LENGTH.one()
LENGTHS = _LENGTH.range()
PERIOD = Time(limits.SHORTEST_SECONDS, limits.SECONDS).one()
LIFE = Time(limits.SHORTEST_SECONDS, limits.LIFE_SECONDS).range()
PHASE = Time(0, limits.LIFE_SECONDS / 3).range()  # Forming, holding and falling make up one life.

# A part of a render starts two trail lengths early, so a trail cannot be as long as a show.
TRAIL = Time(limits.SHORTEST_SECONDS, 60).one()
