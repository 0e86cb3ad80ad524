"""Randomness with an address: a number depends on what it is for, never on what came before."""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple, TypeVar

from fireworks_render.scene import Range

T = TypeVar("T")


class Rng(NamedTuple):
    key: int = 0  # 64 bits

    def of(self, *labels: object) -> Rng:
        """The rng of something that belongs to this one."""
        digest = blake2b(repr((self.key, labels)).encode(), digest_size=8).digest()
        return Rng(int.from_bytes(digest))

    def between(self, low: float, high: float, purpose: object) -> float:
        if low == high:
            return low
        return low + (high - low) * (self.of(purpose).key >> 11) / (1 << 53)

    def draw(self, span: Range, purpose: object) -> float:
        return self.between(span.low, span.high, purpose)

    def pick(self, choices: Sequence[T], purpose: object) -> T:
        return choices[self.of(purpose).key % len(choices)]
