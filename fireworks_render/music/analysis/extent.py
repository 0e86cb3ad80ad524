"""Finding where a recording holds music, and where it holds speech or applause.

Music has a steady beat, or notes that keep their pitch. The pitch of speech slides all the time,
and applause has no pitch. So the peaks of the spectrum are compared with those of a moment before.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fireworks_render.music.analysis.signals import (
    Signal,
    block_means,
    delayed,
    positive_stretches,
    sum_rows,
)
from fireworks_render.music.analysis.spectra import FRAMES_PER_NOTE_FRAME, FRAMES_PER_SECOND
from fireworks_render.music.song import LEVELS_PER_SECOND

STEPS_PER_SECOND = 5  # The evidence for music is measured once in each step.
LOWEST_NOTE = 18  # Below this note (156 Hz), the spectrum cannot separate semitones.
COMPARED_NOTE_FRAMES = 4  # A note must last this long (160 ms) to count as held.
# On real recordings, music scores from 0.4 to 0.8, and speech and applause score less than 0.2.
LEAST_PITCH_STEADINESS = 0.33
MOST_EVIDENCE = 0.3  # One step gives at most this much evidence for or against music.
# It takes this much evidence, about two seconds of it, to start or stop the music.
SWITCH_COST = 3.0
# A beat proves that there is music if its tempo fits this well. Speech can reach 0.27 by chance.
FIRM_BEAT_FIT = 0.3
LONGEST_BEAT_S = 1.2  # A firm beat counts as evidence for this long.
SILENCE_EVIDENCE = -0.01  # A pause is weak evidence, since songs have pauses too.
QUIETEST_SOUND = 0.04  # Anything below this share of the greatest loudness is silence.
SHORTEST_MUSIC_S = 5


def pitch_steadiness(notes: Signal) -> Signal:
    """Return the correlation of the spectrum's peaks over time, at STEPS_PER_SECOND."""
    levels = np.sqrt(notes[LOWEST_NOTE:])
    # Subtracting the mean of two semitones on each side leaves only the peaks.
    neighbours = (levels[:-4] + levels[1:-3] + levels[3:-1] + levels[4:]) / 4
    current_peaks = levels[2:-2] - neighbours
    earlier_peaks = delayed(current_peaks, COMPARED_NOTE_FRAMES)
    frames_per_step = FRAMES_PER_SECOND // FRAMES_PER_NOTE_FRAME // STEPS_PER_SECOND
    covariance = block_means(sum_rows(current_peaks * earlier_peaks), frames_per_step)
    variance = (
        block_means(
            sum_rows(current_peaks * current_peaks + earlier_peaks * earlier_peaks), frames_per_step
        )
        / 2
    )
    return covariance / (variance + np.float32(1e-6))


def find_music(
    steadiness: Signal, loudness: Signal, firm_beats: Sequence[float]
) -> NDArray[np.bool_]:
    """For each value of `loudness`, say whether it belongs to the music.

    If the recording has almost no music, all of it counts, since there is nothing else to follow.
    """
    levels_per_step = LEVELS_PER_SECOND // STEPS_PER_SECOND
    evidence = np.clip(steadiness - LEAST_PITCH_STEADINESS, -MOST_EVIDENCE, MOST_EVIDENCE)
    is_silent = block_means(loudness, levels_per_step)[: len(evidence)] < QUIETEST_SOUND
    evidence[is_silent] = SILENCE_EVIDENCE
    for time in firm_beats:
        first = int(time * STEPS_PER_SECOND)
        evidence[first : first + round(LONGEST_BEAT_S * STEPS_PER_SECOND)] = MOST_EVIDENCE
    is_music = np.array(positive_stretches(evidence, SWITCH_COST))
    if np.count_nonzero(is_music) < SHORTEST_MUSIC_S * STEPS_PER_SECOND:
        is_music[:] = True
    return np.repeat(is_music, levels_per_step)[: len(loudness)]
