"""The order in which marks are drawn: layer by layer, and in each layer paint before light.

A *mark* is one shape to draw. *Light* is a mark with the blend mode `add`. *Paint* is any other
mark, and it covers what is behind it. Paint is sorted by its shot, by its part of the effect, and
by its particle's birth and key. None of these values depends on when the simulation started, so
a still matches the video. Light is not sorted, since its order changes a sum only by rounding.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from fireworks_render.kernels.arrays import Indices
from fireworks_render.kernels.jit import kernel
from fireworks_render.kernels.lanes import WIDTH
from fireworks_render.simulate import records
from fireworks_render.simulate.pool import Pool
from fireworks_render.simulate.records import Records, Tables


def order_of_packs(pool: Pool, tables: Tables) -> Indices:
    """Return the indices of the packs, by layer, with paint before light."""
    emitters = tables.emitters
    is_light = emitters["blend"] == records.ADD
    # Each layer has two ranks: an even rank for its paint, and the next odd rank for its light.
    ranks = emitters["layer"].astype(np.int16) * 2
    ranks[is_light] += 1
    return np.argsort(ranks.take(pool.packs_in_use["emitter"]), kind="stable").astype(np.int32)


def sort_paint(marks: Records, pool: Pool, tables: Tables) -> None:
    """Sort the paint in place. The marks must have been made in the order of `order_of_packs`."""
    packs = pool.packs_in_use
    shots = tables.shots
    is_paint = tables.emitters["blend"] != records.ADD
    paint_packs = np.flatnonzero(is_paint.take(packs["emitter"]))
    if not len(paint_packs):
        return
    emitters = tables.emitters.take(packs["emitter"][paint_packs])
    shots_in_order = np.lexsort((shots["key"], shots["start"]))
    shot_ranks = shots_in_order.argsort().take(packs["shot"][paint_packs])
    # One integer holds the layer, the shot and the part, so that one key sorts by all three.
    groups = (emitters["layer"].astype(np.int64) << 48) | (shot_ranks << 24) | emitters["part"]
    keys = pool.particles["key"][paint_packs].ravel()
    births = pool.particles["birth"][paint_packs].ravel()
    # A slot is the index of a particle in the pool. Each mark records the slot of its particle.
    slots = (paint_packs[:, None] * WIDTH + np.arange(WIDTH)).ravel()
    in_order = slots.take(np.lexsort((keys, births, groups.repeat(WIDTH))))
    _sort_by_slot(marks, in_order, np.zeros(len(packs) * WIDTH, np.int32), np.empty_like(marks))


@kernel
def _sort_by_slot(
    marks: Records, slots: NDArray[np.intp], starts: Indices, sorted_paint: Records
) -> None:
    """Put the paint in the order of `slots`, by a stable counting sort. `starts` must be zeros."""
    for index in range(len(marks)):
        if marks[index].blend != records.ADD:
            starts[marks[index].slot] += 1
    total = 0
    for slot in slots:
        count = starts[slot]
        starts[slot] = total
        total += count
    for index in range(len(marks)):
        if marks[index].blend != records.ADD:
            sorted_paint[starts[marks[index].slot]] = marks[index]
            starts[marks[index].slot] += 1
    copied = 0
    for index in range(len(marks)):
        if marks[index].blend != records.ADD:
            marks[index] = sorted_paint[copied]
            copied += 1
