"""Mathematical functions that the C library would compute differently from one CPU to the next.

These versions use only + - * / and square roots, so they give the same bits everywhere. They are
plain Python: the planner calls them directly, and `helpers.py` compiles them for kernels.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Real = TypeVar("Real", float, "NDArray[np.floating[Any]]")


def decay(exponent: Real) -> Real:
    """Return exp(-exponent), to seven decimal places if the exponent is not negative.

    The result is less accurate for negative exponents, and is unusable below about -10.
    """
    # The Taylor series is used for 1/64 of the exponent, and the result is squared six times.
    x = exponent * (1 / 64)
    x = 1 / (1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120))))))
    x *= x
    x *= x
    x *= x
    x *= x
    x *= x
    return x * x


def direction(degrees: float) -> tuple[float, float]:
    """Return the unit vector at an angle. 0 points right, and 90 points up, toward negative y."""
    turns = degrees * (1 / 360)
    # The sine's Taylor series converges quickly for a quarter of the angle. The double-angle
    # formulas then give half of the angle, and finally the whole angle.
    x = (turns - math.floor(turns + 0.5)) * (math.pi / 2)  # This is that quarter, in radians.
    square = x * x
    sine = x * (1 - square * (1 / 6 - square * (1 / 120 - square * (1 / 5040 - square / 362880))))
    cosine = math.sqrt(1 - sine * sine)
    half_sine = 2 * sine * cosine
    half_cosine = 1 - 2 * sine * sine
    return 1 - 2 * half_sine * half_sine, -2 * half_sine * half_cosine


def smooth(share: Real) -> Real:
    """Ease a share in and out with the smoothstep function. It runs from 0 to 1."""
    eased: Real = share * share * (3 - 2 * share)
    return eased


def linear(level: Real) -> Real:
    """Convert an sRGB value to linear light. This cubic is within 0.005 of the sRGB curve."""
    return level * level * (0.68 + 0.32 * level)
