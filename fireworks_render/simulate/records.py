"""The records that the simulator's kernels read and write.

A shot fires *sources*. A source emits *particles* by one *emitter* row. A particle's *links* fire
more sources. Lengths are in units, times in seconds, angles in degrees and colours in sRGB, 0 to 1.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.kernels.packs import padded
from fireworks_render.simulate.random_purposes import RANGES

Record = Any  # One element of a record array, in a kernel.
Records = NDArray[Any]

# The choices of an emitter row. Each tuple of names is in the order of its codes.
SHAPES = ("point", "circle", "rectangle", "cone")
POINT, CIRCLE, RECTANGLE, CONE = range(4)
SPREADS = ("even", "disc", "sphere", "ring", "pattern")
EVEN, DISC, SPHERE, RING, PATTERN = range(5)
COLOR_MODES = ("inherit", "one_of", "mix", "random", "rainbow")
INHERIT, ONE_OF, MIX, RANDOM, RAINBOW = range(5)
SPRITES = ("glow", "circle", "square", "diamond", "flame", "sheet", "flash", "puff", "track")
GLOW, DOT, SQUARE, DIAMOND, FLAME, SHEET, FLASH, PUFF, TRACK = range(9)
BLENDS = ("add", "normal", "multiply", "screen", "premultiplied")
ADD, NORMAL, MULTIPLY, SCREEN, PREMULTIPLIED = range(5)
STROKES = ("fade", "gradient", "segments", "ribbon")  # Ways to draw a particle's history.
FADE, GRADIENT, SEGMENTS, RIBBON = range(4)
FORCES = ("directional", "point", "vortex", "drag")
DIRECTIONAL, ATTRACTOR, VORTEX, DRAG = range(4)

IN_FLIGHT = -1.0  # A link's `share` when it fires all along the parent's life.
CURVE_STEPS = 64  # Intervals in a table over life.


def record_type(**fields_by_type: str) -> np.dtype[Any]:
    """A record type from field names grouped by type, as in `f4="x y", i4="count"`."""
    named_types = {"range": RANGE_FIELDS, "flag": "?"}
    fields = [
        (name, named_types.get(code, code))
        for code, names in fields_by_type.items()
        for name in names.split()
    ]
    return np.dtype(fields, align=True)


RANGE_FIELDS = np.dtype(
    [("low", "f4"), ("span", "f4"), ("purpose", "i2"), ("per_shot", "?")], align=True
)

# One emission: `count` particles at each of `rate` ticks a second, or once at rate 0.
EMITTER = record_type(
    f8="emit_for lasts reach",  # see `Emission`; `lasts` is `emit_for` after the longest delay
    range=" ".join(RANGES),
    f4="""
        cone_angle speed_jitter size_jitter hue_jitter halo thin_below twinkle strobe_from
        noise_strength noise_frequency noise_scroll floor_y bounce friction life_loss
        core_r core_g core_b core_own outline_width outline_r outline_g outline_b outline_a
        fade_length trail_length trail_width trail_taper trail_gap lingers
        tint_r tint_g tint_b sheet_fps
    """,
    i4="""
        first_link end_link most_firings first_color color_count first_point point_count
        noise_octaves trail_points layer part sheet sheet_cells
    """,
    u1="shape spread color_mode sprite blend trail",
    flag="""
        restart aimed local orbits has_angle has_floor has_core core_at_birth has_tint sheet_loop
    """,
)

# An emitter's look at one share of life. The colour is (r, g, b) + own * the particle's own, and
# the diameter is size * its start size + end_size * its end size.
LOOK = record_type(f4="r g b own alpha brightness size end_size")

LINK = np.dtype(
    [
        *record_type(f4="share rate chance parents inherit", i4="emitter purpose").descr,
        ("rate_curve", "f4", CURVE_STEPS + 1),
    ],
    align=True,
)

COLOR = record_type(f4="r g b a")
OFFSET = record_type(f4="x y")

# Where a shot's emitter is, a time after it starts. With the pen up it emits nothing
# on the way to the next one.
WAYPOINT = record_type(f8="time", f4="x y", flag="pen_down")

# Where a particle of a word or picture starts and where it is held. NaN red means no own colour.
TARGET = record_type(f4="x y from_x from_y delay hold size hue r g b")

SHOT = record_type(
    f8="start stop cut",  # emission ends at `stop`; at `cut`, everything is removed
    u8="key",
    f4="scale turn form fall sag drift",
    i4="first_waypoint waypoint_count first_target target_count",
    flag="yields",
)

# `shot_key` serves the draws made once per shot. A root source follows its shot's route.
SOURCE = record_type(
    f8="start stop",
    u8="key shot_key",
    f4="x y vx vy nearness r g b a",
    i4="emitter shot",
    flag="is_root",
)

# A particle is released at birth, unless it is first held at its place in a word. `progress` is a
# share of life, which runs from release. (x, y) is the position at `step`, a whole number, and
# (last_x, last_y) is one step before.
PARTICLE = record_type(
    f8="birth release death progress step",
    u8="key shot_key",
    f4="""
        x y vx vy last_x last_y drawn_x drawn_y home_x home_y gravity_x gravity_y drag keep life
        size end_size brightness nearness r g b a
    """,
    # `ring` is where its past points start in the history, and the newest is counted from there.
    i4="emitter shot ring points_kept newest_point",
)

# What sixteen particles share; see `pool`. All are at `step`, if they live that long. So many lanes
# have been `filled`, and `alive` has a bit for each that still shows.
PACK = record_type(i8="step", i4="emitter shot", u2="filled alive")

PAST_POINT = padded(record_type(f4="x y age"))

FORCE = record_type(f8="start stop", f4="strength x y angle radius", u1="kind", flag="falloff")


class Tables(NamedTuple):
    """What kernels look up and never change."""

    emitters: Records
    looks: Records  # [emitter, step of life]
    links: Records
    colors: Records
    pattern_points: Records
    shots: Records
    waypoints: Records
    targets: Records


class Window(NamedTuple):
    """The ticks to emit: from `begin` up to `end`, but none that leaves nothing by `horizon`."""

    begin: float
    end: float
    horizon: float
    dt: float


class Weather(NamedTuple):
    """What acts on every particle."""

    dt: float
    wind_x: float
    wind_y: float
    breeze: float  # multiplies the sideways drift of smoke; it is negative toward the left
    period: float  # forces recur after this long in a loop; otherwise 0
    ground: float  # the y at which a place puts out falling fire; otherwise infinite
    forces: Records
