"""Random numbers for kernels. The functions take single keys or lanes of keys.

Randomness has no state. A key names a shot or a particle, `derive` makes the key of something
that belongs to it, and `uniform` turns a key and a purpose into a number.
"""

import math
from typing import Any

import numpy as np

from fireworks_render.kernels.helpers import mix, smooth
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Numbers, as_double, as_unsigned

Key = Any  # A uint64, or lanes of them.

# The constants of the SplitMix64 hash.
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2 = np.uint64(0x94D049BB133111EB)
# A float64 holds 53 of a key's 64 bits.
_SPARE_BITS = 11
_SMALLEST_STEP = 1 / 2**53
_FLICKER_OFFSET = -2  # The purpose of the draw that gives each flicker its own starting phase.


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
    return as_double(derive(key, purpose) >> _SPARE_BITS) * _SMALLEST_STEP


@helper
def flicker(key: Key, phase: Numbers) -> Numbers:
    """A number from 0 to 1 that drifts to a new random value with each unit of `phase`."""
    phase += uniform(key, _FLICKER_OFFSET)
    cell = math.floor(phase)
    return mix(uniform(key, cell), uniform(key, cell + 1), smooth(phase - cell))
