"""The direction in which each new particle flies, with the flaws that make every burst differ.

A *volley* is the particles that a source emits at one instant. A *course* is a particle's velocity
divided by its speed. Its parts are `across`, `down`, and `toward` the camera.
"""

import math
from typing import NamedTuple

from fireworks_render.kernels.hashing import Key, derive, uniform
from fireworks_render.kernels.helpers import direction
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import as_index, least
from fireworks_render.simulate import records
from fireworks_render.simulate.lookup import random_in
from fireworks_render.simulate.random_purposes import (
    AXIS,
    BULGES,
    DEPTH,
    HEADING,
    PHASE,
    RAGGED,
    REACH,
    SECTOR,
)
from fireworks_render.simulate.records import Record, Records

GOLDEN_ANGLE = 137.50776405  # Degrees. Steps of this angle cover a sphere evenly.
# Stars stray from their even positions on a sphere by about this many times their spacing.
# Without that, the spirals of the golden angle would show.
PACKING_JITTER = 1.2
# The direction of a volley's tilt is random, from 55 to 125 degrees. That is roughly upward, so the
# volley turns about a nearly horizontal axis.
LEAST_TILT_DIRECTION = 55.0
TILT_DIRECTION_RANGE = 70.0
BULGE_WAVES = 3  # This many waves push a burst out of round.
BULGE_PHASE = 130.0  # The first wave's phase changes by this many degrees across a burst's radius.
RAGGED_EDGE = 0.5  # The width of a missing sector's ragged edge, as a share of the sector's width.


class RandomKeys(NamedTuple):
    """The keys of the random numbers of one particle, of its volley and of its shot."""

    particle: Key
    volley: Key
    shot: Key


class VolleySlot(NamedTuple):
    """Which particle of which volley is being born."""

    number: int  # The particle's number within its volley.
    volley_size: int
    tick: int  # The volley's number within its source's emission.


@helper
def course_of(
    emitter: Record, pattern_points: Records, keys: RandomKeys, slot: VolleySlot
) -> tuple[float, float, float]:
    """Return a particle's course in a perfect burst: across, down and toward the camera."""
    across, down = direction(_heading(emitter, keys, slot))
    radius = 1.0
    toward = 0.0
    if emitter.spread == records.DISC:
        radius = math.sqrt(uniform(keys.particle, REACH))
    elif emitter.spread == records.SPHERE:
        toward = 1 - 2 * (slot.number + uniform(keys.particle, DEPTH)) / slot.volley_size
        radius = math.sqrt(1 - toward * toward)
    elif emitter.spread == records.PATTERN:
        point_number = as_index(_share_along_volley(keys, slot) * emitter.point_count)
        point = pattern_points[emitter.first_point + point_number]
        # An angle of 90 degrees points up, and leaves the pattern upright.
        cosine, sine = direction(random_in(emitter.angle, keys.volley, keys.shot) - 90)
        across = point.x * cosine - point.y * sine
        down = point.x * sine + point.y * cosine
    across *= radius
    down *= radius
    if emitter.tilt.low == 0 and emitter.tilt.span == 0:
        return across, down, toward
    return _tilted(emitter, keys, across, down, toward)


@helper
def _share_along_volley(keys: RandomKeys, slot: VolleySlot) -> float:
    """Spread the particles of a volley evenly from 0 to 1. A lone particle gets a random share."""
    if slot.volley_size > 1:
        return (slot.number + 0.5) / slot.volley_size
    return float(uniform(keys.particle, HEADING))


@helper
def _heading(emitter: Record, keys: RandomKeys, slot: VolleySlot) -> float:
    """Return a particle's direction in the plane of the frame, in degrees."""
    is_ring = emitter.spread == records.RING
    share = _share_along_volley(keys, slot) if is_ring else uniform(keys.particle, HEADING)
    heading = 360 * share
    if emitter.has_angle or emitter.shape == records.CONE:
        if emitter.angle.per_shot:
            heading = random_in(emitter.angle, keys.particle, keys.shot)
        else:
            heading = emitter.angle.low + emitter.angle.span * share
        if emitter.shape == records.CONE:
            share_of_cone = share if is_ring else uniform(keys.particle, PHASE)
            heading += emitter.cone_angle * (2 * share_of_cone - 1)
    elif is_ring:
        heading += 360 * uniform(keys.volley, PHASE)
    elif emitter.spread == records.SPHERE and slot.volley_size > 1:
        jitter = heading * (PACKING_JITTER / math.sqrt(slot.volley_size))
        heading = slot.number * GOLDEN_ANGLE + jitter
        heading += 360 * uniform(keys.volley, PHASE)
    return heading


@helper
def _tilted(
    emitter: Record, keys: RandomKeys, across: float, down: float, toward: float
) -> tuple[float, float, float]:
    """Tip a course away from the camera, by the same angle for the whole volley."""
    tilt_direction = LEAST_TILT_DIRECTION + TILT_DIRECTION_RANGE * uniform(keys.shot, AXIS)
    tilt_x, tilt_y = direction(tilt_direction)
    cosine, sine = direction(random_in(emitter.tilt, keys.volley, keys.shot))
    along = across * tilt_x + down * tilt_y
    shift = along * cosine - toward * sine - along
    return across + tilt_x * shift, down + tilt_y * shift, along * sine + toward * cosine


@helper
def is_missing(emitter: Record, keys: RandomKeys, across: float, down: float) -> bool:
    """Return whether a course lies in the sector of its volley that fails to ignite."""
    share = random_in(emitter.missing, keys.volley, keys.shot)
    if share <= 0:
        return False
    # Each particle sees a slightly different sector, which makes the sector's edge ragged.
    share += least(share, 1 - share) * RAGGED_EDGE * (2 * uniform(keys.particle, RAGGED) - 1)
    middle_x, middle_y = direction(360 * uniform(keys.volley, SECTOR))
    edge_cosine, _ = direction(180 * share)
    length = math.sqrt(across * across + down * down)
    return bool(across * middle_x + down * middle_y >= edge_cosine * length)


@helper
def out_of_round(
    emitter: Record, keys: RandomKeys, across: float, down: float
) -> tuple[float, float]:
    """Distort a course with a few long waves, as happens when a shell's case tears unevenly."""
    strength = random_in(emitter.lopsided, keys.volley, keys.shot) / math.sqrt(BULGE_WAVES)
    if strength == 0:
        return across, down
    for wave in range(BULGE_WAVES):
        wave_key = derive(derive(keys.volley, BULGES), wave)
        axis_x, axis_y = direction(360 * uniform(wave_key, AXIS))
        frequency = 1 + wave / 2  # Each wave is shorter than the one before.
        phase = (across * axis_x + down * axis_y) * BULGE_PHASE * frequency
        cosine, _ = direction(phase + 360 * uniform(wave_key, PHASE))
        push = strength * cosine
        across += axis_x * push
        down += axis_y * push
    return across, down
