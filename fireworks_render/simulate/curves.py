"""Tables that sample curves, gradients and easings at even steps of a particle's life."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fireworks_render.kernels.arithmetic import smooth
from fireworks_render.scene import Curve, Emitter, Gradient, OwnColor, Stop
from fireworks_render.scene.values import Easing
from fireworks_render.simulate.records import CURVE_STEPS, LOOK, Records

LIFE_SHARES = np.arange(CURVE_STEPS + 1) / CURVE_STEPS
CONSTANT_ONE: Curve = ((0.0, 1.0),)
EASED: dict[Easing, NDArray[np.floating]] = {
    "linear": LIFE_SHARES,
    "in": LIFE_SHARES * LIFE_SHARES,
    "out": LIFE_SHARES * (2 - LIFE_SHARES),
    "in_out": smooth(LIFE_SHARES),
}


def sampled(curve: Curve | None) -> NDArray[np.float64]:
    """Return a curve's value at each step of a life. With no curve, every value is 1."""
    shares, values = zip(*(curve or CONSTANT_ONE), strict=True)
    return np.asarray(np.interp(LIFE_SHARES, shares, values))


def stop_channels(stop: Stop) -> Sequence[float]:
    """Return red, green, blue, the share of the particle's own colour, and alpha."""
    if isinstance(stop, OwnColor):
        return (0, 0, 0, 1, stop.alpha)
    return (stop.r, stop.g, stop.b, 0, stop.a)


def look_table(effect: Emitter, exposure: float) -> Records:
    """Return an effect's colour, opacity, brightness and size at each step of a life."""
    table = np.zeros(CURVE_STEPS + 1, LOOK)
    gradient: Gradient
    positions: NDArray[np.floating]
    if effect.gradient:
        gradient = effect.gradient
        positions = LIFE_SHARES
    else:  # The colour eases from the particle's own colour to `end_color`.
        gradient = ((0, OwnColor()), (1, effect.end_color or OwnColor()))
        positions = EASED[effect.color_easing]
    shares = [share for share, _ in gradient]
    channels = zip(*(stop_channels(stop) for _, stop in gradient), strict=True)
    for name, values in zip(("r", "g", "b", "own", "alpha"), channels, strict=True):
        table[name] = np.interp(positions, shares, values)
    table["brightness"] = sampled(effect.brightness_curve) * exposure
    if effect.end_size and not effect.size_curve:
        # These are the weights with which the particle's two sizes are mixed.
        table["end_size"] = EASED[effect.size_easing]
        table["size"] = 1 - EASED[effect.size_easing]
    else:
        table["size"] = sampled(effect.size_curve)
    return table
