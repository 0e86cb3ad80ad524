"""A tree near the camera, grown limb by limb, with every twig and leaf."""

from typing import NamedTuple

import numpy as np

from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Drawing, Spots

SHADE = 0.02  # The share of light that bark and leaves reflect.
HEIGHT = (0.75, 1)  # The range of a tree's height, in shares of the height that is asked for.
FORK_COUNT = 10  # How many times the limbs divide.
# The trunk's length to its first fork, and its radius, in shares of the tree's height.
TRUNK_LENGTH = 0.22
TRUNK_RADIUS = 0.015

# A limb has two straight halves, which meet at a knee.
KNEE_BEND = 0.16  # The standard deviation of the angle, roughly in radians.
TAPER = 0.9  # Each half keeps this share of its radius.
SMALLEST_RADIUS = 0.22  # Units

# At a fork, the limb goes on as the leader, and may put out a shoot to one side.
FORK_BEND = 0.17  # The standard deviation of the angle, roughly in radians.
LENGTH_VARIATION = (0.78, 1.2)
SHOOT_PROBABILITY = 0.88
# While there are fewer limbs than this, each gets a shoot, or the tree could be almost bare.
ALWAYS_SHOOT_BELOW = 4
SHOOT_SLOPE = (0.55, 1.2)  # The tangent of its angle to the limb.
# These are shares of the parent limb's length and radius.
LEADER_LENGTH = 0.79
LEADER_RADIUS = 0.76
SHOOT_LENGTH = 0.72
SHOOT_RADIUS = 0.55

FIRST_LEAFY_FORK = 5
LEAF_LENGTH = 0.075  # Metres
LEAF_LENGTH_SPREAD = 0.25
LEAF_HANG = np.array([[0], [0.5]])  # Leaves point down, before they are turned at random.
LEAF_TURN = 0.8
# These are shares of a leaf's length.
LEAF_SCATTER = 1.5
LEAF_RADIUS = (0.12, 0.38)
LEAF_TIP_RADIUS = 0.05


class Limbs(NamedTuple):
    """One generation of limbs. Lengths are in units, and vectors are [x or y, limb]."""

    tree: Array  # An index into the spots.
    start: Array
    heading: Array  # Unit vectors
    length: Array
    radius: Array


def branches(
    drawing: Drawing,
    spots: Spots,
    randoms: Randoms,
    *,
    height: float,
    leaves: int = 0,
    lean: float = 0.1,
    droop: float = 0.0,
) -> None:
    """Draw a tree at each spot.

    `height` is in metres, and `leaves` is the number of leaves on each twig.
    `lean` tilts the trunk toward the middle of the frame. `droop` bends the twigs down, or up if
    it is negative.
    """
    heights = spots.in_units(height) * randoms.within(HEIGHT, "height")
    middle_x, _ = drawing.air.vanishing_point
    inward = np.sign(middle_x - spots.x) * lean
    limbs = Limbs(
        tree=np.arange(randoms.count),
        start=np.stack([spots.x, spots.y]),
        heading=_normalized(np.stack([inward, -np.ones(randoms.count)])),
        length=TRUNK_LENGTH * heights,
        radius=TRUNK_RADIUS * heights,
    )
    paint = drawing.paint(SHADE)
    for fork in range(FORK_COUNT):
        limb_spots = spots.only(limbs.tree)
        limb_randoms = randoms.of(fork, len(limbs.tree))
        bent = _turned(limbs.heading, KNEE_BEND, limb_randoms.of("bend"))
        knee = limbs.start + limbs.heading * limbs.length / 2
        end = knee + bent * limbs.length / 2
        knee_radius = TAPER * limbs.radius
        drawing.strokes(
            limb_spots, [tuple(limbs.start), tuple(knee)], paint, radius=(limbs.radius, knee_radius)
        )
        drawing.strokes(
            limb_spots, [tuple(knee), tuple(end)], paint, radius=(knee_radius, TAPER * knee_radius)
        )
        if leaves and fork >= FIRST_LEAFY_FORK:
            leaf_randoms = limb_randoms.of("leaves", limb_randoms.count * leaves)
            twig_ends = end.repeat(leaves, axis=1)
            _add_leaves(drawing, limb_spots.repeated(leaves), leaf_randoms, twig_ends)
        grown = limbs._replace(start=end, heading=bent)
        limbs = _forked(grown, droop * fork / FORK_COUNT, limb_randoms)


def _forked(limbs: Limbs, droop: float, randoms: Randoms) -> Limbs:
    """Return the next generation: a leader from every limb, and then the shoots."""
    has_shoot = randoms.chance(SHOOT_PROBABILITY, "shoot") | (randoms.count < ALWAYS_SHOOT_BELOW)
    parent = np.concatenate([np.arange(randoms.count), np.flatnonzero(has_shoot)])
    is_shoot = np.arange(len(parent)) >= randoms.count
    child_randoms = randoms.of("forks", len(parent))

    x, y = limbs.heading[:, parent]
    slope = np.where(is_shoot, child_randoms.within(SHOOT_SLOPE, "angle"), 0) * child_randoms.sign(
        "side"
    )
    # Adding a multiple of the perpendicular (-y, x) turns a shoot to its side.
    heading = np.stack([x - y * slope, y + x * slope + droop])
    length_share = np.where(is_shoot, SHOOT_LENGTH, LEADER_LENGTH)
    length_share *= child_randoms.within(LENGTH_VARIATION, "length")
    radius_share = np.where(is_shoot, SHOOT_RADIUS, LEADER_RADIUS)
    return Limbs(
        tree=limbs.tree[parent],
        start=limbs.start[:, parent],
        heading=_turned(heading, FORK_BEND, child_randoms),
        length=limbs.length[parent] * length_share,
        radius=np.maximum(limbs.radius[parent] * radius_share, SMALLEST_RADIUS),
    )


def _add_leaves(drawing: Drawing, spots: Spots, randoms: Randoms, twig_ends: Array) -> None:
    length = LEAF_LENGTH * spots.scale * randoms.factor(LEAF_LENGTH_SPREAD, "size")
    scatter = np.stack([randoms.normal(LEAF_SCATTER, axis) for axis in "xy"])
    stalk = twig_ends + scatter * length
    tip = stalk + _turned(LEAF_HANG, LEAF_TURN, randoms) * length
    radius = (length * randoms.within(LEAF_RADIUS, "width"), LEAF_TIP_RADIUS * length)
    drawing.strokes(spots, [tuple(stalk), tuple(tip)], drawing.paint(SHADE), radius=radius)


def _turned(heading: Array, deviation: float, randoms: Randoms) -> Array:
    """Return unit vectors that differ at random from the given headings."""
    deflection = np.stack([randoms.normal(deviation, ("turn", axis)) for axis in "xy"])
    return _normalized(heading + deflection)


def _normalized(vectors: Array) -> Array:
    x, y = vectors
    return np.asarray(vectors / np.sqrt(x * x + y * y + 1e-12))  # Never divide by zero.
