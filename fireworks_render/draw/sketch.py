"""The work on a frame that comes before pixels: simulate, mark, sort and glow."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from fireworks_render.draw import glow
from fireworks_render.draw import records as drawn
from fireworks_render.draw.atlas import Atlas
from fireworks_render.draw.clearings import clearings_at
from fireworks_render.draw.fading import Fading
from fireworks_render.draw.layout import Layout
from fireworks_render.draw.marks import collect
from fireworks_render.draw.order import order_of_packs, sort_paint
from fireworks_render.draw.records import Bytes, Drawing, Floats
from fireworks_render.draw.sorting import list_by_band, sweep_marks
from fireworks_render.draw.trails import Moment
from fireworks_render.kernels.arrays import aligned_zeros, with_room
from fireworks_render.kernels.lanes import WIDTH
from fireworks_render.show.plan import Plan
from fireworks_render.simulate.records import Records
from fireworks_render.simulate.simulator import Simulator


class Sketch(NamedTuple):
    drawing: Drawing
    glow_grid: Floats


class Pad:
    """The arrays that one sketch is made in. They grow as needed, and are used again."""

    def __init__(self, layout: Layout) -> None:
        self.marks = aligned_zeros((4096,), drawn.MARK)  # Then their sweeps, in the same memory.
        self.stamps = np.empty(0, drawn.STAMP)
        self.inks = np.empty(0, drawn.MARK)
        self.band_starts = np.zeros(layout.bands + 1, np.int32)
        self.by_band = np.empty(0, np.int32)
        self.glow_grid = aligned_zeros(layout.glow_shape, np.float32)

    def drawing(self, sheets: Records, texels: Bytes, pixels_per_unit: float) -> Drawing:
        sweeps = self.marks.view(drawn.SWEEP)
        lists = (self.inks, self.stamps, sweeps, self.band_starts, self.by_band)
        return Drawing(*lists, sheets, texels, pixels_per_unit)

    def blank(self) -> Sketch:
        """An unused pad as a sketch of nothing."""
        drawing = self.drawing(np.empty(0, drawn.SHEET), np.empty(0, np.uint8), 1.0)
        return Sketch(drawing, self.glow_grid)


class Sketcher:
    """Sketches moments in order, from a start at which no trail has been drawn yet."""

    def __init__(
        self, plan: Plan, layout: Layout, atlas: Atlas, fading: Fading, start: float
    ) -> None:
        self._layout, self._atlas, self._fading, self._time = layout, atlas, fading, start
        self._simulator = Simulator(plan, start)
        self._air = glow.clear_air(layout.glow_shape, plan.scene.look)
        self._spans = np.empty(0, np.int32)

    def sketch(self, time: float, visible: bool, pad: Pad) -> Sketch:
        simulator = self._simulator
        simulator.advance(time)
        marks = self._mark(Moment(time, self._time, simulator.dt, visible), pad)
        drawing = self._sort(marks, pad)
        glow.scatter(self._air, self._fading, pad.glow_grid if visible else pad.glow_grid[:0])
        simulator.settle(time)
        self._time = time
        return Sketch(drawing, pad.glow_grid)

    def _mark(self, moment: Moment, pad: Pad) -> Records:
        simulator, atlas = self._simulator, self._atlas
        pool, tables = simulator.pool, simulator.tables
        atlas.update(simulator.effects.sheets, simulator.captions)
        pictures = atlas.picture_count if moment.visible else 0
        order = order_of_packs(pool, tables)
        seats = len(order) * WIDTH
        pad.stamps = with_room(pad.stamps, seats + pictures)
        clearings = clearings_at(moment.time, simulator.shots.values(), simulator.captions)
        while True:
            count = collect(pool, order, tables, moment, clearings, (pad.marks, pad.stamps))
            if count + pictures + WIDTH <= len(pad.marks):
                break
            pad.marks = with_room(pad.marks, count + pictures + WIDTH)
        if moment.visible and simulator.effects.has_paint:
            sort_paint(pad.marks[:count], pool, tables)
        marks = pad.marks[: count + pictures]
        if pictures:
            atlas.insert_pictures(moment.time, marks, pad.stamps, seats)
        return marks

    def _sort(self, marks: Records, pad: Pad) -> Drawing:
        layout, atlas = self._layout, self._atlas
        pad.inks = with_room(pad.inks, len(marks) + WIDTH)
        self._spans = with_room(self._spans, len(marks))
        drawing = pad.drawing(atlas.sheets, atlas.texels, layout.pixels_per_unit)
        count, listed = sweep_marks(
            marks, drawing, (layout.width, layout.height), self._spans, self._air
        )
        pad.by_band = with_room(pad.by_band, listed)
        list_by_band(self._spans[:count], pad.band_starts, pad.by_band)
        return drawing._replace(by_band=pad.by_band)
