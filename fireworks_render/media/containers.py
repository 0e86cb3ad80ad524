"""Checking that a video or sound file is one whole recording, before any of it is used."""

from __future__ import annotations

import re
from pathlib import Path

from fireworks_render.errors import MediaError
from fireworks_render.media.ffmpeg import FfmpegError, describe, input_file
from fireworks_render.media.file_cache import cached_by_file

# In these formats, the header gives the length of the only track, so missing sound can be noticed.
FORMATS_WITH_STATED_LENGTH = ("mp3", "flac", "aiff", "caf", "ape", "wv", "tta")
LENGTH_SLACK_S = 0.25  # This is longer than one packet plus an encoder's padding.
# A recorder that does not yet know the length of its WAV puts 2 or 4 GB in the header. A length
# from this value up therefore means "unknown".
RIFF_LENGTH_UNKNOWN = 0x7F000000
OGG_LAST_PAGE = 0x04  # This flag marks the page that ends the stream.
# After its version, an Ogg page has its flags, 20 more bytes, the number of its segments, and the
# length of each segment. These two offsets count from the flags.
OGG_SEGMENT_COUNT_OFFSET = 21
OGG_LENGTHS_OFFSET = 22
HEAD_BYTES = 8  # An MP4 or RIFF file starts with four bytes of type and four of length.
TAIL_BYTES = 65_307  # This is the length of the longest possible Ogg page.
GIF_TAIL_BYTES = 256  # Some programs leave up to this many bytes after the end of a GIF.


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
        # An MP4 often has its index, the "moov atom", at its end.
        if "moov atom not found" in error.log and _head(path).endswith(b"ftyp"):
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
    """Return whether the file's end is missing.

    A raw stream, such as MPEG-TS, cannot be checked.
    """
    container = re.findall(r"Input #0, (\w+)", log)[0]
    stated_s = _seconds("Duration: ", log)
    measured_s = _seconds("time=", log)
    if container in FORMATS_WITH_STATED_LENGTH:
        is_length_stated = "Estimating duration" not in log
        return is_length_stated and measured_s < stated_s - LENGTH_SLACK_S
    if container == "matroska":  # A browser's recording states no length, and just stops.
        return stated_s > 0 and "File ended prematurely" in log
    if container in ("mov", "flv", "apng"):
        return "partial file" in log or "Packet corrupt" in log
    if container == "ogg":
        # Every Ogg page starts with "OggS" and the version number 0.
        _, _, last_page = _tail(path).rpartition(b"OggS\0")
        return not _is_last_ogg_page(last_page)
    if container == "gif":  # An empty block ends a frame, and a semicolon ends the file.
        tail = _tail(path)
        return not tail.endswith(b"\0") and b"\0;" not in tail[-GIF_TAIL_BYTES:]
    # Of the remaining formats, only RIFF files (WAV and AVI) state their size.
    head = _head(path)
    stated_bytes = int.from_bytes(head[4:], "little")
    return head.startswith(b"RIFF") and path.stat().st_size < stated_bytes < RIFF_LENGTH_UNKNOWN


def _is_last_ogg_page(page: bytes) -> bool:
    """Return whether the bytes after a page's version make a whole page that ends the stream."""
    if len(page) < OGG_LENGTHS_OFFSET:
        return False
    segment_count = page[OGG_SEGMENT_COUNT_OFFSET]
    lengths = page[OGG_LENGTHS_OFFSET : OGG_LENGTHS_OFFSET + segment_count]
    is_whole = len(page) >= OGG_LENGTHS_OFFSET + segment_count + sum(lengths)
    return is_whole and bool(page[0] & OGG_LAST_PAGE)


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEAD_BYTES)


def _tail(path: Path) -> bytes:
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - TAIL_BYTES, 0))
        return file.read()


def _seconds(label: str, log: str) -> float:
    """The last timestamp that follows `label` in the log, in seconds, or 0 if there is none."""
    times = re.findall(label + r"(\d+):(\d+):([\d.]+)", log)
    if not times:
        return 0
    hours, minutes, seconds = times[-1]
    return (int(hours) * 60 + int(minutes)) * 60 + float(seconds)
