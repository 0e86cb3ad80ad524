"""Force fields and curl noise, which push a particle according to its position."""

import math

from fireworks_render.kernels.hashing import Key, derive, uniform
from fireworks_render.kernels.helpers import direction, mix, smooth
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Lanes, most, splat, where
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Record, Records

# This is the steepest slope of smoothed value noise whose values lie between 0 and 1.
STEEPEST_SLOPE = 1.5
# A force weakens within this many units of its centre, so that nothing jitters there.
FORCE_CORE = 4.0
# Each octave of noise is turned by about 37 degrees more than the last, which hides its lattice.
OCTAVE_COSINE = 0.8
OCTAVE_SINE = 0.6


@helper
def pull(forces: Records, x: Lanes, y: Lanes, time: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """Return the acceleration and the added drag of all force fields at a place and time."""
    push_x = push_y = drag = splat(0)
    for index in range(len(forces)):
        force = forces[index]
        to_x, to_y = force.x - x, force.y - y
        distance = math.sqrt(to_x * to_x + to_y * to_y)
        strength = where((time >= force.start) & (time < force.stop), force.strength, 0.0)
        if force.radius > 0:
            share = splat(1)
            if force.falloff:
                share = 1 - distance / force.radius
            strength *= where(distance <= force.radius, share, 0.0)
        if force.kind == records.DRAG:
            drag += strength
            continue
        if force.kind == records.DIRECTIONAL:
            to_x, to_y = direction(force.angle)
        else:
            # This cancels the length of (to_x, to_y), which is not a unit vector.
            strength /= most(distance, FORCE_CORE)
            if force.kind == records.VORTEX:  # A vortex turns anticlockwise.
                to_x, to_y = -to_y, to_x
        push_x += to_x * strength
        push_y += to_y * strength
    return push_x, push_y, most(drag, 0.0)


@helper
def curl(emitter: Record, key: Key, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes]:
    """Return the velocity of the noise's flow at a position. Its length is at most 1.

    The flow runs along the contours of a smooth random height field, so it has no divergence.
    """
    flow_x, flow_y = 0.0, 0.0
    greatest_length = 0.0
    weight = 1.0
    x, y = x * emitter.noise_frequency, y * emitter.noise_frequency
    axis_x, axis_y = 1.0, 0.0
    for octave in range(emitter.noise_octaves):
        axis_x, axis_y = (
            OCTAVE_COSINE * axis_x - OCTAVE_SINE * axis_y,
            OCTAVE_SINE * axis_x + OCTAVE_COSINE * axis_y,
        )
        slope_u, slope_v = _slope(
            derive(key, octave), x * axis_x + y * axis_y, y * axis_x - x * axis_y
        )
        # The flow is the gradient, turned back to the frame's axes and then by a right angle.
        flow_x += weight * (slope_v * axis_x + slope_u * axis_y)
        flow_y += weight * (slope_v * axis_y - slope_u * axis_x)
        greatest_length += weight * STEEPEST_SLOPE
        x, y = 2 * x, 2 * y
        weight /= 2
    return flow_x / greatest_length, flow_y / greatest_length


@helper
def _slope(key: Key, u: Lanes, v: Lanes) -> tuple[Lanes, Lanes]:
    """Return the gradient of value noise."""
    column, row = math.floor(u), math.floor(v)
    u, v = u - column, v - row
    upper_key, lower_key = derive(key, row), derive(key, row + 1)
    upper_left, upper_right = uniform(upper_key, column), uniform(upper_key, column + 1)
    lower_left, lower_right = uniform(lower_key, column), uniform(lower_key, column + 1)
    # The derivative of `smooth(t)` is 6 * t * (1 - t).
    return (
        mix(upper_right - upper_left, lower_right - lower_left, smooth(v)) * 6 * u * (1 - u),
        mix(lower_left - upper_left, lower_right - upper_right, smooth(u)) * 6 * v * (1 - v),
    )
