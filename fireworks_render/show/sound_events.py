"""When and where shots make their sounds."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from fireworks_render.randomness import Rng
from fireworks_render.scene import Sound
from fireworks_render.scene.model.emitter_parts import SUSTAINED_SOUNDS
from fireworks_render.show.shots import Shot
from fireworks_render.show.sky import Sky
from fireworks_render.show.systems.particle_system import (
    ONCE,
    Emission,
    ParticleSystem,
    all_emissions,
)

SHORTEST_PERIOD = 0.06  # Seconds. Closer bangs would only be a buzz.
STEREO_WIDTH = 0.85
CHILD_VOLUME = 0.7
LOUDEST = 1.5  # Scaling a shot up multiplies its volume by no more than this.
MOST_VOICES = 32  # The limit for one effect, however many children it has.
TICK_SLACK = 1e-6  # Seconds. A tick that falls exactly on the end of an emission does not happen.


@dataclass(frozen=True)
class SoundEvent:
    name: str
    at: float
    duration: float  # It is 0 for a bang, and infinite for a steady sound that nothing stops.
    pan: float  # From -1 at the left to 1 at the right.
    volume: float
    key: int


class _Voice(NamedTuple):
    """One sound of an effect. All the particles of an emission's tick make one sound together."""

    sound: Sound
    emission: Emission
    delay: float = 0.0
    beat: Emission | None = None  # The sound repeats on each tick of this emission.
    volume: float = 1.0


def longest_sound(*systems: ParticleSystem) -> float:
    """The most seconds by which a sound of these systems can outlast its shot."""
    sounds = (sound for emission in all_emissions(*systems) for sound in emission.emitter.sound)
    return max((sound.delay + (sound.duration or 0) for sound in sounds), default=0.0)


def sounds_of(shot: Shot, sky: Sky, start: float, end: float) -> Iterator[SoundEvent]:
    """The sounds of a shot that can be heard between two times."""
    pan = STEREO_WIDTH * min(max(2 * shot.route[0].x / sky.width - 1, -1), 1)
    loudness = min(math.sqrt(shot.scale), LOUDEST)
    voices = islice(_voices(shot.system, shot.stop - shot.start), MOST_VOICES)
    for index, voice in enumerate(voices):
        duration = _duration(voice, shot)
        volume = voice.sound.volume * voice.volume * loudness
        for tick, at in _soundings(voice, shot, start - duration, end):
            key = Rng(shot.key).of("sound", index, tick).key
            yield SoundEvent(voice.sound.name, at, min(duration, shot.cut - at), pan, volume, key)


def _duration(voice: _Voice, shot: Shot) -> float:
    sound, emission = voice.sound, voice.emission
    if sound.name not in SUSTAINED_SOUNDS:
        return 0.0
    if sound.duration:
        return sound.duration
    if emission.emit_for <= ONCE or voice.beat is emission:
        return _mean_life(emission)
    return max(min(emission.emit_for, shot.stop - shot.start - voice.delay - sound.delay), 0.0)


def _soundings(
    voice: _Voice, shot: Shot, earliest: float, latest: float
) -> Iterator[tuple[int, float]]:
    """The number and the time of each of a voice's sounds that begins in a span of time."""
    first = shot.start + voice.delay + voice.sound.delay
    ticks = range(1)
    period = 0.0
    beat = voice.beat
    if beat:
        period = max(1 / beat.rate.high, SHORTEST_PERIOD)
        lasts = min(beat.emit_for, shot.stop - shot.start - beat.delay.low) - TICK_SLACK
        last = int(min(lasts, latest - first) / period)
        ticks = range(int(max(earliest - first, 0) / period), last + 1)
    for tick in ticks:
        at = first + tick * period if tick else first
        if earliest <= at <= latest and at < shot.cut:
            yield tick, at


def _voices(system: ParticleSystem, burns: float = math.inf) -> Iterator[_Voice]:
    """The voices of the emissions that start within `burns` seconds, and of their children."""
    heard = None
    for emission in system.emissions:
        # An effect that both bursts and streams has two emissions in a row, and one voice.
        if emission.role != "particle" or emission.emitter is heard or emission.delay.low >= burns:
            continue
        heard = emission.emitter
        delay = emission.delay.low
        is_periodic = bool(emission.emitter.burst_every and emission.rate.high)
        for sound in emission.emitter.sound:
            yield _Voice(sound, emission, delay, emission if is_periodic else None)
        for link in emission.links:
            fires = delay + _mean_life(emission) * (link.share or 0.0)
            for voice in _voices(link.system):
                beat = emission if emission.rate.high else voice.beat
                yield voice._replace(delay=fires + voice.delay, beat=beat, volume=CHILD_VOLUME)


def _mean_life(emission: Emission) -> float:
    return (emission.emitter.life.low + emission.emitter.life.high) / 2
