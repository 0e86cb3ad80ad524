"""The pool that stores all live particles.

Particles are kept in *packs* of sixteen, one in each *lane* of a vector. Each pack comes from one
emitter of one shot, so all its lanes have the same parameters and take the same branches. A new
particle joins its emitter's *open* pack, which is the pack that still has room. Dead particles
leave gaps, which are closed only when there are many.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.kernels.arrays import with_room
from fireworks_render.kernels.helpers import clamp, mix
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import (
    WIDTH,
    Lanes,
    as_single,
    count_of,
    from_bits,
    least,
    most,
    ones_in,
    to_bits,
)
from fireworks_render.kernels.packs import Member, Together, copy_into, member, packed, together
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Record, Records, Tables

PACKS, POINTS = range(2)  # These are the indices of the two counts in `Pool.used`.
# A hash table finds the open pack of each emitter of each shot. A collision only wastes some lanes.
OPEN_PACK_TABLE_SIZE = 1 << 16
SHOT_HASH_FACTOR = 257
GAP_SHARE_LIMIT = 0.25  # Gaps are closed when dead particles fill this share of the lanes.
SHORTEST_STEP = 1e-12  # Seconds. This prevents a division by zero.
NO_STEP = -(1 << 62)  # The step of a pack whose particles have not all been moved yet.


class Pool(NamedTuple):
    packs: Records
    particles: Records  # One element for each pack, with sixteen values in each field.
    history: Records  # A ring buffer of past points for each particle with a history trail.
    open_packs: NDArray[np.int32]
    used: NDArray[np.int64]  # The numbers of packs and of past points that are in use.

    @classmethod
    def empty(cls) -> Pool:
        return cls(
            packs=np.empty(0, records.PACK),
            particles=np.empty(0, packed(records.PARTICLE)),
            history=np.empty(0, records.PAST_POINT),
            open_packs=np.zeros(OPEN_PACK_TABLE_SIZE, np.int32),
            used=np.zeros(2, np.int64),
        )

    def admitting(self, newborns: Records, emitters: Records) -> Pool:
        """Add particles. Return this pool, or a larger pool that replaces it."""
        pool = self
        while True:
            added_count = admit(newborns, pool, emitters)
            newborns = newborns[added_count:]
            if not len(newborns):
                return pool
            point_count = int(emitters["trail_points"].take(newborns["emitter"]).sum())
            # This estimate assumes full packs. If it is too low, the next iteration adds room.
            pool = pool._enlarged(len(newborns) // WIDTH + 1, point_count)

    def without_gaps(self, emitters: Records) -> Pool:
        """Return a compacted pool."""
        # The history is not in the order of the packs, so it cannot be compacted in place.
        pool = self._replace(history=np.empty_like(self.history))
        _close_gaps(pool, self.history, emitters)
        return pool

    def _enlarged(self, more_packs: int, more_points: int) -> Pool:
        packs_used, points_used = self.used.tolist()
        return self._replace(
            packs=with_room(self.packs, packs_used + more_packs, keeping=packs_used),
            particles=with_room(self.particles, packs_used + more_packs, keeping=packs_used),
            history=with_room(self.history, points_used + more_points, keeping=points_used),
        )

    @property
    def packs_in_use(self) -> Records:
        return self.packs[: self.used[PACKS]]


@kernel
def admit(newborns: Records, pool: Pool, emitters: Records) -> int:
    """Add particles in order until the pool is full. Return how many were added."""
    for index in range(len(newborns)):
        newborn = newborns[index]
        ring_length = emitters[newborn.emitter].trail_points
        if pool.used[PACKS] == least(len(pool.packs), len(pool.particles)):
            return index
        if pool.used[POINTS] + ring_length > len(pool.history):
            return index
        _insert(newborn, pool, ring_length)
    return len(newborns)


@helper
def _insert(particle: Record | Member, pool: Pool, ring_length: int) -> Member:
    """Copy a particle into its emitter's open pack, and reserve its ring buffer in the history."""
    bucket = (particle.shot * SHOT_HASH_FACTOR + particle.emitter) & (OPEN_PACK_TABLE_SIZE - 1)
    index = pool.open_packs[bucket]
    pack = pool.packs[index]
    is_same_emitter = (pack.shot == particle.shot) & (pack.emitter == particle.emitter)
    has_room = is_same_emitter & (index < pool.used[PACKS]) & (pack.filled < WIDTH)
    if not has_room:
        index = pool.used[PACKS]
        pool.open_packs[bucket] = index
        pack = pool.packs[index]
        pack.shot = particle.shot
        pack.emitter = particle.emitter
        pack.filled = 0
        pack.alive = 0
        pool.used[PACKS] += 1
    slot = member(pool.particles[index], pack.filled)
    copy_into(slot, particle)
    slot.ring = pool.used[POINTS]
    pool.used[POINTS] += ring_length
    pack.alive |= 1 << pack.filled
    pack.filled += 1
    pack.step = NO_STEP
    return slot


@helper
def position_at(particles: Together, time: Lanes, dt: float) -> tuple[Lanes, Lanes]:
    """Return where particles are at a time within their latest step."""
    end = particles.step * dt
    # A particle's first step is shorter than `dt`, since it begins at the birth.
    step_seconds = as_single(least(end - particles.birth, dt))
    seconds_back = as_single(end - time)
    share_back = clamp(seconds_back / most(step_seconds, SHORTEST_STEP), 0.0, 1.0)
    x = mix(particles.x, particles.last_x, share_back)
    y = mix(particles.y, particles.last_y, share_back)
    return x, y


@kernel
def drop_dead(pool: Pool, tables: Tables, time: float, dt: float) -> bool:
    """Drop the particles that are not visible after `time`, and record where trails now end.

    Return whether it is time to close the gaps.
    """
    filled_count = 0
    alive_count = 0
    for index in range(pool.used[PACKS]):
        pack = pool.packs[index]
        emitter = tables.emitters[pack.emitter]
        staying = from_bits(pack.alive)
        particles = together(pool.particles[index], staying)
        visible_until = least(particles.death + emitter.lingers, tables.shots[pack.shot].cut)
        staying &= visible_until > time
        if emitter.fade_length > 0:
            particles.drawn_x, particles.drawn_y = position_at(particles, time, dt)
        pack.alive = to_bits(staying)
        filled_count += pack.filled
        alive_count += count_of(staying)
    return filled_count - alive_count >= filled_count * GAP_SHARE_LIMIT


@kernel
def _close_gaps(pool: Pool, old_history: Records, emitters: Records) -> None:
    """Compact the pool in place, by inserting its live particles again from the start.

    Each old pack opens at most one new pack, so no particle is overwritten before it is read.
    """
    pack_count = pool.used[PACKS]
    pool.used[PACKS] = 0
    pool.used[POINTS] = 0
    for index in range(pack_count):
        ring_length = emitters[pool.packs[index].emitter].trail_points
        for lane in ones_in(pool.packs[index].alive):
            particle = member(pool.particles[index], lane)
            old_ring = particle.ring
            slot = _insert(particle, pool, ring_length)
            for point in range(slot.points_kept):
                pool.history[slot.ring + point] = old_history[old_ring + point]
