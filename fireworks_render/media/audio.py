"""Reading the sound of any file that ffmpeg can open."""

from __future__ import annotations

from collections.abc import Generator
from pathlib import Path

from fireworks_render.errors import MediaError
from fireworks_render.media.ffmpeg import Ffmpeg, FfmpegError, input_file

SAMPLE_RATE = 48_000
# Left and right, each a little-endian float32.
SAMPLE_BYTES = 8
# Enough sound to prove that a file decodes.
TRIAL_S = 0.05


def read_audio(path: Path, start_s: float, length_s: float) -> Generator[bytes]:
    """Stream part of a file's first sound track as stereo samples, a second at a time."""
    # As an output option, -ss decodes up to the start: unlike a seek, it is exact in every format.
    part = ["-ss", f"{start_s:.6f}", "-t", f"{length_s:.6f}"]
    samples = ["-ar", str(SAMPLE_RATE), "-ac", "2", "-f", "f32le"]
    with Ffmpeg([*input_file(path), "-map", "0:a:0", *part, *samples, "pipe:1"]) as ffmpeg:
        while second := ffmpeg.read(SAMPLE_RATE * SAMPLE_BYTES):
            yield second


def check_audio(path: Path, start_s: float = 0.0) -> None:
    """Raise MediaError unless the file has sound to play from `start_s`."""
    if not path.is_file():
        raise MediaError(f"there is no file {path}; check its name and folder")
    try:
        trial = b"".join(read_audio(path, start_s, TRIAL_S))
    except FfmpegError as error:
        raise MediaError(
            f"cannot read sound from {path.name} ({error}); "
            "use a file with a sound track, such as MP3, M4A, WAV, FLAC or Ogg"
        ) from error
    if not trial and start_s:
        raise MediaError(f"{path.name} ends before {start_s:g} s; give the music an earlier start")
    if not trial:
        raise MediaError(f"{path.name} has an empty sound track; use another file")
