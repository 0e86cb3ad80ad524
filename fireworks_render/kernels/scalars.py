"""Small functions of single numbers, for kernels: arithmetic and addressed randomness.

Randomness has no state. A key names a shot or a particle, `derive` makes the key of something
that belongs to it, and `uniform` turns a key and a purpose into a number.
"""

import math

import numpy as np

from fireworks_render.kernels import arithmetic
from fireworks_render.kernels.jit import helper

Key = np.uint64

decay = helper(arithmetic.decay)
direction = helper(arithmetic.direction)
linear = helper(arithmetic.linear)

# The constants of the SplitMix64 hash.
_GOLDEN = Key(0x9E3779B97F4A7C15)
_MIX_1 = Key(0xBF58476D1CE4E5B9)
_MIX_2 = Key(0x94D049BB133111EB)


@helper
def derive(key: Key, index: int) -> Key:
    """The key of the `index`th thing that belongs to `key`."""
    bits = key + _GOLDEN * Key(index + 1)
    bits = (bits ^ (bits >> Key(30))) * _MIX_1
    bits = (bits ^ (bits >> Key(27))) * _MIX_2
    return bits ^ (bits >> Key(31))


@helper
def uniform(key: Key, purpose: int) -> float:
    """A number from 0 up to 1."""
    return float(np.int64(derive(key, purpose) >> Key(11))) * (1 / 9007199254740992)


@helper
def flicker(key: Key, phase: float) -> float:
    """A number from 0 to 1 that drifts to a new random value with each unit of `phase`."""
    phase += uniform(key, -2)
    cell = math.floor(phase)
    return mix(uniform(key, cell), uniform(key, cell + 1), smooth(phase - cell))


@helper
def mix(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


@helper
def smooth(share: float) -> float:
    """Ease a share from 0 to 1 in and out."""
    return share * share * (3 - 2 * share)


@helper
def clamp(value: float, low: float, high: float) -> float:
    """Even NaN comes out between the bounds, so the result is safe as an index."""
    return (high if value > high else value) if value > low else low
