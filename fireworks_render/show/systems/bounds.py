"""Upper bounds on how many particles are alive, found before any particle is made.

A *tick* is a moment at which an emission gives birth to particles. An emission's *reach* is the
longest time from a tick until all of its particles are gone.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache

from fireworks_render.show.systems.particle_system import ONCE, Emission, Link, ParticleSystem

# However short its life, a particle takes up room until the next frame has been drawn.
SHORTEST_STAY = 0.05  # Seconds


def trail_points(emission: Emission) -> float:
    return emission.history.points if emission.history else 0


@lru_cache(maxsize=256)  # The shows of a scene fire mostly the same systems.
def most_alive(
    system: ParticleSystem,
    burn_seconds: float = math.inf,
    weight: Callable[[Emission], float] = lambda emission: 1.0,
) -> float:
    """Return an upper bound on the live particles of a firing that emits for `burn_seconds`.

    Each particle counts as the `weight` of its emission.
    """
    # The caches avoid visiting an effect again when many other effects use it as a child.

    @cache
    def alive_together(emission: Emission) -> float:
        """Return the peak number of live particles of an emission and its descendants."""
        life = emission.emitter.life
        reach = max(emission.reach, SHORTEST_STAY)
        descendants = sum(
            _firings(link, life.high, max(link.system.reach, SHORTEST_STAY))
            * sum(map(alive_together, link.system.emissions))
            for link in emission.links
        )
        ticks = 1 + reach / life.low if emission.restart else emission.most_ticks(reach)
        bound_from_ticks = emission.count.high * ticks * (weight(emission) + descendants)
        if emission.emit_for == ONCE:
            return bound_from_ticks
        # In a steady emission, the number alive is the rate of births times the length of a life.
        # Adding 1 / reach to the rate accounts for the tick at time 0.
        ticks_per_second = _tick_rate(emission) + 1 / reach
        return min(bound_from_ticks, ticks_per_second * total_lifetime(emission))

    @cache
    def total_lifetime(emission: Emission) -> float:
        """Sum the lifetimes of one tick's particles and their descendants, in seconds."""
        life = emission.emitter.life.high
        descendants = 0.0
        for link in emission.links:
            for child in link.system.emissions:
                ticks = 1 + _tick_rate(child) * child.emit_for
                descendants += _firings(link, life, life) * total_lifetime(child) * ticks
        stay_seconds = max(emission.scatter + life + emission.lingers, SHORTEST_STAY)
        return emission.count.high * (stay_seconds * weight(emission) + descendants)

    return sum(
        alive_together(replace(emission, emit_for=min(emission.emit_for, burn_seconds)))
        for emission in system.emissions
    )


def _tick_rate(emission: Emission) -> float:
    return 1 / emission.emitter.life.low if emission.restart else emission.rate.high


def _firings(link: Link, life: float, seconds: float) -> float:
    """Return how many times one particle fires a link in this many seconds of its life."""
    if link.life_share is not None:
        return link.chance
    return link.parent_share * link.chance * link.rate * min(seconds, life * link.mean_rate_share)
