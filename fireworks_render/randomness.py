"""Random numbers that depend only on the seed and on what they are for, never on earlier draws."""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple, Protocol, TypeVar

T = TypeVar("T")

_KEY_BITS = 64
_FLOAT_BITS = 53  # A float holds integers of this many bits exactly.


class _Interval(Protocol):
    @property
    def low(self) -> float: ...

    @property
    def high(self) -> float: ...


class Rng(NamedTuple):
    """A source of random numbers with no state. The same `purpose` always gives the same number."""

    key: int = 0

    def of(self, *labels: object) -> Rng:
        """Derive an independent source for whatever the labels name, such as one shot of a cue."""
        digest = blake2b(repr((self.key, labels)).encode(), digest_size=_KEY_BITS // 8).digest()
        return Rng(int.from_bytes(digest))

    def between(self, low: float, high: float, purpose: object) -> float:
        if low == high:
            return low
        bits = self.of(purpose).key >> (_KEY_BITS - _FLOAT_BITS)
        return low + (high - low) * bits / (1 << _FLOAT_BITS)

    def draw(self, span: _Interval, purpose: object) -> float:
        return self.between(span.low, span.high, purpose)

    def pick(self, choices: Sequence[T], purpose: object) -> T:
        return choices[self.of(purpose).key % len(choices)]
