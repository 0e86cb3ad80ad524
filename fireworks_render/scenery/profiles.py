"""Small functions that shape a number, or an array of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireworks_render.kernels.arithmetic import smooth

Array = NDArray[Any]
Values = Any  # A number or an array of them.
Profile = float | Sequence[float]  # Values at even steps from one end of something to the other.


def ease(low: Values, high: Values, value: Values) -> Values:
    """Rise smoothly from 0, where the value is `low`, to 1, where it is `high`."""
    return smooth(np.clip((value - low) / (high - low), 0, 1))


def along(profile: Profile, share: Values) -> Array:
    """Interpolate a profile at a share of the way from its first value to its last."""
    values = np.atleast_1d(np.asarray(profile, float))
    position = np.clip(share, 0, 1) * (len(values) - 1)
    before = position.astype(int)
    after = np.minimum(before + 1, len(values) - 1)
    return np.asarray(values[before] + (values[after] - values[before]) * (position - before))
