"""The running order of a show that keeps its own pace: which phrases are fired when.

A show is cut into *movements*. Each one starts slowly, quickens, pauses and closes with a salvo.
A movement depends only on its number, so any part of a long show can be planned alone.
With music, each shot moves to a beat or half beat, and each salvo to a bar line or a big moment.
A *phrase* is a group of shots from one *tier*: large, medium or small shells, or ground effects.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Protocol

from fireworks_render import catalog
from fireworks_render.randomness import Rng
from fireworks_render.show.choreography.arrangements import arrange
from fireworks_render.show.choreography.beat_grid import BEAT, HALF_BEAT, ROUNDING_SLACK, BeatGrid
from fireworks_render.show.choreography.phrases import Arrangement, Phrase, Tier
from fireworks_render.show.choreography.salvos import salvo

MOVEMENT_SECONDS = 15.0
SCHEME_SECONDS = 7.5  # The colours stay the same for this long.
OPENING_SECONDS = 1.1  # A movement starts with this pause, while the previous salvo spreads out.
BREATH_SECONDS = 1.5  # No phrase starts within this time before a salvo.
BREATH_DIVISOR = 3  # In a short movement, that pause takes at most a third of the time.
# Through a movement, the pace rises between these multiples of the show's rate.
FIRST_PACE = 0.8
LAST_PACE = 1.35
# Each gap between phrases is multiplied by a number in this range, to avoid a mechanical rhythm.
GAP_VARIETY = (0.85, 1.15)
SALVO_SNAP_SECONDS = 2.5  # A salvo within a show moves by up to this much to meet the music.
# Each tier first waits for this share of a gap, so that the tiers come in one after another.
ENTRANCES: dict[Tier, float] = {"large": 0.0, "medium": 0.12, "small": 0.2, "ground": 0.03}


class TierStyle(NamedTuple):
    share: float  # The tier's shots per second, as a share of the show's rate.
    counts: list[int]  # The numbers of shots that a phrase may have.


class ShowStyle(NamedTuple):
    """A show's settings, which `catalog/shows.yaml` explains. The cue holds its effects."""

    rate: float
    size: float
    spread: float
    tiers: dict[Tier, TierStyle]
    salvo: int  # The number of large shells in a salvo, or 0 if the show has no salvos.
    schemes: list[list[str]]

    @classmethod
    def named(cls, name: str) -> ShowStyle:
        entry = catalog.read_data("shows.yaml")[name]
        tiers = {tier: TierStyle(**settings) for tier, settings in entry["tiers"].items()}
        return cls(
            rate=entry["rate"],
            size=entry["size"],
            spread=entry["spread"],
            tiers=tiers,
            salvo=entry["salvo"],
            schemes=entry["schemes"],
        )


class Program(Protocol):
    """A show's phrases, in numbered parts that are planned separately."""

    def parts(self, earliest: float, latest: float) -> range:
        """Return a range that includes every part with a shot between two times."""

    def phrases(self, part: int) -> Iterator[Phrase]: ...


@dataclass(frozen=True)
class PacedProgram:
    start: float
    end: float
    style: ShowStyle  # If its salvo is 0, as in a loop, the show keeps an even pace.
    grid: BeatGrid | None
    rng: Rng

    @property
    def _movement_count(self) -> int:
        return max(round((self.end - self.start) / MOVEMENT_SECONDS), 1)

    def parts(self, earliest: float, latest: float) -> range:
        if self.end <= self.start:
            return range(0)
        length = (self.end - self.start) / self._movement_count
        slack = SALVO_SNAP_SECONDS + ROUNDING_SLACK
        first = min(max(earliest - slack - self.start, 0) / length, self._movement_count)
        last = min(max(latest + slack - self.start, 0) / length, self._movement_count - 1)
        return range(int(first), int(last) + 1)

    def phrases(self, part: int) -> Iterator[Phrase]:
        start = self._boundary(part)
        end = self._boundary(part + 1)
        rng = self.rng.of(part)
        stop = end  # No phrase starts after this.
        if self.style.salvo:
            if part > 0:
                start += OPENING_SECONDS
            stop -= min(BREATH_SECONDS, (end - start) / BREATH_DIVISOR)
        for tier in self.style.tiers:
            yield from self._phrases_of_tier(tier, start, stop, end, rng.of(tier))
        if not self.style.salvo:
            return
        # The last salvo uses long-burning shells, and so does every second salvo before it.
        hangs = (self._movement_count - part) % 2 == 1
        for index, arrangement in enumerate(salvo(self.style.salvo, rng.of("salvo"), hangs=hangs)):
            if self._on_tick(end):
                times = [end] * len(arrangement.shots)
            else:
                times = [max(end + shot.lag, start) for shot in arrangement.shots]
            phrase_rng = rng.of("salvo", index)
            yield Phrase(
                arrangement, times, phrase_rng, phrase_rng, self._scheme(stop), is_salvo=True
            )

    def _boundary(self, number: int) -> float:
        """Return when a movement starts, which is the time of the previous salvo."""
        if number == self._movement_count:
            return self.end
        time = self.start + number * (self.end - self.start) / self._movement_count
        if self.grid and number > 0:
            tick_time = self.grid.strongest(
                time - SALVO_SNAP_SECONDS, time + SALVO_SNAP_SECONDS, time
            )
            return time if tick_time is None else tick_time
        return time

    def _phrases_of_tier(
        self, tier: Tier, start: float, stop: float, end: float, rng: Rng
    ) -> Iterator[Phrase]:
        """Yield one tier's phrases. They start before `stop`, and no shot is later than `end`."""
        share, counts = self.style.tiers[tier]
        time = start
        for number in count():
            phrase_rng = rng.of(number)
            shot_count = phrase_rng.pick(counts, "count")
            progress = (time - start) / (stop - start)
            pace = FIRST_PACE + (LAST_PACE - FIRST_PACE) * progress if self.style.salvo else 1.0
            gap = shot_count / (self.style.rate * share * pace)
            gap *= phrase_rng.between(*GAP_VARIETY, "gap")
            if number == 0:
                time += ENTRANCES[tier] * gap
            if time >= stop:
                return
            arrangement = arrange(tier, shot_count, phrase_rng)
            times = self._times(arrangement, time, tier)
            shots = [shot for shot, at in zip(arrangement.shots, times, strict=True) if at <= end]
            if shots:
                arrangement = arrangement._replace(shots=shots)
                times = [at for at in times if at <= end]
                yield Phrase(arrangement, times, phrase_rng, phrase_rng, self._scheme(time))
            time += gap

    def _times(self, arrangement: Arrangement, time: float, tier: Tier) -> list[float]:
        """Return the time of each shot. With music, they fall on beats and half beats."""
        shots = arrangement.shots
        unsynced_times = [time + shot.order * arrangement.spacing + shot.lag for shot in shots]
        first_beat = self.grid.nearest(time, BEAT) if self.grid else None
        if not self.grid or first_beat is None:
            return unsynced_times
        least_rank = BEAT if tier == "large" else HALF_BEAT
        later_ticks = self.grid.between(
            max(first_beat, self.start), first_beat + MOVEMENT_SECONDS / 2
        )
        ticks = [tick.time for tick in later_ticks if tick.rank >= least_rank]
        if not ticks:
            return unsynced_times
        ticks_per_step = 1.0
        if arrangement.role in ("comet", "mine"):
            # The comets of a fan are much closer than ticks, so several share each tick.
            tick_seconds = ticks[1] - ticks[0] if len(ticks) > 1 else 1.0
            ticks_per_step = min(arrangement.spacing / tick_seconds, 1)
        return [ticks[min(round(shot.order * ticks_per_step), len(ticks) - 1)] for shot in shots]

    def _on_tick(self, time: float) -> bool:
        return (
            self.grid is not None and self.grid.nearest(time, HALF_BEAT, ROUNDING_SLACK) is not None
        )

    def _scheme(self, time: float) -> int:
        """Return the number of the colour scheme at a time. It counts up from a random start."""
        return self.rng.of("scheme").key + int((time - self.start) / SCHEME_SECONDS)
