"""When the shots of a repeated cue are fired."""

from __future__ import annotations

import math
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from fireworks_render.scene import Range, Repeat
from fireworks_render.show.dice import Dice

DECIMALS = 7  # Times are rounded, so that 0.1 three times is the frame at 0.3.


class Schedule:
    """The shots that come before `stop`, in order of time. Only random times are stored."""

    def __init__(self, at: Range, repeat: Repeat, stop: float, dice: Dice) -> None:
        self._start, self._every = at.low, repeat.every.low
        self._drawn: Sequence[float] = ()
        numbers: Sequence[int] = range(repeat.count)
        if at.low < at.high or repeat.every.low < repeat.every.high:
            gaps = (dice.draw(repeat.every, ("every", number)) for number in numbers[1:])
            offsets = enumerate(accumulate(gaps, initial=0.0))
            self._drawn = array("d", (offset + dice.draw(at, ("at", n)) for n, offset in offsets))
            numbers = array("q", sorted(numbers, key=self._drawn.__getitem__))
        self._numbers = numbers[: bisect_left(numbers, stop, key=self._time_of)]
        self.first = self._time_of(numbers[0])
        self.last = self._time_of(self._numbers[-1]) if self._numbers else self.first

    def __len__(self) -> int:
        return len(self._numbers)

    def between(self, earliest: float, latest: float) -> Iterator[tuple[int, float]]:
        """The number in the repeat and the time of each shot from one time to another."""
        first = bisect_left(self._numbers, earliest, key=self._time_of)
        end = bisect_right(self._numbers, latest, key=self._time_of)
        return ((number, self._time_of(number)) for number in self._numbers[first:end])

    def most_within(self, seconds: float) -> int:
        """The most shots that fall within a time."""
        if seconds >= self.last - self.first:
            return len(self)
        if not self._drawn:
            return math.floor(seconds / self._every) + 1
        times = [self._drawn[number] for number in self._numbers]
        return max(count - bisect_left(times, at - seconds) for count, at in enumerate(times, 1))

    def _time_of(self, number: int) -> float:
        time = self._drawn[number] if self._drawn else self._start + number * self._every
        return round(time, DECIMALS)
