"""The tone curve, which turns linear light into display brightness."""

import math

from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Color, most, rgb

# The display curve is 1 - (1 - SLOPE * (sqrt(light + TOE^2) - TOE))^2. It follows sRGB through the
# shadows and reaches white at 2.7. TOE and SLOPE are exact in binary, so a light of 0 maps to
# exactly 0.
TOE = 1 / 32
SLOPE = 0.625
# Above this sum of the channels, a share of the light spills into all three, so cores turn white.
WHITE_FROM = 1.6
WHITE_SPILL = 0.17


@helper
def darkness_left(light: Color) -> Color:
    """Return one minus the display brightness of some linear light."""
    spill = most((light.r + light.g + light.b - WHITE_FROM) * WHITE_SPILL, 0)
    light += spill + TOE * TOE
    roots = rgb(math.sqrt(light.r), math.sqrt(light.g), math.sqrt(light.b))
    darkness_root = most((1 + TOE * SLOPE) - roots * SLOPE, 0)
    return darkness_root * darkness_root
