"""The *ticks* of a song, which are the instants at which a show may fire a shot."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from fireworks_render.music import Song

# These are the ranks of ticks, from weak to strong. A moment is a climax, such as a drop.
RANKS = range(4)
HALF_BEAT, BEAT, BAR, MOMENT = RANKS
LEAST_TICK_GAP = 0.17  # Seconds. Closer bursts are no longer seen as a rhythm.
LONGEST_BEAT = 1.6  # Seconds. A wider gap between beats is a passage with no pulse.
SAME_INSTANT = 0.08  # Seconds. An accent or a moment this near a beat is merged with the beat.
# With no pulse, an accent counts as a bar line if no stronger accent is within this many seconds.
BAR_LINE_DISTANCE = 1.2
STRONG_ACCENT = 0.3  # With no pulse, an accent of this strength counts as a beat.
ROUNDING_SLACK = 1e-6  # Seconds. Adding this to the end of a span includes a tick at that time.
FURTHEST_SNAP = 0.8  # Seconds. With no tick this near, a shot keeps its own time.


class Tick(NamedTuple):
    time: float
    rank: int
    strength: float = 0.0  # The strength of the accent at this time, from 0 to 1.


class BeatGrid:
    """A song's ticks: its beats and half beats, its accents where it has no pulse, and climaxes."""

    def __init__(self, song: Song) -> None:
        ticks = _pulse(song)
        times = [tick.time for tick in ticks]
        unmetered: list[Tick] = []
        for time, strength in song.accents:
            index = _nearest_index(times, time)
            if index is not None and abs(times[index] - time) <= SAME_INSTANT:
                ticks[index] = ticks[index]._replace(strength=strength)
            elif not _has_pulse(times, time):
                unmetered.append(
                    Tick(time, BEAT if strength >= STRONG_ACCENT else HALF_BEAT, strength)
                )
        ticks = sorted([*ticks, *_with_bar_lines(unmetered)])
        for moment in song.moments:
            ticks = _with_moment(ticks, Tick(moment.time, MOMENT, moment.strength))
        self.ticks = ticks
        self._times_by_least_rank = [
            [tick.time for tick in ticks if tick.rank >= rank] for rank in RANKS
        ]

    def between(self, start: float, end: float) -> list[Tick]:
        times = self._times_by_least_rank[HALF_BEAT]
        return self.ticks[bisect_left(times, start) : bisect_left(times, end)]

    def nearest(self, time: float, rank: int, within: float = FURTHEST_SNAP) -> float | None:
        """Return the time of the nearest tick of `rank` or higher, or None if it is too far."""
        times = self._times_by_least_rank[rank]
        index = _nearest_index(times, time)
        return times[index] if index is not None and abs(times[index] - time) <= within else None

    def strongest(self, start: float, end: float, near: float) -> float | None:
        """Return the time of the highest-ranked tick in a span. In a tie, the nearest one wins."""
        ticks = self.between(start, end + ROUNDING_SLACK)
        best = max(ticks, key=lambda tick: (tick.rank, -abs(tick.time - near)), default=None)
        return best.time if best else None


@lru_cache(maxsize=4)  # The rows of a batch share their song.
def beat_grid_of(song: Song) -> BeatGrid:
    return BeatGrid(song)


def _pulse(song: Song) -> list[Tick]:
    ticks = [Tick(beat.time, BAR if beat.number_in_bar == 1 else BEAT) for beat in song.beats]
    ticks += [
        Tick((before.time + after.time) / 2, HALF_BEAT)
        for before, after in pairwise(song.beats)
        if 2 * LEAST_TICK_GAP <= after.time - before.time <= LONGEST_BEAT
    ]
    return sorted(ticks)


def _has_pulse(times: Sequence[float], time: float) -> bool:
    index = bisect_left(times, time)
    before = times[index - 1] if index else -math.inf
    after = times[index] if index < len(times) else math.inf
    return after - before <= LONGEST_BEAT or min(time - before, after - time) < LEAST_TICK_GAP


def _with_bar_lines(accents: list[Tick]) -> list[Tick]:
    """Drop the weaker of two accents that are too close, and rank the strongest as bar lines."""
    times = [accent.time for accent in accents]

    def is_strongest_within(accent: Tick, seconds: float) -> bool:
        first = bisect_left(times, accent.time - seconds)
        end = bisect_left(times, accent.time + seconds)
        return accent is max(accents[first:end], key=lambda other: other.strength)

    return [
        accent._replace(rank=BAR) if is_strongest_within(accent, BAR_LINE_DISTANCE) else accent
        for accent in accents
        if is_strongest_within(accent, LEAST_TICK_GAP)
    ]


def _with_moment(ticks: list[Tick], moment: Tick) -> list[Tick]:
    """Replace the ticks near a climax with one tick, at the time of any that coincides with it."""
    nearby = [tick for tick in ticks if abs(tick.time - moment.time) < LEAST_TICK_GAP]
    same_instant = (tick.time for tick in nearby if abs(tick.time - moment.time) <= SAME_INSTANT)
    time = next(same_instant, moment.time)
    return sorted([*(tick for tick in ticks if tick not in nearby), moment._replace(time=time)])


def _nearest_index(times: Sequence[float], time: float) -> int | None:
    index = bisect_left(times, time)
    nearby = range(max(index - 1, 0), min(index + 1, len(times)))
    return min(nearby, key=lambda other: abs(times[other] - time), default=None)
