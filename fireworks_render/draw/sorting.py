"""Marks to sweeps, in pixels, and the list of those that each band is to draw."""

from fireworks_render.draw import records as drawn
from fireworks_render.draw.blocks import blocks_between
from fireworks_render.draw.brush import measure
from fireworks_render.draw.records import Drawing
from fireworks_render.draw.stamps import stamp_reach
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import WIDTH, Lanes, count_of, least, most, pick, ramp, where
from fireworks_render.kernels.packs import Together, append, blank_for, fetch
from fireworks_render.simulate import records


@kernel
def sort_into_bands(drawing: Drawing, size: tuple[int, int]) -> int:
    """Make a sweep of each mark that touches the frame, and list each band's sweeps in order.

    Returns the room that `by_band` needs. If it has less, call again with more.
    """
    marks, sweeps, starts = drawing.marks, drawing.sweeps, drawing.band_starts
    for band in range(len(starts)):
        starts[band] = 0
    count, sweep = 0, blank_for(sweeps)
    for first in range(0, len(marks), WIDTH):
        indices = ramp() + first
        mark = fetch(marks, least(indices, len(marks) - 1))
        shown = (indices < len(marks)) & (mark.kind < drawn.PUFF)
        if not shown:
            continue
        _find_blocks(sweep, mark, measure(sweep, mark, drawing.pixels_per_unit), drawing, size)
        is_light = (mark.kind <= drawn.SPARK) & (mark.blend == records.ADD)
        buffer = where(mark.kind == drawn.STREAK, drawn.LASTING_LIGHT, drawn.FRESH_LIGHT)
        sweep.ink = where(is_light, buffer, indices)
        shown &= (sweep.left < sweep.right) & (sweep.top < sweep.bottom)
        append(sweeps, count, sweep, shown)
        count += count_of(shown)
        first_bands, end_bands = sweep.top >> 2, (sweep.bottom + 3) >> 2
        for lane in shown:
            starts[pick(first_bands, lane)] += 1
            starts[pick(end_bands, lane)] -= 1
    return _list_by_band(drawing, count)


@helper
def _find_blocks(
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
    sweep.left, sweep.right = blocks_between(left, right, size[0])
    sweep.top, sweep.bottom = blocks_between(top, bottom, size[1])


@helper
def _list_by_band(drawing: Drawing, sweep_count: int) -> int:
    """`band_starts` comes as the change in the number of sweeps from each band to the next."""
    starts = drawing.band_starts
    # The first running sum is each band's count, and the second is where its list ends.
    count, total = 0, 0
    for band in range(len(starts)):
        count += starts[band]
        total += count
        starts[band] = total
    if total <= len(drawing.by_band):
        for index in range(sweep_count - 1, -1, -1):
            sweep = drawing.sweeps[index]
            for band in range(sweep.top >> 2, (sweep.bottom + 3) >> 2):
                starts[band] -= 1
                drawing.by_band[starts[band]] = index
    return total
