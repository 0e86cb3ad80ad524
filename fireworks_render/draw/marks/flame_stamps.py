"""The lean, the age and the turbulence of flames.

They are stored in each flame's *stamp*, which is the record that says how to draw a sprite.
"""

import math
from typing import NamedTuple

from fireworks_render.kernels.hashing import uniform
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Lanes, Numbers, as_single, least, most
from fireworks_render.kernels.packs import Together
from fireworks_render.simulate.lookup import locate
from fireworks_render.simulate.random_purposes import FLAME_SEED
from fireworks_render.simulate.records import Record, Tables

EDDY_SIZE = 0.38  # The size of a flame's eddies, as a share of its emitter's largest `size`.
LEAN_SECONDS = 0.15  # The emitter's velocity is measured over this time. Flames lean against it.
# These two speeds are in flame sizes per second.
UPDRAUGHT = 0.8  # Rising air keeps a flame upright when it is at rest.
TURBULENT_SPEED = 2.0  # At this speed, the turbulence is 1.
MOST_TURBULENCE = 1.4


class FlameState(NamedTuple):
    turbulence: Numbers  # How strongly eddies distort the flame.
    burnt_share: Numbers  # How much of the flame has burnt away, from 0 to 1.
    seed: Numbers  # A random number from 0 to 1, so that flames differ.


@helper
def shape_flames(
    stamp: Together, particles: Together, pack: Record, tables: Tables, time: float
) -> None:
    """Point flames along their flight. The faster a flame flies, the more turbulent it is."""
    emitter = tables.emitters[pack.emitter]
    shot = tables.shots[pack.shot]
    size = most((emitter.size.low + emitter.size.span) * shot.scale, 1e-3)

    x, y, _ = locate(tables.waypoints, shot, time)
    earlier_x, earlier_y, _ = locate(tables.waypoints, shot, time - LEAN_SECONDS)
    across = particles.vx - as_single((x - earlier_x) / LEAN_SECONDS)
    down = particles.vy - as_single((y - earlier_y) / LEAN_SECONDS)
    _point_along(stamp, across, down - as_single(size * UPDRAUGHT))

    speed = math.sqrt(across * across + down * down)
    turbulence = least(speed / as_single(size * TURBULENT_SPEED), MOST_TURBULENCE)
    share_of_life = as_single(time - particles.release) / particles.life
    seed = uniform(particles.key, FLAME_SEED)
    _store_flame_state(stamp, FlameState(turbulence, share_of_life * share_of_life, seed))
    stamp.flame_time = time - shot.start
    stamp.eddies_per_unit = 1 / (EDDY_SIZE * size)


@helper
def _point_along(stamp: Together, across: Lanes, down: Lanes) -> None:
    """Add to the stamps' rotation the angle between straight up and a direction."""
    length = most(math.sqrt(across * across + down * down), 1e-6)
    cosine, sine = -down / length, across / length
    stamp.cosine, stamp.sine = (
        stamp.cosine * cosine - stamp.sine * sine,
        stamp.cosine * sine + stamp.sine * cosine,
    )


@helper
def _store_flame_state(stamp: Together, state: FlameState) -> None:
    """Store the state in the outline's fields. Flames need no outline, and no field is spare."""
    stamp.outline_width = 0
    stamp.outline_r = state.turbulence
    stamp.outline_g = state.burnt_share
    stamp.outline_b = state.seed


@helper
def flame_state(stamp: Record) -> FlameState:
    """Read what `_store_flame_state` wrote."""
    return FlameState(stamp.outline_r, stamp.outline_g, stamp.outline_b)
