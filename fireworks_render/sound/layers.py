"""The three kinds of layer that sounds are built from: noise, a blast wave and a whistle."""

from __future__ import annotations

import functools
import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.media.audio import SAMPLE_RATE
from fireworks_render.sound import noise
from fireworks_render.sound.spans import Samples, overlap, sample_at, shifted, within

# A decay ends after this many time constants, when it is 52 dB down.
DECAYS_HEARD = 6
# A blast and a whistle start at these multiples of their final pitch.
BLAST_START_PITCH = 2.5
WHISTLE_START_PITCH = 1.6
WHISTLE_DROP_S = 0.9  # The time constant of a whistle's fall in pitch.
# A whistle tumbles, so its pitch wavers. Each pair is a rate in Hz and a share of the pitch. The
# rates are unrelated, and the fast ones make the tone rough.
WHISTLE_WAVERS = ((7.3, 0.012), (23.0, 0.008), (71.0, 0.012), (173.0, 0.015))
WHISTLE_OCTAVE_LEVEL = 0.3  # The amplitude of the second harmonic, where the tone has 1.


class LayerVariation(NamedTuple):
    """The random values that make a layer sound a little different each time."""

    texture_start: int  # The sample of the noise texture at which the layer begins.
    pitch_ratio: float


@dataclass(frozen=True)
class SoundLayer(ABC):
    """One component of a sound. It rises, stays level while the sound is sustained, and decays.

    If `attack_s` equals `decay_s`, the power stays even when one sustained sound follows another.
    """

    level: float
    # The attack and the decay are exponential, with these time constants.
    attack_s: float
    decay_s: float
    # An echo is delayed at random, by between a third of this time and all of it.
    echo_s: float = 0.0
    # A diffuse layer comes from all around: the ears hear different waves, and it is hardly panned.
    diffuse: bool = False

    @property
    def decay_samples(self) -> int:
        """How long the layer sounds after its sustain has ended."""
        return len(_decay(self.decay_s))

    def play(self, ages: range, sustain_samples: int, variation: LayerVariation) -> Samples:
        """Return one channel at level 1. `ages` are sample numbers, from the layer's start."""
        samples = self._wave(ages, variation)
        _apply_envelope(samples, ages, _attack(self.attack_s), start=0)
        _apply_envelope(samples, ages, _decay(self.decay_s), start=sustain_samples)
        return samples

    @abstractmethod
    def _wave(self, ages: range, variation: LayerVariation) -> Samples:
        """Return a new array of samples, without the attack and the decay."""


@dataclass(frozen=True, kw_only=True)
class NoiseLayer(SoundLayer):
    """A layer that plays a noise texture."""

    texture: noise.Texture

    def _wave(self, ages: range, variation: LayerVariation) -> Samples:
        return noise.read(self.texture, shifted(ages, variation.texture_start))


@dataclass(frozen=True, kw_only=True)
class BlastLayer(SoundLayer):
    """The pressure wave of an explosion: a jump, then an oscillation that slows to `hz`."""

    hz: float

    def _wave(self, ages: range, variation: LayerVariation) -> Samples:
        seconds = np.arange(ages.start, ages.stop, dtype=np.float32) / SAMPLE_RATE
        phase = _glide(seconds, BLAST_START_PITCH, self.decay_s / 2)
        return np.asarray(np.cos(math.tau * self.hz * variation.pitch_ratio * phase))


@dataclass(frozen=True, kw_only=True)
class WhistleLayer(SoundLayer):
    """A shrill tone that falls to `hz` as its tube burns hollow."""

    hz: float

    def _wave(self, ages: range, variation: LayerVariation) -> Samples:
        seconds = np.arange(ages.start, ages.stop) / SAMPLE_RATE
        phase = _glide(seconds, WHISTLE_START_PITCH, WHISTLE_DROP_S)
        # The phase is the integral of the pitch, so each waver is divided by its angular rate.
        for waver_hz, depth in WHISTLE_WAVERS:
            phase += (
                depth / (math.tau * waver_hz) * _sine(waver_hz * variation.pitch_ratio * seconds)
            )
        turns = self.hz * variation.pitch_ratio * phase
        return _sine(turns) + WHISTLE_OCTAVE_LEVEL * _sine(2 * turns)


def _apply_envelope(samples: Samples, ages: range, envelope: Samples, start: int) -> None:
    """Multiply the samples by an envelope that begins at the age `start`, where they overlap."""
    envelope_ages = range(start, start + len(envelope))
    part = overlap(ages, envelope_ages)
    samples[within(part, ages)] *= envelope[within(part, envelope_ages)]


def _glide(
    seconds: NDArray[np.floating], start_pitch: float, settle_s: float
) -> NDArray[np.floating]:
    """Return the phase of a tone that falls from `start_pitch` Hz to 1 Hz, in turns."""
    return np.asarray(seconds + (start_pitch - 1) * settle_s * (1 - np.exp(-seconds / settle_s)))


def _sine(turns: NDArray[np.floating]) -> Samples:
    """Return the sine of angles in turns. Whole turns are removed to keep float32 accurate."""
    return np.asarray(np.sin(math.tau * (turns - np.floor(turns)).astype(np.float32)))


@functools.cache
def _decay(time_constant_s: float) -> Samples:
    count = sample_at(DECAYS_HEARD * time_constant_s)
    curve = np.exp(np.linspace(0, -DECAYS_HEARD, count, dtype=np.float32))
    # The curve is stretched so that it ends at exactly 0, and cannot click.
    return np.asarray((curve - curve[-1]) / (1 - curve[-1]))


@functools.cache
def _attack(time_constant_s: float) -> Samples:
    """Return the curve whose power, added to the power of the decay, is always 1."""
    return np.asarray(np.sqrt(1 - np.square(_decay(time_constant_s))))
