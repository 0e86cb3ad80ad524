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

# A decay ends after this many time constants, when it is 52 dB down. It is shifted to end at 0.
DECAYS_HEARD = 6
# A blast and a whistle start at these multiples of their final pitch.
BLAST_DROP = 2.5
WHISTLE_DROP = 1.6
WHISTLE_DROP_S = 0.9  # The time constant of a whistle's fall in pitch.
# A whistle tumbles, so its pitch wavers. Each pair is a rate in Hz and a share of the pitch. The
# rates are unrelated, and the fast ones make the tone rough.
WHISTLE_WAVERS = ((7.3, 0.012), (23.0, 0.008), (71.0, 0.012), (173.0, 0.015))
WHISTLE_OCTAVE_LEVEL = 0.3


class Variation(NamedTuple):
    """What makes one playing of a layer unlike the others."""

    texture_start: int
    pitch_ratio: float


@dataclass(frozen=True)
class SoundLayer(ABC):
    """One strand of a sound: it rises, is held for as long as the sound is sustained, and decays.

    With `attack_s` equal to `decay_s`, one sustained sound hands over to the next at even power.
    """

    level: float
    # These two are time constants.
    attack_s: float
    decay_s: float
    # The layer starts at a random time up to this much after the sound, but not in the first third.
    echo_s: float = 0.0
    # A diffuse layer comes from all around: the ears hear different waves, and it is hardly panned.
    diffuse: bool = False

    @property
    def decay_samples(self) -> int:
        """How long the layer sounds after its sustain has ended."""
        return len(_decay(self.decay_s))

    def play(self, ages: range, held: int, variation: Variation) -> Samples:
        """Play one channel at level 1. `ages` count from the start, and `held` is the sustain."""
        samples = self._wave(ages, variation)
        for curve, start in ((_attack(self.attack_s), 0), (_decay(self.decay_s), held)):
            curve_ages = range(start, start + len(curve))
            part = overlap(ages, curve_ages)
            samples[within(part, ages)] *= curve[within(part, curve_ages)]
        return samples

    @abstractmethod
    def _wave(self, ages: range, variation: Variation) -> Samples:
        """New samples, before the attack and decay."""


@dataclass(frozen=True, kw_only=True)
class Noise(SoundLayer):
    """A stretch of a texture."""

    texture: noise.Texture

    def _wave(self, ages: range, variation: Variation) -> Samples:
        return noise.read(self.texture, shifted(ages, variation.texture_start))


@dataclass(frozen=True, kw_only=True)
class Blast(SoundLayer):
    """The pressure wave of an explosion: a jump, then a swing that slows down to `hz`."""

    hz: float

    def _wave(self, ages: range, variation: Variation) -> Samples:
        seconds = np.arange(ages.start, ages.stop, dtype=np.float32) / SAMPLE_RATE
        phase = _glide(seconds, BLAST_DROP, self.decay_s / 2)
        return np.asarray(np.cos(math.tau * self.hz * variation.pitch_ratio * phase))


@dataclass(frozen=True, kw_only=True)
class Whistle(SoundLayer):
    """A shrill tone that falls to `hz` as its tube burns hollow."""

    hz: float

    def _wave(self, ages: range, variation: Variation) -> Samples:
        seconds = np.arange(ages.start, ages.stop) / SAMPLE_RATE
        phase = _glide(seconds, WHISTLE_DROP, WHISTLE_DROP_S)
        for hz, depth in WHISTLE_WAVERS:
            phase += depth / (math.tau * hz) * _sine(hz * variation.pitch_ratio * seconds)
        turns = self.hz * variation.pitch_ratio * phase
        return _sine(turns) + WHISTLE_OCTAVE_LEVEL * _sine(2 * turns)


def _glide(seconds: NDArray[np.floating], drop: float, settle_s: float) -> NDArray[np.floating]:
    """The integral of a pitch that falls from `drop` to 1. As a formula, it can start anywhere."""
    return np.asarray(seconds + (drop - 1) * settle_s * (1 - np.exp(-seconds / settle_s)))


def _sine(turns: NDArray[np.floating]) -> Samples:
    """Return the sine of some turns. Whole turns are dropped, so float32 stays accurate."""
    return np.asarray(np.sin(math.tau * (turns - np.floor(turns)).astype(np.float32)))


@functools.cache
def _decay(time_constant_s: float) -> Samples:
    count = sample_at(DECAYS_HEARD * time_constant_s)
    curve = np.exp(np.linspace(0, -DECAYS_HEARD, count, dtype=np.float32))
    return np.asarray((curve - curve[-1]) / (1 - curve[-1]))


@functools.cache
def _attack(time_constant_s: float) -> Samples:
    """Return the curve whose power, added to the power of the decay, is always 1."""
    return np.asarray(np.sqrt(1 - np.square(_decay(time_constant_s))))
