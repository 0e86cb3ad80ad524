"""Textures: a few seconds of shaped noise that repeat without a seam.

Filtering noise for each sound would cost more than all the rest of the mix. Instead a texture is
made once, and each sound reads it from a different position.
"""

from __future__ import annotations

import functools
from dataclasses import dataclass

import numpy as np

from fireworks_render.media.audio import SAMPLE_RATE
from fireworks_render.sound.spans import Samples, laps

# Lengths are multiples of this, for a quick FFT: 0.34 s.
LENGTH_UNIT = 1 << 14
# This is the time constant of one snap of a crackle. A snap lasts eight time constants.
SNAP_DECAY_S = 0.0012
SNAP_SAMPLES = round(8 * SNAP_DECAY_S * SAMPLE_RATE)
# The loudest snaps are e**2 (17 dB) above the faintest, as if some were nearer.
SNAP_LEVEL_SPREAD = 2.0


@dataclass(frozen=True)
class Texture:
    """Noise between two frequencies, with a root mean square of 1."""

    low_hz: float
    high_hz: float
    # It counts LENGTH_UNITs. Textures played together differ in length, so the sum rarely repeats.
    length: int
    # How deeply, from 0 to 1, and how often the level swells at random.
    swell: float = 0.0
    swell_hz: float = 0.0
    # If this is above 0, the noise is made of this many separate snaps a second.
    snaps_hz: float = 0.0


def read(texture: Texture, span: range) -> Samples:
    """A copy of any span of the endlessly repeated texture."""
    samples = _synthesise(texture)
    return np.concatenate([samples[lap.start : lap.stop] for lap in laps(span, len(samples))])


@functools.cache
def _synthesise(texture: Texture) -> Samples:
    count = texture.length * LENGTH_UNIT
    random = np.random.default_rng([round(texture.low_hz), round(texture.high_hz), count])
    if texture.snaps_hz:
        spectrum = np.fft.rfft(_snaps(texture, count, random))
    else:
        spectrum = (random.random(count + 2, np.float32) - 0.5).view(np.complex64)
    samples = np.fft.irfft(spectrum * _band(texture, count)).astype(np.float32, copy=False)
    if texture.swell:
        samples *= _swells(texture, count, random)
    samples /= samples.std()
    return samples


def _band(texture: Texture, count: int) -> Samples:
    """The gain at each frequency: it falls by 12 dB an octave on both sides of the band."""
    hz = np.arange(count // 2 + 1, dtype=np.float32) * (SAMPLE_RATE / count)
    above_low = np.square(hz / texture.low_hz)
    above_high = np.square(hz / texture.high_hz)
    return np.asarray(above_low / np.sqrt((1 + above_low**2) * (1 + above_high**2)))


def _swells(texture: Texture, count: int, random: np.random.Generator) -> Samples:
    """Random levels, joined by straight lines, with the last leading back to the first."""
    swells = round(texture.swell_hz * count / SAMPLE_RATE)
    levels = 1 - texture.swell * random.random(swells + 1)
    levels[-1] = levels[0]
    knots = np.linspace(0, count, swells + 1)
    return np.interp(np.arange(count, dtype=np.float64), knots, levels).astype(np.float32)


def _snaps(texture: Texture, count: int, random: np.random.Generator) -> Samples:
    snaps = round(texture.snaps_hz * count / SAMPLE_RATE)
    ages = np.arange(SNAP_SAMPLES)
    levels = np.exp(SNAP_LEVEL_SPREAD * random.random((snaps, 1)))
    shapes = random.uniform(-1, 1, (snaps, SNAP_SAMPLES))
    shapes *= levels * np.exp(-ages / (SNAP_DECAY_S * SAMPLE_RATE))
    positions = (random.integers(count, size=(snaps, 1)) + ages) % count
    return np.bincount(positions.ravel(), shapes.ravel(), count).astype(np.float32)
