"""Shows, smoke and reflections dim in a box around words, so that the words stay readable."""

import math

from fireworks_render.kernels.helpers import smooth
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Lanes, least, most, splat
from fireworks_render.simulate.records import Records, record_type

# The box is centred on (x, y), in units. `strength` is the share of brightness that is lost in it.
DIMMED_BOX = record_type(f4="x y half_width half_height strength")
DIMMING_EDGE = 110.0  # Units outside the box, over which the dimming eases in.


@helper
def dimming_at(boxes: Records, point: tuple[Lanes, Lanes]) -> Lanes:
    """Return the share of the linear light that is kept at some points."""
    x, y = point
    share = splat(1)
    for index in range(len(boxes)):
        box = boxes[index]
        beside = most(abs(x - box.x) - box.half_width, 0.0)
        beyond = most(abs(y - box.y) - box.half_height, 0.0)
        outside = least(math.sqrt(beside * beside + beyond * beyond) * (1 / DIMMING_EDGE), 1.0)
        share = least(share, 1 - box.strength * (1 - smooth(outside)))
    return share * share
