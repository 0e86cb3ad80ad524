"""Finding room over a photo: in its open sky, and away from the heads of its people.

Every box here is in shares of the frame.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from fireworks_render.geometry import Box
from fireworks_render.show.sky import Sky

# A card is laid out in three zones: words in the sky, a portrait under them, captions at the foot.
SKY_ZONE = Box(0.1, 0.04, 0.9, 0.53)
PORTRAIT_TOP = 0.54
PORTRAIT_WIDTH = 420  # Units.
FOOT_ZONE = Box(0.07, 0.77, 0.93, 0.96)
KEPT_FOR_CAPTIONS = Box(0.0, 0.81, 1.0, 1.0)  # The words of the sky zone never move this low.
SAFE_AREA = Box(0.03, 0.03, 0.97, 0.97)  # Nothing is moved nearer to the frame's edge than this.

# A box's width and height are tried at each of these scales.
TRIAL_SCALES = (1.0, 0.86, 0.73, 0.61, 0.5, 0.4, 0.3)
POSITION_COUNT = 15  # A box is tried at this many positions along each axis.
# A full-size box in its usual position has a score of 1. Moving it by the whole width or height of
# the frame subtracts this much.
SIDEWAYS_COST = 0.3
VERTICAL_COST = 0.45
MOSTLY_OPEN = 0.8  # Shells share the zone of the words if this share of it is open sky.
# Words are drawn in front, so a box with no sky behind it keeps this share of its score. Large
# words over a roof are better than tiny ones beside it.
SCORE_OVER_LAND = 0.42
NEARLY_OPEN = 0.96  # The sky zone stays where it is if this share of it is open sky.


class Zone(NamedTuple):
    """A part of the frame (`home`), and the box to which its contents move (`moved`)."""

    home: Box
    moved: Box

    @property
    def width_scale(self) -> float:
        return self.moved.width / self.home.width

    @property
    def height_scale(self) -> float:
        return self.moved.height / self.home.height

    def x(self, share: float) -> float:
        """Map an x in the home box to the moved box."""
        return self.moved.left + (share - self.home.left) * self.width_scale

    def y(self, share: float) -> float:
        """Map a y in the home box to the moved box."""
        return self.moved.top + (share - self.home.top) * self.height_scale


class Zones(NamedTuple):
    sky: Zone
    portrait: Zone
    foot: Zone
    shells: Zone  # This is the same as `sky`, unless `sky` lies partly over the land.

    def at(self, y: float) -> Zone:
        """Return the zone that a centre at this height belongs to."""
        if y >= FOOT_ZONE.top:
            return self.foot
        return self.portrait if y > PORTRAIT_TOP else self.sky


@lru_cache(maxsize=16)
def zones_of(sky: Sky) -> Zones:
    """Fit the zones to a photo. They do not depend on the cues, so no cue can move another."""
    heads = heads_of(sky)
    words = SKY_ZONE
    if _overlaps_any(words, heads) or _open_share(words, sky) < NEARLY_OPEN:
        obstacles = [*heads, KEPT_FOR_CAPTIONS]
        words = (
            _best_box(SKY_ZONE, obstacles, partial(_open_sky_factor, sky, SCORE_OVER_LAND))
            or SKY_ZONE
        )
    shells = words
    if _open_share(words, sky) < MOSTLY_OPEN:
        shells = _best_box(SKY_ZONE, [], partial(_open_sky_factor, sky, 0.0)) or SKY_ZONE
    foot = clear_of(FOOT_ZONE, heads, [words])
    half_width = PORTRAIT_WIDTH / sky.width / 2
    home = Box(0.5 - half_width, PORTRAIT_TOP, 0.5 + half_width, FOOT_ZONE.top)
    portrait = clear_of(home, heads, [words, foot])
    return Zones(
        sky=Zone(SKY_ZONE, words),
        portrait=Zone(home, portrait),
        foot=Zone(FOOT_ZONE, foot),
        shells=Zone(SKY_ZONE, shells),
    )


def heads_of(sky: Sky) -> list[Box]:
    return [
        Box(left / sky.width, top / sky.height, right / sky.width, bottom / sky.height)
        for left, top, right, bottom in sky.heads
    ]


def clear_of(home: Box, heads: Sequence[Box], taken: Sequence[Box] = ()) -> Box:
    """Return the box, moved and shrunk to avoid the heads and, if possible, the `taken` boxes."""
    for obstacles in ([*heads, *taken], heads):
        if not _overlaps_any(home, obstacles):
            return home
        best = _best_box(home, obstacles)
        if best:
            return best
    return home


def _best_box(
    home: Box, obstacles: Sequence[Box], factor_of: Callable[[Box], float] = lambda box: 1.0
) -> Box | None:
    """Return the largest and nearest free box. Its score is multiplied by `factor_of(box)`."""

    def score_of(box: Box, factor: float = 1.0) -> float:
        width_scale = box.width / home.width
        height_scale = box.height / home.height
        # Words that fill their box shrink by the smaller scale, and words with room to spare
        # shrink less. So the size is estimated between the smaller scale and the geometric mean.
        size = (min(width_scale, height_scale) + math.sqrt(width_scale * height_scale)) / 2
        moving_cost = SIDEWAYS_COST * abs(box.center[0] - home.center[0])
        moving_cost += VERTICAL_COST * max(box.bottom - home.bottom, home.top - box.top, 0)
        return size * factor - moving_cost

    best = None
    best_score = -math.inf
    for box in _boxes_like(home):
        # The factor is slow to compute and can only lower the score, so it is tested last.
        if score_of(box) > best_score and not _overlaps_any(box, obstacles):
            score = score_of(box, factor_of(box))
            if score > best_score:
                best = box
                best_score = score
    return best


def _boxes_like(home: Box) -> Iterator[Box]:
    for width_scale, height_scale in product(TRIAL_SCALES, repeat=2):
        width = home.width * width_scale
        height = home.height * height_scale
        center_x, center_y = home.center
        lefts = _edge_positions(center_x - width / 2, SAFE_AREA.left, SAFE_AREA.right - width)
        tops = _edge_positions(center_y - height / 2, SAFE_AREA.top, SAFE_AREA.bottom - height)
        for left, top in product(lefts, tops):
            yield Box(left, top, left + width, top + height)


def _edge_positions(centered: float, first: float, last: float) -> list[float]:
    """Return the positions to try for a box's left or top edge, with the centred position first."""
    steps = (first + (last - first) * step / (POSITION_COUNT - 1) for step in range(POSITION_COUNT))
    return [centered, *steps]


def _overlaps_any(box: Box, others: Sequence[Box]) -> bool:
    return any(box.overlaps(other) for other in others)


def _open_sky_factor(sky: Sky, least: float, box: Box) -> float:
    """Return a number from `least` to 1. A spire in the box costs little, and a wall costs much."""
    share = _open_share(box, sky)
    return least + (1 - least) * share * share * share


def _open_share(box: Box, sky: Sky) -> float:
    skyline = sky.skyline_between(box.left * sky.width, box.right * sky.width)
    depths = (min(max(y / sky.height - box.top, 0), box.height) for y in skyline)
    return sum(depths) / (len(skyline) * box.height)
