"""Hashed random numbers by the array."""

from __future__ import annotations

from dataclasses import dataclass
from hashlib import shake_128

import numpy as np
from numpy.typing import ArrayLike

from fireworks_render.kernels.arithmetic import decay
from fireworks_render.randomness import Rng
from fireworks_render.scenery.profiles import Array, Values


@dataclass(frozen=True)
class Randoms:
    """One draw for each of `count` things. A longer draw begins with the shorter one."""

    rng: Rng
    count: int

    def of(self, label: object, count: int | None = None) -> Randoms:
        return Randoms(self.rng.of(label), self.count if count is None else count)

    def between(self, low: Values, high: Values, purpose: object) -> Array:
        bits = shake_128(repr((self.rng.key, purpose)).encode()).digest(4 * self.count)
        return np.asarray(low + (high - low) * (np.frombuffer(bits, "<u4") * (1 / (1 << 32))))

    def chance(self, share: Values, purpose: object) -> Array:
        return np.asarray(self.between(0, 1, purpose) < share)

    def normal(self, deviation: Values, purpose: object) -> Array:
        """Bell-shaped about 0, and never beyond three deviations."""
        first, second, third = (self.between(-1, 1, (purpose, turn)) for turn in range(3))
        return np.asarray((first + second + third) * deviation)

    def factor(self, spread: Values, purpose: object) -> Array:
        """Log-normal about 1, as sizes and brightnesses are in a real town."""
        return np.asarray(decay(self.normal(spread, purpose)))

    def pick(self, weights: ArrayLike, purpose: object) -> Array:
        """Indices, each as often as its weight says."""
        bounds = np.cumsum(weights, dtype=float)
        return np.searchsorted(bounds, self.between(0, bounds[-1], purpose), side="right")
