"""How loud a song is, LEVELS_PER_SECOND times a second, and where it rests."""

from __future__ import annotations

import numpy as np

from fireworks_render.music.analysis.signals import (
    Floats,
    block_means,
    moving_max,
    smoothed,
    sum_rows,
)
from fireworks_render.music.analysis.spectra import BAND_HZ, FRAMES_PER_SECOND
from fireworks_render.music.song import LEVELS_PER_SECOND, LOUDEST_LEVEL, Rest

# The ear's weights for power, roughly those of ITU-R BS.1770.
EAR_WEIGHTS = np.select([BAND_HZ < 50, BAND_HZ < 1500], [0.4, 1.0], 2.0).astype(np.float32)[:, None]
# About 70 dB under full scale, in the squared units of 16-bit samples.
SILENT_POWER = 100.0
TOP_REACH = 2  # Levels on each side that are averaged to find the loudest, so that a click is not.
RESTING = 0.3  # A rest is below this share (17 dB down) of the loudness around it,
ALWAYS_RESTING = 0.04  # or below this share (45 dB down) of the song's greatest loudness.
SHORTEST_REST_S = 0.6
SURROUNDINGS_S = 2


def power_of(bands: Floats) -> Floats:
    return block_means(
        sum_rows(bands * bands * EAR_WEIGHTS), FRAMES_PER_SECOND // LEVELS_PER_SECOND
    )


def loudness_of(power: Floats) -> Floats:
    """About 1 at the song's loudest. It is power to the 5/16, which halves every 10 dB."""
    fourth_root = np.sqrt(np.sqrt(np.where(power > SILENT_POWER, power, 0)))
    loudness: Floats = fourth_root * np.sqrt(np.sqrt(fourth_root))
    return loudness / max(smoothed(loudness, TOP_REACH).max(), np.float32(1))


def as_levels(loudness: Floats) -> bytes:
    return bytes(np.rint(np.minimum(loudness, 1) * LOUDEST_LEVEL).astype(np.uint8))


def find_rests(loudness: Floats, end: float) -> tuple[Rest, ...]:
    # Without smoothing, the gaps between slow drum beats would count as rests.
    around = moving_max(smoothed(loudness, LEVELS_PER_SECOND), SURROUNDINGS_S * LEVELS_PER_SECOND)
    quiet = loudness < np.maximum(RESTING * around, ALWAYS_RESTING)
    edges = np.flatnonzero(np.diff(quiet, prepend=False, append=False)) / LEVELS_PER_SECOND
    spans = edges.reshape(-1, 2).tolist()
    return tuple(Rest(a, min(b, end)) for a, b in spans if b - a >= SHORTEST_REST_S)
