"""Arrays of random numbers that depend only on their seed and their purpose."""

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
    """Each method gives one number for each of `count` things.

    Raising `count` only appends numbers, and does not change the earlier ones.
    """

    rng: Rng
    count: int

    def of(self, label: object, count: int | None = None) -> Randoms:
        """Return independent numbers, for the same things or for `count` other things."""
        return Randoms(self.rng.of(label), self.count if count is None else count)

    def between(self, low: Values, high: Values, purpose: object) -> Array:
        # The hash gives four bytes for each thing, which are read as one 32-bit integer.
        bits = shake_128(repr((self.rng.key, purpose)).encode()).digest(4 * self.count)
        shares = np.frombuffer(bits, "<u4") / (1 << 32)
        return np.asarray(low + (high - low) * shares)

    def within(self, span: tuple[float, float], purpose: object) -> Array:
        return self.between(*span, purpose)

    def chance(self, probability: Values, purpose: object) -> Array:
        return np.asarray(self.between(0, 1, purpose) < probability)

    def sign(self, purpose: object) -> Array:
        """Return 1 or -1, with equal probability."""
        return np.where(self.chance(0.5, purpose), 1, -1)

    def normal(self, deviation: Values, purpose: object) -> Array:
        """Return nearly normal values around 0, which never exceed three standard deviations."""
        first, second, third = (self.between(-1, 1, (purpose, term)) for term in range(3))
        return np.asarray((first + second + third) * deviation)

    def factor(self, spread: Values, purpose: object) -> Array:
        """Return log-normal factors around 1. Sizes and lamps in a real town vary in this way."""
        return np.asarray(decay(self.normal(spread, purpose)))

    def pick(self, weights: ArrayLike, purpose: object) -> Array:
        """Return indices into `weights`, each with a probability in proportion to its weight."""
        bounds = np.cumsum(weights, dtype=float)
        return np.searchsorted(bounds, self.between(0, bounds[-1], purpose), side="right")
