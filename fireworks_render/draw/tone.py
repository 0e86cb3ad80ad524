"""Linear light to display brightness."""

import math

from fireworks_render.draw.blocks import Rgb
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import most

# The display curve is 1 - (1 - SLOPE * (sqrt(light + TOE^2) - TOE))^2. It follows sRGB through the
# shadows and reaches white at 2.7. Both numbers are exact in binary, so no light gives exactly 0.
TOE = 1 / 32
SLOPE = 0.625
# Past this sum of channels, a share of the light spills into all three: cores burn white.
WHITE_FROM = 1.6
WHITE_SPILL = 0.17


@helper
def darkness_left(light: Rgb) -> Rgb:
    """One minus the display brightness of some light."""
    spill = most((light[0] + light[1] + light[2] - WHITE_FROM) * WHITE_SPILL, 0) + TOE * TOE
    red = most((1 + TOE * SLOPE) - math.sqrt(light[0] + spill) * SLOPE, 0)
    green = most((1 + TOE * SLOPE) - math.sqrt(light[1] + spill) * SLOPE, 0)
    blue = most((1 + TOE * SLOPE) - math.sqrt(light[2] + spill) * SLOPE, 0)
    return red * red, green * green, blue * blue
