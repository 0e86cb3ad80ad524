"""The scene's music: trimmed, faded and looped."""

from __future__ import annotations

import math
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import IO, TYPE_CHECKING, NamedTuple

import numpy as np

from fireworks_render.errors import RenderError
from fireworks_render.media.audio import SAMPLE_BYTES, SAMPLE_RATE, read_audio
from fireworks_render.sound.spans import (
    Samples,
    SampleSource,
    fade_in,
    fade_out,
    laps,
    overlap,
    rise,
    sample_at,
    silence,
    within,
)

if TYPE_CHECKING:
    from fireworks_render.scene import Music
    from fireworks_render.show.plan import Plan

# -6 dB. A full-scale song stays 2 dB under the limiter's ceiling, which is room for the bangs.
MUSIC_LEVEL = 0.5
# The shortest fade or join is 4 ms. It is too short to hear, and long enough not to click.
DECLICK_SAMPLES = 192
# This is far above any recording. Only a damaged floating-point file holds more.
LOUDEST_SAMPLE = 4.0
FULL_SCALE = 1 << 15
EXTRA_DECODED_S = 0.01  # Without this, rounding could leave the song one sample short.


class PlayedMusic(NamedTuple):
    source: SampleSource
    level: float  # The root mean square of the part that is played, at a volume of 1.


@contextmanager
def open_music(plan: Plan) -> Iterator[PlayedMusic | None]:
    """The music as it sounds in the clip, if the scene has any."""
    music = plan.scene.music
    if music is None:
        yield None
        return
    clip_length = max(1, sample_at(plan.duration))
    with _decoded(music, float(plan.duration)) as (song, length):
        level = MUSIC_LEVEL * _root_mean_square(song, length)
        if music.loop and length < clip_length:
            song = partial(_repeat, song, length)
            length = clip_length
        # Music that fills a looping clip runs straight on into its own start.
        shortest_fade = 0 if plan.scene.loop and length >= clip_length else DECLICK_SAMPLES
        length = min(length, clip_length)
        rising = range(max(sample_at(music.fade_in), shortest_fade))
        falling = range(length - max(sample_at(music.fade_out), shortest_fade), length)

        def faded(span: range) -> Samples:
            samples = song(span) * np.float32(MUSIC_LEVEL * music.volume)
            fade_in(samples, span, rising)
            fade_out(samples, span, falling)
            return samples

        yield PlayedMusic(partial(_repeat, faded, clip_length) if plan.scene.loop else faded, level)


def _root_mean_square(song: SampleSource, length: int) -> float:
    """The samples are added as integers, so that the result is the same on every CPU."""
    total = 0
    for first in range(0, length, SAMPLE_RATE):
        integers = (song(range(first, first + SAMPLE_RATE)) * FULL_SCALE).astype(np.int64)
        total += int((integers * integers).sum())
    return math.sqrt(total / (2 * length)) / FULL_SCALE


@contextmanager
def _decoded(music: Music, length_s: float) -> Iterator[tuple[SampleSource, int]]:
    """The song from its start time, and its length in samples.

    It is decoded once, to disk: loops then read it anywhere, and memory stays flat.
    """
    with ExitStack() as stack:
        try:
            spool = stack.enter_context(tempfile.TemporaryFile())
            wanted_s = length_s + EXTRA_DECODED_S
            with closing(read_audio(music.file, float(music.start), wanted_s)) as seconds:
                spool.writelines(seconds)
            spool.flush()
        except OSError as error:
            raise RenderError(
                f"cannot decode {music.file.name} to the temporary folder: {error.strerror}"
            ) from error
        length = spool.tell() // SAMPLE_BYTES
        if not length:
            raise RenderError(f"{music.file.name} has no sound after {float(music.start):g} s")
        yield partial(_read, spool, length), length


def _read(spool: IO[bytes], length: int, span: range) -> Samples:
    samples = silence(span)
    part = overlap(span, range(length))
    spool.seek(part.start * SAMPLE_BYTES)
    stored = np.frombuffer(spool.read(len(part) * SAMPLE_BYTES), "<f4").reshape(-1, 2)
    # Unlike clip, fmin and fmax also replace NaN.
    samples[:, within(part, span)] = np.fmax(np.fmin(stored.T, LOUDEST_SAMPLE), -LOUDEST_SAMPLE)
    return samples


def _repeat(source: SampleSource, period: int, span: range) -> Samples:
    """The source's first `period` samples, over and over, with no click at the joins.

    A cross-fade would shorten each lap and lose the beat. So each lap instead fades in from the
    end of the lap before, mirrored about its last sample so that its level and slope continue.
    """
    join = range(min(DECLICK_SAMPLES, period - 1))
    ending = source(range(period - len(join) - 1, period))
    carried_on = 2 * ending[:, -1:] - ending[:, -2::-1]
    pieces = []
    for lap in laps(span, period):
        piece = source(lap)
        part = overlap(lap, join)
        head = piece[:, within(part, lap)]
        head += (carried_on[:, part.start : part.stop] - head) * (1 - rise(part, join))
        pieces.append(piece)
    return np.concatenate(pieces, axis=1)
