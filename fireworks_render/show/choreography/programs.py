"""The running order of a show: what is fired when.

A show is cut into movements. Each quickens from a slow start, takes a breath and closes with a
salvo. A movement depends only on its number, so any part of a long show is planned alone.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from fireworks_render.show.choreography.phrases import GROUND_PHRASES, PHRASES, Phrase, Step, salvo
from fireworks_render.show.rng import Rng

MOVEMENT_SECONDS = 15.0
SALVO_SECONDS = 1.6  # A movement waits this long for the salvo before it to open.
FIRST_PACE, LAST_PACE = 0.7, 1.45  # Of the show's rate, through a movement.
GAP_VARIETY = (0.85, 1.15)  # Of the time between phrases, so that they keep no mechanical beat.
BREATH_BEATS, LONGEST_BREATH = 2.2, 1.1  # The pause before a salvo, and its limit in seconds.
LONGEST_BEAT = 0.55  # Seconds. Slower than this, the shells of a phrase no longer seem related.


class Entry(NamedTuple):
    """One step of a phrase, at its time."""

    at: float
    step: Step
    rng: Rng
    phrase: Phrase
    phrase_rng: Rng
    movement: int


@dataclass(frozen=True)
class Program:
    start: float
    end: float
    rate: float  # Shells a second.
    phrases: tuple[str, ...]  # Each as many times as its weight.
    salvo_size: int  # 0 for a show that loops, which keeps an even pace and never closes.
    rng: Rng

    def between(self, earliest: float, latest: float) -> Iterator[Entry]:
        if self.end <= self.start:
            return
        earliest = max(earliest, self.start)
        movements = max(round((self.end - self.start) / MOVEMENT_SECONDS), 1)
        length = (self.end - self.start) / movements
        # A salvo falls on the very end of its movement, which rounding must not skip.
        first = int(min((earliest - self.start) / length, movements) - 1e-6)
        last = int(min((latest - self.start) / length, movements - 1))
        for movement in range(first, last + 1):
            yield from self._movement(movement, length, earliest, latest)

    def _movement(
        self, number: int, length: float, earliest: float, latest: float
    ) -> Iterator[Entry]:
        start = self.start + number * length
        end, wait = start + length, min(SALVO_SECONDS, length / 4) if number else 0.0
        beat = min(1 / self.rate, LONGEST_BEAT)
        for time, phrase, rng in self._phrases(start + wait, end, self.rng.of("movement", number)):
            for index, step in enumerate(phrase.steps):
                at = min(time + step.beat * beat, end)
                if earliest <= at <= latest:
                    yield Entry(at, step, rng.of(index), phrase, rng, number)

    def _phrases(self, start: float, end: float, rng: Rng) -> Iterator[tuple[float, Phrase, Rng]]:
        breath = min(BREATH_BEATS / self.rate, LONGEST_BREATH) if self.salvo_size else 0.0
        time, name = start, ""
        for phrase_rng in map(rng.of, count()):
            name = phrase_rng.pick(self._choices_after(name), "phrase")
            phrase = PHRASES[name](phrase_rng)
            yield time, phrase, phrase_rng
            progress = (time - start) / (end - start)
            pace = FIRST_PACE + (LAST_PACE - FIRST_PACE) * progress if self.salvo_size else 1.0
            time += phrase.weight / (self.rate * pace) * phrase_rng.between(*GAP_VARIETY, "gap")
            if time >= end - breath:
                break
        if self.salvo_size:
            yield end, salvo(self.salvo_size), rng.of("salvo")

    def _choices_after(self, recent: str) -> list[str]:
        """Never the same figure twice running; the first, like any after the ground, is aerial."""
        banned = (recent, *(GROUND_PHRASES if recent in ("", *GROUND_PHRASES) else ()))
        return [name for name in self.phrases if name not in banned]
