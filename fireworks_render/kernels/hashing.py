"""Random numbers for kernels. The functions take one key or a vector of keys.

There is no generator with a state. A *key* is a 64-bit number that identifies a thing, such as a
shot or a particle. `derive` makes the keys of its parts. `uniform` hashes a key and a *purpose*,
which is a number that selects one of that thing's random values, such as its speed or its hue.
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
_STARTING_PHASE = -2  # This is the purpose of the random value that shifts each key's flicker.


@helper
def derive(key: Key, index: Numbers) -> Key:
    """Return the key of one numbered part of the thing that `key` identifies."""
    bits = key + _GOLDEN * as_unsigned(index + 1)
    bits = (bits ^ (bits >> 30)) * _MIX_1
    bits = (bits ^ (bits >> 27)) * _MIX_2
    return bits ^ (bits >> 31)


@helper
def uniform(key: Key, purpose: Numbers) -> Numbers:
    """Return a random number that is at least 0 and less than 1."""
    return as_double(derive(key, purpose) >> _SPARE_BITS) * _SMALLEST_STEP


@helper
def flicker(key: Key, phase: Numbers) -> Numbers:
    """Return smooth noise from 0 to 1. It reaches a new random value in each unit of `phase`."""
    phase += uniform(key, _STARTING_PHASE)
    cell = math.floor(phase)
    return mix(uniform(key, cell), uniform(key, cell + 1), smooth(phase - cell))
