"""Analysing a sound file to make a `Song`.

samples --> spectra --> onsets --> beats --> bars        five minutes at a time
                   +--> accents, power, timbre
                             +--> rests, moments, sections       for the whole song
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.errors import MediaError
from fireworks_render.media.audio import START_AT_ZERO, check_audio, input_track, is_out_of_phase
from fireworks_render.media.ffmpeg import Ffmpeg, FfmpegError
from fireworks_render.media.file_cache import cached_by_file
from fireworks_render.music.analysis.accents import find_accents, normalised_accents, salience
from fireworks_render.music.analysis.bars import find_numbers_in_bar
from fireworks_render.music.analysis.beats import find_beats
from fireworks_render.music.analysis.extent import (
    FIRM_BEAT_FIT,
    STEPS_PER_SECOND,
    find_music,
    pitch_steadiness,
)
from fireworks_render.music.analysis.loudness import as_levels, find_rests, loudness_of, power_of
from fireworks_render.music.analysis.moments import find_moments
from fireworks_render.music.analysis.onsets import find_onsets, time_of
from fireworks_render.music.analysis.sections import TIMBRES_PER_SECOND, find_sections, timbre_of
from fireworks_render.music.analysis.signals import Signal
from fireworks_render.music.analysis.spectra import SAMPLE_RATE, band_spectra, note_spectra
from fireworks_render.music.analysis.steadiness import steady_runs
from fireworks_render.music.song import LEVELS_PER_SECOND, Accent, Beat, Song

MonoSamples = NDArray[np.int16]

# A long recording is analysed in excerpts, which limits the memory. Each has a margin on both
# sides, so that two excerpts find the same beats where they meet.
EXCERPT_S = 300
MARGIN_S = 15
CLOSEST_BEATS_S = 0.2  # Two beats that are closer than this are duplicates from two excerpts.
# ffmpeg's floating-point resampler rounds differently on each CPU. Its integer resampler does not.
TO_MONO = f"aresample={SAMPLE_RATE}:out_chlayout=mono:internal_sample_fmt=s16p:{START_AT_ZERO}"
LEFT_CHANNEL = "pan=mono|c0=c0"  # Channels that are out of phase would cancel if they were mixed.
BYTES_PER_SECOND = 2 * SAMPLE_RATE  # Each sample has two bytes.


class _Excerpt(NamedTuple):
    samples: MonoSamples
    start: int  # The second at which the samples begin.
    core: range  # The seconds of the recording that are in the excerpt but not in its margins.


class _Findings(NamedTuple):
    """What was found in the core of one excerpt."""

    end: float
    beats: list[Beat]
    firm_beats: list[float]  # The times of the beats whose tempo is beyond doubt.
    accents: list[Accent]  # Their strengths are not yet normalised.
    power: Signal
    timbre: Signal
    pitch_steadiness: Signal


@cached_by_file
def listen(path: Path) -> Song:
    """Analyse a sound file. Raises MediaError if it has no sound that can be read."""
    check_audio(path)
    try:
        filters = f"{LEFT_CHANNEL},{TO_MONO}" if is_out_of_phase(path) else TO_MONO
        with Ffmpeg([*input_track(path), "-af", filters, "-f", "s16le", "pipe:1"]) as ffmpeg:
            blocks = iter(lambda: ffmpeg.read(BYTES_PER_SECOND), b"")
            return analyse(np.frombuffer(block, "<i2") for block in blocks)
    except FfmpegError as error:
        raise MediaError(f"{path.name} is damaged ({error}); export it again") from error


def analyse(blocks: Iterable[MonoSamples]) -> Song:
    """Analyse mono samples at SAMPLE_RATE. They come in blocks of any length."""
    parts = [_analyse_excerpt(excerpt) for excerpt in _excerpts(blocks)]
    end = parts[-1].end
    beats: list[Beat] = []
    for beat in (beat for part in parts for beat in part.beats):
        if not beats or beat.time - beats[-1].time > CLOSEST_BEATS_S:
            beats.append(beat)
    loudness = loudness_of(np.concatenate([part.power for part in parts]))
    accents = normalised_accents([accent for part in parts for accent in part.accents], loudness)
    timbre = np.concatenate([part.timbre for part in parts], axis=1)
    steadiness = np.concatenate([part.pitch_steadiness for part in parts])
    firm_beats = [time for part in parts for time in part.firm_beats]
    is_music = find_music(steadiness, loudness, firm_beats)
    # Applause is often louder than the music, so the big moments are sought without it.
    musical_accents = [
        accent for accent in accents if is_music[int(accent.time * LEVELS_PER_SECOND)]
    ]
    moments = find_moments(np.where(is_music, loudness, 0), timbre, beats, musical_accents)
    music_indices = np.flatnonzero(is_music)
    return Song(
        start=0.0,
        end=end,
        music_start=int(music_indices[0]) / LEVELS_PER_SECOND,
        music_end=min(int(music_indices[-1] + 1) / LEVELS_PER_SECOND, end),
        levels=as_levels(loudness),
        beats=tuple(beats),
        accents=accents,
        moments=moments,
        sections=find_sections(timbre, beats, moments, end),
        rests=find_rests(loudness, end),
    )


def _excerpts(blocks: Iterable[MonoSamples]) -> Iterator[_Excerpt]:
    """Join the blocks into excerpts whose margins overlap."""
    buffered: list[MonoSamples] = []
    buffered_count = 0  # The number of samples in `buffered`.
    start = 0  # The second at which the next excerpt begins.
    core_start = 0  # The second at which its core begins.
    for block in blocks:
        buffered.append(block)
        buffered_count += len(block)
        while True:
            core = range(core_start, core_start + EXCERPT_S)
            length = (core.stop + MARGIN_S - start) * SAMPLE_RATE
            if buffered_count <= length:
                break
            samples = np.concatenate(buffered)
            yield _Excerpt(samples[:length], start, core)
            next_start = core.stop - MARGIN_S
            buffered = [samples[(next_start - start) * SAMPLE_RATE :]]
            buffered_count = len(buffered[0])
            start = next_start
            core_start = core.stop
    # The last excerpt has no margin at its end.
    last_core = range(core_start, core_start + EXCERPT_S + MARGIN_S)
    yield _Excerpt(np.concatenate(buffered), start, last_core)


def _analyse_excerpt(excerpt: _Excerpt) -> _Findings:
    samples, start, core = excerpt
    bands = band_spectra(samples)
    notes = note_spectra(samples)
    onsets = find_onsets(bands, notes)
    frame_salience = salience(bands)
    frames, fit = find_beats(onsets)
    beats = [
        Beat(time_of(frame, start), number)
        for run in steady_runs(frames, fit, frame_salience)
        for frame, number in zip(run, find_numbers_in_bar(run, onsets, notes), strict=True)
    ]
    accents = [
        Accent(time_of(frame, start), strength)
        for frame, strength in find_accents(bands, frame_salience)
    ]
    firm_beats = [time_of(frame, start) for frame in frames[fit > FIRM_BEAT_FIT]]

    def core_part(curve: Signal, per_second: int) -> Signal:
        return curve[..., (core.start - start) * per_second : (core.stop - start) * per_second]

    return _Findings(
        end=start + len(samples) / SAMPLE_RATE,
        beats=[beat for beat in beats if int(beat.time) in core],
        firm_beats=[time for time in firm_beats if int(time) in core],
        accents=[accent for accent in accents if int(accent.time) in core],
        power=core_part(power_of(bands), LEVELS_PER_SECOND),
        timbre=core_part(timbre_of(bands, notes), TIMBRES_PER_SECOND),
        pitch_steadiness=core_part(pitch_steadiness(notes), STEPS_PER_SECOND),
    )
