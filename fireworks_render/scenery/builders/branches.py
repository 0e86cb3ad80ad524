"""A tree near the camera, grown limb by limb, with every twig and leaf."""

from typing import NamedTuple

import numpy as np

from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Drawing, Spots

FORKS = 10
LEAFY_FROM = 5  # The first fork whose twigs have leaves.
LEAF = 0.075  # Metres long.
SHADE = 0.02


class Limbs(NamedTuple):
    tree: Array  # An index into the spots.
    start: Array  # [x or y, limb], in units.
    heading: Array  # Likewise, of length 1.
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
    """`height` is in metres, and each twig has so many `leaves`.

    It `lean`s toward the middle of the frame, and its twigs `droop`, or if negative reach upward.
    """
    tall = height * spots.size * spots.scale * randoms.between(0.75, 1, "height")
    inward = np.sign(drawing.air.vanishing_point[0] - spots.x) * lean
    heading = _unit(np.stack([inward, -np.ones(randoms.count)]))
    start = np.stack([spots.x, spots.y])
    limbs = Limbs(np.arange(randoms.count), start, heading, 0.22 * tall, 0.015 * tall)
    for fork in range(FORKS):
        own, each = spots.only(limbs.tree), randoms.of(fork, len(limbs.tree))
        bent = _turned(limbs.heading, 0.16, each.of("bend"))
        knee = limbs.start + limbs.heading * limbs.length / 2
        end = knee + bent * limbs.length / 2
        for ends, taper in (((limbs.start, knee), 1), ((knee, end), 0.9)):
            radius = (taper * limbs.radius, 0.9 * taper * limbs.radius)
            drawing.strokes(own, [tuple(at) for at in ends], drawing.paint(SHADE), radius=radius)
        if leaves and fork >= LEAFY_FROM:
            _add_leaves(drawing, own.each(leaves), each.of("leaves", each.count * leaves), end)
        limbs = _forked(limbs._replace(start=end, heading=bent), droop * fork / FORKS, each)


def _forked(limbs: Limbs, droop: float, randoms: Randoms) -> Limbs:
    """Each goes on nearly straight, and most put out a thinner side shoot."""
    shoots = np.flatnonzero(randoms.chance(0.88, "shoot") | (randoms.count < 4))
    parent = np.concatenate([np.arange(randoms.count), shoots])
    is_shoot, each = np.arange(len(parent)) >= randoms.count, randoms.of("forks", len(parent))
    x, y = limbs.heading[:, parent]
    aside = np.where(is_shoot, each.between(0.55, 1.2, "angle"), 0)
    aside *= np.where(each.chance(0.5, "side"), 1, -1)
    heading = _turned(np.stack([x - y * aside, y + x * aside + droop]), 0.17, each)
    shorter = np.where(is_shoot, 0.72, 0.79) * each.between(0.78, 1.2, "length")
    thinner = np.where(is_shoot, 0.55, 0.76)
    length, radius = limbs.length[parent] * shorter, limbs.radius[parent] * thinner
    return Limbs(limbs.tree[parent], limbs.start[:, parent], heading, length, radius.clip(0.22))


def _add_leaves(drawing: Drawing, spots: Spots, randoms: Randoms, twigs: Array) -> None:
    size = LEAF * spots.scale * randoms.factor(0.25, "size")
    scatter = np.stack([randoms.normal(1.5, axis) for axis in "xy"])
    stalk = twigs.repeat(randoms.count // twigs.shape[1], axis=1) + scatter * size
    tip = stalk + _turned(np.array([[0], [0.5]]), 0.8, randoms) * size
    radius = (size * randoms.between(0.12, 0.38, "width"), 0.05 * size)
    drawing.strokes(spots, [tuple(stalk), tuple(tip)], drawing.paint(SHADE), radius=radius)


def _turned(heading: Array, deviation: float, randoms: Randoms) -> Array:
    return _unit(heading + np.stack([randoms.normal(deviation, ("turn", axis)) for axis in "xy"]))


def _unit(vectors: Array) -> Array:
    x, y = vectors
    return np.asarray(vectors / np.sqrt(x * x + y * y + 1e-12))
