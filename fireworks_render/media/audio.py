"""Reading the sound of any file that ffmpeg can open."""

from __future__ import annotations

import re
from array import array
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from fireworks_render.errors import MediaError
from fireworks_render.media.containers import check_container
from fireworks_render.media.ffmpeg import Ffmpeg, FfmpegError, describe, input_file
from fireworks_render.media.file_cache import cached_by_file

SAMPLE_RATE = 48_000
# A stereo sample is two little-endian float32 values: left, then right.
SAMPLE_BYTES = 8
# A file that never gets louder than this (66 dB below full scale) holds only silence or dither.
SILENT_AMPLITUDE = 0.0005
# The channels are out of phase if their difference is this much louder than their sum.
OUT_OF_PHASE_DB = 3.0
PHASE_TEST_S = 120  # The phase is measured over this many seconds from the start.
LOWEST_DB = -200.0  # This stands for the level of digital silence.
MIDI_SIGNATURE = b"MThd"
SCORE_SUFFIXES = (".mid", ".midi", ".kar", ".rmi", ".mscz", ".musicxml", ".mxl")

# This option of ffmpeg's resampler adds silence before a track that starts after its picture.
START_AT_ZERO = "first_pts=0"
TO_STEREO = "aformat=sample_fmts=fltp:channel_layouts=stereo"
WITHOUT_SUBWOOFER = "aformat=fltp:channel_layouts=7.0"
SUM_AND_DIFFERENCE = "aformat=fltp,pan=stereo|c0=c0+c1|c1=c0-c1"
MEASURE_LEVELS = "astats=measure_perchannel=RMS_level:measure_overall=none"
# This matches a line such as "Stream #0:1(eng): Audio: aac, 48000 Hz, stereo, fltp (default)".
TRACK_LINE = re.compile(
    r"^Stream #(?P<stream>0:\d+)\S*: Audio: .*? Hz, (?P<layout>[^,\n]+)(?P<rest>.*)", re.MULTILINE
)


class _Track(NamedTuple):
    stream: str  # Its name in ffmpeg's -map option, such as "0:1".
    layout: str  # ffmpeg's name for its channels, such as "5.1".

    @property
    def is_mono(self) -> bool:
        return self.layout in ("mono", "1 channels")

    @property
    def is_stereo(self) -> bool:
        return self.layout in ("stereo", "2 channels")


def input_track(path: Path) -> list[str]:
    """Return the ffmpeg arguments that open the sound track that a player would choose."""
    return [*input_file(path), "-map", _default_track(path).stream]


def read_audio(path: Path, start_s: float, length_s: float | None = None) -> Generator[bytes]:
    """Stream part of a file's sound as stereo samples, one second at a time."""
    # As an output option, -ss decodes up to the start. Unlike a seek, it is exact in every format.
    part = ["-ss", f"{start_s:.6f}"]
    if length_s is not None:
        part += ["-t", f"{length_s:.6f}"]
    filters = f"{_stereo_filter(path)},aresample={SAMPLE_RATE}:{START_AT_ZERO}"
    with Ffmpeg([*input_track(path), *part, "-af", filters, "-f", "f32le", "pipe:1"]) as ffmpeg:
        while block := ffmpeg.read(SAMPLE_RATE * SAMPLE_BYTES):
            yield block


@cached_by_file
def check_audio(path: Path, start_s: float = 0.0) -> None:
    """Raise MediaError unless the file has something to hear at or after `start_s`."""
    _refuse_score(path)
    has_samples = False
    try:
        with closing(read_audio(path, start_s)) as blocks:
            for block in blocks:
                has_samples = True
                if max(map(abs, array("f", block))) > SILENT_AMPLITUDE:
                    return
    except FfmpegError as error:
        raise MediaError(
            f"cannot read sound from {path.name}; "
            "use a file with a sound track, such as MP3, M4A, WAV, FLAC or Ogg"
        ) from error
    if start_s:
        check_audio(path)  # If the whole file is silent, this raises a more useful error.
        problem = "is silent after" if has_samples else "ends before"
        raise MediaError(f"{path.name} {problem} {start_s:g} s; give the music an earlier `start`")
    problem = "is silent from start to end" if has_samples else "has an empty sound track"
    raise MediaError(f"{path.name} {problem}; export it again, or use another file")


@cached_by_file
def audio_seconds(path: Path) -> float:
    """Return the length of a file's sound. Raises MediaError if it has none."""
    check_audio(path)
    return sum(map(len, read_audio(path, 0))) / (SAMPLE_RATE * SAMPLE_BYTES)


def is_out_of_phase(path: Path) -> bool:
    """Return whether the left and right channels would cancel each other if they were added."""
    if not _default_track(path).is_stereo:
        return False
    levels = _levels_db(path, SUM_AND_DIFFERENCE, "-t", str(PHASE_TEST_S))
    if not levels:
        return False
    sum_db, difference_db = levels[-2:]
    return difference_db > sum_db + OUT_OF_PHASE_DB


def _refuse_score(path: Path) -> None:
    """Raise MediaError for sheet music or MIDI, which hold notes and no recorded sound."""
    with path.open("rb") as file:
        is_midi = file.read(len(MIDI_SIGNATURE)) == MIDI_SIGNATURE
    if is_midi or path.suffix.lower() in SCORE_SUFFIXES:
        raise MediaError(
            f"{path.name} is a MIDI file or a score, which holds notes but no sound; "
            "export it as sound (WAV or MP3) from a music program such as MuseScore"
        )


def _default_track(path: Path) -> _Track:
    """Find the sound track that is marked as the default, or else the first one."""
    # ffmpeg describes its input first, and the description of its output is cut off here.
    description = check_container(path).partition("\nOutput #0")[0]
    lines = list(TRACK_LINE.finditer(description))
    if not lines:
        return _Track("0:a:0", "stereo")  # ffmpeg will report that the track is missing.
    chosen = next((line for line in lines if "(default)" in line["rest"]), lines[0])
    return _Track(stream=chosen["stream"], layout=chosen["layout"])


@cached_by_file
def _stereo_filter(path: Path) -> str:
    """Return a filter that makes any layout stereo, at the level of its loudest channel."""
    track = _default_track(path)
    if track.is_stereo:
        return TO_STEREO
    if track.is_mono:
        return "pan=stereo|c0=c0|c1=c0"
    # The gain of a downmix depends on how alike the channels are, so it is measured.
    # The downmix leaves out the subwoofer's channel, so the first measurement does too.
    before_db = max(_levels_db(path, WITHOUT_SUBWOOFER), default=0.0)
    after_db = max(_levels_db(path, TO_STEREO), default=0.0)
    return f"{TO_STEREO},volume={before_db - after_db:.1f}dB"


def _levels_db(path: Path, filters: str, *options: str) -> list[float]:
    """Measure the mean level of each channel that comes out of the filters."""
    log = describe([*input_track(path), *options, "-af", f"{filters},{MEASURE_LEVELS}"])
    levels = re.findall(r"RMS level dB: (-?[\d.]+|-inf)", log)
    return [max(float(level), LOWEST_DB) for level in levels]
