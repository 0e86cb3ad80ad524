"""Checking that a video or sound file is one whole recording, before any of it is used."""

from __future__ import annotations

import re
from pathlib import Path

from fireworks_render.errors import MediaError
from fireworks_render.media.ffmpeg import FfmpegError, describe, input_file
from fireworks_render.media.file_cache import cached_by_file

# In these formats, the header gives the length of the only track, so missing sound can be noticed.
TIMED_BY_HEADER = ("mp3", "flac", "aiff", "caf", "ape", "wv", "tta")
LENGTH_SLACK_S = 0.25  # This is longer than one packet plus an encoder's padding.
# A program that writes a WAV as it records puts a length of 2 or 4 GB in its header.
RIFF_LENGTH_UNKNOWN = 0x7F000000
OGG_LAST_PAGE = 0x04  # A flag of the page that ends the stream.
# After its version, an Ogg page has its flags, 20 more bytes, the number of its segments, and the
# length of each segment.
OGG_SEGMENT_COUNT_AT = 21
OGG_LENGTHS_AT = 22
TAIL_BYTES = 65_307  # The longest Ogg page.
GIF_TAIL_BYTES = 256  # Room for what some programs leave after a GIF's end.


@cached_by_file
def check_container(path: Path) -> str:
    """Read every packet, and return ffmpeg's description of the file.

    Raises MediaError for a playlist or a file that is cut short. Raises FfmpegError for a file
    that ffmpeg cannot read.
    """
    cut_short = MediaError(f"{path.name} is cut short; copy, download or export it again")
    try:
        log = describe([*input_file(path), "-map", "0:V?", "-map", "0:a?", "-c", "copy"])
    except FfmpegError as error:
        if "moov atom not found" in error.log and _ends(path)[0][4:] == b"ftyp":
            raise cut_short from error
        if "not on whitelist" in error.log or "m3u8" in error.log:
            raise MediaError(
                f"{path.name} is a playlist, or a rare kind of file that is not read; "
                "name the recording itself, such as an MP4, MOV, MP3 or WAV"
            ) from error
        raise
    if _is_cut_short(path, log):
        raise cut_short
    return log


def _is_cut_short(path: Path, log: str) -> bool:
    """A raw stream, such as MPEG-TS, does not say where it ends, so it always passes."""
    container = re.findall(r"Input #0, (\w+)", log)[0]
    stated = _seconds("Duration: ", log)
    found = _seconds("time=", log)
    if container in TIMED_BY_HEADER:
        return "Estimating duration" not in log and found < stated - LENGTH_SLACK_S
    if container == "matroska":  # A browser's recording states no length, and just stops.
        return stated > 0 and "File ended prematurely" in log
    if container in ("mov", "flv", "apng"):
        return "partial file" in log or "Packet corrupt" in log
    head, tail = _ends(path)
    if container == "ogg":
        return not _is_last_ogg_page(tail.rpartition(b"OggS\0")[2])
    if container == "gif":  # An empty block ends a frame, and a semicolon ends the file.
        return not tail.endswith(b"\0") and b"\0;" not in tail[-GIF_TAIL_BYTES:]
    length = int.from_bytes(head[4:], "little")
    return head[:4] == b"RIFF" and path.stat().st_size < length < RIFF_LENGTH_UNKNOWN


def _is_last_ogg_page(page: bytes) -> bool:
    """Whether the bytes after a page's version make a whole page that ends the stream."""
    if len(page) < OGG_LENGTHS_AT:
        return False
    segment_count = page[OGG_SEGMENT_COUNT_AT]
    lengths = page[OGG_LENGTHS_AT : OGG_LENGTHS_AT + segment_count]
    is_whole = len(page) >= OGG_LENGTHS_AT + segment_count + sum(lengths)
    return is_whole and bool(page[0] & OGG_LAST_PAGE)


def _ends(path: Path) -> tuple[bytes, bytes]:
    """The first and the last bytes of a file."""
    with path.open("rb") as file:
        head = file.read(8)
        file.seek(max(path.stat().st_size - TAIL_BYTES, 0))
        return head, file.read()


def _seconds(label: str, log: str) -> float:
    """The last time that follows a label, or 0."""
    times = re.findall(label + r"(\d+):(\d+):([\d.]+)", log)
    if not times:
        return 0
    hours, minutes, seconds = times[-1]
    return (int(hours) * 60 + int(minutes)) * 60 + float(seconds)
