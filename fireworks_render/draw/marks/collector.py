"""The collector, which makes the *marks* (the shapes to draw) for each time that is drawn."""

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
from fireworks_render.draw.marks.trails import MarkedMoment
from fireworks_render.draw.timing import DrawnMoment
from fireworks_render.kernels.arrays import aligned_zeros, with_room
from fireworks_render.kernels.lanes import WIDTH
from fireworks_render.simulate.records import Records
from fireworks_render.simulate.simulator import Simulator

FIRST_CAPACITY = 4096  # Marks.


@dataclass
class _Arrays:
    """The arrays for one moment's marks. They grow when they are too small, and are reused."""

    marks: Records = field(default_factory=lambda: aligned_zeros((FIRST_CAPACITY,), MARK))
    stamps: Records = field(default_factory=lambda: np.empty(0, STAMP))
    smoke: Records = field(default_factory=lambda: np.empty(0, SMOKE))


class MarkCollector:
    """Turns a simulator's particles into marks.

    Several moments are drawn at once, so it keeps `moments_in_flight` sets of arrays, and uses
    them in turn.
    """

    def __init__(self, atlas: Atlas, moments_in_flight: int) -> None:
        self._atlas = atlas
        self._arrays = cycle([_Arrays() for _ in range(moments_in_flight)])

    def collect(self, simulator: Simulator, drawn: DrawnMoment) -> Marks:
        """Return the marks of a simulator that has been advanced to the moment's time."""
        time = drawn.time
        is_frame = drawn.is_frame
        atlas = self._atlas
        out = next(self._arrays)
        pool = simulator.pool
        tables = simulator.tables
        atlas.update(simulator.effects.sheets, simulator.captions)
        picture_count = atlas.picture_count if is_frame else 0
        order = order_of_packs(pool, tables)
        slot_count = len(order) * WIDTH  # Each pack has room for WIDTH particles.
        out.stamps = with_room(out.stamps, slot_count + picture_count)
        moment = MarkedMoment(time, drawn.since, simulator.dt, is_frame)
        boxes = dimmed_boxes(time, simulator.shots.values(), simulator.captions)
        while True:  # If the marks do not fit, they are made again in a larger array.
            count = mark_particles(pool, order, tables, moment, boxes, out.marks, out.stamps)
            needed = count + picture_count + WIDTH
            if needed <= len(out.marks):
                break
            out.marks = with_room(out.marks, needed)
        if is_frame and simulator.effects.has_paint:
            sort_paint(out.marks[:count], pool, tables)
        marks = out.marks[: count + picture_count]
        if picture_count:
            atlas.insert_pictures(time, marks, out.stamps, slot_count)
        smoke_count = 0
        if is_frame and simulator.effects.has_smoke:
            out.smoke = with_room(out.smoke, slot_count + WIDTH)
            smoke_count = mark_smoke(pool, tables, simulator.weather, time, out.smoke)
        return Marks(
            records=marks,
            stamps=out.stamps,
            smoke=out.smoke[:smoke_count],
            dimmed_boxes=boxes,
            sheets=atlas.sheets,
            texels=atlas.texels,
            time=time,
            visible=is_frame,
        )
