"""Small functions that shape a number, or an array of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireworks_render.kernels.arithmetic import smooth

Array = NDArray[Any]
Values = Any  # A number or an array of them.


def ease(low: Values, high: Values, value: Values) -> Values:
    """0 at `low`, rising smoothly to 1 at `high`."""
    return smooth(np.clip((value - low) / (high - low), 0, 1))


def along(profile: float | Sequence[float], share: Values) -> Array:
    """The value at a share of the way along evenly spaced ones."""
    values = np.atleast_1d(np.asarray(profile, float))
    position = np.clip(share, 0, 1) * (len(values) - 1)
    before = position.astype(int)
    after = np.minimum(before + 1, len(values) - 1)
    return np.asarray(values[before] + (values[after] - values[before]) * (position - before))
