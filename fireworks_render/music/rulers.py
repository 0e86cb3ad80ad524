"""Turning numbers of beats and bars into times, and back."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from statistics import median_low
from typing import Literal, NamedTuple

from fireworks_render.music.song import Beat, usual_gap

Unit = Literal["beat", "bar"]
BEATS_IN_BAR = 4  # The default, when the metre is not known.


class Ruler(NamedTuple):
    """The times of beats or of bar lines. They are the ruler's *marks*, numbered from 1.

    Before the first mark and after the last, the numbers go on at intervals of `step`.
    """

    marks: Sequence[Fraction]
    step: Fraction  # The usual time between two marks, in seconds.

    def time_of(self, number: Fraction) -> Fraction:
        index = min(max(int(number), 1), len(self.marks)) - 1
        gap = self._gap(index, is_before_first=number < 1)
        gaps_past_mark = number - 1 - index  # The mark at `index` has the number `index + 1`.
        return self.marks[index] + gaps_past_mark * gap

    def number_at(self, time: Fraction) -> Fraction:
        index = max(bisect_right(self.marks, time) - 1, 0)
        gap = self._gap(index, is_before_first=time < self.marks[0])
        return index + 1 + (time - self.marks[index]) / gap

    def moved(self, time: Fraction, mark_count: Fraction) -> Fraction:
        """Return the time that is a number of marks later, following any change of tempo."""
        return self.time_of(self.number_at(time) + mark_count)

    def _gap(self, index: int, *, is_before_first: bool) -> Fraction:
        if is_before_first or index + 1 == len(self.marks):
            return self.step
        return self.marks[index + 1] - self.marks[index]


Rulers = dict[Unit, Ruler]


def steady_grid(bpm: Fraction, first_beat: Fraction) -> Rulers:
    step = 60 / bpm
    return {"beat": Ruler([first_beat], step), "bar": Ruler([first_beat], BEATS_IN_BAR * step)}


def grid_of(beats: Sequence[Beat]) -> Rulers:
    """Build rulers from two or more beats. Bar 1 starts at the first bar line, after any upbeat."""
    marks = [exact(beat.time) for beat in beats]
    step = exact(usual_gap(beats))
    downbeats = [index for index, beat in enumerate(beats) if beat.number_in_bar == 1] or [0]
    bar_lengths = [after - before for before, after in pairwise(downbeats)]
    beats_in_bar = median_low(bar_lengths or [BEATS_IN_BAR])
    bar_lines = [marks[index] for index in downbeats]
    return {"beat": Ruler(marks, step), "bar": Ruler(bar_lines, beats_in_bar * step)}


def exact(number: float) -> Fraction:
    """Convert a number as it is written in decimal, so that 0.1 is exactly a tenth."""
    return Fraction(str(number))
