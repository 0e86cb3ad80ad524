"""When and where shots make their sounds."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from fireworks_render.scene import Sound
from fireworks_render.show.dice import Dice
from fireworks_render.show.rigs import ONCE, Rig, Train
from fireworks_render.show.shots import Shot
from fireworks_render.show.sky import Sky

SUSTAINED = ("whistle", "crackle", "hiss", "torch")
SHORTEST_PERIOD = 0.06  # Seconds. Closer bangs would only be a buzz.
STEREO_WIDTH = 0.85
CHILD_VOLUME = 0.7
MOST_VOICES = 32  # In one effect, however its children multiply.


@dataclass(frozen=True)
class SoundEvent:
    name: str
    at: float
    duration: float  # 0 for a sound that is struck once.
    pan: float  # From -1, left, to 1.
    volume: float
    key: int


class _Voice(NamedTuple):
    """A sound in an effect. A train's particles sound together, once for each tick."""

    sound: Sound
    train: Train
    delay: float = 0.0
    beat: Train | None = None  # The train whose ticks it repeats on.
    volume: float = 1.0


def sounds_of(shot: Shot, sky: Sky, start: float, end: float) -> Iterator[SoundEvent]:
    """A shot's sounds that touch a span of time."""
    pan = STEREO_WIDTH * min(max(2 * shot.route[0].x / sky.width - 1, -1), 1)
    loudness = min(math.sqrt(shot.scale), 1.5)
    for index, voice in enumerate(islice(_voices(shot.rig), MOST_VOICES)):
        sound, train, beat = voice.sound, voice.train, voice.beat
        first = shot.start + voice.delay + sound.delay
        duration = 0.0
        if sound.name in SUSTAINED:
            burns = min(train.emit_for, shot.stop - first) if train.emit_for > ONCE else 0.0
            duration = sound.duration or (burns if beat is not train else 0.0) or _mean_life(train)
        ticks = range(1)
        period = max(1 / beat.rate.high, SHORTEST_PERIOD) if beat else 1.0
        if beat:
            last = min(min(beat.emit_for, shot.stop - shot.start) - 1e-6, end - first)
            ticks = range(max(int((start - first - duration) / period), 0), int(last / period) + 1)
        for tick in ticks:
            at = first + tick * period
            if start - duration <= at <= end and at < shot.cut and duration >= 0:
                key = Dice(shot.key).of("sound", index, tick).key
                volume = sound.volume * voice.volume * loudness
                yield SoundEvent(sound.name, at, min(duration, shot.cut - at), pan, volume, key)


def _voices(rig: Rig) -> Iterator[_Voice]:
    heard = None
    for train in rig.trains:
        # An effect that both bursts and streams has two trains in a row, and one voice.
        if train.role != "particle" or train.emitter is heard:
            continue
        heard = train.emitter
        delay = train.delay.low
        is_periodic = bool(train.emitter.burst_every and train.rate.high)
        for sound in train.emitter.sound:
            yield _Voice(sound, train, delay, train if is_periodic else None)
        for link in train.links:
            fires = delay + _mean_life(train) * (link.share or 0.0)
            for voice in _voices(link.rig):
                beat = train if train.rate.high else voice.beat
                yield voice._replace(delay=fires + voice.delay, beat=beat, volume=CHILD_VOLUME)


def _mean_life(train: Train) -> float:
    return (train.emitter.life.low + train.emitter.life.high) / 2
