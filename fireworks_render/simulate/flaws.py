"""The accidents that make no two bursts alike.

`keys` are those of a particle, its volley and its shot. A course is in shares of its speed.
"""

import math

from fireworks_render.kernels.hashing import Key, derive, uniform
from fireworks_render.kernels.helpers import direction
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import least
from fireworks_render.simulate.lookup import draw
from fireworks_render.simulate.random_purposes import AXIS, BULGES, PHASE, RAGGED, SECTOR
from fireworks_render.simulate.records import Record

# Waves that put a burst out of round: how many, and the degrees of phase across its radius.
WAVES, WAVE_PHASE = 3, 130.0
RAGGED_EDGE = 0.5  # Of a missing sector's width.


@helper
def is_missing(emitter: Record, keys: tuple[Key, Key, Key], across: float, down: float) -> bool:
    """Whether a course lies in the sector of its volley that fails to light."""
    key, volley_key, shot_key = keys
    share = draw(emitter.missing, volley_key, shot_key)
    if share <= 0:
        return False
    share += least(share, 1 - share) * RAGGED_EDGE * (2 * uniform(key, RAGGED) - 1)
    middle_x, middle_y = direction(360 * uniform(volley_key, SECTOR))
    edge = direction(180 * share)[0] * math.sqrt(across * across + down * down)
    return bool(across * middle_x + down * middle_y >= edge)


@helper
def out_of_round(
    emitter: Record, keys: tuple[Key, Key, Key], across: float, down: float
) -> tuple[float, float]:
    """A course pushed by a few long waves, as when a shell's case tears unevenly."""
    _, volley_key, shot_key = keys
    strength = draw(emitter.lopsided, volley_key, shot_key) / math.sqrt(WAVES)
    if strength == 0:
        return across, down
    for wave in range(WAVES):
        wave_key = derive(derive(volley_key, BULGES), wave)
        axis_x, axis_y = direction(360 * uniform(wave_key, AXIS))
        phase = (across * axis_x + down * axis_y) * WAVE_PHASE * (1 + wave / 2)
        push = strength * direction(phase + 360 * uniform(wave_key, PHASE))[0]
        across, down = across + axis_x * push, down + axis_y * push
    return across, down
