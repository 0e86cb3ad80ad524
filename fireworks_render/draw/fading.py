"""How trails fade. A moving spark leaves light behind it, and that light decays exponentially."""

from typing import NamedTuple

from fireworks_render.kernels.helpers import decay, linear
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Color, Lanes, as_single, least, rgb, where
from fireworks_render.scene import Rgba

# A trail's `length` is the time in which its displayed brightness falls to 1%. Displayed brightness
# is linear light to the power of 1 / DISPLAY_GAMMA.
DISPLAY_GAMMA = 2.2
LOG_OF_100 = 4.605170186
FADE_EXPONENT = DISPLAY_GAMMA * LOG_OF_100
TINT_EXPONENT = 6.0  # Half way along a trail, nearly all of its light has turned to the tint.
TRAIL_SECONDS = 1 / 26  # A spark adds the light of one head to its trail in this many seconds.

# Fainter light would change an 8-bit pixel by less than 0.1. It is dropped, long before its floats
# become denormal and slow.
FAINTEST = 2e-5
# Light is capped so that it fades below FAINTEST in two trail lengths. A render therefore needs
# to draw only that much time before its first frame.
BRIGHTEST = 1e4


class Fading(NamedTuple):
    """How the light of trails changes between two updates."""

    keep: float  # The share of the light that stays.
    is_tinted: bool = False
    # This colour, times the sum of the light's three channels, is added to the light that stays.
    tint: tuple[float, float, float] = (0.0, 0.0, 0.0)


def fading_over(seconds: float, length: float, tint: Rgba | None) -> Fading:
    """Return how trails of some `length` fade and take on their tint in a number of seconds."""
    if not length:
        return Fading(0.0)
    keep = decay(FADE_EXPONENT * seconds / length)
    if tint is None:
        return Fading(keep)
    untinted_share = decay(TINT_EXPONENT * seconds / length)
    red, green, blue = map(linear, tint[:3])
    tint_gain = keep * (1 - untinted_share) / max(red + green + blue, 1.0)
    return Fading(
        keep * untinted_share, True, (red * tint_gain, green * tint_gain, blue * tint_gain)
    )


@helper
def flushed(color: Color, threshold: float) -> Color:
    """Set each channel to zero unless it is above the threshold."""
    red = where(color.r > threshold, color.r, 0.0)
    green = where(color.g > threshold, color.g, 0.0)
    blue = where(color.b > threshold, color.b, 0.0)
    return rgb(red, green, blue)


@helper
def faded(light: Color, fading: Fading) -> Color:
    kept = light * fading.keep
    if fading.is_tinted:
        kept += rgb(fading.tint[0], fading.tint[1], fading.tint[2]) * (light.r + light.g + light.b)
    return flushed(least(kept, BRIGHTEST), FAINTEST)


@helper
def swept_weights(tail_age: Lanes, head_age: Lanes, length: float) -> tuple[Lanes, Lanes]:
    """Return the weights at the tail and the head of a piece of trail, from their ages.

    The weights are scaled so that their mean is proportional to the integral of the decay between
    the two ages. The light of a trail then does not depend on how it is cut into pieces.
    """
    rate = FADE_EXPONENT / length
    tail = decay(tail_age * rate)
    head = decay(head_age * rate)
    scale = 2 * (head - tail) / (rate * TRAIL_SECONDS * (head + tail) + 1e-30)
    return as_single(tail * scale), as_single(head * scale)
