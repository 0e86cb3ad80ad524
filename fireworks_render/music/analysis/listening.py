"""From a sound file to a `Song`.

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
from fireworks_render.music.analysis.signals import Floats
from fireworks_render.music.analysis.spectra import SAMPLE_RATE, band_spectra, note_spectra
from fireworks_render.music.analysis.steadiness import steady_runs
from fireworks_render.music.song import LEVELS_PER_SECOND, Accent, Beat, Song

MonoSamples = NDArray[np.int16]

# A long recording is analysed in excerpts, which limits the memory. Each has a margin on both
# sides, so that two excerpts find the same beats where they meet.
EXCERPT_S = 300
MARGIN_S = 15
CLOSEST_BEATS_S = 0.2
# ffmpeg's floating-point resampler rounds differently on each CPU, but its integer one does not.
TO_MONO = f"aresample={SAMPLE_RATE}:out_chlayout=mono:internal_sample_fmt=s16p:{START_AT_ZERO}"
LEFT_CHANNEL = "pan=mono|c0=c0"


class _Excerpt(NamedTuple):
    samples: MonoSamples
    start: int  # The second at which the samples begin.
    own: range  # The seconds that are not margin.


class _Findings(NamedTuple):
    end: float
    beats: list[Beat]
    firm_beats: list[float]  # The times of the beats whose tempo is beyond doubt.
    accents: list[Accent]  # Their strengths are not yet shares of the strongest.
    power: Floats
    timbre: Floats
    pitch_steadiness: Floats


@cached_by_file
def listen(path: Path) -> Song:
    """Analyse a sound file. Raises MediaError if it has no sound that can be read."""
    check_audio(path)
    try:
        filters = f"{LEFT_CHANNEL},{TO_MONO}" if is_out_of_phase(path) else TO_MONO
        with Ffmpeg([*input_track(path), "-af", filters, "-f", "s16le", "pipe:1"]) as ffmpeg:
            seconds = iter(lambda: ffmpeg.read(2 * SAMPLE_RATE), b"")
            return analyse(np.frombuffer(second, "<i2") for second in seconds)
    except FfmpegError as error:
        raise MediaError(f"{path.name} is damaged ({error}); export it again") from error


def analyse(blocks: Iterable[MonoSamples]) -> Song:
    """Analyse mono samples at SAMPLE_RATE. The blocks may have any length, but not all be empty."""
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
    is_music = find_music(
        steadiness, loudness, [time for part in parts for time in part.firm_beats]
    )
    # Applause is often louder than the music, so the big moments are sought without it.
    musical_accents = [each for each in accents if is_music[int(each.time * LEVELS_PER_SECOND)]]
    moments = find_moments(np.where(is_music, loudness, 0), timbre, beats, musical_accents)
    music_levels = np.flatnonzero(is_music)
    return Song(
        start=0.0,
        end=end,
        music_start=int(music_levels[0]) / LEVELS_PER_SECOND,
        music_end=min(int(music_levels[-1] + 1) / LEVELS_PER_SECOND, end),
        levels=as_levels(loudness),
        beats=tuple(beats),
        accents=accents,
        moments=moments,
        sections=find_sections(timbre, beats, moments, end),
        rests=find_rests(loudness, end),
    )


def _excerpts(blocks: Iterable[MonoSamples]) -> Iterator[_Excerpt]:
    waiting: list[MonoSamples] = []
    count = 0  # The number of samples that are waiting.
    start = 0  # The second at which they begin.
    first = 0  # The first second of the next excerpt that is not margin.
    for block in blocks:
        waiting.append(block)
        count += len(block)
        while True:
            length = (first + EXCERPT_S + MARGIN_S - start) * SAMPLE_RATE
            if count <= length:
                break
            samples = np.concatenate(waiting)
            yield _Excerpt(samples[:length], start, range(first, first + EXCERPT_S))
            first += EXCERPT_S
            waiting = [samples[(first - MARGIN_S - start) * SAMPLE_RATE :]]
            count = len(waiting[0])
            start = first - MARGIN_S
    yield _Excerpt(np.concatenate(waiting), start, range(first, first + EXCERPT_S + MARGIN_S))


def _analyse_excerpt(excerpt: _Excerpt) -> _Findings:
    samples, start, own = excerpt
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
    accents = [Accent(time_of(at, start), size) for at, size in find_accents(bands, frame_salience)]
    firm_beats = [time_of(frame, start) for frame in frames[fit > FIRM_BEAT_FIT]]

    def own_part(curve: Floats, per_second: int) -> Floats:
        return curve[..., (own.start - start) * per_second : (own.stop - start) * per_second]

    return _Findings(
        end=start + len(samples) / SAMPLE_RATE,
        beats=[beat for beat in beats if int(beat.time) in own],
        firm_beats=[time for time in firm_beats if int(time) in own],
        accents=[accent for accent in accents if int(accent.time) in own],
        power=own_part(power_of(bands), LEVELS_PER_SECOND),
        timbre=own_part(timbre_of(bands, notes), TIMBRES_PER_SECOND),
        pitch_steadiness=own_part(pitch_steadiness(notes), STEPS_PER_SECOND),
    )
