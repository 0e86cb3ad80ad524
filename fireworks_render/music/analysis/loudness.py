"""A song's loudness, which is sampled LEVELS_PER_SECOND times a second, and its rests."""

from __future__ import annotations

import numpy as np

from fireworks_render.music.analysis.signals import (
    Signal,
    block_means,
    moving_max,
    smoothed,
    sum_rows,
)
from fireworks_render.music.analysis.spectra import BAND_HZ, FRAMES_PER_SECOND
from fireworks_render.music.song import LEVELS_PER_SECOND, LOUDEST_LEVEL, Rest

# The ear hears deep bass weakly and treble strongly. These weights roughly follow ITU-R BS.1770.
# They are 0.4 below 50 Hz, 1 up to 1500 Hz, and 2 above that.
EAR_WEIGHTS = np.select([BAND_HZ < 50, BAND_HZ < 1500], [0.4, 1.0], 2.0).astype(np.float32)[:, None]
# Silence is about 70 dB under full scale, in the squared units of 16-bit samples.
SILENT_POWER = 100.0
# Before the greatest loudness is found, this many values on each side are averaged to hide clicks.
CLICK_REACH = 2
REST_SHARE = 0.3  # A rest is below this share of the loudness around it, which is 17 dB down.
SILENT_SHARE = 0.04  # Anything below this share of the greatest loudness (45 dB down) is a rest.
SHORTEST_REST_S = 0.6
SURROUNDINGS_S = 2


def power_of(bands: Signal) -> Signal:
    return block_means(
        sum_rows(bands * bands * EAR_WEIGHTS), FRAMES_PER_SECOND // LEVELS_PER_SECOND
    )


def loudness_of(power: Signal) -> Signal:
    """Return loudness, which is about 1 where the song is loudest.

    It is the power raised to 5/16, so it halves with every 10 dB, as it does for the ear.
    """
    fourth_root = np.sqrt(np.sqrt(np.where(power > SILENT_POWER, power, 0)))
    sixteenth_root = np.sqrt(np.sqrt(fourth_root))
    loudness: Signal = fourth_root * sixteenth_root
    return loudness / max(smoothed(loudness, CLICK_REACH).max(), np.float32(1))


def as_levels(loudness: Signal) -> bytes:
    return bytes(np.rint(np.minimum(loudness, 1) * LOUDEST_LEVEL).astype(np.uint8))


def find_rests(loudness: Signal, end: float) -> tuple[Rest, ...]:
    # Without smoothing, the gaps between slow drum beats would count as rests.
    nearby_loudness = moving_max(
        smoothed(loudness, LEVELS_PER_SECOND), SURROUNDINGS_S * LEVELS_PER_SECOND
    )
    is_quiet = loudness < np.maximum(REST_SHARE * nearby_loudness, SILENT_SHARE)
    edges = np.flatnonzero(np.diff(is_quiet, prepend=False, append=False)) / LEVELS_PER_SECOND
    spans = edges.reshape(-1, 2).tolist()
    return tuple(
        Rest(start, min(stop, end)) for start, stop in spans if stop - start >= SHORTEST_REST_S
    )
