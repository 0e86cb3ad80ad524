"""Bounds on how many particles are alive, found before any is made."""

from functools import cache

from fireworks_render.show.rigs import ONCE, Link, Rig, Train, overlapping_ticks

MOST_ALIVE = 5_000_000


def most_alive(rig: Rig) -> float:
    """A bound on the live particles of one firing."""
    # The caches are local, and keep an effect that is used in many places from being walked again.

    @cache
    def at_once(train: Train) -> float:
        stay = train.emitter.life.high
        family = 1.0 + sum(
            _firings(link, min(stay, link.rig.reach)) * sum(map(at_once, link.rig.trains))
            for link in train.links
        )
        parents = train.count.high * (1 + train.reach / train.emitter.life.low * train.restart)
        bound = parents * overlapping_ticks(train, train.reach) * family
        if train.emit_for == ONCE:
            return bound
        # A steady train settles at its rate of births times the lives that follow from each.
        return min(bound, (_tick_rate(train) + 1 / train.reach) * lives(train))

    @cache
    def lives(train: Train) -> float:
        """The particle-seconds that follow from one tick."""
        stay = train.emitter.life.high
        descendants = sum(
            _firings(link, stay) * lives(fired) * (1 + _tick_rate(fired) * fired.emit_for)
            for link in train.links
            for fired in link.rig.trains
        )
        return train.count.high * (stay + train.delay.high - train.delay.low + descendants)

    return sum(map(at_once, rig.trains))


def _tick_rate(train: Train) -> float:
    return 1 / train.emitter.life.low if train.restart else train.rate.high


def _firings(link: Link, seconds: float) -> float:
    """How often one particle fires a link in a part of its life."""
    return link.child.chance * (link.child.rate * seconds if link.share is None else 1)
