"""Bounds on how many particles are alive, found before any is made."""

import math
from dataclasses import replace
from functools import cache

from fireworks_render.show.rigs import ONCE, Link, Rig, Train

# However short its life, a particle takes up room until the next frame has been drawn.
SHORTEST_STAY = 0.05


def most_alive(rig: Rig, burns: float = math.inf) -> float:
    """A bound on the live particles of one firing, which is stopped after `burns` seconds."""
    # The caches are local, and keep an effect that is used in many places from being walked again.

    @cache
    def at_once(train: Train) -> float:
        life, reach = train.emitter.life, max(train.reach, SHORTEST_STAY)
        family = 1.0 + sum(
            _firings(link, min(life.high, max(link.rig.reach, SHORTEST_STAY)))
            * sum(map(at_once, link.rig.trains))
            for link in train.links
        )
        ticks = 1 + reach / life.low if train.restart else train.most_ticks(reach)
        bound = train.count.high * ticks * family
        if train.emit_for == ONCE:
            return bound
        # A steady train settles at its rate of births times the lives that follow from each.
        return min(bound, (_tick_rate(train) + 1 / reach) * lives(train))

    @cache
    def lives(train: Train) -> float:
        """The particle-seconds that follow from one tick."""
        life = train.emitter.life.high
        descendants = sum(
            _firings(link, life) * lives(fired) * (1 + _tick_rate(fired) * fired.emit_for)
            for link in train.links
            for fired in link.rig.trains
        )
        stay = max(train.scatter + life + train.lingers, SHORTEST_STAY)
        return train.count.high * (stay + descendants)

    return sum(at_once(replace(train, emit_for=min(train.emit_for, burns))) for train in rig.trains)


def _tick_rate(train: Train) -> float:
    return 1 / train.emitter.life.low if train.restart else train.rate.high


def _firings(link: Link, seconds: float) -> float:
    """How often one particle fires a link in a part of its life."""
    return link.chance * (link.rate * seconds if link.share is None else 1)
