"""An estimate of how far the stars of an effect fly, so that a show can give it room."""

from functools import lru_cache
from typing import NamedTuple

from fireworks_render.kernels.arithmetic import decay
from fireworks_render.scene import Emitter

# These two minimums prevent divisions by zero.
LEAST_DRAG = 1e-3
LONE_STAR_RADIUS = 1.0  # Units. This is added for a star that does not burst again.


class Extent(NamedTuple):
    """The flight of an effect's stars at scale 1. Lengths are in units."""

    radius: float
    drop: float  # How far gravity pulls the stars down.
    seconds: float


@lru_cache(maxsize=1024)
def extent_of(effect: Emitter) -> Extent:
    """Estimate the flight of stars under drag, including stars that burst again as they die."""
    emits_nothing = not (effect.burst.high or effect.rate.high)
    if effect.parts and emits_nothing:
        return max(map(extent_of, effect.parts))
    life = (effect.life.low + effect.life.high) / 2
    drag = max(effect.drag.low, LEAST_DRAG)
    # Multiplying the initial speed by this time gives the distance that a star travels.
    coasting_seconds = (1 - decay(drag * life)) / drag
    radius = effect.speed.magnitude * coasting_seconds
    drop = max(effect.gravity.y.high, 0) * max(life - coasting_seconds, 0) / drag
    secondary_bursts = [extent_of(child.effect) for child in effect.children if child.on == "death"]
    return Extent(
        radius + max((child.radius for child in secondary_bursts), default=LONE_STAR_RADIUS),
        drop + max((child.drop for child in secondary_bursts), default=0.0),
        life + max((child.seconds for child in secondary_bursts), default=0.0),
    )
