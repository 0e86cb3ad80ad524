"""The running order of a show that keeps its own pace: which phrases are fired when.

A show is cut into movements. Each quickens from a slow start, takes a breath and closes with a
salvo. A movement depends only on its number, so any part of a long show is planned alone.
With music, each shot moves to a beat or half beat, and each salvo to a bar line or a big moment.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Protocol

from fireworks_render import catalog
from fireworks_render.randomness import Rng
from fireworks_render.show.choreography.beat_grid import BEAT, HALF_BEAT, BeatGrid
from fireworks_render.show.choreography.phrases import Phrase, Shape, Tier, salvo, shape_of

MOVEMENT_SECONDS = 15.0
SCHEME_SECONDS = 7.5  # How long the colours stay the same.
OPENING_SECONDS = 1.1  # A movement waits this long for the salvo before it to open.
BREATH_SECONDS = 1.5  # No phrase starts this shortly before a salvo's last burst.
FIRST_PACE, LAST_PACE = 0.8, 1.35  # Of the show's rate, through a movement.
GAP_VARIETY = (0.85, 1.15)  # Of the time between phrases, so that they keep no mechanical beat.
SALVO_SNAP_SECONDS = 2.5  # How far a salvo within a show moves to meet the music.
# The part of its first gap that each tier waits, so that they come in one after another.
ENTRANCES: dict[Tier, float] = {"large": 0.0, "medium": 0.12, "small": 0.2, "ground": 0.03}


class TierStyle(NamedTuple):
    share: float  # Its shots, for each shell of the show's rate.
    counts: list[int]  # Shots in a phrase.


class Style(NamedTuple):
    """A show's figures, as the catalogue explains them. Its effects are already in the cue."""

    rate: float
    size: float
    spread: float
    tiers: dict[Tier, TierStyle]
    salvo: int
    schemes: list[list[str]]

    @classmethod
    def named(cls, name: str) -> Style:
        entry = catalog.read_data("shows.yaml")[name]
        tiers = {tier: TierStyle(**figures) for tier, figures in entry["tiers"].items()}
        return cls(*(entry[field] for field in cls._fields))._replace(tiers=tiers)


class Program(Protocol):
    """A show's phrases, in numbered parts that are planned apart."""

    def parts(self, earliest: float, latest: float) -> range:
        """At least those with a shot from one time to another."""

    def phrases(self, part: int) -> Iterator[Phrase]: ...


@dataclass(frozen=True)
class PacedProgram:
    start: float
    end: float
    style: Style  # With no salvo, as in a loop, it keeps an even pace and never closes.
    grid: BeatGrid | None
    rng: Rng

    @property
    def _movements(self) -> int:
        return max(round((self.end - self.start) / MOVEMENT_SECONDS), 1)

    def parts(self, earliest: float, latest: float) -> range:
        if self.end <= self.start:
            return range(0)
        length, slack = (self.end - self.start) / self._movements, SALVO_SNAP_SECONDS + 1e-6
        first = min(max(earliest - slack - self.start, 0) / length, self._movements)
        last = min(max(latest + slack - self.start, 0) / length, self._movements - 1)
        return range(int(first), int(last) + 1)

    def phrases(self, part: int) -> Iterator[Phrase]:
        start, end, rng = self._boundary(part), self._boundary(part + 1), self.rng.of(part)
        if not self.style.salvo:
            stop = end
        else:
            start += OPENING_SECONDS if part else 0.0
            stop = end - min(BREATH_SECONDS, (end - start) / 3)
        for tier in self.style.tiers:
            yield from self._tier(tier, start, stop, end, rng.of(tier))
        if self.style.salvo:
            hangs = (self._movements - part) % 2 == 1  # The last one, and every other before it.
            for index, shape in enumerate(salvo(self.style.salvo, rng.of("salvo"), hangs=hangs)):
                own, tight = rng.of("salvo", index), self._on_tick(end)
                times = [end if tight else max(end + step.lag, start) for step in shape.steps]
                yield Phrase(shape, times, own, own, self._scheme(stop), is_salvo=True)

    def _boundary(self, number: int) -> float:
        """When a movement starts, which is when the salvo of the one before it bursts."""
        if number == self._movements:
            return self.end
        time = self.start + number * (self.end - self.start) / self._movements
        if self.grid and number:
            near = self.grid.strongest(time - SALVO_SNAP_SECONDS, time + SALVO_SNAP_SECONDS, time)
            return time if near is None else near
        return time

    def _tier(
        self, tier: Tier, start: float, stop: float, end: float, rng: Rng
    ) -> Iterator[Phrase]:
        share, counts = self.style.tiers[tier]
        time = start
        for number in count():
            own = rng.of(number)
            shots = own.pick(counts, "count")
            progress = (time - start) / (stop - start)
            pace = FIRST_PACE + (LAST_PACE - FIRST_PACE) * progress if self.style.salvo else 1.0
            gap = shots / (self.style.rate * share * pace) * own.between(*GAP_VARIETY, "gap")
            time += 0.0 if number else ENTRANCES[tier] * gap
            if time >= stop:
                return
            shape = shape_of(tier, shots, own)
            timed = zip(shape.steps, self._times(shape, time, tier), strict=True)
            if kept := [(step, at) for step, at in timed if at <= end]:
                shape = shape._replace(steps=[step for step, _ in kept])
                yield Phrase(shape, [at for _, at in kept], own, own, self._scheme(time))
            time += gap

    def _times(self, shape: Shape, time: float, tier: Tier) -> list[float]:
        """With music a phrase starts on a beat, and its steps follow on the half beats."""
        own = [time + step.order * shape.spacing + step.lag for step in shape.steps]
        first = self.grid.nearest(time, BEAT) if self.grid else None
        if not self.grid or first is None:
            return own
        rank = BEAT if tier == "large" else HALF_BEAT
        later = self.grid.between(max(first, self.start), first + MOVEMENT_SECONDS / 2)
        ticks = [tick.time for tick in later if tick.rank >= rank]
        if not ticks:
            return own
        # Steps that are much closer than ticks, like a fan's, share them.
        tick = ticks[1] - ticks[0] if len(ticks) > 1 else 1.0
        per_order = 1 if shape.role in ("shells", "small") else min(shape.spacing / tick, 1)
        return [ticks[min(round(step.order * per_order), len(ticks) - 1)] for step in shape.steps]

    def _on_tick(self, time: float) -> bool:
        return self.grid is not None and self.grid.nearest(time, HALF_BEAT, 1e-6) is not None

    def _scheme(self, time: float) -> int:
        return self.rng.of("scheme").key + int((time - self.start) / SCHEME_SECONDS)
