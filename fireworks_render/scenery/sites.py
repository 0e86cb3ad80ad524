"""Sites: stretches of shore, hillside or water, and the spots on them where things stand.

*Depth* is 0 on the horizon and 1 at the frame's foot.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fireworks_render.randomness import Rng
from fireworks_render.scenery.fractal_noise import noise
from fireworks_render.scenery.profiles import Array, Profile, along, ease
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Spots
from fireworks_render.scenery.viewport import Viewport

BUMP_SPACING = 260  # Units between the bumps of a hill.
# Units between clumps of things, across and down the frame.
CLUMP_WIDTH = 130
CLUMP_DEPTH = 45
CLUMP_EDGE = (-0.2, 0.5)  # The values of noise outside a clump and well inside it.
CANDIDATES = 4  # This many spots are tried for each spot that is kept.
# A site that spans more depth than this is a plain. The number of things on a plain grows with
# the height of the frame below the horizon.
LEAST_PLAIN_DEPTH = 0.1
SPARSEST_PLAIN = 0.3  # A plain keeps at least this share of its usual number of things.
# Things are drawn from the lowest `order` to the highest. Standing uphill lowers the order by less
# than this amount, so that a thing is drawn before the things below it.
UPHILL_ORDER = 1e-3


@dataclass(frozen=True)
class Site:
    view: Viewport
    rng: Rng
    across: Sequence[float] = (-0.02, 1.02)  # Its ends, as shares of the frame's width.
    shift: Sequence[float] = (0, 0)  # The seed moves both ends by a share in this range.
    depth: Profile = 0  # The depth of its far side.
    deep: float = 0  # The extra depth of its near side. With 0, the site is a line.
    crooked: float = 0  # Its waterline wanders by this many units.
    hill: Profile = 0  # Its height in units.
    bumpy: float = 0.2  # Its height varies by this share.
    # These two run from its furthest point to its nearest point.
    scale: Profile = 1  # Units per metre.
    haze: Profile = 0

    @property
    def length(self) -> float:
        start, end = self.across
        return abs(end - start) * self.view.sky.width

    def spots(self, share: Array, nearer: Array | float, up: Array | float) -> Spots:
        """Return the spots at some positions on the site.

        Each argument runs from 0 to 1: `share` along the site, `nearer` from its far side to its
        near side, and `up` from the foot of its hill to the top.
        """
        depth = along(self.depth, share) + self.deep * nearer
        wander = noise(share * self.length / CLUMP_WIDTH, 0, self.rng.of("shore"), octaves=4)
        waterline = self.view.y(depth) + self.crooked * (1 + wander)

        furthest = float(np.min(self.depth))
        nearest = float(np.max(self.depth)) + self.deep
        nearness = (depth - furthest) / max(nearest - furthest, 1e-9)
        # A site that is not `deep` is drawn as one layer, however its waterline runs.
        layer_order = nearest + UPHILL_ORDER * (nearness - 1) / 2
        order = depth if self.deep else layer_order
        tie_breaker = np.arange(len(share)) * 1e-12

        least_shift, most_shift = self.shift
        shift = self.rng.between(least_shift, most_shift, "shift")
        return Spots(
            x=self.view.x(along(self.across, share) + shift),
            y=waterline - up * self._hill_height(share),
            waterline=waterline,
            order=order - UPHILL_ORDER * up / 2 + tie_breaker,
            scale=along(self.scale, nearness) * self.view.zoom(depth),
            size=np.ones(len(share)),
            haze=along(self.haze, nearness),
        )

    def scatter(
        self,
        rng: Rng,
        *,
        every: float = 0,
        count: int = 0,
        within: Sequence[float] = (0, 1),
        up: Sequence[float] = (0, 0),
        aside: Sequence[float] = (0, 0),
        profile: Profile = 1,
        clumps: float = 0,
        even: bool = False,
    ) -> Spots:
        """Choose `count` spots, or else spots that are on average `every` units apart.

        `within` and `up` are ranges of the way along the site and up its hill. `aside` moves each
        spot sideways by a range of metres. Where `profile` is high, things are denser and taller.
        `clumps` runs from -1 to 1. A positive value gathers the spots in clumps, and a negative one
        puts them in the gaps between the clumps. `even` spaces them like fence posts instead.
        """
        count = count or self._count_for(every, within)
        randoms = Randoms(rng, count if even else count * CANDIDATES)
        share = self._even_shares(count, within) if even else randoms.between(0, 1, "along")
        spots = self.spots(
            along(within, share),
            nearer=self._in_perspective(randoms.between(0, 1, "nearer")),
            up=along(up, randoms.between(0, 1, "up")),
        )
        shift = along(aside, randoms.between(0, 1, "aside")) * spots.scale
        x = spots.x - shift if self.view.flipped else spots.x + shift
        spots = spots._replace(x=x, size=along(profile, share))
        return spots if even else self._likeliest(spots, randoms, count, clumps)

    def _hill_height(self, share: Array) -> Array:
        bumps = noise(share * self.length / BUMP_SPACING, 0, self.rng.of("hill"), octaves=6)
        zoom = self.view.zoom(along(self.depth, share))
        return np.asarray(along(self.hill, share) * (1 + self.bumpy * bumps) * zoom)

    def _count_for(self, spacing: float, within: Sequence[float]) -> int:
        start, end = within
        length = abs(end - start) * self.length
        zoom = self.view.zoom(np.max(self.depth) + self.deep / 2)
        is_plain = self.deep > LEAST_PLAIN_DEPTH
        count_factor = max(self.view.ground / zoom, SPARSEST_PLAIN) if is_plain else 1
        return max(round(float(length * count_factor / (spacing * zoom))), 1)

    def _even_shares(self, count: int, within: Sequence[float]) -> Array:
        """Return shares of the way through `within` that are evenly spaced on the ground."""
        shares = self._in_perspective(np.arange(count) / max(count - 1, 1))
        start_depth, end_depth = along(self.depth, np.array(within))
        return 1 - shares if start_depth > end_depth else shares

    def _likeliest(self, spots: Spots, randoms: Randoms, count: int, clumps: float) -> Spots:
        """Keep `count` of the spots, and prefer large ones and those in a clump."""
        x = spots.x / CLUMP_WIDTH
        y = spots.y / CLUMP_DEPTH
        field = noise(x, y, self.rng.of("clumps"), octaves=3)
        in_clump = ease(*CLUMP_EDGE, field if clumps > 0 else -field)
        weight = spots.size * (1 - abs(clumps) * (1 - in_clump))
        # A greater weight tends to give a lower rank, and the lowest ranks are kept.
        rank = randoms.between(0, 1, "kept") / (weight + 1e-6)
        return spots.only(np.argsort(rank, kind="stable")[:count])

    def _in_perspective(self, share: Array) -> Array:
        """Convert a share of the way from far to near on the ground to a share on the screen."""
        far_scale, near_scale = along(self.scale, np.array([0, 1]))
        return np.asarray(share * far_scale / (near_scale + (far_scale - near_scale) * share))
