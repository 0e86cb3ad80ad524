"""Finding the best-looking file under a size limit, in as few tries as can be."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from fireworks_render.encode.formats import MOV
from fireworks_render.errors import RenderError
from fireworks_render.pipeline.destinations import Destination
from fireworks_render.pipeline.jobs import Job, write_sound
from fireworks_render.pipeline.size_limit.byte_sizes import format_bytes
from fireworks_render.pipeline.size_limit.ladder import ladder
from fireworks_render.pipeline.targets import Target

# A file this share of the limit or more is good enough, so the aim is between that and all of it.
GOOD_ENOUGH = 0.7
AIM = 0.87
# Where pictures and sound compete, the sound gets this share of the limit.
SOUND_SHARE = 0.2
SOUND_AIM = 0.9  # Of its room, so that one more try is usually enough.
LOWEST_SOUND_KBPS = 24
# Two nearby tries can suggest any slope, so the ladder's guesses are corrected only this far.
SLOPES = (0.4, 2.5)


class Measured(NamedTuple):
    """A try: the ladder's guess at its pictures' size and their real size, both as log2."""

    guessed: float
    real: float


def fit(job: Job, limit: int, destination: Destination, remake: Callable[[Job, str], None]) -> Job:
    """Given a job made without regard to the limit, leave one that meets it on the stage."""
    smallest = job.size_bytes
    if smallest <= limit:
        return job
    pictures_bytes = smallest - _sound_bytes(job)
    thrifty = _fit_sound(job, room=max(SOUND_SHARE * limit, AIM * limit - pictures_bytes))
    sound_bytes = _sound_bytes(thrifty)
    aim = math.log2(max(AIM * limit - sound_bytes, 1))
    rungs = ladder(thrifty.target, destination)
    tries = [Measured(rungs[0].log_size, math.log2(pictures_bytes))]
    untried = range(1 if thrifty is job else 0, len(rungs))
    best, kept = None, job.stage.scratch / "best"
    while untried:
        wanted = _guess(tries, aim)
        index = min(untried, key=lambda n: abs(rungs[n].log_size - wanted))
        attempt = Job(rungs[index].target, job.stage)
        remake(attempt, f"{job.target.output.name}, try {len(tries) + 1}")
        size = attempt.size_bytes
        tries.append(Measured(rungs[index].log_size, math.log2(max(size - sound_bytes, 1))))
        smallest = min(smallest, size)
        if size > limit:
            untried = range(index + 1, untried.stop)
        else:
            best = attempt
            attempt.path.replace(kept)
            untried = range(untried.start, index) if size < GOOD_ENOUGH * limit else range(0)
    if best is None:
        raise RenderError(_out_of_reach(job.target, limit, smallest))
    kept.replace(best.path)
    return best


def _guess(tries: list[Measured], aim: float) -> float:
    """Where on the ladder the pictures would come to `aim`, going by the two nearest tries."""
    nearest, *others = sorted(tries, key=lambda tried: abs(tried.real - aim))
    slope = 1.0
    if others and others[0].guessed != nearest.guessed:
        slope = (others[0].real - nearest.real) / (others[0].guessed - nearest.guessed)
    return nearest.guessed + (aim - nearest.real) / min(max(slope, SLOPES[0]), SLOPES[1])


def _sound_bytes(job: Job) -> int:
    return job.sound.stat().st_size if job.target.encoding.sound_kbps else 0


def _fit_sound(job: Job, room: float) -> Job:
    """Lower the bit rate until the sound fits. Encoders miss their rate, so each is measured."""
    while (size := _sound_bytes(job)) > room:
        encoding = job.target.encoding
        if encoding.sound_kbps <= LOWEST_SOUND_KBPS or encoding.format == MOV:  # MOV's is raw.
            break
        kbps = max(int(encoding.sound_kbps * SOUND_AIM * room / size), LOWEST_SOUND_KBPS)
        job = Job(replace(job.target, encoding=replace(encoding, sound_kbps=kbps)), job.stage)
        write_sound(job.target, job.sound, threading.Event())
    return job


def _out_of_reach(target: Target, limit: int, smallest: int) -> str:
    silence = ", --no-audio" if target.encoding.sound_kbps else ""
    return (
        f"{target.output.name} does not fit in {format_bytes(limit)}: the smallest size reached "
        f"was {format_bytes(smallest)}; try a shorter part (--to){silence} or a higher limit"
    )
