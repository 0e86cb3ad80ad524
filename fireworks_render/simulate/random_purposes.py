"""A number for each purpose of a random draw.

A random value is a hash of a purpose and the key of a particle or a shot. Changing a purpose's
number changes the sparks of every scene, so give a new purpose the number `NEXT_FREE`.
"""

# These emitter keys take a range of values, and each is a field of `records.EMITTER`. They are
# numbered from 0, and their numbers must stay below HEADING.
RANGES = {
    name: number
    for number, name in enumerate(
        """
        count rate delay radius box_x box_y angle speed velocity_x velocity_y tilt life gravity_x
        gravity_y drag thrust wander rotation spin flutter size end_size brightness strobe
        orbit_radius orbit_speed lopsided missing
        """.split()  # noqa: SIM905
    )
}

# The gaps in these numbers mean nothing.
HEADING, REACH, DEPTH, JITTER, PLACE_X, PLACE_Y, HUE, HUE_SHIFT, PHASE, AXIS, LINGER = range(32, 43)
TWINKLE, STROBE, FLUTTER = range(44, 47)
WANDER_X, WANDER_Y, CHANCE = range(48, 51)
FIRST_LINK = 51  # The purposes of an emitter's children count up from here.
LINK_PHASE = -1  # This is drawn from a link's key, whose ticks use the numbers from 0 up.
SIZE_JITTER, SECTOR, RAGGED, BULGES, FLAME_SEED = range(10_000, 10_005)
CHOSEN, SMOKE_TURN, SMOKE_U, SMOKE_V, SMOKE_WEIGHT, SMOKE_STRETCH = range(10_005, 10_011)
BURN_OUT = 10_011
NEXT_FREE = 10_012
