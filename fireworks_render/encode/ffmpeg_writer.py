"""Files that ffmpeg writes. Pictures and sound are encoded separately, and then joined.

The only pipe that every system can give a child process is stdin. So two ffmpeg processes are
needed to encode pictures and sound at the same time.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from fireworks_render.encode.codecs import container_arguments, sound_arguments, video_arguments
from fireworks_render.encode.formats import Encoding, Write
from fireworks_render.media.ffmpeg import Ffmpeg, file_argument, input_file

if TYPE_CHECKING:
    from fireworks_render.sound.spans import Samples

MICROSECONDS_PER_S = 1_000_000
PLAYLIST_ON_STDIN = "-f concat -safe 0 -auto_convert 0 -protocol_whitelist file,pipe -i pipe:0"
FRAMES_DECODED_AHEAD = 2  # x264's B-frames never need more frames than this to be decoded early.


class Segment(NamedTuple):
    """A video file with no sound, which starts on a key frame."""

    path: Path
    frame_count: int


@contextmanager
def video_writer(path: Path, encoding: Encoding, threads: int) -> Iterator[Write]:
    """Encode pictures. If the encoding has sound, the file is a segment for `join`."""
    pixels = "yuv420p" if encoding.takes_yuv else "rgba"
    source = (
        f"-filter_threads {threads} -f rawvideo -pix_fmt {pixels} "
        f"-video_size {encoding.width}x{encoding.height} -framerate {encoding.fps} -i pipe:0"
    )
    arguments = [*source.split(), "-map", "0:v", *video_arguments(encoding, threads)]
    with Ffmpeg(arguments + _output(path, encoding, finished=not encoding.sound_kbps)) as ffmpeg:
        yield ffmpeg.write


def encode_sound(path: Path, encoding: Encoding, blocks: Iterable[Samples]) -> None:
    """Encode stereo samples into a file for `join`."""
    from fireworks_render.media.audio import SAMPLE_RATE  # It loads NumPy.

    source = f"-f f32le -ar {SAMPLE_RATE} -ac 2 -i pipe:0 -map 0:a".split()
    arguments = [*source, *sound_arguments(encoding), *_output(path, encoding, finished=False)]
    with Ffmpeg(arguments) as ffmpeg:
        for block in blocks:
            ffmpeg.write(block)


def join(path: Path, encoding: Encoding, segments: Sequence[Segment], sound: Path | None) -> None:
    """Copy segments, one after another, and a whole sound track into the finished file."""
    playlist = b""
    pictures = input_file(segments[0].path)
    retiming = []
    if len(segments) > 1:
        playlist = _playlist(segments, encoding)
        pictures = PLAYLIST_ON_STDIN.split()
        # A segment that is too short for B-frames is not decoded ahead like its neighbours, so
        # all the decoding times are computed again.
        ahead = FRAMES_DECODED_AHEAD if encoding.has_b_frames else 0
        retiming = ["-bsf:v", f"setts=pts=PTS:dts=round((N-{ahead})/({encoding.fps})/TB)"]
    streams = [*input_file(sound), "-map", "0:v", "-map", "1:a"] if sound else ["-map", "0:v"]
    # -copyts keeps the sound's lead-in before zero, where the encoder put it.
    arguments = ["-copyts", *pictures, *streams, "-c", "copy", *retiming]
    with Ffmpeg(arguments + _output(path, encoding, finished=True)) as ffmpeg:
        ffmpeg.write(playlist)


def _playlist(segments: Sequence[Segment], encoding: Encoding) -> bytes:
    """Return ffmpeg's list of files. Each end time is rounded, so that no error adds up."""
    lines = []
    frames = 0
    start_us = 0
    for segment in segments:
        frames += segment.frame_count
        end_us = round(frames * MICROSECONDS_PER_S / encoding.fps)
        quoted = file_argument(segment.path).replace("'", r"'\''")
        lines.append(f"file '{quoted}'\nduration {end_us - start_us}us\n")
        start_us = end_us
    return "".join(lines).encode(errors="surrogateescape")


def _output(path: Path, encoding: Encoding, finished: bool) -> list[str]:
    # Without -xerror, older ffmpeg exits with 0 when it cannot write the end of a file.
    return ["-xerror", *container_arguments(encoding, finished), file_argument(path)]
