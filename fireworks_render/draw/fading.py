"""How light fades. A trail is the time integral of a spark's light, decaying as it lies."""

from typing import NamedTuple

from fireworks_render.kernels.helpers import decay, linear
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Color, Lanes, as_single, least, rgb, where
from fireworks_render.scene import Rgba

# A trail's `length` is the time to 1% of displayed brightness, which is 0.01 ^ 2.2 of its light.
FADE_EXPONENT = 2.2 * 4.605170186
TINT_EXPONENT = 6.0  # A tail has turned nearly all to its tint by half its length.
TRAIL_SECONDS = 1 / 26  # A trail gains the light of one head in this time.

FAINTEST = 2e-5  # A tenth of a level. Below it light is dropped, long before floats go denormal.
BRIGHTEST = 1e4  # Two trail lengths take this below FAINTEST, which bounds a part's warm-up.


class Fading(NamedTuple):
    """What becomes of lasting light from one moment to the next."""

    keep: float
    is_tinted: bool = False
    tint: tuple[float, float, float] = (0.0, 0.0, 0.0)  # Gained per unit of light, of any colour.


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
    """Zero whatever is not above a threshold."""
    red, green = where(color.r > threshold, color.r, 0.0), where(color.g > threshold, color.g, 0.0)
    return rgb(red, green, where(color.b > threshold, color.b, 0.0))


@helper
def faded(light: Color, fading: Fading) -> Color:
    kept = light * fading.keep
    if fading.is_tinted:
        kept += rgb(fading.tint[0], fading.tint[1], fading.tint[2]) * (light.r + light.g + light.b)
    return flushed(least(kept, BRIGHTEST), FAINTEST)


@helper
def swept_weights(tail_age: Lanes, head_age: Lanes, length: float) -> tuple[Lanes, Lanes]:
    """The weights at the ends of a swept stroke. Their mean is the exact integral of the fade."""
    rate = FADE_EXPONENT / length
    tail, head = decay(tail_age * rate), decay(head_age * rate)
    scale = 2 * (head - tail) / (rate * TRAIL_SECONDS * (head + tail) + 1e-30)
    return as_single(tail * scale), as_single(head * scale)
