"""Finding the best-looking file under a size limit, in as few attempts as possible."""

from __future__ import annotations

import math
import threading
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from fireworks_render.encode.formats import MOV
from fireworks_render.errors import RenderError
from fireworks_render.pipeline.destinations import format_bytes
from fireworks_render.pipeline.files import StagedFile, write_sound
from fireworks_render.pipeline.size_limit.ladder import ladder
from fireworks_render.pipeline.targets import Target

GOOD_ENOUGH = 0.7  # The search ends when a file that fits reaches this share of the limit.
AIM = 0.87  # Each attempt aims at this share of the limit.
# When pictures and sound compete for bytes, the sound gets this share of the limit.
SOUND_SHARE = 0.2
# A lowered bit rate aims at this share of the sound's byte budget, so one retry is usually enough.
SOUND_AIM = 0.9
LOWEST_SOUND_KBPS = 24
# The slope is the change in real size for each change in estimated size. Two attempts of nearly the
# same size can suggest any slope, so it is kept in this range.
LOWEST_SLOPE = 0.4
HIGHEST_SLOPE = 2.5


class Measurement(NamedTuple):
    """The estimated and the real size of an attempt without its sound, as base-2 logarithms."""

    estimated: float
    real: float


class SizeSearch:
    """Encodes smaller versions of a file until one of them fits the file's size limit.

    The versions are the *rungs* of a ladder, from the largest to the smallest. The caller encodes
    each attempt before it asks for the next. At the end, `best` is the file to publish:

        for attempt in search.attempts():
            encode(attempt)
    """

    def __init__(self, file: StagedFile) -> None:
        self.best = file
        self._measurements: list[Measurement] = []

    @property
    def task(self) -> str:
        """The name of the current attempt, for progress reports."""
        return f"{self.best.target.output.name}, try {len(self._measurements) + 1}"

    def attempts(self) -> Iterator[StagedFile]:
        """Yield the versions to try, unless the file fits. Raise RenderError if none fits."""
        original = self.best
        limit = original.target.max_bytes
        if limit is None or original.size_bytes <= limit:
            return
        smallest_bytes = original.size_bytes
        pictures_bytes = smallest_bytes - _sound_bytes(original)
        sound_budget_bytes = max(SOUND_SHARE * limit, AIM * limit - pictures_bytes)
        with_fitted_sound = _fit_sound(original, sound_budget_bytes)
        sound_bytes = _sound_bytes(with_fitted_sound)

        def log_size_of_pictures(file_bytes: float) -> float:
            return math.log2(max(file_bytes - sound_bytes, 1))

        rungs = ladder(with_fitted_sound.target)
        self._measurements.append(Measurement(rungs[0].log_size, math.log2(pictures_bytes)))
        # The top rung is worth another attempt only if its sound has become smaller.
        first_rung = 1 if with_fitted_sound is original else 0
        untried = range(first_rung, len(rungs))
        best_path = original.stage.scratch / "best"
        while untried:
            wanted_estimate = self._estimate_for(log_size_of_pictures(AIM * limit))
            index = min(untried, key=lambda rung: abs(rungs[rung].log_size - wanted_estimate))
            attempt = StagedFile(rungs[index].target, original.stage)
            yield attempt
            size = attempt.size_bytes
            measurement = Measurement(rungs[index].log_size, log_size_of_pictures(size))
            self._measurements.append(measurement)
            smallest_bytes = min(smallest_bytes, size)
            if size > limit:
                untried = range(index + 1, untried.stop)
                continue
            self.best = attempt
            attempt.path.replace(best_path)
            if size >= GOOD_ENOUGH * limit:
                break
            untried = range(untried.start, index)
        if self.best is original:
            raise RenderError(_does_not_fit(original.target, limit, smallest_bytes))
        best_path.replace(self.best.path)

    def _estimate_for(self, aim: float) -> float:
        """Return the estimated size that should give a real size of `aim`.

        It is interpolated from the two attempts that came nearest to `aim`.
        """
        nearest, *others = sorted(self._measurements, key=lambda tried: abs(tried.real - aim))
        slope = 1.0
        if others and others[0].estimated != nearest.estimated:
            slope = (others[0].real - nearest.real) / (others[0].estimated - nearest.estimated)
        slope = min(max(slope, LOWEST_SLOPE), HIGHEST_SLOPE)
        return nearest.estimated + (aim - nearest.real) / slope


def _sound_bytes(file: StagedFile) -> int:
    return file.sound.stat().st_size if file.target.encoding.sound_kbps else 0


def _fit_sound(file: StagedFile, budget_bytes: float) -> StagedFile:
    """Lower the bit rate until the sound fits. Rates are inexact, so each result is measured."""
    if file.target.encoding.format == MOV:  # Its sound is not compressed.
        return file
    while _sound_bytes(file) > budget_bytes and file.target.encoding.sound_kbps > LOWEST_SOUND_KBPS:
        encoding = file.target.encoding
        kbps = int(encoding.sound_kbps * SOUND_AIM * budget_bytes / _sound_bytes(file))
        encoding = replace(encoding, sound_kbps=max(kbps, LOWEST_SOUND_KBPS))
        file = StagedFile(replace(file.target, encoding=encoding), file.stage)
        write_sound(file.target, file.sound, threading.Event())
    return file


def _does_not_fit(target: Target, limit: int, smallest: int) -> str:
    silence = ", --no-audio" if target.encoding.sound_kbps else ""
    return (
        f"{target.output.name} does not fit in {format_bytes(limit)}: the smallest size reached "
        f"was {format_bytes(smallest)}; try a shorter part (--to){silence} or a higher limit"
    )
