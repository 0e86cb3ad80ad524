"""Checking that a video or sound file is one whole recording, before any of it is used."""

from __future__ import annotations

import re
from pathlib import Path

from fireworks_render.errors import MediaError
from fireworks_render.media.ffmpeg import FfmpegError, describe, input_file
from fireworks_render.media.file_cache import cached_by_file

# Their header gives the length of their one track, to compare with what is there.
TIMED_BY_HEADER = ("mp3", "flac", "aiff", "caf", "ape", "wv", "tta")
LENGTH_SLACK_S = 0.25  # More than a packet and an encoder's padding.
# A program that writes a WAV as it records puts a length of 2 or 4 GB in its header.
RIFF_LENGTH_UNKNOWN = 0x7F000000
OGG_LAST_PAGE = 0x04
TAIL_BYTES = 65_307  # The longest Ogg page.
GIF_TAIL_BYTES = 256  # Room for what some programs leave after a GIF's end.


@cached_by_file
def check_container(path: Path) -> str:
    """Read every packet, and return ffmpeg's description of the file.

    Raises MediaError for a playlist or a file that is cut short, and FfmpegError for the unknown.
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
    """Raw streams, such as MPEG-TS, have no stated end to miss."""
    container = re.findall(r"Input #0, (\w+)", log)[0]
    stated, found = _seconds("Duration: ", log), _seconds("time=", log)
    if container in TIMED_BY_HEADER:
        return "Estimating duration" not in log and found < stated - LENGTH_SLACK_S
    if container == "matroska":  # A browser's recording states no length, and just stops.
        return stated > 0 and "File ended prematurely" in log
    if container in ("mov", "flv", "apng"):
        return "partial file" in log or "Packet corrupt" in log
    head, tail = _ends(path)
    if container == "ogg":
        page = tail.rpartition(b"OggS\0")[2]  # Its flags, 20 bytes, and a table of lengths.
        lengths = page[22 : 22 + sum(page[21:22])]
        return len(page) < 22 + len(lengths) + sum(lengths) or not page[0] & OGG_LAST_PAGE
    if container == "gif":  # An empty block ends a frame, and a semicolon the file.
        return not tail.endswith(b"\0") and b"\0;" not in tail[-GIF_TAIL_BYTES:]
    length = int.from_bytes(head[4:], "little")
    return head[:4] == b"RIFF" and path.stat().st_size < length < RIFF_LENGTH_UNKNOWN


def _ends(path: Path) -> tuple[bytes, bytes]:
    with path.open("rb") as file:
        head = file.read(8)
        file.seek(max(path.stat().st_size - TAIL_BYTES, 0))
        return head, file.read()


def _seconds(label: str, log: str) -> float:
    """The last time that follows a label, or 0."""
    hours, minutes, seconds = [(0, 0, 0), *re.findall(label + r"(\d+):(\d+):([\d.]+)", log)][-1]
    return (int(hours) * 60 + int(minutes)) * 60 + float(seconds)
