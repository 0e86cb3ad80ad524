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

# A texture's length is a multiple of this many samples (0.34 s), which makes its FFT quick.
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
    # The length is in LENGTH_UNITs. Textures differ in length, so that their sum rarely repeats.
    length: int
    # The level drops at random by up to the share `swell`. It changes `swell_hz` times a second.
    swell: float = 0.0
    swell_hz: float = 0.0
    # If this is above 0, the noise is made of this many separate snaps a second.
    snaps_hz: float = 0.0


def read(texture: Texture, span: range) -> Samples:
    """Return a copy of any span of the endlessly repeated texture."""
    samples = _synthesise(texture)
    return np.concatenate([samples[lap.start : lap.stop] for lap in laps(span, len(samples))])


@functools.cache
def _synthesise(texture: Texture) -> Samples:
    sample_count = texture.length * LENGTH_UNIT
    random = np.random.default_rng([round(texture.low_hz), round(texture.high_hz), sample_count])
    if texture.snaps_hz:
        spectrum = np.fft.rfft(_snaps(texture, sample_count, random))
    else:
        # This is white noise. Each pair of random floats is one complex number of its spectrum.
        spectrum = (random.random(sample_count + 2, np.float32) - 0.5).view(np.complex64)
    samples = np.fft.irfft(spectrum * _band(texture, sample_count)).astype(np.float32, copy=False)
    if texture.swell:
        samples *= _swells(texture, sample_count, random)
    samples /= samples.std()
    return samples


def _band(texture: Texture, sample_count: int) -> Samples:
    """Return the gain at each frequency. It falls by 12 dB an octave on both sides of the band."""
    hz = np.arange(sample_count // 2 + 1, dtype=np.float32) * (SAMPLE_RATE / sample_count)
    low_ratio_squared = np.square(hz / texture.low_hz)
    high_ratio_squared = np.square(hz / texture.high_hz)
    return np.asarray(
        low_ratio_squared / np.sqrt((1 + low_ratio_squared**2) * (1 + high_ratio_squared**2))
    )


def _swells(texture: Texture, sample_count: int, random: np.random.Generator) -> Samples:
    """Return random levels joined by straight lines. The curve ends where it began."""
    swell_count = round(texture.swell_hz * sample_count / SAMPLE_RATE)
    levels = 1 - texture.swell * random.random(swell_count + 1)
    levels[-1] = levels[0]
    knots = np.linspace(0, sample_count, swell_count + 1)
    return np.interp(np.arange(sample_count, dtype=np.float64), knots, levels).astype(np.float32)


def _snaps(texture: Texture, sample_count: int, random: np.random.Generator) -> Samples:
    snap_count = round(texture.snaps_hz * sample_count / SAMPLE_RATE)
    ages = np.arange(SNAP_SAMPLES)
    levels = np.exp(SNAP_LEVEL_SPREAD * random.random((snap_count, 1)))
    waveforms = random.uniform(-1, 1, (snap_count, SNAP_SAMPLES))
    waveforms *= levels * np.exp(-ages / (SNAP_DECAY_S * SAMPLE_RATE))
    positions = (random.integers(sample_count, size=(snap_count, 1)) + ages) % sample_count
    # With weights, `bincount` adds up the samples of snaps that overlap.
    return np.bincount(positions.ravel(), waveforms.ravel(), sample_count).astype(np.float32)
