"""Reading a video as a background: upright, fitted to the frame, at the show's frame rate."""

from __future__ import annotations

import re
from collections.abc import Generator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from fireworks_render.errors import MediaError
from fireworks_render.media.ffmpeg import Ffmpeg, FfmpegError, input_file

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# A capital V leaves out cover art.
FIRST_VIDEO_STREAM = ("-map", "0:V:0")
# Without `bitexact`, the scaler's rounding depends on the CPU.
SCALER = "flags=bicubic+accurate_rnd+full_chroma_int+bitexact"
# These containers have an index, so a seek lands on a key frame at or before its target.
INDEXED = {".mp4", ".m4v", ".mov", ".mkv", ".webm"}
# Frames just before a key frame's successor may depend on the group before it.
SEEK_MARGIN_S = 2
# Players take an untagged video for BT.709 when it is larger than PAL; ffmpeg never does.
PAL_HEIGHT = 576
HDR_TRANSFERS = {"arib-std-b67", "smpte2084"}
# 203 nits is where HDR video puts the white of a page (ITU-R BT.2408).
HDR_TO_SDR = (
    "zscale=t=linear:npl=203,format=gbrpf32le,zscale=p=bt709,tonemap=mobius:desat=0,zscale=t=bt709"
)


@dataclass(frozen=True)
class _Video:
    path: Path
    width: int  # As displayed.
    height: int
    color_filter: str


def video_size(path: Path) -> tuple[int, int]:
    """The width and height at which a player shows the video."""
    video = _probe(path)
    return video.width, video.height


class Framing(NamedTuple):
    """How a video sits in the frame."""

    width: int
    height: int
    fit: str
    dim: float = 0.0
    bars: tuple[int, ...] = (0, 0, 0)  # The colour beside a contained video.


def video_frames(
    path: Path, framing: Framing, fps: Fraction, first_frame: int
) -> Generator[NDArray[np.uint8]]:
    """Endless (3, height, width) RGB frames from `first_frame` on. The video repeats as needed."""
    video = _probe(path)
    filters = f"{video.color_filter},{_fitting(video, framing)}"
    shape = (3, framing.height, framing.width)
    if not (yield from _play(path, fps, first_frame, filters, shape)):
        length = sum(1 for _ in _play(path, fps, 0, "scale=2:2", (3, 2, 2)))
        yield from _play(path, fps, first_frame % max(length, 1), filters, shape)
    while (yield from _play(path, fps, 0, filters, shape)):
        pass
    raise MediaError(f"{path.name} has no frames that can be read")


def _probe(path: Path) -> _Video:
    """Decode two frames, turned upright, and read what ffmpeg says about them."""
    report = ["-vf", "showinfo", "-frames:v", "2", "-loglevel", "info", "-f", "null", "-"]
    ffmpeg = Ffmpeg([*input_file(path), *FIRST_VIDEO_STREAM, *report])
    try:
        with ffmpeg:
            ffmpeg.read()
    except FfmpegError as error:
        cause = "is not a video that ffmpeg can read" if path.exists() else "does not exist"
        raise MediaError(f"{path.name} {cause}") from error
    log = "\n".join(ffmpeg.log)
    frames = re.findall(r"^n: *\d+ .* sar:(\d+)/(\d+) s:(\d+)x(\d+)", log, re.MULTILINE)
    if len(frames) < 2:
        raise MediaError(f"{path.name} is not a moving picture; for a still one, use `image`")
    pixel_width, pixel_height, width, height = map(int, frames[0])
    tags = dict(re.findall(r"\bcolor_(space|trc):(\S+)", log))
    if tags.get("trc") in HDR_TRANSFERS:
        color_filter = HDR_TO_SDR
    elif tags.get("space") == "unknown" and min(width, height) > PAL_HEIGHT:
        color_filter = "setparams=colorspace=bt709"
    else:
        color_filter = "null"
    if pixel_width and pixel_height:
        width = max(1, round(Fraction(width * pixel_width, pixel_height)))
    return _Video(path, width, height, color_filter)


def _fitting(video: _Video, framing: Framing) -> str:
    width, height, fit, dim, bars = framing
    dimmed = ":".join(f"{channel}=val*{1 - dim}+0.5" for channel in "rgb")
    finish = f"{SCALER},format=gbrp" + (f",lutrgb={dimmed}" if dim else "")
    wider_by = (video.width * height) / (video.height * width)
    across, down = min(1, 1 / wider_by), min(1, wider_by)
    if fit == "cover":
        return f"crop=ceil(iw*{across}):ceil(ih*{down}),scale={width}:{height}:{finish}"
    inner = f"{max(1, round(width * down))}:{max(1, round(height * across))}"
    return f"scale={inner}:{finish},pad={width}:{height}:(ow-iw)/2:(oh-ih)/2:0x{bytes(bars).hex()}"


def _play(
    path: Path, fps: Fraction, skip: int, filters: str, shape: tuple[int, int, int]
) -> Generator[NDArray[np.uint8], None, bool]:
    """One run from frame `skip` to the video's end. Returns whether there were any frames."""
    import numpy as np

    seek_s = int(skip / fps) - SEEK_MARGIN_S
    seek = ["-noaccurate_seek", "-ss", str(seek_s)] * (
        seek_s > 0 and path.suffix.lower() in INDEXED
    )
    # Timestamps survive the seek, so the frames are counted from the video's start either way.
    timing = f"fps={fps}:start_time=0:eof_action=pass,trim=start_frame={skip},setpts=PTS-STARTPTS"
    arguments = [
        *("-copyts", "-start_at_zero", "-flags", "+bitexact", *seek, *input_file(path)),
        *(*FIRST_VIDEO_STREAM, "-vf", f"{timing},{filters},format=gbrp"),
        *("-fps_mode", "passthrough", "-f", "rawvideo", "pipe:1"),
    ]
    played = False
    with Ffmpeg(arguments) as ffmpeg:
        while True:
            red, green, blue = frame = np.empty(shape, np.uint8)
            if sum(ffmpeg.read_into(plane) for plane in (green, blue, red)) < frame.size:
                return played
            played = True
            yield frame
