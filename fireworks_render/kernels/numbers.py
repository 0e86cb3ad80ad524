"""Small functions for kernels, of single numbers or of lanes: arithmetic and addressed randomness.

Randomness has no state. A key names a shot or a particle, `derive` makes the key of something
that belongs to it, and `uniform` turns a key and a purpose into a number.
"""

import math
from typing import Any

import numpy as np

from fireworks_render.kernels import arithmetic
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Numbers, as_double, as_unsigned, least, most

Key = Any  # A uint64, or lanes of them.

decay = helper(arithmetic.decay)
direction = helper(arithmetic.direction)
linear = helper(arithmetic.linear)

# The constants of the SplitMix64 hash.
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2 = np.uint64(0x94D049BB133111EB)


@helper
def derive(key: Key, index: Numbers) -> Key:
    """The key of the `index`th thing that belongs to `key`."""
    bits = key + _GOLDEN * as_unsigned(index + 1)
    bits = (bits ^ (bits >> 30)) * _MIX_1
    bits = (bits ^ (bits >> 27)) * _MIX_2
    return bits ^ (bits >> 31)


@helper
def uniform(key: Key, purpose: Numbers) -> Numbers:
    """A number from 0 up to 1."""
    return as_double(derive(key, purpose) >> 11) * (1 / 9007199254740992)


@helper
def flicker(key: Key, phase: Numbers) -> Numbers:
    """A number from 0 to 1 that drifts to a new random value with each unit of `phase`."""
    phase += uniform(key, -2)
    cell = math.floor(phase)
    return mix(uniform(key, cell), uniform(key, cell + 1), smooth(phase - cell))


@helper
def mix(start: Numbers, end: Numbers, share: Numbers) -> Numbers:
    return start + (end - start) * share


@helper
def smooth(share: Numbers) -> Numbers:
    """Ease a share from 0 to 1 in and out."""
    return share * share * (3 - 2 * share)


@helper
def clamp(value: Numbers, low: Numbers, high: Numbers) -> Numbers:
    """Even NaN comes out between the bounds, so the result is safe as an index."""
    return least(most(value, low), high)
