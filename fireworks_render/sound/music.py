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

# At this level (-6 dB), a full-scale song leaves 2 dB under the limiter's ceiling for the bangs.
MUSIC_LEVEL = 0.5
# The shortest fade or join is 4 ms. It is too short to hear, and long enough not to click.
DECLICK_SAMPLES = 192
# Samples are clipped to this value. Only a damaged floating-point file exceeds it.
LOUDEST_SAMPLE = 4.0
FULL_SCALE = 1 << 15  # The amplitude 1 as a 16-bit integer.
EXTRA_DECODED_S = 0.01  # Without this, rounding could leave the song one sample short.


class PlayedMusic(NamedTuple):
    source: SampleSource
    level: float  # The root mean square of the part that is played, at a volume of 1.


@contextmanager
def open_music(plan: Plan) -> Iterator[PlayedMusic | None]:
    """Provide the music as it sounds in the clip, or None if the scene has no music."""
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
        # Music that fills a looping clip continues into its own start, so it needs no fade.
        is_seamless = plan.scene.loop and length >= clip_length
        shortest_fade = 0 if is_seamless else DECLICK_SAMPLES
        length = min(length, clip_length)
        fade_in_span = range(max(sample_at(music.fade_in), shortest_fade))
        fade_out_span = range(length - max(sample_at(music.fade_out), shortest_fade), length)

        def faded(span: range) -> Samples:
            samples = song(span) * np.float32(MUSIC_LEVEL * music.volume)
            fade_in(samples, span, fade_in_span)
            fade_out(samples, span, fade_out_span)
            return samples

        source = partial(_repeat, faded, clip_length) if plan.scene.loop else faded
        yield PlayedMusic(source, level)


def _root_mean_square(song: SampleSource, length: int) -> float:
    """Measure both channels. The sum uses integers, so that it is the same on every CPU."""
    total = 0
    for first in range(0, length, SAMPLE_RATE):
        integers = (song(range(first, first + SAMPLE_RATE)) * FULL_SCALE).astype(np.int64)
        total += int((integers * integers).sum())
    return math.sqrt(total / (2 * length)) / FULL_SCALE


@contextmanager
def _decoded(music: Music, length_s: float) -> Iterator[tuple[SampleSource, int]]:
    """Provide the song from its start time, and its length in samples.

    The song is decoded once to a temporary file, so that any part can be read with little memory.
    """
    with ExitStack() as stack:
        try:
            decoded_file = stack.enter_context(tempfile.TemporaryFile())
            wanted_s = length_s + EXTRA_DECODED_S
            with closing(read_audio(music.file, float(music.start), wanted_s)) as blocks:
                decoded_file.writelines(blocks)
            decoded_file.flush()
        except OSError as error:
            raise RenderError(
                f"cannot decode {music.file.name} to the temporary folder: {error.strerror}"
            ) from error
        length = decoded_file.tell() // SAMPLE_BYTES
        if not length:
            raise RenderError(f"{music.file.name} has no sound after {float(music.start):g} s")
        yield partial(_read, decoded_file, length), length


def _read(decoded_file: IO[bytes], length: int, span: range) -> Samples:
    samples = silence(span)
    part = overlap(span, range(length))
    decoded_file.seek(part.start * SAMPLE_BYTES)
    stored = np.frombuffer(decoded_file.read(len(part) * SAMPLE_BYTES), "<f4").reshape(-1, 2)
    # Unlike clip, fmin and fmax also replace NaN.
    samples[:, within(part, span)] = np.fmax(np.fmin(stored.T, LOUDEST_SAMPLE), -LOUDEST_SAMPLE)
    return samples


def _repeat(source: SampleSource, period: int, span: range) -> Samples:
    """Repeat the source's first `period` samples, with no click at the joins.

    Each repeat is a *lap*. Overlapping two laps would shorten them and shift the beat. Instead, a
    lap fades in from a short continuation of the previous lap. The continuation is that lap's
    ending, reflected through its last sample, which preserves the level and the slope.
    """
    join = range(min(DECLICK_SAMPLES, period - 1))
    ending = source(range(period - len(join) - 1, period))
    last_sample = ending[:, -1:]
    earlier_samples_reversed = ending[:, -2::-1]
    continuation = 2 * last_sample - earlier_samples_reversed
    pieces = []
    for lap in laps(span, period):
        piece = source(lap)
        part = overlap(lap, join)
        head = piece[:, within(part, lap)]
        previous_lap = continuation[:, part.start : part.stop]
        previous_share = 1 - rise(part, join)
        head += (previous_lap - head) * previous_share  # `head` is a view, so `piece` changes.
        pieces.append(piece)
    return np.concatenate(pieces, axis=1)
