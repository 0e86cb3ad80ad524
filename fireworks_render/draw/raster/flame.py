"""The flame sprite: a tongue of burning gas, torn by eddies that rise through it.

Gas burns in a thin sheet. Where the sheet turns away from the camera it ends in a sharp, bright
fold, and elsewhere it thins out softly. The eddies depend on the position in the frame and not on
the particle, so overlapping tongues bend together and look like one fire.
"""

import math
from typing import NamedTuple

from fireworks_render.draw.marks.appearance import LanePoint
from fireworks_render.draw.marks.flame_stamps import flame_state
from fireworks_render.kernels.helpers import clamp, smooth
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Color, Lanes, Mask, least, most, rgb, splat
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Record

# The eddies are waves that shear the flame. Lengths here are in multiples of an eddy's size.
EDDY_RISE = 4.2  # Eddies rise by this distance each second.
EDDY_SQUEEZE = 0.6  # Heights are multiplied by this, which makes eddies taller than they are wide.
OCTAVES = 6
FIRST_FREQUENCY = 0.5
LACUNARITY = 1.45  # The ratio of each octave's frequency to that of the one before.
SHEAR = 0.09  # More shear than this shreds the tongue into threads.
# All the octaves together move a point by at most this distance.
FARTHEST_SHIFT = sum(SHEAR / (FIRST_FREQUENCY * LACUNARITY**octave) for octave in range(OCTAVES))
# Phases are in turns. Each octave's phase moves faster than the last, so that no shape recurs.
DRIFT = 0.31  # Turns a second.
SEED_PHASE = 0.22  # A tongue's seed shifts the phase by seed * SEED_PHASE * octave.
FIRST_DIRECTION = (0.28, 0.96)  # The cosine and sine of the first octave's direction.
OCTAVE_TURN = (0.6, 0.8)  # The cosine and sine of the turn from one octave to the next.

# The shape of a tongue, in a sprite that runs from -1 at its tip to 1 at its root.
WAIST = 0.34  # Its half-width at the middle.
TAPER = 0.24  # The half-width grows by this much from the middle to the root.
LEAST_HALF_WIDTH = 0.02
HALF_LENGTH = 0.85
SPRITE_EDGE = 3  # How steeply the sheet is thinned near the edge of the sprite.
# The eddies distort the middle of a tongue with this strength. Toward the root, the strength falls
# by TEARING_TOWARD_ROOT.
TEARING = 0.8
TEARING_TOWARD_ROOT = 0.6

# How steeply the sheet thickens from a soft edge, and how much more steeply from a fold.
SOFT_EDGE = 1.6
SHARP_EDGE = 16.0
FOLD_THINNESS = 6.0  # A larger value confines the fold's light closer to the edge.
FOLD_LIGHT = 2.2  # The brightness of a fold, as a multiple of the core's colour.


class Variation(NamedTuple):
    """A value that varies across a flame as mean + swing * wave(x * across + y * down)."""

    mean: float
    swing: float
    across: float
    down: float
    seed_turns: float  # How far a tongue's seed shifts the wave.


# These vary how fast the sheet burns away, which side has the fold, and the sheet's opacity.
EATING = Variation(mean=0.9, swing=0.4, across=0.9, down=0.5, seed_turns=1.0)
FOLD_SIDE = Variation(mean=0.0, swing=0.7, across=0.0, down=0.25, seed_turns=7.0)
RIPPLE = Variation(mean=0.76, swing=0.24, across=0.7, down=0.5, seed_turns=3.0)


@helper
def flame_ink(
    mark: Record, stamp: Record, position: LanePoint, in_sprite: LanePoint, opacity: float
) -> tuple[Color, Lanes]:
    """Return a flame's premultiplied colour and its alpha at some pixels.

    `position` is in the scene's units, and `in_sprite` runs from -1 to 1 across the sprite.
    """
    sheet, fold = _density(stamp, position, in_sprite[0], in_sprite[1])
    sheet, fold = sheet * opacity, fold * opacity
    # Thin flame loses its weaker channels first, and so reddens. A fold overexposes to yellow.
    strongest_channel = most(most(mark.r, mark.g), mark.b) + splat(1e-6)
    thinness = (1 - sheet) * (1 / strongest_channel)
    base = rgb(mark.r, mark.g, mark.b)
    core = rgb(stamp.core_r, stamp.core_g, stamp.core_b)
    color = base * (base * thinness + sheet) * sheet + core * fold
    if mark.blend != records.ADD:
        color = least(color, 1)
    return color, sheet


@helper
def _density(stamp: Record, position: LanePoint, u: Lanes, v: Lanes) -> tuple[Lanes, Lanes]:
    """Return the opacity of a tongue's sheet and the light of its fold. Its tip is at v = -1."""
    inside_sprite = 1 - u * u - v * v
    turbulence, burnt, seed = flame_state(stamp)
    tearing = (TEARING - TEARING_TOWARD_ROOT * v) * turbulence
    may_show = (inside_sprite > 0) & _may_burn(u, v, abs(tearing) * FARTHEST_SHIFT, burnt)
    if not may_show:  # A mask is true if any of its lanes is.
        return splat(0), splat(0)
    eddies_per_unit = stamp.eddies_per_unit
    time = stamp.flame_time
    x = position[0] * eddies_per_unit
    y = (position[1] * eddies_per_unit + time * splat(EDDY_RISE)) * EDDY_SQUEEZE
    torn_x, torn_y = _stirred(x, y, time, seed)
    u, v = u + (torn_x - x) * tearing, v + (torn_y - y) * tearing
    across = u / _half_width(v)
    # A tongue does not dim as it burns out: it is eaten away, unevenly.
    eaten = _varied(EATING, torn_x, torn_y, seed) * burnt
    depth = _whole_depth(across, v) - eaten
    depth = most(least(depth, SPRITE_EDGE * inside_sprite), 0)
    if not depth > 0:
        return splat(0), splat(0)
    # The fold passes from side to side along the tongue, and fades at its root and tip.
    facing = 0.5 + across * _varied(FOLD_SIDE, torn_x, torn_y, seed) - 0.5 * most(v, 0)
    facing = clamp(facing, 0.0, 1.0)
    sharpness = facing * facing * clamp(1 + v, 0.0, 1.0)
    sheet = smooth(least(depth * (SOFT_EDGE + SHARP_EDGE * sharpness), 1))
    inward = depth * FOLD_THINNESS
    ripple = _varied(RIPPLE, across, torn_y, seed)
    return sheet * ripple, FOLD_LIGHT * sheet * sharpness / (1 + inward * inward)


@helper
def _may_burn(u: Lanes, v: Lanes, reach: Lanes, burnt: float) -> Mask:
    """Return which points the eddies could move into the tongue, since stirring is slow."""
    across = most(abs(u) - reach, 0) / _half_width(v + reach)
    least_eaten = (EATING.mean - EATING.swing) * burnt
    return _whole_depth(across, most(abs(v) - reach, 0)) > least_eaten


@helper
def _half_width(v: Lanes) -> Lanes:
    return most(WAIST + TAPER * v, LEAST_HALF_WIDTH)


@helper
def _whole_depth(across: Lanes, v: Lanes) -> Lanes:
    """Return a depth that is 0 at the edge of an unburnt tongue, and 1 in its middle."""
    return 1 - across * across - v * v * (1 / (HALF_LENGTH * HALF_LENGTH))


@helper
def _varied(variation: Variation, x: Lanes, y: Lanes, seed: float) -> Lanes:
    turns = x * variation.across + y * variation.down + seed * variation.seed_turns
    return variation.mean + variation.swing * _wave(turns)


@helper
def _stirred(x: Lanes, y: Lanes, time: float, seed: float) -> tuple[Lanes, Lanes]:
    """Return where a point lies after ever finer waves have sheared it, each in a new direction."""
    cosine, sine = FIRST_DIRECTION
    turn_cosine, turn_sine = OCTAVE_TURN
    frequency = FIRST_FREQUENCY
    for octave in range(OCTAVES):
        phase = time * DRIFT * (octave + 1) + seed * SEED_PHASE * octave
        shift = _wave((x * splat(cosine) + y * splat(sine)) * splat(frequency) + splat(phase))
        shift *= splat(SHEAR / frequency)
        x, y = x + shift * splat(sine), y - shift * splat(cosine)
        cosine, sine = (
            turn_cosine * cosine - turn_sine * sine,
            turn_sine * cosine + turn_cosine * sine,
        )
        frequency *= LACUNARITY
    return x, y


@helper
def _wave(turns: Lanes) -> Lanes:
    """Approximate sin(2 * pi * (turns - 0.5)) with two parabolas."""
    turns = turns - math.floor(turns) - 0.5
    return turns * (8 - 16 * abs(turns))
