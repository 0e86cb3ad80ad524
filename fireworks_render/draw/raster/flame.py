"""The flame sprite: a tongue of burning gas, torn by eddies that rise through it.

Gas burns in a thin sheet. Where the sheet turns away from the camera it ends in a sharp, bright
fold, and elsewhere it thins out softly. The eddies belong to the place and not to the particle,
so overlapping tongues bend together and read as one fire.
"""

import math

from fireworks_render.draw.marks.appearance import Point
from fireworks_render.draw.marks.flame_stamps import flame_state
from fireworks_render.kernels.helpers import clamp, smooth
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Color, Lanes, least, most, rgb, splat
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Record

# Lengths are in eddies.
EDDY_RISE = 4.2  # Eddies a second.
EDDY_SQUEEZE = 0.6  # Rising draws them out, so there are fewer up than across.
OCTAVES, LACUNARITY = 6, 1.45
FIRST_FREQUENCY, SHEAR = 0.5, 0.09  # More shear than this shreds the tongue into threads.
DRIFT = 0.31  # Turns a second by which each octave outruns the last, so that no shape recurs.
OWN_PHASE = 0.22  # Turns by which a tongue's own eddies may differ, for each octave.
# A tongue's half-width at its middle, how that grows toward its root, and its half-length.
WAIST, TAPER, LENGTH = 0.34, 0.24, 0.85
SOFT_EDGE, SHARP_EDGE = 1.6, 16.0  # How steeply the sheet thickens from its edge.
FOLD_THINNESS, FOLD_LIGHT = 6.0, 2.2


@helper
def flame_ink(
    mark: Record, stamp: Record, place: Point, in_sprite: Point, opacity: float
) -> tuple[Color, Lanes]:
    """A flame's premultiplied colour at some places, given in units and from -1 to 1."""
    sheet, fold = _density(stamp, place, in_sprite[0], in_sprite[1])
    sheet, fold = sheet * opacity, fold * opacity
    # Thin flame loses its weaker channels first, and so reddens. A fold overexposes to yellow.
    thinness = (1 - sheet) * (1 / (most(most(mark.r, mark.g), mark.b) + splat(1e-6)))
    own, core = rgb(mark.r, mark.g, mark.b), rgb(stamp.core_r, stamp.core_g, stamp.core_b)
    color = own * (own * thinness + sheet) * sheet + core * fold
    return color if mark.blend == records.ADD else least(color, 1), sheet


@helper
def _density(stamp: Record, place: Point, u: Lanes, v: Lanes) -> tuple[Lanes, Lanes]:
    """The opacity of a tongue's sheet and the light of its fold. Its tip is at v = -1."""
    room = 1 - u * u - v * v
    if not room > 0:
        return splat(0), splat(0)
    eddies_per_unit, time = stamp.eddies_per_unit, stamp.flame_time
    turbulence, burnt, seed = flame_state(stamp)
    x = place[0] * eddies_per_unit
    y = (place[1] * eddies_per_unit + time * splat(EDDY_RISE)) * EDDY_SQUEEZE
    torn_x, torn_y = _stirred(x, y, time, seed)
    tearing = (0.8 - 0.6 * v) * turbulence  # The root is steadier than the tip.
    u, v = u + (torn_x - x) * tearing, v + (torn_y - y) * tearing
    across = u / most(WAIST + TAPER * v, 0.02)
    # A tongue does not dim as it burns out: it is eaten away, unevenly.
    eaten = (0.9 + 0.4 * _wave(torn_x * 0.9 + torn_y * 0.5 + seed)) * burnt
    depth = 1 - across * across - v * v * (1 / (LENGTH * LENGTH)) - eaten
    depth = most(least(depth, 3 * room), 0)
    if not depth > 0:
        return splat(0), splat(0)
    # The fold passes from side to side along the tongue, and spares its root and tip.
    facing = 0.5 + 0.7 * across * _wave(torn_y * 0.25 + seed * 7) - 0.5 * most(v, 0)
    facing = clamp(facing, 0.0, 1.0)
    sharpness = facing * facing * clamp(1 + v, 0.0, 1.0)
    sheet = smooth(least(depth * (SOFT_EDGE + SHARP_EDGE * sharpness), 1))
    inward = depth * FOLD_THINNESS
    ripple = 0.76 + 0.24 * _wave(across * 0.7 + torn_y * 0.5 + seed * 3)
    return sheet * ripple, FOLD_LIGHT * sheet * sharpness / (1 + inward * inward)


@helper
def _stirred(x: Lanes, y: Lanes, time: float, seed: float) -> tuple[Lanes, Lanes]:
    """A place after ever finer waves have sheared it, each in a new direction."""
    cosine, sine, frequency = 0.28, 0.96, FIRST_FREQUENCY
    for octave in range(OCTAVES):
        phase = time * DRIFT * (octave + 1) + seed * OWN_PHASE * octave
        shift = _wave((x * splat(cosine) + y * splat(sine)) * splat(frequency) + splat(phase))
        shift *= splat(SHEAR / frequency)
        x, y = x + shift * splat(sine), y - shift * splat(cosine)
        cosine, sine = 0.6 * cosine - 0.8 * sine, 0.8 * cosine + 0.6 * sine
        frequency *= LACUNARITY
    return x, y


@helper
def _wave(turns: Lanes) -> Lanes:
    """Two parabolas that pass for a sine."""
    turns = turns - math.floor(turns) - 0.5
    return turns * (8 - 16 * abs(turns))
