"""Where particles are kept: in packs of sixteen, each from one emitter of one shot.

So all of a pack's lanes have the same parameters and take the same branches. A newborn joins its
emitter's open pack. The dead leave gaps, which are closed only when there are many.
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

PACKS, POINTS = range(2)
# Emitters of shots share this many notes of an open pack. A clash only leaves some lanes empty.
OPENINGS, OPENINGS_PER_SHOT = 1 << 16, 257
MOST_GAPS = 0.25  # The share of the lanes that the dead may hold.
NO_STEP = -(1 << 62)


class Pool(NamedTuple):
    packs: Records
    particles: Records  # [pack]
    history: Records  # A ring of past points for each particle that needs one.
    openings: NDArray[np.int32]
    used: NDArray[np.int64]  # How many PACKS and past POINTS are in use.

    @classmethod
    def empty(cls) -> Pool:
        kinds = (records.PACK, packed(records.PARTICLE), records.PAST_POINT)
        packs, particles, history = (np.empty(0, kind) for kind in kinds)
        return cls(packs, particles, history, np.zeros(OPENINGS, np.int32), np.zeros(2, np.int64))

    def admitting(self, newborns: Records, emitters: Records) -> Pool:
        """Add particles. Returns this pool, or the roomier one that takes its place."""
        pool = self
        while (count := admit(newborns, pool, emitters)) < len(newborns):
            newborns = newborns[count:]
            points = int(emitters["trail_points"].take(newborns["emitter"]).sum())
            pool = pool._roomier(len(newborns) // WIDTH + 1, points)  # If packs are filled whole.
        return pool

    def without_gaps(self, emitters: Records) -> Pool:
        """The pool that takes this one's place. Rings are in no order, so they need new room."""
        pool = self._replace(history=np.empty_like(self.history))
        _close_gaps(pool, self.history, emitters)
        return pool

    def _roomier(self, packs: int, points: int) -> Pool:
        packs_used, points_used = self.used.tolist()
        return self._replace(
            packs=with_room(self.packs, packs_used + packs, keeping=packs_used),
            particles=with_room(self.particles, packs_used + packs, keeping=packs_used),
            history=with_room(self.history, points_used + points, keeping=points_used),
        )

    @property
    def packs_in_use(self) -> Records:
        return self.packs[: self.used[PACKS]]


@kernel
def admit(newborns: Records, pool: Pool, emitters: Records) -> int:
    """Add particles in order until the pool is full. Returns how many were added."""
    for index in range(len(newborns)):
        newborn = newborns[index]
        points = emitters[newborn.emitter].trail_points
        if pool.used[PACKS] == least(len(pool.packs), len(pool.particles)):
            return index
        if pool.used[POINTS] + points > len(pool.history):
            return index
        _insert(newborn, pool, points)
    return len(newborns)


@helper
def _insert(particle: Record | Member, pool: Pool, points: int) -> Member:
    """Copy a particle into its emitter's open pack, and give it a ring of so many points."""
    opening = (particle.shot * OPENINGS_PER_SHOT + particle.emitter) & (OPENINGS - 1)
    index = pool.openings[opening]
    pack = pool.packs[index]
    is_its_own = (pack.shot == particle.shot) & (pack.emitter == particle.emitter)
    if not is_its_own & (index < pool.used[PACKS]) & (pack.filled < WIDTH):
        index = pool.openings[opening] = pool.used[PACKS]
        pack = pool.packs[index]
        pack.shot, pack.emitter, pack.filled, pack.alive = particle.shot, particle.emitter, 0, 0
        pool.used[PACKS] += 1
    slot = member(pool.particles[index], pack.filled)
    copy_into(slot, particle)
    slot.ring = pool.used[POINTS]
    pool.used[POINTS] += points
    pack.alive |= 1 << pack.filled
    pack.filled += 1
    pack.step = NO_STEP
    return slot


@helper
def position_at(particles: Together, time: Lanes, dt: float) -> tuple[Lanes, Lanes]:
    """Where particles are at a time within their latest step."""
    end = particles.step * dt
    share = as_single(end - time) / most(as_single(least(end - particles.birth, dt)), 1e-12)
    share = clamp(share, 0.0, 1.0)
    return mix(particles.x, particles.last_x, share), mix(particles.y, particles.last_y, share)


@kernel
def reap(pool: Pool, tables: Tables, time: float, dt: float) -> bool:
    """Drop the particles that show no more after `time`, and note where trails were drawn to.

    Returns whether it is time to close the gaps.
    """
    filled, alive = 0, 0
    for index in range(pool.used[PACKS]):
        pack = pool.packs[index]
        emitter, staying = tables.emitters[pack.emitter], from_bits(pack.alive)
        particles = together(pool.particles[index], staying)
        staying &= least(particles.death + emitter.lingers, tables.shots[pack.shot].cut) > time
        if emitter.fade_length > 0:
            particles.drawn_x, particles.drawn_y = position_at(particles, time, dt)
        pack.alive = to_bits(staying)
        filled, alive = filled + pack.filled, alive + count_of(staying)
    return filled - alive >= filled * MOST_GAPS


@kernel
def _close_gaps(pool: Pool, old_history: Records, emitters: Records) -> None:
    """Insert the living again. An old pack opens at most one new one, so none is overtaken."""
    pack_count = pool.used[PACKS]
    pool.used[PACKS], pool.used[POINTS] = 0, 0
    for index in range(pack_count):
        points = emitters[pool.packs[index].emitter].trail_points
        for lane in ones_in(pool.packs[index].alive):
            particle = member(pool.particles[index], lane)
            old_ring = particle.ring
            slot = _insert(particle, pool, points)
            for point in range(slot.points_kept):
                pool.history[slot.ring + point] = old_history[old_ring + point]
