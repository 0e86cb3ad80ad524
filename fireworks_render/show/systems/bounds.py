"""Upper bounds on how many particles are alive, found before any particle is made.

A *tick* is a moment at which an emission gives birth to particles. An emission's *reach* is the
longest time from a tick until all of its particles are gone.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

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
    census = _Census(weight)
    return sum(
        census.alive_together(replace(emission, emit_for=min(emission.emit_for, burn_seconds)))
        for emission in system.emissions
    )


class _Census:
    """Counts particles, and visits each emission once however many others use it as a child.

    Cached inner functions would refer to themselves. That cycle would keep the systems of a
    batch's finished rows in memory until the next garbage collection.
    """

    def __init__(self, weight: Callable[[Emission], float]) -> None:
        self._weight = weight
        self._alive: dict[Emission, float] = {}
        self._lifetimes: dict[Emission, float] = {}

    def alive_together(self, emission: Emission) -> float:
        """Return the peak number of live particles of an emission and its descendants."""
        if emission in self._alive:
            return self._alive[emission]
        life = emission.emitter.life
        reach = max(emission.reach, SHORTEST_STAY)
        descendants = sum(
            _firings(link, life.high, max(link.system.reach, SHORTEST_STAY))
            * sum(map(self.alive_together, link.system.emissions))
            for link in emission.links
        )
        ticks = 1 + reach / life.low if emission.restart else emission.most_ticks(reach)
        bound = emission.count.high * ticks * (self._weight(emission) + descendants)
        if emission.emit_for != ONCE:
            # In a steady emission, the number alive is the rate of births times the length of a
            # life. Adding 1 / reach to the rate accounts for the tick at time 0.
            ticks_per_second = _tick_rate(emission) + 1 / reach
            bound = min(bound, ticks_per_second * self._total_lifetime(emission))
        self._alive[emission] = bound
        return bound

    def _total_lifetime(self, emission: Emission) -> float:
        """Sum the lifetimes of one tick's particles and their descendants, in seconds."""
        if emission in self._lifetimes:
            return self._lifetimes[emission]
        life = emission.emitter.life.high
        descendants = 0.0
        for link in emission.links:
            for child in link.system.emissions:
                ticks = 1 + _tick_rate(child) * child.emit_for
                descendants += _firings(link, life, life) * self._total_lifetime(child) * ticks
        stay_seconds = max(emission.scatter + life + emission.lingers, SHORTEST_STAY)
        total = emission.count.high * (stay_seconds * self._weight(emission) + descendants)
        self._lifetimes[emission] = total
        return total


def _tick_rate(emission: Emission) -> float:
    return 1 / emission.emitter.life.low if emission.restart else emission.rate.high


def _firings(link: Link, life: float, seconds: float) -> float:
    """Return how many times one particle fires a link in this many seconds of its life."""
    if link.life_share is not None:
        return link.chance
    return link.parent_share * link.chance * link.rate * min(seconds, life * link.mean_rate_share)
