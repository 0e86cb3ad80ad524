"""The results of analysing a song. Times are seconds, and every tuple is in order of time."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low
from typing import Literal, NamedTuple

LEVELS_PER_SECOND = 20
LOUDEST_LEVEL = 255
# Two gaps between beats have the same tempo if they differ by less than this share.
TEMPO_TOLERANCE = 0.1

MomentKind = Literal["drop", "climax", "last_hit"]


class Beat(NamedTuple):
    time: float
    number_in_bar: int  # Counted from 1.


class Accent(NamedTuple):
    """A note or drum that stands out, on a beat or off it."""

    time: float
    strength: float  # It is 1 for the song's strongest accent.


class BigMoment(NamedTuple):
    """A `drop` is a leap in loudness, and the `climax` opens the loudest passage."""

    time: float
    kind: MomentKind
    strength: float  # It is 1 for the song's biggest moment.


class Section(NamedTuple):
    time: float
    end: float
    theme: int  # Sections that sound alike, such as two choruses, have the same number.


class Rest(NamedTuple):
    """A passage that is silent or almost silent."""

    time: float
    end: float


@dataclass(frozen=True)
class Song:
    """Everything that the analysis found in a song.

    A passage with no steady pulse has no beats. A silent song has one rest and nothing else.
    """

    start: float
    end: float
    # The music itself may follow a spoken introduction, and be followed by applause.
    music_start: float
    music_end: float
    levels: bytes  # The loudness from `start` on, sampled at the rate LEVELS_PER_SECOND.
    beats: tuple[Beat, ...] = ()
    accents: tuple[Accent, ...] = ()
    moments: tuple[BigMoment, ...] = ()
    sections: tuple[Section, ...] = ()  # They cover the song with no gaps.
    rests: tuple[Rest, ...] = ()

    @property
    def bars(self) -> tuple[float, ...]:
        """The times of the bar lines."""
        return tuple(beat.time for beat in self.beats if beat.number_in_bar == 1)

    @property
    def bpm(self) -> float | None:
        """The prevailing tempo, in beats per minute."""
        return 60 / usual_gap(self.beats) if len(self.beats) > 1 else None

    def loudness(self, start: float, end: float) -> float:
        """Return the mean loudness of a span, from 0 for silence to 1 for the loudest music.

        Each halving is about 10 dB. Outside the song, the loudness is 0.
        """
        first = math.floor((start - self.start) * LEVELS_PER_SECOND)
        stop = max(first + 1, math.ceil((end - self.start) * LEVELS_PER_SECOND))
        levels_in_song = self.levels[max(first, 0) : max(stop, 0)]
        return sum(levels_in_song) / (LOUDEST_LEVEL * (stop - first))

    def peak(self, start: float = -math.inf, end: float = math.inf) -> float | None:
        """Return the time of the biggest moment in a span, or else of its strongest accent."""
        for events in (self.moments, self.accents):
            in_span = [event for event in events if start <= event.time < end]
            if in_span:
                return max(in_span, key=lambda event: event.strength).time
        return None


def usual_gap(beats: Sequence[Beat]) -> float:
    """Return the time in seconds from one beat to the next, at the prevailing tempo."""
    gaps = [after.time - before.time for before, after in pairwise(beats)]
    # Beat times are rounded, so the mean of the gaps near the median is more exact than the median.
    median = median_low(gaps)
    usual = [gap for gap in gaps if abs(gap - median) <= TEMPO_TOLERANCE * median]
    return math.fsum(usual) / len(usual)
