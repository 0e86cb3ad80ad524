"""Sites: stretches of shore, hillside or water, and the spots on them where things stand."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fireworks_render.randomness import Rng
from fireworks_render.scenery.fractal_noise import noise
from fireworks_render.scenery.profiles import Array, along, ease
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Spots
from fireworks_render.scenery.viewport import Viewport

Profile = float | Sequence[float]  # Values at even steps from one end of a site to the other.

HILL_SIZE = 260  # Units between a hill's bumps.
CLUMP_SIZE, CLUMP_DEPTH = 130, 45  # Units between clumps of things, across and down.
CANDIDATES = 4  # Spots tried for each that is kept.
PLAIN = 0.1  # A deeper site needs more things where the frame has more ground.
UPHILL = 1e-3  # What is up a hill is this much further off, at most, than its foot.


@dataclass(frozen=True)
class Site:
    view: Viewport
    rng: Rng
    across: Sequence[float] = (-0.02, 1.02)  # Its ends, as shares of the frame's width.
    shift: Sequence[float] = (0, 0)  # The seed moves both by a share in this range.
    depth: Profile = 0  # Of its far side: 0 on the horizon, 1 at the frame's foot.
    deep: float = 0  # How much nearer it reaches.
    crooked: float = 0  # Units by which its waterline wanders.
    hill: Profile = 0  # Its height in units.
    bumpy: float = 0.2  # The share by which that varies.
    scale: Profile = 1  # Units per metre, at its furthest and at its nearest.
    haze: Profile = 0  # Likewise.

    @property
    def length(self) -> float:
        return abs(self.across[1] - self.across[0]) * self.view.sky.width

    def height(self, share: Array) -> Array:
        bumps = noise(share * self.length / HILL_SIZE, 0, self.rng.of("hill"), 6)
        zoom = self.view.zoom(along(self.depth, share))
        return np.asarray(along(self.hill, share) * (1 + self.bumpy * bumps) * zoom)

    def spots(self, share: Array, nearer: Array | float, up: Array | float) -> Spots:
        """Shares of the way along it, toward the camera, and up its hill."""
        depth, (low, high) = along(self.depth, share) + self.deep * nearer, self.shift
        wander = noise(share * self.length / CLUMP_SIZE, 0, self.rng.of("shore"), 4)
        waterline = self.view.y(depth) + self.crooked * (1 + wander)
        furthest, nearest = float(np.min(self.depth)), float(np.max(self.depth)) + self.deep
        nearness = (depth - furthest) / max(nearest - furthest, 1e-9)
        # With no depth of its own a site is one layer, however its waterline runs.
        order = depth if self.deep else np.full(len(share), nearest) + UPHILL * (nearness - 1) / 2
        return Spots(
            x=self.view.x(along(self.across, share) + self.rng.between(low, high, "shift")),
            y=waterline - up * self.height(share),
            waterline=waterline,
            order=order - UPHILL * up / 2 + np.arange(len(share)) * 1e-12,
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
        """`count` spots, or one for `every` so many units, on a part of the site.

        They gather, and what stands on them is taller, where `profile` is high. `clumps`, up to
        1, gathers them in the site's clumps too, or if negative between those.
        `even` spaces them like posts, and `aside` moves each by a range of metres.
        """
        length = abs(within[1] - within[0]) * self.length
        zoom = self.view.zoom(np.max(self.depth) + self.deep / 2)
        rows = max(self.view.ground / zoom, 0.3) if self.deep > PLAIN else 1
        count = count or max(round(length * rows / (every * zoom)), 1)
        randoms = Randoms(rng, count if even else count * CANDIDATES)
        if even:
            part = self._in_perspective(np.arange(count) / max(count - 1, 1))
            if along(self.depth, np.array(within[0])) > along(self.depth, np.array(within[1])):
                part = 1 - part
        else:
            part = randoms.between(0, 1, "along")
        nearer = self._in_perspective(randoms.between(0, 1, "nearer"))
        spots = self.spots(along(within, part), nearer, along(up, randoms.between(0, 1, "up")))
        shift = along(aside, randoms.between(0, 1, "aside")) * spots.scale
        x = spots.x - shift if self.view.flipped else spots.x + shift
        spots = spots._replace(x=x, size=along(profile, part))
        if even:
            return spots
        field = noise(spots.x / CLUMP_SIZE, spots.y / CLUMP_DEPTH, self.rng.of("clumps"), 3)
        clumped = ease(-0.2, 0.5, field if clumps > 0 else -field)
        weight = spots.size * (1 - abs(clumps) * (1 - clumped))
        return spots.only(
            np.argsort(randoms.between(0, 1, "kept") / (weight + 1e-6), kind="stable")[:count]
        )

    def _in_perspective(self, share: Array) -> Array:
        """Even steps on the ground, as shares of the way on screen from far to near."""
        far, near = along(self.scale, np.array([0.0, 1.0]))
        return np.asarray(share * far / (near + (far - near) * share))
