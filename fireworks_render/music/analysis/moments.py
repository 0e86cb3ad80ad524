"""Finding a song's big moments: its drops, its climax and its last hit.

A *leap* is a lasting rise in loudness. A *drop* is a large leap, the *climax* is the leap into the
loudest passage, and the *last hit* is the final strong accent. Loudness is measured as a share of
the loudness of the loudest passage.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.music.analysis.sections import BASS_ROW, TIMBRES_PER_SECOND
from fireworks_render.music.analysis.signals import Signal, means_between, moving_mean
from fireworks_render.music.song import LEVELS_PER_SECOND, Accent, Beat, BigMoment, MomentKind

SAME_INSTANT_S = 0.07  # An accent that is this near a beat is on that beat.
PASSAGE_S = 4.0  # A passage is about two bars long.
LEAST_GAP_S = 7.0  # Two moments are at least this far apart.
OPENING_S = 3.0  # The first sound leaps out of silence, but it is no big moment.
FIRST_SOUND_LOUDNESS = 0.1  # The music has begun once it is this loud.

# These settings measure a leap.
BASS_WEIGHT = 0.4  # The return of the bass counts as a leap, even if the music is no louder.
LASTING_WEIGHT = 1.5  # A leap is limited to this many times the rise measured over two passages.
BREAK_DEPTH = 0.35  # A one-second dip of this depth makes the music's return a leap.
SUDDEN_S = 0.25  # A sudden rise takes no longer than this.
HIT_S = 0.2  # The loudness of a single hit is averaged over this time.
# These are the weights of an instant's leap and accent when the exact time of a moment is chosen.
LEAP_WEIGHT = 2
ACCENT_WEIGHT = 0.2

# These settings find a drop.
LEAST_DROP = 0.2  # A drop's leap is at least this large.
QUIETEST_DROP = 0.6  # The passage after a drop is at least this loud.

# These settings find the climax.
LATENESS_BONUS = 0.06  # A passage's loudness is weighted from 1 at the start to 1.06 at the end.
# The plateau is the stretch before the loudest passage with at least this share of its loudness.
PLATEAU_SHARE = 0.88
LONGEST_PLATEAU_S = 24.0
# The climax is sought from just before the plateau to just after the loudest passage begins.
BEFORE_PLATEAU_S = 1
AFTER_LOUDEST_S = 2

# These settings find the last hit.
ENDING_S = 15.0  # The ending is this much time before the last audible accent.
QUIETEST_HIT = 0.25
LAST_HIT_LOUDNESS = 0.55  # The hit has at least this share of the ending's greatest loudness.
LAST_HIT_STRENGTH = 0.3  # The hit has at least this share of the ending's strongest accent.

# These settings compare the moments' sizes.
CLIMAX_BONUS = 0.15
SIZE_LATENESS_BONUS = 0.25  # A moment's size is weighted from 1 at the start to 1.25 at the end.
MOST_LEAP = 0.6  # Without this limit, any return from silence would be the biggest moment.
LAST_HIT_SHARE = 0.8  # A last hit is discounted, since one hit is louder than a passage's mean.


class _Instants(NamedTuple):
    """The beats and the accents. Every big moment falls on one of them."""

    times: NDArray[np.float64]
    accent: Signal  # The strength of the accent, or 0 for a beat that has none.
    leap: Signal  # The rise in loudness from the passage before to the passage after.
    sudden_rise: Signal  # The rise within a second, which shows exactly where a leap is.
    passage_loudness: Signal  # The loudness of the passage that follows.
    hit_loudness: Signal  # The loudness of the instant itself.


def find_moments(
    loudness: Signal, timbre: Signal, beats: Sequence[Beat], accents: Sequence[Accent]
) -> tuple[BigMoment, ...]:
    if not (beats or accents):
        return ()
    passages = moving_mean(loudness, 0, round(PASSAGE_S * LEVELS_PER_SECOND))
    loudest = max(passages.max(), np.float32(1e-6))
    instants = _measured(_accents_by_time(beats, accents), loudness / loudest, timbre[BASS_ROW])
    times = instants.times
    first_sound = np.argmax(loudness > FIRST_SOUND_LOUDNESS * loudest) / LEVELS_PER_SECOND
    is_candidate = times >= first_sound + OPENING_S
    kinds: dict[int, MomentKind] = {}  # The keys are indices of instants.

    last_hit = _last_hit(instants, is_candidate)
    if last_hit is not None:
        kinds[last_hit] = "last_hit"
        is_candidate &= times < times[last_hit] - PASSAGE_S / 2

    climax = _climax(instants, passages / loudest, is_candidate)
    if climax is not None:
        kinds[climax] = "climax"
        is_candidate &= abs(times - times[climax]) >= LEAST_GAP_S

    is_drop = (
        is_candidate & (instants.leap >= LEAST_DROP) & (instants.passage_loudness >= QUIETEST_DROP)
    )
    while is_drop.any():
        leap_time = times[np.where(is_drop, instants.leap, 0).argmax()]
        drop = _sharpest(instants, is_candidate & (abs(times - leap_time) <= PASSAGE_S / 2))
        kinds[drop] = "drop"
        is_candidate &= abs(times - times[drop]) >= LEAST_GAP_S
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
        beat_time = float(times[np.searchsorted(times, time - SAME_INSTANT_S)])
        is_on_beat = beat_time <= time + SAME_INSTANT_S
        strengths[beat_time if is_on_beat else time] = strength
    return dict(sorted(strengths.items()))


def _measured(accents: dict[float, float], loudness: Signal, bass: Signal) -> _Instants:
    times = np.array(list(accents))
    indices = np.rint(times * LEVELS_PER_SECOND).astype(np.int64)

    def mean_after(curve: Signal, seconds: float) -> Signal:
        return means_between(curve, indices, indices + round(seconds * LEVELS_PER_SECOND))

    def mean_before(curve: Signal, seconds: float) -> Signal:
        return means_between(curve, indices - round(seconds * LEVELS_PER_SECOND), indices)

    def rise(curve: Signal, seconds: float) -> Signal:
        return mean_after(curve, seconds) - mean_before(curve, seconds)

    bass = np.repeat(bass, LEVELS_PER_SECOND // TIMBRES_PER_SECOND)
    bass = bass / max(mean_after(bass, PASSAGE_S).max(), np.float32(1e-6))
    passage = mean_after(loudness, PASSAGE_S)

    # One loud bar in a pattern is not a leap, so the rise must last for two passages.
    lasting_rise = np.minimum(
        rise(loudness, PASSAGE_S), LASTING_WEIGHT * rise(loudness, 2 * PASSAGE_S)
    )
    leap = lasting_rise + BASS_WEIGHT * rise(bass, PASSAGE_S)

    # A break is a second that is much quieter than the music both before and after it.
    around_break = np.minimum(passage, mean_before(loudness, 2 * PASSAGE_S))
    break_depth = around_break - mean_before(loudness, 1)
    leap = np.maximum(leap, np.where(break_depth > BREAK_DEPTH, break_depth, -1))

    sudden_rise = (rise(loudness, SUDDEN_S) + rise(loudness, 1) + BASS_WEIGHT * rise(bass, 1)) / 2
    strengths = np.array(list(accents.values()), np.float32)
    return _Instants(times, strengths, leap, sudden_rise, passage, mean_after(loudness, HIT_S))


def _sharpest(instants: _Instants, is_candidate: NDArray[np.bool_]) -> int:
    """Return the index of the candidate whose leap is largest, most sudden and most accented."""
    scores = LEAP_WEIGHT * instants.leap + instants.sudden_rise + ACCENT_WEIGHT * instants.accent
    return int(np.where(is_candidate, scores, -np.inf).argmax())


def _last_hit(instants: _Instants, is_candidate: NDArray[np.bool_]) -> int | None:
    """Find the last accent before the song dies away."""
    audible = np.flatnonzero(
        is_candidate & (instants.accent > 0) & (instants.hit_loudness >= QUIETEST_HIT)
    )
    if not len(audible):
        return None
    ending = audible[instants.times[audible] > instants.times[audible[-1]] - ENDING_S]
    hit = instants.hit_loudness[ending]
    accent = instants.accent[ending]
    is_loud = hit >= LAST_HIT_LOUDNESS * hit.max()
    is_strong = accent >= LAST_HIT_STRENGTH * accent.max()
    strong_hits = ending[is_loud & is_strong]
    return int(strong_hits[-1] if len(strong_hits) else ending[hit.argmax()])


def _climax(instants: _Instants, passages: Signal, is_candidate: NDArray[np.bool_]) -> int | None:
    """Find the biggest leap on the way up to the loudest passage."""
    progress = np.arange(len(passages), dtype=np.float32) / len(passages)
    loudest_index = int((passages * (1 + LATENESS_BONUS * progress)).argmax())
    below_plateau = np.flatnonzero(
        passages[:loudest_index] < PLATEAU_SHARE * passages[loudest_index]
    )
    plateau_start = max(
        below_plateau.max(initial=0), loudest_index - LONGEST_PLATEAU_S * LEVELS_PER_SECOND
    )
    earliest = plateau_start / LEVELS_PER_SECOND - BEFORE_PLATEAU_S
    latest = loudest_index / LEVELS_PER_SECOND + AFTER_LOUDEST_S
    is_near = is_candidate & (instants.times >= earliest) & (instants.times <= latest)
    return _sharpest(instants, is_near) if is_near.any() else None


def _size(instants: _Instants, index: int, kind: MomentKind) -> float:
    level = float(instants.passage_loudness[index])
    leap = min(max(float(instants.leap[index]), 0), MOST_LEAP)
    if kind == "last_hit":  # A hit is over at once, so the passage after it does not count.
        level = min(float(instants.hit_loudness[index]), 1) * LAST_HIT_SHARE
        leap = 0
    progress = float(instants.times[index] / instants.times[-1])
    size = level * level * (1 + leap) * (1 + SIZE_LATENESS_BONUS * progress)
    return size + CLIMAX_BONUS if kind == "climax" else size
