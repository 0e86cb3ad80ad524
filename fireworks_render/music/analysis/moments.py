"""Finding the big moments. They depend on measured leaps in loudness, never on a count of bars."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.music.analysis.sections import BASS_ROW, TIMBRES_PER_SECOND
from fireworks_render.music.analysis.signals import Floats, means_between, moving_mean
from fireworks_render.music.song import LEVELS_PER_SECOND, Accent, Beat, BigMoment, MomentKind

SAME_INSTANT_S = 0.07  # An accent this near a beat is on it.
PASSAGE_S = 4.0  # About two bars.
BASS_SHARE = 0.4  # The weight of the bass in a leap. Its return is a drop, even if no louder.
# Loudness here is a share of the loudest passage's.
LEAST_DROP = 0.2
BREAK_DEPTH = 0.35  # A second that is this much under what came before makes a drop of the return.
QUIETEST_DROP = 0.6
CLOSEST_S = 7.0  # Between two moments.
OPENING_S = 3.0  # The first sound leaps out of silence, but nothing builds to it.
FIRST_SOUND = 0.1  # The music has begun once it is this loud.
LATENESS = 0.06  # Of two passages as loud as each other, the later one is the climax.
PLATEAU = 0.88  # The loudest passage begins where the song reaches this share of its loudness.
LONGEST_PLATEAU_S = 24.0
CLIMAX_BONUS = 0.15
SIZE_LATENESS = 0.25  # A moment is bigger for the music that has led up to it.
MOST_LEAP = 0.6  # Without this limit, any return from silence would be the biggest moment.
LAST_HIT_SHARE = 0.8  # A last hit is discounted, since an instant is louder than an average.
ENDING_S = 15.0
QUIETEST_HIT = 0.25
# The last hit is at least this share of the ending's loudest, and of its strongest accent.
LAST_HIT_LOUDNESS = 0.55
LAST_HIT_STRENGTH = 0.3
ACCENT_WEIGHT = 0.2  # How much an accent counts when the exact instant of a leap is chosen.


class _Instants(NamedTuple):
    """The beats and accents, on one of which each moment falls."""

    times: NDArray[np.float64]
    accent: Floats
    leap: Floats  # In loudness, from one passage to the next.
    edge: Floats  # The same over a second or less, which tells just where a leap is.
    passage: Floats  # The loudness of what follows.
    hit: Floats  # The loudness of the instant itself.


def find_moments(
    loudness: Floats, timbre: Floats, beats: Sequence[Beat], accents: Sequence[Accent]
) -> tuple[BigMoment, ...]:
    if not (beats or accents):
        return ()
    passages = moving_mean(loudness, 0, round(PASSAGE_S * LEVELS_PER_SECOND))
    top = max(passages.max(), np.float32(1e-6))
    at = _measured(_accents_by_time(beats, accents), loudness / top, timbre[BASS_ROW])
    is_candidate = (
        at.times >= np.argmax(loudness > FIRST_SOUND * top) / LEVELS_PER_SECOND + OPENING_S
    )
    kinds: dict[int, MomentKind] = {}
    if (last := _last_hit(at, is_candidate)) is not None:
        kinds[last] = "last_hit"
        is_candidate &= at.times < at.times[last] - PASSAGE_S / 2
    if (climax := _climax(at, passages / top, is_candidate)) is not None:
        kinds[climax] = "climax"
        is_candidate &= abs(at.times - at.times[climax]) >= CLOSEST_S
    is_drop = (at.leap >= LEAST_DROP) & (at.passage >= QUIETEST_DROP)
    is_drop &= is_candidate
    while is_drop.any():
        biggest = at.times[np.where(is_drop, at.leap, 0).argmax()]
        drop = _sharpest(at, is_candidate & (abs(at.times - biggest) <= PASSAGE_S / 2))
        kinds[drop] = "drop"
        is_candidate &= abs(at.times - at.times[drop]) >= CLOSEST_S
        is_drop &= is_candidate
    sizes = {index: _size(at, index, kind) for index, kind in kinds.items()}
    return tuple(
        BigMoment(float(at.times[index]), kind, round(sizes[index] / max(sizes.values()), 3))
        for index, kind in sorted(kinds.items())
    )


def _accents_by_time(beats: Sequence[Beat], accents: Sequence[Accent]) -> dict[float, float]:
    """Every beat, with the strength of its accent or 0, and every accent that is off the beat."""
    strengths = dict.fromkeys((beat.time for beat in beats), 0.0)
    times = np.array([*strengths, np.inf])
    for time, strength in accents:
        beat = float(times[np.searchsorted(times, time - SAME_INSTANT_S)])
        strengths[beat if beat <= time + SAME_INSTANT_S else time] = strength
    return dict(sorted(strengths.items()))


def _measured(accents: dict[float, float], loudness: Floats, bass: Floats) -> _Instants:
    times = np.array(list(accents))
    index = np.rint(times * LEVELS_PER_SECOND).astype(np.int64)

    def over(curve: Floats, seconds: float) -> Floats:
        """The mean for so long after each instant, or before it if the time is negative."""
        other = index + round(seconds * LEVELS_PER_SECOND)
        return means_between(curve, np.minimum(index, other), np.maximum(index, other))

    bass = np.repeat(bass, LEVELS_PER_SECOND // TIMBRES_PER_SECOND)
    bass = bass / max(over(bass, PASSAGE_S).max(), np.float32(1e-6))

    def step(curve: Floats, seconds: float) -> Floats:
        return over(curve, seconds) - over(curve, -seconds)

    passage = over(loudness, PASSAGE_S)
    # One loud bar in a pattern is no leap, so it must hold over both spans.
    lasting = np.minimum(step(loudness, PASSAGE_S), 1.5 * step(loudness, 2 * PASSAGE_S))
    after_break = np.minimum(passage, over(loudness, -2 * PASSAGE_S)) - over(loudness, -1)
    leap = lasting + BASS_SHARE * step(bass, PASSAGE_S)
    leap = np.maximum(leap, np.where(after_break > BREAK_DEPTH, after_break, -1))
    edge = (step(loudness, 0.25) + step(loudness, 1) + BASS_SHARE * step(bass, 1)) / 2
    strengths = np.array(list(accents.values()), np.float32)
    return _Instants(times, strengths, leap, edge, passage, over(loudness, 0.2))


def _sharpest(at: _Instants, near: NDArray[np.bool_]) -> int:
    """Among instants with similar leaps, choose the most sudden and most strongly accented."""
    return int(np.where(near, 2 * at.leap + at.edge + ACCENT_WEIGHT * at.accent, -np.inf).argmax())


def _last_hit(at: _Instants, is_candidate: NDArray[np.bool_]) -> int | None:
    """The last accent before the song dies away."""
    audible = np.flatnonzero(is_candidate & (at.accent > 0) & (at.hit >= QUIETEST_HIT))
    if not len(audible):
        return None
    ending = audible[at.times[audible] > at.times[audible[-1]] - ENDING_S]
    hit, accent = at.hit[ending], at.accent[ending]
    full = (hit >= LAST_HIT_LOUDNESS * hit.max()) & (accent >= LAST_HIT_STRENGTH * accent.max())
    return int(ending[full][-1] if full.any() else ending[hit.argmax()])


def _climax(at: _Instants, passages: Floats, is_candidate: NDArray[np.bool_]) -> int | None:
    """The biggest leap on the way up to the loudest passage."""
    progress = np.arange(len(passages), dtype=np.float32) / len(passages)
    loudest = int((passages * (1 + LATENESS * progress)).argmax())
    lower = np.flatnonzero(passages[:loudest] < PLATEAU * passages[loudest])
    reached = max(lower.max(initial=0), loudest - LONGEST_PLATEAU_S * LEVELS_PER_SECOND)
    earliest, latest = reached / LEVELS_PER_SECOND - 1, loudest / LEVELS_PER_SECOND + 2
    near = is_candidate & (at.times >= earliest) & (at.times <= latest)
    return _sharpest(at, near) if near.any() else None


def _size(at: _Instants, index: int, kind: MomentKind) -> float:
    """A last hit is over at once, so the loudness of what follows says little of it."""
    level = float(at.passage[index])
    leap = min(max(float(at.leap[index]), 0), MOST_LEAP)
    if kind == "last_hit":
        level = min(float(at.hit[index]), 1) * LAST_HIT_SHARE
        leap = 0
    progress = float(at.times[index] / at.times[-1])
    size = level * level * (1 + leap) * (1 + SIZE_LATENESS * progress)
    return size + CLIMAX_BONUS if kind == "climax" else size
