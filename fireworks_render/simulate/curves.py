"""Curves, gradients and easings, sampled into tables over life."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fireworks_render.kernels.arithmetic import smooth
from fireworks_render.scene import Curve, Emitter, Gradient, OwnColor, Stop
from fireworks_render.scene.values import Easing
from fireworks_render.simulate.records import CURVE_STEPS, LOOK, Records

SHARES = np.arange(CURVE_STEPS + 1) / CURVE_STEPS  # The shares of life that are sampled.
EASED: dict[Easing, NDArray[np.floating]] = {
    "linear": SHARES,
    "in": SHARES * SHARES,
    "out": SHARES * (2 - SHARES),
    "in_out": smooth(SHARES),
}


def sampled(curve: Curve | None, at: NDArray[np.float64] = SHARES) -> NDArray[np.float64]:
    """Return a curve's values, which stay flat past its ends. With no curve, they are all 1."""
    shares, values = zip(*(curve or ((0.0, 1.0),)), strict=True)
    return np.asarray(np.interp(at, shares, values))


def stop_channels(stop: Stop) -> Sequence[float]:
    """Return red, green, blue, the share of the particle's own colour, and alpha."""
    return (0, 0, 0, 1, stop.alpha) if isinstance(stop, OwnColor) else (*stop[:3], 0, stop.a)


def look_table(effect: Emitter, exposure: float) -> Records:
    """Return an effect's colour, opacity, brightness and size at each step of a life."""
    table = np.zeros(CURVE_STEPS + 1, LOOK)
    gradient: Gradient = effect.gradient or ((0, OwnColor()), (1, effect.end_color or OwnColor()))
    at = SHARES if effect.gradient else EASED[effect.color_easing]
    shares = [share for share, _ in gradient]
    channels = zip(*(stop_channels(stop) for _, stop in gradient), strict=True)
    for name, values in zip(("r", "g", "b", "own", "alpha"), channels, strict=True):
        table[name] = np.interp(at, shares, values)
    table["brightness"] = sampled(effect.brightness_curve) * exposure
    if effect.end_size and not effect.size_curve:
        table["end_size"] = EASED[effect.size_easing]
        table["size"] = 1 - EASED[effect.size_easing]
    else:
        table["size"] = sampled(effect.size_curve)
    return table
