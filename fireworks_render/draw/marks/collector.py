"""The marks of one moment after another."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import cycle

import numpy as np

from fireworks_render.draw.marks.atlas import Atlas
from fireworks_render.draw.marks.draw_order import order_of_packs, sort_paint
from fireworks_render.draw.marks.particles import mark_particles
from fireworks_render.draw.marks.records import MARK, SMOKE, STAMP, Marks
from fireworks_render.draw.marks.smoke_marks import mark_smoke
from fireworks_render.draw.marks.text_dimming import dimmed_boxes
from fireworks_render.draw.marks.trails import Moment
from fireworks_render.draw.timing import DrawnMoment
from fireworks_render.kernels.arrays import aligned_zeros, with_room
from fireworks_render.kernels.lanes import WIDTH
from fireworks_render.simulate.records import Records
from fireworks_render.simulate.simulator import Simulator


@dataclass
class _Arrays:
    marks: Records = field(default_factory=lambda: aligned_zeros((4096,), MARK))
    stamps: Records = field(default_factory=lambda: np.empty(0, STAMP))
    smoke: Records = field(default_factory=lambda: np.empty(0, SMOKE))


class MarkCollector:
    """Turns a simulator's particles into marks. Only the latest `depth` results stay valid."""

    def __init__(self, atlas: Atlas, depth: int) -> None:
        self._atlas = atlas
        self._arrays = cycle([_Arrays() for _ in range(depth)])

    def collect(self, simulator: Simulator, drawn: DrawnMoment) -> Marks:
        """Mark a simulator that has been advanced to the moment's time."""
        time, visible = drawn.time, drawn.is_frame
        atlas = self._atlas
        out = next(self._arrays)
        pool, tables = simulator.pool, simulator.tables
        atlas.update(simulator.effects.sheets, simulator.captions)
        pictures = atlas.picture_count if visible else 0
        order = order_of_packs(pool, tables)
        slots = len(order) * WIDTH
        out.stamps = with_room(out.stamps, slots + pictures)
        moment = Moment(time, drawn.since, simulator.dt, visible)
        boxes = dimmed_boxes(time, simulator.shots.values(), simulator.captions)
        while True:
            count = mark_particles(pool, order, tables, moment, boxes, (out.marks, out.stamps))
            if count + pictures + WIDTH <= len(out.marks):
                break
            out.marks = with_room(out.marks, count + pictures + WIDTH)
        if visible and simulator.effects.has_paint:
            sort_paint(out.marks[:count], pool, tables)
        marks = out.marks[: count + pictures]
        if pictures:
            atlas.insert_pictures(time, marks, out.stamps, slots)
        puffs = 0
        if visible and simulator.effects.has_smoke:
            out.smoke = with_room(out.smoke, slots + WIDTH)
            puffs = mark_smoke(pool, tables, simulator.weather, time, out.smoke)
        return Marks(
            marks, out.stamps, out.smoke[:puffs], boxes, atlas.sheets, atlas.texels, time, visible
        )
