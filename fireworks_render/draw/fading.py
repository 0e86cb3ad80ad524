"""How light fades. A trail is the time integral of a spark's light, decaying as it lies."""

from typing import NamedTuple

from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Lanes, as_single, least, where
from fireworks_render.kernels.numbers import decay, linear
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
def flush(value: Lanes, threshold: float) -> Lanes:
    """Zero the lanes that are not above a threshold."""
    return where(value > threshold, value, 0.0)


@helper
def faded(light: tuple[Lanes, Lanes, Lanes], fading: Fading) -> tuple[Lanes, Lanes, Lanes]:
    red, green, blue = light[0] * fading.keep, light[1] * fading.keep, light[2] * fading.keep
    if fading.is_tinted:
        total, tint = light[0] + light[1] + light[2], fading.tint
        red, green, blue = red + total * tint[0], green + total * tint[1], blue + total * tint[2]
    return (
        flush(least(red, BRIGHTEST), FAINTEST),
        flush(least(green, BRIGHTEST), FAINTEST),
        flush(least(blue, BRIGHTEST), FAINTEST),
    )


@helper
def swept_weights(tail_age: Lanes, head_age: Lanes, length: float) -> tuple[Lanes, Lanes]:
    """The weights at the ends of a swept stroke. Their mean is the exact integral of the fade."""
    rate = FADE_EXPONENT / length
    tail, head = decay(tail_age * rate), decay(head_age * rate)
    scale = 2 * (head - tail) / (rate * TRAIL_SECONDS * (head + tail) + 1e-30)
    return as_single(tail * scale), as_single(head * scale)
