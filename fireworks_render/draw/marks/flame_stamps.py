"""What a flame's stamp needs to know of its particle: its lean, its age and how torn it is."""

import math

from fireworks_render.kernels.hashing import uniform
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import as_single, least, most
from fireworks_render.kernels.packs import Together
from fireworks_render.simulate.lookup import locate
from fireworks_render.simulate.random_purposes import FLAME_SEED
from fireworks_render.simulate.records import Record, Tables

EDDY_SIZE = 0.38  # Of the emitter's largest `size`.
LEAN_SECONDS = 0.15  # A flame leans away from its emitter's movement over this long.
UPDRAUGHT = 0.8  # In sizes a second: what keeps a flame at rest upright.
TURBULENT_SPEED, MOST_TURBULENCE = 2.0, 1.4  # A flame is fully torn at so many sizes a second.


@helper
def shape_flames(
    stamp: Together, particles: Together, pack: Record, tables: Tables, time: float
) -> None:
    """Point flames along their stream, and tear them the more the faster that is."""
    emitter, shot = tables.emitters[pack.emitter], tables.shots[pack.shot]
    size = most((emitter.size.low + emitter.size.span) * shot.scale, 1e-3)
    x, y, _ = locate(tables.waypoints, shot, time)
    last_x, last_y, _ = locate(tables.waypoints, shot, time - LEAN_SECONDS)
    across = particles.vx - as_single((x - last_x) / LEAN_SECONDS)
    down = particles.vy - as_single((y - last_y) / LEAN_SECONDS)
    speed = math.sqrt(across * across + down * down)
    turbulence = least(speed / as_single(size * TURBULENT_SPEED), MOST_TURBULENCE)
    down -= as_single(size * UPDRAUGHT)
    speed = most(math.sqrt(across * across + down * down), 1e-6)
    cosine, sine = -down / speed, across / speed
    stamp.cosine, stamp.sine = (
        stamp.cosine * cosine - stamp.sine * sine,
        stamp.cosine * sine + stamp.sine * cosine,
    )
    share = as_single(time - particles.release) / particles.life
    stamp.outline_width, stamp.outline_r, stamp.outline_g = 0, turbulence, share * share
    stamp.outline_b, stamp.flame_time = uniform(particles.key, FLAME_SEED), time - shot.start
    stamp.eddies_per_unit = 1 / (EDDY_SIZE * size)
