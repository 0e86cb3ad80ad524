"""When and where shots make their sounds.

A *tick* is a moment at which an emission gives birth to particles.
"""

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
STEREO_WIDTH = 0.85  # The pan of a sound at the frame's edge.
CHILD_VOLUME = 0.7
MOST_SCALE_GAIN = 1.5  # Scaling a shot up multiplies its volume by no more than this.
MOST_VOICES = 32  # One effect makes at most this many different sounds, with its children.
# These seconds are subtracted from an emission's length, to leave out a tick exactly at its end.
TICK_SLACK = 1e-6


@dataclass(frozen=True)
class SoundEvent:
    name: str
    at: float
    duration: float  # It is 0 for a bang, and infinite for a steady sound that nothing stops.
    pan: float  # From -1 at the left to 1 at the right.
    volume: float
    key: int  # The seed of its random variations.


class _Voice(NamedTuple):
    """One sound of an effect. All the particles of an emission's tick make one sound together."""

    sound: Sound
    emission: Emission
    delay: float = 0.0
    repeats_with: Emission | None = None  # The sound is played on each tick of this emission.
    volume: float = 1.0


def longest_sound(*systems: ParticleSystem) -> float:
    """Return the most seconds by which a sound of these systems can outlast its shot."""
    sounds = (sound for emission in all_emissions(*systems) for sound in emission.emitter.sound)
    return max((sound.delay + (sound.duration or 0) for sound in sounds), default=0.0)


def sounds_of(shot: Shot, sky: Sky, start: float, end: float) -> Iterator[SoundEvent]:
    """Yield the sounds of a shot that can be heard between two times."""
    from_middle = 2 * shot.route[0].x / sky.width - 1
    pan = STEREO_WIDTH * min(max(from_middle, -1), 1)
    loudness = min(math.sqrt(shot.scale), MOST_SCALE_GAIN)
    voices = islice(_voices(shot.system, shot.stop - shot.start), MOST_VOICES)
    for index, voice in enumerate(voices):
        duration = _duration(voice, shot)
        volume = voice.sound.volume * voice.volume * loudness
        for tick, at in _start_times(voice, shot, start - duration, end):
            key = Rng(shot.key).of("sound", index, tick).key
            yield SoundEvent(voice.sound.name, at, min(duration, shot.cut - at), pan, volume, key)


def _duration(voice: _Voice, shot: Shot) -> float:
    sound = voice.sound
    emission = voice.emission
    if sound.name not in SUSTAINED_SOUNDS:
        return 0.0
    if sound.duration:
        return sound.duration
    is_single_burst = emission.emit_for <= ONCE
    repeats_on_own_ticks = voice.repeats_with is emission
    if is_single_burst or repeats_on_own_ticks:
        return _mean_life(emission)
    until_stopped = shot.stop - shot.start - voice.delay - sound.delay
    return max(min(emission.emit_for, until_stopped), 0.0)


def _start_times(
    voice: _Voice, shot: Shot, earliest: float, latest: float
) -> Iterator[tuple[int, float]]:
    """Yield the tick and the time of each sound of a voice that begins in a span of time."""
    first_time = shot.start + voice.delay + voice.sound.delay
    times = [(0, first_time)]
    repeating_emission = voice.repeats_with
    if repeating_emission:
        period = max(1 / repeating_emission.rate.high, SHORTEST_PERIOD)
        until_stopped = shot.stop - shot.start - repeating_emission.delay.low
        ticking_seconds = min(repeating_emission.emit_for, until_stopped) - TICK_SLACK
        first_tick = int(max(earliest - first_time, 0) / period)
        last_tick = int(min(ticking_seconds, latest - first_time) / period)
        times = [(tick, first_time + tick * period) for tick in range(first_tick, last_tick + 1)]
    for tick, at in times:
        if earliest <= at <= latest and at < shot.cut:
            yield tick, at


def _voices(system: ParticleSystem, burn_seconds: float = math.inf) -> Iterator[_Voice]:
    """Yield the voices of the emissions that start within `burn_seconds`, and of their children."""
    previous_emitter = None
    for emission in system.emissions:
        delay = emission.delay.low
        if emission.role != "particle" or delay >= burn_seconds:
            continue
        # An effect that both bursts and streams has two emissions in a row, but only one voice.
        if emission.emitter is previous_emitter:
            continue
        previous_emitter = emission.emitter
        is_periodic = bool(emission.emitter.burst_every and emission.rate.high)
        for sound in emission.emitter.sound:
            yield _Voice(sound, emission, delay, emission if is_periodic else None)
        for link in emission.links:
            child_delay = delay + _mean_life(emission) * (link.life_share or 0.0)
            for voice in _voices(link.system):
                yield voice._replace(
                    delay=child_delay + voice.delay,
                    repeats_with=emission if emission.rate.high else voice.repeats_with,
                    volume=CHILD_VOLUME,
                )


def _mean_life(emission: Emission) -> float:
    return (emission.emitter.life.low + emission.emitter.life.high) / 2
