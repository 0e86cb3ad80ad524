"""The position and size of each shot of a show, in a sky of any shape.

Shells gather in a cluster over three barges, with empty sky beside them. Each *phrase*, or group of
shots, is tried in a few positions. It takes the position nearest the cluster at which it hides no
other shells. A shell that would burst behind words or in the `keep_clear` box then moves aside.

Phrases are described on the *plan* of the sky, which runs from -1 (left) to 1 (right) and from
0 (low) to 1 (high). This module converts those positions to units.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from fireworks_render.geometry import Box, Point
from fireworks_render.randomness import Rng
from fireworks_render.scene import Emitter
from fireworks_render.show.choreography.extents import Extent, extent_of
from fireworks_render.show.choreography.phrases import Phrase, PhraseShot
from fireworks_render.show.cues.planned import Reserved
from fireworks_render.show.sky import SHORT_SIDE, Sky

# Sizes are shares of a reference *length*, which is limited so that shells do not merge in a narrow
# sky: length = min(sky height, sky width, LENGTH_PER_SQUARE_SIDE * sqrt(sky area)).
LENGTH_PER_SQUARE_SIDE = 0.6
LARGEST_RADIUS = 0.56  # No shell's radius is more than this share of the length.
GROUND_REACH = 0.42  # A ground effect of size 1 climbs about this share of the length.
# The seed picks one scale in this range for all shells, as if the camera stood nearer or further.
SHELL_SCALES = (0.88, 1.0)

# A burst keeps this many of its radii from the frame's side, from its top and from the horizon.
SIDE_ROOM = 0.65
TOP_ROOM = 0.84
GROUND_ROOM = 0.95
DROP_ROOM = 1 / 3  # This share of the distance that its stars fall is added to the ground room.
# More land means a wider view, so this share of the land's height is added to the top room.
HEADROOM = 0.2
SKYLINE_REACH = 0.6  # A shell keeps this many of its radii from the skyline.
GROUND_EFFECTS_SHARE = 0.16  # This lowest share of the sky is left to the ground effects.
# Over a photo, a burst's centre keeps this many radii from the frame's top and from the skyline.
PHOTO_TOP_ROOM = 1.0
PHOTO_ROOF_ROOM = 0.25

WIDEST_CLUSTER = 0.7  # The cluster of shells takes at most this share of the frame's width.
# The plan of the sky is at least this many clusters wide. A narrow frame crops it, so that
# arrangements are not squeezed.
PLAN_WIDTH = 2.2
AREA_STRETCH = 1.6  # Arrangements are widened to fill a written `area`.
MIDDLE_BARGE_OFFSETS = (0.02, 0.12)  # The middle barge is this far from the middle of the plan.
BARGE_GAPS = (0.25, 0.42)  # The barges are this share of the sky's length apart.
# A rocket moves sideways by at most this share of its climb. If no barge is near enough for that,
# the rocket does not start from a barge.
STEEPEST_LEAN = 0.4
FULL_FAN_ASPECT = 1.5  # Fans of comets are narrowed if the sky's aspect ratio is less than this.

PHRASE_TRIES = 10
# Each try moves a phrase by up to this much on the plan, across and up.
PHRASE_SHIFT = 0.6
PHRASE_LIFT = 0.3
SALVO_SHIFT = 0.07
SALVO_LIFT = 0.15
REMEMBERED_BURSTS = 16  # A phrase avoids this many of the latest shells.
CLUSTER_STAY_SECONDS = 2.7  # The cluster moves to a new position this often.
CLUSTER_ROAMING = 0.6  # The cluster moves this share of the way to the outer barges.
# The try with the lowest cost wins. Two shells in the same position cost 1, and a shell that is one
# cluster width from the cluster's centre costs this much.
OFF_CENTER_COST = 1.7
# A leading shell has a radius above this share of the length. It has a higher off-centre cost.
LEADER_RADIUS = 0.36
LEADER_OFF_CENTER_COST = 6.0
HIDING_DISTANCE = 0.9  # Two shells hide each other within this share of the sum of their radii.
BRIGHT_SHARE = 0.75  # A shell can hide others for this share of its life.

# A burst keeps this many of its radii from words. Its rim may pass behind them, where it is dimmed.
WORD_ROOM = 0.38
CLEAR_ROOM = 1.0  # A burst keeps this many of its radii from the `keep_clear` box.
ASIDE_TRIES = 24
# When a shell moves aside, hiding other shells matters this many times as much as losing size.
ASIDE_HIDING_COST = 2
LEAST_ROOM = 0.4  # A shot that moves aside needs room for this share of its size.
KEPT_SIZE = 0.62  # A shell beside words keeps this share of its size, or it looks like an icon.
KEPT_SIZE_OVER_PHOTO = 0.95  # A photo has less sky, so there its shells open behind the words.
GROUND_OVERSHOOT = 1.5  # A ground effect fades early, so it may be this much taller than its room.
SMALLEST_RADIUS = 40.0  # Units. A shell that has less room beside the `keep_clear` box is left out.


class ShowRoom(NamedTuple):
    """The parts of the frame that a show may and may not use."""

    area: Box | None = None
    keep_clear: Box | None = None
    words: Sequence[Reserved] = ()

    def has_open_sky(self, sky: Sky) -> bool:
        """Return whether a small shell fits somewhere outside the `keep_clear` box."""
        if not self.keep_clear:
            return True
        margin = 2 * SMALLEST_RADIUS
        ground = sky.horizon - GROUND_EFFECTS_SHARE * sky.horizon
        usable = self.area or Box(margin, margin, sky.width - margin, ground - margin)
        corners = [(x, y) for x in (usable.left, usable.right) for y in (usable.top, usable.bottom)]
        return any(_distance_to_box(x, y, self.keep_clear) >= SMALLEST_RADIUS for x, y in corners)


class Placement(NamedTuple):
    position: Point
    scale: float
    turn: float = 0.0
    barge: float | None = None  # The x from which its rocket rises.


class _Burst(NamedTuple):
    x: float
    y: float
    radius: float
    start: float
    end: float


class _TimedShot(NamedTuple):
    shot: PhraseShot
    at: float


class Placer:
    """Places the phrases of one part of a show. They must be given to it in order of time."""

    def __init__(self, sky: Sky, room: ShowRoom, site_rng: Rng, spread: float) -> None:
        self._sky = sky
        self._room = room
        self._site_rng = site_rng
        square_side = math.sqrt(sky.width * sky.open_height)
        self._length = min(sky.open_height, sky.width, LENGTH_PER_SQUARE_SIDE * square_side)
        self._cluster_width = min(spread * self._length, WIDEST_CLUSTER * sky.width)
        self._shell_scale = site_rng.between(*SHELL_SCALES, "calibre")
        if room.area:
            self._stretch = AREA_STRETCH
            self._plan_center = 0.0
        else:
            self._stretch = max(PLAN_WIDTH * self._cluster_width / sky.width, 1)
            side = site_rng.pick((-1, 1), "side")
            narrowing = min(sky.width / sky.height, 1)  # An upright frame is more nearly centred.
            self._plan_center = side * narrowing * site_rng.between(*MIDDLE_BARGE_OFFSETS, "focus")
        self._barges = self._place_barges()
        self._bursts = deque[_Burst](maxlen=REMEMBERED_BURSTS)

    def on_ground(self, phrase: Phrase, effect: Emitter, scale: float) -> list[Placement | None]:
        """Place comets or mines. A shot that has too little room above it gets None."""
        sky = self._sky
        extent = extent_of(effect)
        side = phrase.rng.pick((-1, 1), "side")
        fan_opening = math.sqrt(min(sky.width / sky.horizon / FULL_FAN_ASPECT, 1))
        placements: list[Placement | None] = []
        for shot, at in _timed_shots(phrase):
            x = self._mortar_x(side * shot.across)
            wanted = GROUND_REACH * shot.size * scale * math.sqrt(self._length * sky.horizon)
            reach = min(wanted, self._room_above(x, wanted, at, at + extent.seconds))
            turn = side * shot.turn * fan_opening
            placement = Placement(
                (x, sky.ground_at(x)), reach / (extent.radius - extent.drop), turn
            )
            placements.append(placement if reach >= LEAST_ROOM * wanted else None)
        return placements

    def in_sky(self, phrase: Phrase, effect: Emitter, scale: float) -> list[Placement | None]:
        """Place shells. A shell that fits nowhere outside the `keep_clear` box gets None."""
        extent = extent_of(effect)
        shots = _timed_shots(phrase)
        # A salvo fills the sky and cannot move as one, so each of its shells finds its own room.
        groups = [[shot] for shot in shots] if phrase.is_salvo else [shots]
        is_clustered = not (phrase.is_salvo or self._room.area)
        center = self._cluster_center(min(phrase.times)) if is_clustered else None
        placements: list[Placement | None] = []
        for group in groups:
            rng = phrase.rng.of("place", len(placements))
            tries = (
                self._shifted_bursts(phrase, group, extent, scale, rng.of(number))
                for number in range(PHRASE_TRIES)
            )
            best = min(tries, key=lambda bursts: self._cost(bursts, center))
            for index, wanted in enumerate(best):
                burst = self._moved_aside(wanted, rng.of("aside", index))
                if burst is None:
                    placements.append(None)
                    continue
                self._bursts.append(burst)
                barge = self._barge_under(burst)
                placements.append(
                    Placement((burst.x, burst.y), burst.radius / extent.radius, barge=barge)
                )
        return placements

    def _place_barges(self) -> dict[int, float]:
        """Return the x of the left, middle and right barges, by their numbers -1, 0 and 1."""
        width = self._sky.width
        middle = (1 + self._plan_center) * width / 2
        barges = {
            side: middle + side * self._length * self._site_rng.between(*BARGE_GAPS, side)
            for side in (-1, 0, 1)
        }
        barges = {side: self._sky.toward_open_sky(x) for side, x in barges.items()}
        clear = self._room.keep_clear
        if clear and clear.bottom > self._sky.horizon - GROUND_REACH * self._length:
            # The box is in the way of ground effects, so the outer barges go beside it.
            barges[-1] = min(barges[-1], clear.left / 2)
            barges[1] = max(barges[1], (clear.right + width) / 2)
        return barges

    def _mortar_x(self, across: float) -> float:
        """Return the x of a point on the line of barges, which stand at -1, 0 and 1."""
        middle = self._barges[0]
        outer = self._barges[1 if across > 0 else -1]
        return middle + abs(across) * (outer - middle)

    def _cluster_center(self, time: float) -> float:
        """Return the x that shells gather around. It moves between the barges now and then."""
        stay_number = math.floor(time / CLUSTER_STAY_SECONDS)
        return self._mortar_x(
            self._site_rng.between(-CLUSTER_ROAMING, CLUSTER_ROAMING, ("cluster", stay_number))
        )

    def _barge_under(self, burst: _Burst) -> float | None:
        """Return the x of the nearest barge, unless a rocket from it would lean too far."""
        nearest = min(self._barges.values(), key=lambda barge: abs(barge - burst.x))
        climb = self._sky.horizon - burst.y
        return nearest if abs(nearest - burst.x) < STEEPEST_LEAN * climb else None

    def _room_above(self, x: float, wanted: float, start: float, end: float) -> float:
        """Return how high a ground effect may climb. It is about as wide as its `wanted` height."""
        horizon = self._sky.horizon

        def is_above(box: Box | Reserved) -> bool:
            return box.top < horizon and box.left - wanted / 2 < x < box.right + wanted / 2

        words = filter(is_above, self._words_shown(start, end))
        room = min((GROUND_OVERSHOOT * (horizon - box.bottom) for box in words), default=math.inf)
        if self._room.keep_clear and is_above(self._room.keep_clear):
            return min(room, horizon - self._room.keep_clear.bottom)
        return room

    def _shifted_bursts(
        self, phrase: Phrase, group: list[_TimedShot], extent: Extent, scale: float, rng: Rng
    ) -> list[_Burst]:
        """Return the bursts of some shots, moved together at random and perhaps mirrored."""
        if phrase.is_salvo:
            side = 1
            shift = rng.between(-SALVO_SHIFT, SALVO_SHIFT, "shift")
            lift = rng.between(-SALVO_LIFT, SALVO_LIFT, "lift")
        else:
            side = rng.pick((-1, 1), "side")
            shift = rng.between(-PHRASE_SHIFT, PHRASE_SHIFT, "shift")
            lift = rng.between(-PHRASE_LIFT, PHRASE_LIFT, "lift")
        bursts = []
        for shot, at in group:
            natural_radius = extent.radius * shot.size * self._length / SHORT_SIDE
            radius = self._shell_scale * scale * min(natural_radius, LARGEST_RADIUS * self._length)
            across = self._plan_center + self._stretch * (side * shot.across + shift)
            x, y = self._point(across, shot.height + lift, radius, extent.drop / extent.radius)
            bursts.append(_Burst(x, y, radius, at, at + BRIGHT_SHARE * extent.seconds))
        return bursts

    def _point(self, across: float, height: float, radius: float, droop: float = 0.0) -> Point:
        """Convert a position on the plan to units, for stars that fall `droop` radii."""
        share_across = (min(max(across, -1), 1) + 1) / 2
        share_up = min(max(height, 0), 1)
        area = self._room.area
        if area:
            x = area.left + area.width * share_across
            top, bottom = area.top, area.bottom
        else:
            sky = self._sky
            margin = min(SIDE_ROOM * radius, sky.width / 2)
            x = sky.toward_open_sky(margin + (sky.width - margin - margin) * share_across)
            top, bottom = self._heights_for_bursts(x, radius, droop)
        return x, bottom + (top - bottom) * share_up

    def _heights_for_bursts(self, x: float, radius: float, droop: float) -> tuple[float, float]:
        """Return the highest and the lowest y at which a shell may burst, above the skyline."""
        sky = self._sky
        nearby = sky.skyline_between(x - SKYLINE_REACH * radius, x + SKYLINE_REACH * radius)
        floor = min(fmean(nearby), sky.skyline_at(x), sky.horizon)
        if sky.skyline:
            # A large shell opens partly behind the roofs.
            bottom = max(floor - PHOTO_ROOF_ROOM * radius, floor / 2)
            return min(PHOTO_TOP_ROOM * radius, bottom), bottom
        headroom = HEADROOM * min(sky.height - sky.horizon, floor)
        top = min(TOP_ROOM * radius + headroom, floor / 2)
        ground_room = (GROUND_ROOM + droop * DROP_ROOM) * radius
        over_ground_effects = (1 - GROUND_EFFECTS_SHARE) * sky.horizon - ground_room
        bottom = min(over_ground_effects, floor - SKYLINE_REACH * radius)
        return top, max(bottom, top)

    def _cost(self, bursts: Sequence[_Burst], center: float | None = None) -> float:
        """Return how much some bursts overlap earlier ones, and how far they are from `center`."""
        cost = 0.0
        for burst in bursts:
            if center is not None:
                offset = (burst.x - center) / self._cluster_width
                is_large = burst.radius > LEADER_RADIUS * self._length
                weight = LEADER_OFF_CENTER_COST if is_large else OFF_CENTER_COST
                cost += weight * offset * offset
            for other in self._bursts:
                seconds_together = min(burst.end, other.end) - max(burst.start, other.start)
                if seconds_together > 0:
                    distance = _hypot(burst.x - other.x, burst.y - other.y)
                    hiding_distance = HIDING_DISTANCE * (burst.radius + other.radius)
                    overlap = max(1 - distance / hiding_distance, 0)
                    cost += overlap * overlap * min(seconds_together, 1)
        return cost

    def _moved_aside(self, burst: _Burst, rng: Rng) -> _Burst | None:
        """Return a burst that is clear of words and of the `keep_clear` box, if there is room."""
        words = self._words_shown(burst.start, burst.end)
        if burst.radius <= self._radius_allowed(burst.x, burst.y, words):
            return burst
        least_radius = LEAST_ROOM * burst.radius
        positions = [(burst.x, burst.y)]
        for number in range(ASIDE_TRIES):
            across = rng.between(-1, 1, ("x", number))
            height = rng.between(0, 1, ("y", number))
            positions.append(self._point(across, height, least_radius))
        if self._room.keep_clear:
            needed = min(SMALLEST_RADIUS, burst.radius)
            positions = [(x, y) for x, y in positions if self._clear_radius(x, y) >= needed]
            if not positions:
                return None

        def shrunk_to_fit(position: Point) -> _Burst:
            x, y = position
            radius = min(burst.radius, self._radius_allowed(x, y, words))
            if not self._room.area:
                radius = min(radius, min(x, self._sky.width - x, y) / SIDE_ROOM)
            return burst._replace(x=x, y=y, radius=radius)

        def merit(moved: _Burst) -> float:
            return moved.radius / burst.radius - ASIDE_HIDING_COST * self._cost([moved])

        best = max(map(shrunk_to_fit, positions), key=merit)
        kept_size = KEPT_SIZE_OVER_PHOTO if self._sky.skyline else KEPT_SIZE
        radius = max(best.radius, kept_size * burst.radius)
        return best._replace(radius=min(radius, self._clear_radius(best.x, best.y)))

    def _radius_allowed(self, x: float, y: float, words: Sequence[Reserved]) -> float:
        distance = min((_distance_to_words(x, y, box) for box in words), default=math.inf)
        return min(distance / WORD_ROOM, self._clear_radius(x, y))

    def _clear_radius(self, x: float, y: float) -> float:
        """Return the radius of the largest shell at a point that stays out of `keep_clear`."""
        if not self._room.keep_clear:
            return math.inf
        return _distance_to_box(x, y, self._room.keep_clear) / CLEAR_ROOM

    def _words_shown(self, start: float, end: float) -> list[Reserved]:
        return [box for box in self._room.words if box.start < end and box.end > start]


def _timed_shots(phrase: Phrase) -> list[_TimedShot]:
    return list(map(_TimedShot, phrase.arrangement.shots, phrase.times))


def _hypot(x: float, y: float) -> float:
    """Return a vector's length. Unlike `math.hypot`, this rounds the same on every system."""
    return math.sqrt(x * x + y * y)


def _distance_to_box(x: float, y: float, box: Box) -> float:
    return _hypot(max(box.left - x, x - box.right, 0), max(box.top - y, y - box.bottom, 0))


def _distance_to_words(x: float, y: float, box: Reserved) -> float:
    """Return the distance to a box with round ends, since words seldom fill the corners.

    The distance is negative inside the box.
    """
    half_width = (box.right - box.left) / 2
    half_height = (box.bottom - box.top) / 2
    corner = min(half_width, half_height)
    across = max(abs(x - box.left - half_width) - half_width + corner, 0)
    down = max(abs(y - box.top - half_height) - half_height + corner, 0)
    return _hypot(across, down) - corner
