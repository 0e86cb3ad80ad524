"""How light fades. A trail is the time integral of a spark's light, decaying as it lies."""

from typing import NamedTuple

from fireworks_render.kernels.helpers import decay, linear
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Color, Lanes, as_single, least, rgb, where
from fireworks_render.scene import Rgba

# A trail's `length` is the time to 1% of displayed brightness, which is 0.01 ^ 2.2 of its light.
LOG_OF_100 = 4.605170186
FADE_EXPONENT = 2.2 * LOG_OF_100
TINT_EXPONENT = 6.0  # Half way along a trail, nearly all of its light has turned to the tint.
TRAIL_SECONDS = 1 / 26  # In this time, a spark leaves as much light in its trail as its head has.

# Light below a tenth of a level is dropped, long before its floats become denormal and slow.
FAINTEST = 2e-5
# Light is capped so that it fades below FAINTEST in two trail lengths. A render can therefore
# start that long before its first frame.
BRIGHTEST = 1e4


class Fading(NamedTuple):
    """What becomes of lasting light from one moment to the next."""

    keep: float  # The share of the light that stays.
    is_tinted: bool = False
    tint: tuple[float, float, float] = (0.0, 0.0, 0.0)  # Added for each unit of any channel.


def fading_over(seconds: float, length: float, tint: Rgba | None) -> Fading:
    keep = decay(FADE_EXPONENT * seconds / length) if length else 0.0
    if tint is None or not length:
        return Fading(keep)
    untinted = decay(TINT_EXPONENT * seconds / length)
    red, green, blue = map(linear, tint[:3])
    gain = keep * (1 - untinted) / max(red + green + blue, 1.0)
    return Fading(keep * untinted, True, (red * gain, green * gain, blue * gain))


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
    """Return the weights at a swept stroke's ends. Their mean is the integral of the fade."""
    rate = FADE_EXPONENT / length
    tail, head = decay(tail_age * rate), decay(head_age * rate)
    scale = 2 * (head - tail) / (rate * TRAIL_SECONDS * (head + tail) + 1e-30)
    return as_single(tail * scale), as_single(head * scale)
