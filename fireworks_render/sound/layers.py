"""The three kinds of layer that sounds are built from: noise, a blast wave and a whistle."""

from __future__ import annotations

import functools
import math
from dataclasses import dataclass
from random import Random

import numpy as np

from fireworks_render.media.audio import SAMPLE_RATE
from fireworks_render.sound import noise
from fireworks_render.sound.spans import Samples, overlap, sample_at, shifted, within

# A decay ends after this many time constants, 52 dB down, having been bent to reach zero.
DECAYS_HEARD = 6
# Each layer of each sound is up to this share louder or softer than its recipe says.
LEVEL_SPREAD = 0.2
# Each blast and whistle is up to this many octaves higher or lower.
PITCH_SPREAD = 0.3
# A blast's ring starts this many times above the pitch on which it settles.
BLAST_DROP = 2.5
# A whistle's pitch glides by this share, most of it within the time given.
WHISTLE_GLIDE = -0.35
WHISTLE_GLIDE_S = 0.9
# Its tumbling makes the pitch waver: (times a second, share of the pitch). The rates are unrelated,
# and the quick ones make it rasp.
WHISTLE_WAVERS = ((7.3, 0.012), (23.0, 0.008), (71.0, 0.012), (173.0, 0.015))
WHISTLE_OVERTONE = 0.3


@dataclass(frozen=True)
class Layer:
    """One strand of a sound: it rises, is held for as long as the sound is sustained, and decays.

    With `attack_s` equal to `decay_s`, one sustained sound hands over to the next at even power.
    """

    level: float
    # Time constants.
    attack_s: float
    decay_s: float
    # The layer starts at a random time up to this much after the sound, but not in the first third.
    echo_s: float = 0.0
    # A diffuse layer comes from all around: the ears hear different waves, and it is hardly panned.
    diffuse: bool = False

    @property
    def decay_samples(self) -> int:
        """How long the layer sounds after it is let go."""
        return len(_decay(self.decay_s))

    def play(self, ages: range, held: int, seed: int) -> Samples:
        """One channel of the layer, for a span counted from its start, if held so many samples."""
        random = Random(seed)
        samples = self._wave(ages, random)
        samples *= self.level * (1 + random.uniform(-LEVEL_SPREAD, LEVEL_SPREAD))
        for curve, start in ((_attack(self.attack_s), 0), (_decay(self.decay_s), held)):
            curve_ages = range(start, start + len(curve))
            part = overlap(ages, curve_ages)
            samples[within(part, ages)] *= curve[within(part, curve_ages)]
        return samples

    def _wave(self, ages: range, random: Random) -> Samples:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Noise(Layer):
    """A stretch of a texture."""

    texture: noise.Texture

    def _wave(self, ages: range, random: Random) -> Samples:
        return noise.read(self.texture, shifted(ages, random.getrandbits(32)))


@dataclass(frozen=True, kw_only=True)
class Blast(Layer):
    """The pressure wave of an explosion: a jump, then a swing that slows down to `hz`."""

    hz: float

    def _wave(self, ages: range, random: Random) -> Samples:
        seconds = np.arange(ages.start, ages.stop, dtype=np.float32) / SAMPLE_RATE
        settled = 1 - np.exp(-seconds / self.decay_s * 2)
        turns = _vary(self.hz, random) * (seconds + (BLAST_DROP - 1) * self.decay_s / 2 * settled)
        return np.asarray(np.cos(math.tau * turns))


@dataclass(frozen=True, kw_only=True)
class Whistle(Layer):
    """A shrill tone that falls from `hz` as its tube burns hollow."""

    hz: float

    def _wave(self, ages: range, random: Random) -> Samples:
        seconds = np.arange(ages.start, ages.stop) / SAMPLE_RATE
        # The phase is the integral of the pitch, written out so that it can start anywhere.
        glided = seconds - WHISTLE_GLIDE_S * (1 - np.exp(-seconds / WHISTLE_GLIDE_S))
        phase = seconds + WHISTLE_GLIDE * glided
        for hz, depth in WHISTLE_WAVERS:
            phase += depth / (math.tau * hz) * _sine(_vary(hz, random) * seconds)
        turns = _vary(self.hz, random) * phase
        return _sine(turns) + WHISTLE_OVERTONE * _sine(2 * turns)


def _vary(hz: float, random: Random) -> float:
    return hz * math.exp2(random.uniform(-PITCH_SPREAD, PITCH_SPREAD))


def _sine(turns: np.typing.NDArray[np.floating]) -> Samples:
    """Dropping whole turns first lets the quick float32 sine stay accurate for hours."""
    return np.asarray(np.sin(math.tau * (turns - np.floor(turns)).astype(np.float32)))


@functools.cache
def _decay(time_constant_s: float) -> Samples:
    count = sample_at(DECAYS_HEARD * time_constant_s)
    curve = np.exp(np.linspace(0, -DECAYS_HEARD, count, dtype=np.float32))
    return np.asarray((curve - curve[-1]) / (1 - curve[-1]))


@functools.cache
def _attack(time_constant_s: float) -> Samples:
    """The curve whose power and the decay's add up to 1."""
    return np.sqrt(1 - np.square(_decay(time_constant_s)))
