"""Marks to sweeps, in pixels, and the list of those that each band is to draw."""

from fireworks_render.draw import records as drawn
from fireworks_render.draw.blocks import pixels_between
from fireworks_render.draw.brush import measure
from fireworks_render.draw.glow import Air, take_in
from fireworks_render.draw.records import Drawing, Indices
from fireworks_render.draw.stamps import stamp_reach
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import WIDTH, Lanes, least, most, pick, ramp, where
from fireworks_render.kernels.moves import prefetch
from fireworks_render.kernels.packs import Together, append, blank_for, fetch
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Records

SPAN = 1 << 16  # A sweep's bands are noted as the first, plus this for each that follows.


@kernel
def sweep_marks(
    marks: Records, drawing: Drawing, size: tuple[int, int], spans: Indices, air: Air
) -> tuple[int, int]:
    """Make a sweep of each mark that touches the frame. The air takes its share on the way.

    The sweeps may lie over the marks, since each is written no later than its mark was. Returns
    the number of sweeps, and the room that `list_by_band` needs.
    """
    sweeps, ends = drawing.sweeps, drawing.band_starts
    for band in range(len(ends)):
        ends[band] = 0
    count, sweep = 0, blank_for(sweeps)
    for first in range(0, len(marks), WIDTH):
        indices = ramp() + first
        mark, present = fetch(marks, least(indices, len(marks) - 1)), indices < len(marks)
        for ahead in range(2 * WIDTH, 3 * WIDTH):
            prefetch(marks, (first + ahead,))
        take_in(air, mark, present)
        shown = present & (mark.kind < drawn.PUFF)
        if not shown:
            continue
        _find_bounds(sweep, mark, measure(sweep, mark, drawing.pixels_per_unit), drawing, size)
        is_light = (mark.kind <= drawn.SPARK) & (mark.blend == records.ADD)
        buffer = where(mark.kind == drawn.STREAK, drawn.LASTING_LIGHT, drawn.FRESH_LIGHT)
        sweep.ink = where(is_light, buffer, indices)
        shown &= (sweep.left < sweep.right) & (sweep.top < sweep.bottom)
        if shown & (sweep.ink >= 0):
            append(drawing.inks, first, mark, True)
        append(sweeps, count, sweep, shown)
        first_bands, last_bands = sweep.top >> 4, (sweep.bottom - 1) >> 4
        for lane in shown:
            first_band, last_band = pick(first_bands, lane), pick(last_bands, lane)
            spans[count] = first_band + (last_band - first_band) * SPAN
            ends[first_band] += 1
            ends[last_band + 1] -= 1
            count += 1
    # The first running sum is each band's count, and the second is where its list ends.
    in_band, total = 0, 0
    for band in range(len(ends)):
        in_band += ends[band]
        total += in_band
        ends[band] = total
    return count, total


@helper
def _find_bounds(
    sweep: Together, mark: Together, radius: Lanes, drawing: Drawing, size: tuple[int, int]
) -> None:
    is_picture, is_stamped = mark.kind == drawn.PICTURE, mark.kind == drawn.STAMPED
    scale, reach = where(is_picture, 1.0, drawing.pixels_per_unit), where(is_picture, 0.0, radius)
    x, y, from_x, from_y = mark.x1 * scale, mark.y1 * scale, mark.x0 * scale, mark.y0 * scale
    if is_stamped:
        stamp = fetch(drawing.stamps, where(is_stamped, mark.seat, 0))
        reach = where(is_stamped, stamp_reach(mark, stamp, drawing.pixels_per_unit), reach)
        from_x, from_y = where(is_stamped, x, from_x), where(is_stamped, y, from_y)
    left, right = least(x, from_x) - reach, most(x, from_x) + reach
    top, bottom = least(y, from_y) - reach, most(y, from_y) + reach
    sweep.left, sweep.right = pixels_between(left, right, size[0])
    sweep.top, sweep.bottom = pixels_between(top, bottom, size[1])


@kernel
def list_by_band(spans: Indices, band_starts: Indices, by_band: Indices) -> None:
    """List each band's sweeps in order. `band_starts` comes as where the lists end."""
    for index in range(len(spans) - 1, -1, -1):
        span = spans[index]
        first = span & (SPAN - 1)
        last = first + span // SPAN
        # Whether a spark touches one band or two cannot be guessed, so there is no branch for it.
        start = band_starts[first] - 1
        other = band_starts[last] - 1
        band_starts[first], band_starts[last] = start, other
        by_band[start] = by_band[other] = index
        if span >= 2 * SPAN:
            for band in range(first + 1, last):
                band_starts[band] -= 1
                by_band[band_starts[band]] = index
