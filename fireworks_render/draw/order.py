"""The order in which particles are drawn."""

from __future__ import annotations

import numpy as np

from fireworks_render.draw.records import Indices
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Records, Tables


def drawing_order(particles: Records, tables: Tables) -> Indices:
    """By layer; within one, paint by shot, part and birth, and then light as it comes.

    None of this depends on when the simulation started, so a still covers as the video does.
    """
    emitters, shots, rows = tables.emitters, tables.shots, particles["emitter"].copy()
    is_paint = (emitters["blend"] != records.ADD)[rows]
    paint = np.flatnonzero(is_paint)
    shot_ranks = np.lexsort((shots["key"], shots["start"])).argsort()
    groups = shot_ranks[particles["shot"][paint]] << 32 | emitters["part"][rows[paint]]
    paint = paint[np.lexsort((particles["birth"][paint], groups))]
    order = np.concatenate([paint, np.flatnonzero(~is_paint)], dtype=np.int32)
    layers = emitters["layer"].astype(np.int16)  # NumPy sorts these in linear time.
    return order[np.argsort(layers[rows[order]], kind="stable")] if layers.any() else order
