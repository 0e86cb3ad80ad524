"""Reading the sound of any file that ffmpeg can open."""

from __future__ import annotations

import re
from collections.abc import Generator
from pathlib import Path

from fireworks_render.errors import MediaError
from fireworks_render.media.containers import check_container
from fireworks_render.media.ffmpeg import Ffmpeg, FfmpegError, describe, input_file
from fireworks_render.media.file_cache import cached_by_file

SAMPLE_RATE = 48_000
# Left and right, each a little-endian float32.
SAMPLE_BYTES = 8
# Enough sound to prove that a file decodes.
TRIAL_S = 0.05
TO_STEREO = "aformat=sample_fmts=fltp:channel_layouts=stereo"
MEASURE = "astats=measure_perchannel=RMS_level:measure_overall=none"


def read_audio(path: Path, start_s: float, length_s: float) -> Generator[bytes]:
    """Stream part of a file's first sound track as stereo samples, a second at a time."""
    # As an output option, -ss decodes up to the start: unlike a seek, it is exact in every format.
    part = ["-ss", f"{start_s:.6f}", "-t", f"{length_s:.6f}"]
    samples = ["-af", _stereo_filter(path), "-ar", str(SAMPLE_RATE), "-f", "f32le"]
    with Ffmpeg([*input_file(path), "-map", "0:a:0", *part, *samples, "pipe:1"]) as ffmpeg:
        while second := ffmpeg.read(SAMPLE_RATE * SAMPLE_BYTES):
            yield second


def check_audio(path: Path, start_s: float = 0.0) -> None:
    """Raise MediaError unless the file has sound to play from `start_s`."""
    try:
        trial = b"".join(read_audio(path, start_s, TRIAL_S))
    except FfmpegError as error:
        raise MediaError(
            f"cannot read sound from {path.name}; "
            "use a file with a sound track, such as MP3, M4A, WAV, FLAC or Ogg"
        ) from error
    if not trial and start_s:
        raise MediaError(f"{path.name} ends before {start_s:g} s; give the music an earlier start")
    if not trial:
        raise MediaError(f"{path.name} has an empty sound track; use another file")


@cached_by_file
def _stereo_filter(path: Path) -> str:
    """The filter that gives any layout two channels, as loud as the loudest that it had."""
    layout = re.search(r"Stream #0:.*Audio: .* Hz, ([^,]+)", check_container(path))
    if not layout or layout[1] in ("stereo", "2 channels"):
        return TO_STEREO
    if layout[1] in ("mono", "1 channels"):
        return "pan=stereo|c0=c0|c1=c0"
    # How much a downmix adds depends on how alike its channels are, so it is measured.
    # It leaves out the subwoofer's channel, and so does 7.0.
    before, after = (
        _loudest_db(path, step) for step in ("aformat=fltp:channel_layouts=7.0", TO_STEREO)
    )
    return f"{TO_STEREO},volume={before - after:.1f}dB"


def _loudest_db(path: Path, filters: str) -> float:
    log = describe([*input_file(path), "-map", "0:a:0", "-af", f"{filters},{MEASURE}"])
    return max(map(float, re.findall(r"RMS level dB: (-?[\d.]+)", log)), default=0.0)
