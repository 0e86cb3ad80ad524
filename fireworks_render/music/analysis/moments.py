"""Finding the big moments. They depend on measured leaps in loudness.

Loudness here is a share of the loudness of the song's loudest passage.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.music.analysis.sections import BASS_ROW, TIMBRES_PER_SECOND
from fireworks_render.music.analysis.signals import Floats, means_between, moving_mean
from fireworks_render.music.song import LEVELS_PER_SECOND, Accent, Beat, BigMoment, MomentKind

SAME_INSTANT_S = 0.07  # An accent that is this near a beat is on that beat.
PASSAGE_S = 4.0  # A passage is about two bars long.
CLOSEST_S = 7.0  # Two moments are at least this far apart.
OPENING_S = 3.0  # The first sound leaps out of silence, but it is no big moment.
FIRST_SOUND = 0.1  # The music has begun once it is this loud.

# These settings measure a leap.
BASS_SHARE = 0.4  # The return of the bass counts as a leap, even if the music is no louder.
LASTING_WEIGHT = 1.5  # A leap counts for at most this many times its size over two passages.
BREAK_DEPTH = 0.35  # After a second that is this much quieter, the music's return is a leap.
SUDDEN_S = 0.25
HIT_S = 0.2
ACCENT_WEIGHT = 0.2  # An accent counts this much when the exact instant of a leap is chosen.

# These settings find a drop.
LEAST_DROP = 0.2
QUIETEST_DROP = 0.6

# These settings find the climax.
LATENESS = 0.06  # If two passages are equally loud, the later one is the climax.
PLATEAU = 0.88  # The loudest passage begins where the song reaches this share of its loudness.
LONGEST_PLATEAU_S = 24.0
BEFORE_PLATEAU_S = 1
AFTER_LOUDEST_S = 2

# These settings find the last hit.
ENDING_S = 15.0
QUIETEST_HIT = 0.25
LAST_HIT_LOUDNESS = 0.55  # It has at least this share of the ending's greatest loudness.
LAST_HIT_STRENGTH = 0.3  # It has at least this share of the ending's strongest accent.

# These settings compare the moments' sizes.
CLIMAX_BONUS = 0.15
SIZE_LATENESS = 0.25  # A later moment is bigger, because more music has led up to it.
MOST_LEAP = 0.6  # Without this limit, any return from silence would be the biggest moment.
LAST_HIT_SHARE = 0.8  # A last hit is discounted, since an instant is louder than an average.


class _Instants(NamedTuple):
    """The beats and the accents. Every big moment falls on one of them."""

    times: NDArray[np.float64]
    accent: Floats
    leap: Floats  # The rise in loudness from the passage before to the passage after.
    edge: Floats  # The rise within a second, which shows exactly where a leap is.
    passage: Floats  # The loudness of the passage after.
    hit: Floats  # The loudness of the instant itself.


def find_moments(
    loudness: Floats, timbre: Floats, beats: Sequence[Beat], accents: Sequence[Accent]
) -> tuple[BigMoment, ...]:
    if not (beats or accents):
        return ()
    passages = moving_mean(loudness, 0, round(PASSAGE_S * LEVELS_PER_SECOND))
    top = max(passages.max(), np.float32(1e-6))
    instants = _measured(_accents_by_time(beats, accents), loudness / top, timbre[BASS_ROW])
    times = instants.times
    first_sound = np.argmax(loudness > FIRST_SOUND * top) / LEVELS_PER_SECOND
    is_candidate = times >= first_sound + OPENING_S
    kinds: dict[int, MomentKind] = {}  # The keys are indices of instants.

    last_hit = _last_hit(instants, is_candidate)
    if last_hit is not None:
        kinds[last_hit] = "last_hit"
        is_candidate &= times < times[last_hit] - PASSAGE_S / 2

    climax = _climax(instants, passages / top, is_candidate)
    if climax is not None:
        kinds[climax] = "climax"
        is_candidate &= abs(times - times[climax]) >= CLOSEST_S

    is_drop = is_candidate & (instants.leap >= LEAST_DROP) & (instants.passage >= QUIETEST_DROP)
    while is_drop.any():
        biggest = times[np.where(is_drop, instants.leap, 0).argmax()]
        drop = _sharpest(instants, is_candidate & (abs(times - biggest) <= PASSAGE_S / 2))
        kinds[drop] = "drop"
        is_candidate &= abs(times - times[drop]) >= CLOSEST_S
        is_drop &= is_candidate

    sizes = {index: _size(instants, index, kind) for index, kind in kinds.items()}
    return tuple(
        BigMoment(float(times[index]), kind, round(sizes[index] / max(sizes.values()), 3))
        for index, kind in sorted(kinds.items())
    )


def _accents_by_time(beats: Sequence[Beat], accents: Sequence[Accent]) -> dict[float, float]:
    """Map the time of every beat and accent to its strength. A beat with no accent has 0."""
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
        """The mean over some seconds after each instant, or before it if they are negative."""
        other = index + round(seconds * LEVELS_PER_SECOND)
        return means_between(curve, np.minimum(index, other), np.maximum(index, other))

    bass = np.repeat(bass, LEVELS_PER_SECOND // TIMBRES_PER_SECOND)
    bass = bass / max(over(bass, PASSAGE_S).max(), np.float32(1e-6))

    def step(curve: Floats, seconds: float) -> Floats:
        return over(curve, seconds) - over(curve, -seconds)

    passage = over(loudness, PASSAGE_S)
    # One loud bar in a pattern is not a leap, so the rise must last for two passages.
    lasting = np.minimum(step(loudness, PASSAGE_S), LASTING_WEIGHT * step(loudness, 2 * PASSAGE_S))
    after_break = np.minimum(passage, over(loudness, -2 * PASSAGE_S)) - over(loudness, -1)
    leap = lasting + BASS_SHARE * step(bass, PASSAGE_S)
    leap = np.maximum(leap, np.where(after_break > BREAK_DEPTH, after_break, -1))
    edge = (step(loudness, SUDDEN_S) + step(loudness, 1) + BASS_SHARE * step(bass, 1)) / 2
    strengths = np.array(list(accents.values()), np.float32)
    return _Instants(times, strengths, leap, edge, passage, over(loudness, HIT_S))


def _sharpest(instants: _Instants, near: NDArray[np.bool_]) -> int:
    """Among instants with similar leaps, choose the most sudden and most strongly accented."""
    return int(
        np.where(
            near, 2 * instants.leap + instants.edge + ACCENT_WEIGHT * instants.accent, -np.inf
        ).argmax()
    )


def _last_hit(instants: _Instants, is_candidate: NDArray[np.bool_]) -> int | None:
    """Find the last accent before the song dies away."""
    audible = np.flatnonzero(is_candidate & (instants.accent > 0) & (instants.hit >= QUIETEST_HIT))
    if not len(audible):
        return None
    ending = audible[instants.times[audible] > instants.times[audible[-1]] - ENDING_S]
    hit = instants.hit[ending]
    accent = instants.accent[ending]
    full = (hit >= LAST_HIT_LOUDNESS * hit.max()) & (accent >= LAST_HIT_STRENGTH * accent.max())
    return int(ending[full][-1] if full.any() else ending[hit.argmax()])


def _climax(instants: _Instants, passages: Floats, is_candidate: NDArray[np.bool_]) -> int | None:
    """Find the biggest leap on the way up to the loudest passage."""
    progress = np.arange(len(passages), dtype=np.float32) / len(passages)
    loudest = int((passages * (1 + LATENESS * progress)).argmax())
    lower = np.flatnonzero(passages[:loudest] < PLATEAU * passages[loudest])
    reached = max(lower.max(initial=0), loudest - LONGEST_PLATEAU_S * LEVELS_PER_SECOND)
    earliest = reached / LEVELS_PER_SECOND - BEFORE_PLATEAU_S
    latest = loudest / LEVELS_PER_SECOND + AFTER_LOUDEST_S
    near = is_candidate & (instants.times >= earliest) & (instants.times <= latest)
    return _sharpest(instants, near) if near.any() else None


def _size(instants: _Instants, index: int, kind: MomentKind) -> float:
    level = float(instants.passage[index])
    leap = min(max(float(instants.leap[index]), 0), MOST_LEAP)
    if kind == "last_hit":  # It is over at once, so the passage after it does not count.
        level = min(float(instants.hit[index]), 1) * LAST_HIT_SHARE
        leap = 0
    progress = float(instants.times[index] / instants.times[-1])
    size = level * level * (1 + leap) * (1 + SIZE_LATENESS * progress)
    return size + CLIMAX_BONUS if kind == "climax" else size
