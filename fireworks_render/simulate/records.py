"""The records that the simulator's kernels read and write.

A shot starts *sources*. Each source emits *particles*, as one row of the *emitter* table describes.
A particle's *links* fire further sources, which are its children. Lengths are in units, times are
in seconds, angles are in degrees, and colours are sRGB from 0 to 1.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.kernels.packs import padded
from fireworks_render.simulate.random_purposes import RANGES

Record = Any  # One element of a record array, in a kernel.
Records = NDArray[Any]

# An emitter row stores each choice as a code. Each tuple lists the names in the order of the codes.
SHAPES = ("point", "circle", "rectangle", "cone")
POINT, CIRCLE, RECTANGLE, CONE = range(4)
SPREADS = ("even", "disc", "sphere", "ring", "pattern")
EVEN, DISC, SPHERE, RING, PATTERN = range(5)
COLOR_MODES = ("inherit", "one_of", "mix", "random", "rainbow")
INHERIT, ONE_OF, MIX, RANDOM, RAINBOW = range(5)
# The order of the sprites matters: DOT to SHEET need a stamp, and the codes from PUFF on are smoke.
SPRITES = ("glow", "circle", "square", "diamond", "flame", "sheet", "flash", "puff", "track")
GLOW, DOT, SQUARE, DIAMOND, FLAME, SHEET, FLASH, PUFF, TRACK = range(9)
BLENDS = ("add", "normal", "multiply", "screen", "premultiplied")
ADD, NORMAL, MULTIPLY, SCREEN, PREMULTIPLIED = range(5)
STROKES = ("fade", "gradient", "segments", "ribbon")  # Ways to draw a particle's history.
FADE, GRADIENT, SEGMENTS, RIBBON = range(4)
FORCES = ("directional", "point", "vortex", "drag")
DIRECTIONAL, ATTRACTOR, VORTEX, DRAG = range(4)

IN_FLIGHT = -1.0  # A link has this `life_share` if it fires all along the parent's life.
CURVE_STEPS = 64  # The tables of curves divide a particle's life into this many intervals.


def record_type(**fields_by_type: str) -> np.dtype[Any]:
    """Make a record type from field names grouped by type, as in `f4="x y", i4="count"`."""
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

# An emitter row describes one `Emission`. It emits `count` particles at each of `rate` ticks a
# second, or only once if the rate is 0. Most fields are the emitter keys of the same names, except:
#   emit_for      The seconds for which it emits.
#   lasts         `emit_for` plus the longest delay.
#   reach         The longest time from a tick until its particles and their children are gone.
#   lingers       The seconds for which a history trail outlasts its particle.
#   most_firings  The largest number of children that one particle can fire in one step.
#   part          Its index among the emissions of its effect.
#   aimed         Whether its particles fly to the targets of a word or a picture.
EMITTER = record_type(
    f8="emit_for lasts reach",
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

# This is how an emitter's particles look at one share of their life. The colour is (r, g, b) plus
# `own` times the particle's own colour. `size` and `end_size` weight the particle's two sizes.
LOOK = record_type(f4="r g b own alpha brightness size end_size")

# A link fires a child emitter at `life_share` of the parent's life, or at a `rate` during its
# flight. `parent_share` is the share of the parent particles that fire it at all, and
# `inherit_velocity` is the share of the parent's velocity that the child receives.
LINK = np.dtype(
    [
        *record_type(
            f4="life_share rate chance parent_share inherit_velocity", i4="emitter purpose"
        ).descr,
        ("rate_curve", "f4", CURVE_STEPS + 1),
    ],
    align=True,
)

COLOR = record_type(f4="r g b a")
OFFSET = record_type(f4="x y")

# A waypoint is the position of a shot's emitter, some time after the shot starts. If the pen is up,
# nothing is emitted on the way to the next waypoint.
WAYPOINT = record_type(f8="time", f4="x y", flag="pen_down")

# A target says where a spark of a word or a picture starts, and where it is held. If its red is
# NaN, the spark keeps the colour that its emitter gave it.
TARGET = record_type(f4="x y from_x from_y delay hold size hue r g b")

# `turn` is added to every heading. A word takes `form` seconds to form and `fall` seconds to fall.
# While it is held, it sinks by up to `sag`, and each of its sparks strays by up to `drift`.
SHOT = record_type(
    f8="start stop cut",  # Emission ends at `stop`. At `cut`, every particle is removed.
    u8="key",
    f4="scale turn form fall sag drift",
    i4="first_waypoint waypoint_count first_target target_count",
    flag="dims_near_words",
)

# `shot_key` is the key for random values that are chosen once for a whole shot. A root source
# is started by the shot itself, and follows the shot's route.
SOURCE = record_type(
    f8="start stop",
    u8="key shot_key",
    f4="x y vx vy prominence r g b a",
    i4="emitter shot",
    flag="is_root",
)

# These fields of a particle need an explanation:
#   release           When its life starts. That is its birth, unless it is first held in a word.
#   progress          The share of its life that has passed.
#   step              The number of the step at which its position is (x, y).
#   last_x, last_y    Its position one step earlier.
#   drawn_x, drawn_y  The point up to which its fade trail has been drawn.
#   home_x, home_y    Its target in a word, or else its birthplace.
#   drag_factor       The share of its speed that it keeps in each step.
#   prominence        A factor on its size and brightness, which its children inherit.
PARTICLE = record_type(
    f8="birth release death progress step",
    u8="key shot_key",
    f4="""
        x y vx vy last_x last_y drawn_x drawn_y home_x home_y gravity_x gravity_y drag
        drag_factor life
        size end_size brightness prominence r g b a
    """,
    # Its past points start at the index `ring` of the history. `newest_point` counts from there.
    i4="emitter shot ring points_kept newest_point",
)

# A pack holds what sixteen particles share, as `pool` explains. Its live particles have all reached
# `step`. `filled` counts the lanes that were ever used, and `alive` has a bit for each live lane.
PACK = record_type(i8="step", i4="emitter shot", u2="filled alive")

PAST_POINT = padded(record_type(f4="x y age"))

FORCE = record_type(f8="start stop", f4="strength x y angle radius", u1="kind", flag="falloff")


class Tables(NamedTuple):
    """The tables that kernels read and never change."""

    emitters: Records
    looks: Records  # This is indexed by [emitter, step of life].
    links: Records
    colors: Records
    pattern_points: Records
    shots: Records
    waypoints: Records
    targets: Records


class EmissionWindow(NamedTuple):
    """The span of time in which ticks are emitted."""

    begin: float
    end: float
    oldest_needed: float  # A tick is skipped if its particles are gone before this time.
    dt: float


class Weather(NamedTuple):
    """The wind, the forces and the ground, which act on every particle."""

    dt: float
    wind_x: float
    wind_y: float
    breeze: float  # This multiplies the sideways drift of smoke. It is negative toward the left.
    period: float  # In a loop, forces repeat after this many seconds. Otherwise it is 0.
    ground: float  # Falling stars go out at this y. It is infinite if there is no scenery.
    forces: Records
