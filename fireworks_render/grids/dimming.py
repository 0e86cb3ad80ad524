"""The dimming of fireworks, smoke and reflections around words, to keep the words readable."""

import math

from fireworks_render.kernels.helpers import smooth
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Lanes, least, most, splat
from fireworks_render.simulate.records import Records, record_type

# The box is centred on (x, y), in units. `strength` is the share of brightness that is lost in it.
DIMMED_BOX = record_type(f4="x y half_width half_height strength")
DIMMING_EDGE = 110.0  # The dimming fades away over this many units outside the box.


@helper
def dimming_at(boxes: Records, point: tuple[Lanes, Lanes]) -> Lanes:
    """Return the share of the linear light that is kept at some points."""
    x, y = point
    share = splat(1)
    for index in range(len(boxes)):
        box = boxes[index]
        gap_x = most(abs(x - box.x) - box.half_width, 0.0)
        gap_y = most(abs(y - box.y) - box.half_height, 0.0)
        distance = math.sqrt(gap_x * gap_x + gap_y * gap_y)
        share_of_edge = least(distance * (1 / DIMMING_EDGE), 1.0)
        share = least(share, 1 - box.strength * (1 - smooth(share_of_edge)))
    return share * share  # Linear light is about the square of display brightness.
