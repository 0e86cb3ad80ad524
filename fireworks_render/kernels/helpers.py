"""Small functions for kernels. They take single numbers, or vectors of numbers (`Lanes`)."""

from fireworks_render.kernels import arithmetic
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Color, Lanes, Numbers, least, most

decay = helper(arithmetic.decay)
direction = helper(arithmetic.direction)
linear = helper(arithmetic.linear)
smooth = helper(arithmetic.smooth)


@helper
def mix(start: Numbers, end: Numbers, share: Numbers) -> Numbers:
    return start + (end - start) * share


@helper
def clamp(value: Numbers, low: Numbers, high: Numbers) -> Numbers:
    """Limit a value to a range. NaN gives `low`, so the result is safe to use as an index."""
    return least(most(value, low), high)


@helper
def largest(color: Color) -> Lanes:
    """Return the largest of a colour's three channels."""
    return most(most(color.r, color.g), color.b)
