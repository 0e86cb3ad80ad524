"""Effects, rigged for firing.

An effect may burst, stream, flash and have parts, and its particles may have children. Rigging
flattens all that into *trains*, each one regular beat of emission, with everything inherited
filled in. The planner reads bounds from them, and the simulator turns each into a table row.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from fireworks_render.scene import (
    Child,
    ColorChoice,
    EffectTrails,
    Emitter,
    Look,
    Range,
    Rgba,
    SpriteSheet,
    Trails,
    builtin_effect,
)
from fireworks_render.scene.values import ONE, ZERO, exactly

ONCE = 1e-9  # The `emit_for` of a train with a single tick.
CHILD_EMIT_SECONDS = 1.0  # How long a child streams unless it says: nothing else would stop it.
HYBRID_FADE_SECONDS = 0.33
PUFFS_PER_SECOND = 2.0  # From each particle, at `smoke: 1`.
POINTS_PER_SECOND = 32  # Of a history trail, unless it says: enough for a smooth arc.
FEWEST_POINTS, MOST_POINTS = 6, 128
MIN_DISTANCE = 3.0

Role = Literal["particle", "smoke", "flash"]
WHITE = ColorChoice("one_of", (Rgba(1, 1, 1),))


class History(NamedTuple):
    """A trail that is redrawn from a particle's past points."""

    stroke: Literal["fade", "gradient", "segments", "ribbon"]
    length: float
    points: int
    width: float  # 0 follows the particle's size.
    min_distance: float
    tint: Rgba | None


class Link(NamedTuple):
    """A child, and the trains that it fires."""

    child: Child
    rig: Rig

    @property
    def share(self) -> float | None:
        """The share of its parent's life at which it fires; None in flight."""
        on = self.child.on
        return {"birth": 0.0, "death": 1.0, "flight": None}[on] if isinstance(on, str) else on

    @property
    def last_share(self) -> float:
        """The latest share of life at which it can fire, to within a step of a table."""
        curve = self.child.rate_curve
        if curve and not curve[-1][1]:
            return min(curve[-1][0] + 0.02, 1.0)
        return 1.0 if self.share is None else self.share


@dataclass(frozen=True, eq=False)
class Train:
    """`count` particles at each of `rate` ticks a second, for `emit_for` seconds after `delay`."""

    emitter: Emitter
    count: Range
    rate: Range
    emit_for: float
    delay: Range
    color: ColorChoice | None  # None takes the parent particle's.
    layer: int
    restart: bool = False
    role: Role = "particle"
    fade_length: float = 0.0  # Of its trail in the scene's fade buffer; 0 if it has none there.
    history: History | None = None
    links: tuple[Link, ...] = ()

    @property
    def lingers(self) -> float:
        """Seconds for which a history trail outlasts its particle. One that died dark has none."""
        curve = self.emitter.brightness_curve
        if not self.history or (curve and not curve[-1][1] and self.history.stroke != "fade"):
            return 0.0
        return self.history.length

    @cached_property
    def reach(self) -> float:
        """The most seconds from a tick until all that comes of it is gone."""
        return self._span(lambda rig: rig.reach, self.lingers)

    @cached_property
    def light_reach(self) -> float:
        """The same for what can be seen in the dark, which leaves out smoke."""
        if self.role == "smoke":
            return 0.0
        trail = max(self.lingers, self.fade_length)
        return self._span(lambda rig: rig.light_reach, trail)

    def _span(self, reach_of: Callable[[Rig], float], trail: float) -> float:
        life = self.emitter.life.high
        spans = [life * link.last_share + reach_of(link.rig) for link in self.links]
        return self.delay.high - self.delay.low + max([life + trail, *spans])


@dataclass(frozen=True, eq=False)
class Rig:
    """The trains that one firing of an effect starts. Its repr tells unlike rigs apart."""

    effect: Emitter
    trains: tuple[Train, ...]

    @cached_property
    def reach(self) -> float:
        return self.reach_when_stopped(math.inf)

    @cached_property
    def light_reach(self) -> float:
        return self.reach_when_stopped(math.inf, light_only=True)

    def reach_when_stopped(self, stop: float, *, light_only: bool = False) -> float:
        """Seconds from firing until all is gone, if emission ends `stop` seconds after firing."""
        return max(
            min(train.delay.low + train.emit_for, stop)
            + (train.light_reach if light_only else train.reach)
            for train in self.trains
        )

    def __repr__(self) -> str:
        return f"Rig({self.effect!r})"


class _Heritage(NamedTuple):
    """What an effect takes from the one that holds it."""

    color: ColorChoice | None = None
    layer: int = 0
    delay: float = 0.0
    is_child: bool = False


class Rigger:
    """Rigs effects for one scene's trails and look. Each effect is rigged once."""

    def __init__(self, trails: Trails, look: Look) -> None:
        self._trails, self._look = trails, look
        self._rigs: dict[tuple[Emitter, _Heritage], Rig] = {}
        self.fade_length = {
            "fade": trails.length,
            "hybrid": min(trails.length, HYBRID_FADE_SECONDS),
        }.get(trails.mode, 0.0)

    def rig(
        self, effect: Emitter, color: ColorChoice | None = None, layer: int | None = None
    ) -> Rig:
        """An effect as a shot fires it, in another colour or layer if one is given."""
        changes = {"color": color, "layer": layer}
        changes = {name: value for name, value in changes.items() if value is not None}
        changed = _changed(effect, *changes.items()) if changes else effect
        return self._rig(changed, _Heritage())

    def _rig(self, effect: Emitter, heritage: _Heritage) -> Rig:
        if (effect, heritage) not in self._rigs:
            self._rigs[effect, heritage] = Rig(effect, tuple(self._trains(effect, heritage)))
        return self._rigs[effect, heritage]

    def _trains(self, effect: Emitter, heritage: _Heritage) -> Iterator[Train]:
        color = effect.color or heritage.color
        if color is None and not heritage.is_child:
            color = WHITE if isinstance(effect.sprite, SpriteSheet) else ColorChoice("random")
        layer = heritage.layer if effect.layer is None else effect.layer
        delay = effect.delay._replace(
            low=effect.delay.low + heritage.delay, high=effect.delay.high + heritage.delay
        )
        once = Train(effect, ONE, ZERO, ONCE, delay, color, layer)
        beats = _beats(once, heritage.is_child)
        if beats:
            fade_length, history = self._trail(effect, layer, heritage.is_child)
            links = tuple(self._links(effect, layer))
            for train in beats:
                yield replace(train, fade_length=fade_length, history=history, links=links)
        if effect.flash and self._look.sky_flash:
            timed = beats[0] if effect.burst_every and effect.burst.high else once
            flash = _flash(effect.flash)
            yield replace(timed, emitter=flash, count=ONE, restart=False, role="flash")
        for part in effect.parts:
            yield from self._trains(part, _Heritage(color, layer, delay.low, heritage.is_child))

    def _links(self, effect: Emitter, layer: int) -> Iterator[Link]:
        for child in effect.children:
            fired = child.effect
            if child.on == "flight" and fired.rate.high and fired.emit_for is None:
                # A stream that follows its parent: one particle a firing, at the stream's rate.
                rate = (fired.rate.low + fired.rate.high) / 2
                child = child if child.says("rate") else child.model_copy(update={"rate": rate})
                fired = _changed(fired, ("rate", ZERO))
            if child.on != "flight" or child.rate:
                yield Link(child, self._rig(fired, _Heritage(layer=layer, is_child=True)))
        if effect.smoke and self._look.smoke:
            haze = builtin_effect("haze")
            puff = Train(haze, ONE, ZERO, ONCE, ZERO, haze.color, layer, role="smoke")
            rate = PUFFS_PER_SECOND * effect.smoke
            yield Link(Child.model_construct(on="flight", rate=rate), Rig(haze, (puff,)))

    def _trail(self, effect: Emitter, layer: int, is_child: bool) -> tuple[float, History | None]:
        """A particle's trail in the fade buffer, and the one redrawn from its history."""
        if effect.trails is False:
            return 0.0, None
        scene, own = self._trails, effect.trails or EffectTrails.model_construct()
        mode = own.mode or scene.mode
        if own.mode is None and mode == "fade" and own.says("stroke", "width", "points"):
            mode = "history"
        if mode == "none":
            return 0.0, None
        length, tint = own.length or scene.length, own.tint or scene.tint
        leads = mode == "history" or (mode == "hybrid" and not (is_child and own.mode is None))
        fade = min(length, HYBRID_FADE_SECONDS) if mode == "hybrid" else length
        fits_buffer = (
            mode != "history"
            and (fade, tint, layer) == (self.fade_length, scene.tint, 0)
            and effect.blend in ("add", "screen")
        )
        if fits_buffer and not leads:
            return fade, None
        history = History(
            stroke=(own.stroke or scene.stroke) if leads else "fade",
            length=length if leads else fade,
            points=own.points
            or min(max(math.ceil(length * POINTS_PER_SECOND), FEWEST_POINTS), MOST_POINTS),
            width=own.width or 0.0,
            min_distance=MIN_DISTANCE if own.min_distance is None else own.min_distance,
            tint=tint,
        )
        return fade if fits_buffer else 0.0, history


@lru_cache(maxsize=1024)
def _changed(effect: Emitter, *changes: tuple[str, object]) -> Emitter:
    return effect.model_copy(update=dict(changes))


def _flash(strength: float) -> Emitter:
    """A stronger flash is both brighter and wider."""
    flash, root = builtin_effect("flash"), math.sqrt(strength)
    return _changed(flash, ("brightness", exactly(root)), ("size", exactly(flash.size.low * root)))


def _beats(once: Train, is_child: bool) -> list[Train]:
    """An effect's bursts and its stream, thinned to stay within `max_particles`."""
    effect = once.emitter
    emit_for = effect.emit_for
    if emit_for is None:
        emit_for = CHILD_EMIT_SECONDS if is_child else math.inf
    beats = []
    if effect.burst.high or (is_child and not effect.rate.high and not effect.parts):
        burst = replace(once, count=effect.burst if effect.burst.high else ONE)
        if effect.restart:
            burst = replace(burst, restart=True, emit_for=emit_for)
        elif effect.burst_every:
            burst = replace(burst, rate=exactly(1 / effect.burst_every), emit_for=emit_for)
        beats.append(burst)
    if effect.rate.high:
        beats.append(replace(once, rate=effect.rate, emit_for=emit_for))
    if effect.max_particles is None:
        return beats
    demands = [train.count.high * overlapping_ticks(train, _stay(train)) for train in beats]
    share = min(effect.max_particles / max(sum(demands), 1), 1)
    rooms = [math.floor(demand * share + 1e-9) for demand in demands]
    if beats and not any(rooms):
        rooms[0] = 1
    return [_thinned(train, room) for train, room in zip(beats, rooms, strict=True) if room]


def _stay(train: Train) -> float:
    return train.emitter.life.high + train.delay.high - train.delay.low


def overlapping_ticks(train: Train, seconds: float) -> int:
    """The most ticks that fall within a time."""
    return max(math.ceil(train.rate.high * min(seconds, train.emit_for) - 1e-9), 1)


def _thinned(train: Train, room: int) -> Train:
    """A train with at most `room` particles alive: smaller bursts first, then fewer ticks."""
    ticks = overlapping_ticks(train, _stay(train))
    count, rate = max(room // ticks, 1), train.rate.high
    if ticks > room:
        rate = room / _stay(train)
    return replace(train, count=_at_most(train.count, count), rate=_at_most(train.rate, rate))


def _at_most(span: Range, most: float) -> Range:
    return span._replace(low=min(span.low, most), high=min(span.high, most))
