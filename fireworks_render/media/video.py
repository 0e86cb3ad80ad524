"""Reading a video as a background: upright, fitted to the frame, at the show's frame rate."""

from __future__ import annotations

import re
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from fireworks_render.errors import MediaError
from fireworks_render.geometry import CENTER, Point
from fireworks_render.media.color_tags import filters_to_srgb, tags_in
from fireworks_render.media.containers import check_container
from fireworks_render.media.ffmpeg import Ffmpeg, FfmpegError, describe, input_file
from fireworks_render.media.file_cache import cached_by_file

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# In ffmpeg's notation, a capital V means video streams other than cover art.
FIRST_VIDEO_STREAM = ("-map", "0:V:0")
# An animated AVIF lists its still cover first. Only the animation's track has a language.
AVIF_TRACK = re.compile(r"major_brand *: avis.*?Stream #(0:\d+)\S*\(\w+\): Video", re.DOTALL)
# Without `bitexact`, the scaler's rounding depends on the CPU.
SCALER = "flags=bicubic+accurate_rnd+full_chroma_int+bitexact"
SEEKABLE_CONTAINERS = ("mov", "matroska")  # They have an index, so seeking is reliable.
# A seek goes at least this far before the wanted time, since the first frames after a key frame
# may depend on frames before it.
SEEK_MARGIN_S = 2
LEAST_LEAD_S = 1  # A seek must land at least this long before the frame that is wanted.
SEEK_MARGIN_GROWTH = 4  # A margin that proves too short is multiplied by this.
ALPHA_FORMATS = ("yuva", "gbrap", "rgba", "bgra", "argb", "abgr", "ya", "ayuv", "pal8")
# ffmpeg's own decoders leave out a WebM's alpha.
ALPHA_DECODERS = {"vp8": "libvpx", "vp9": "libvpx-vp9"}
# This matches the line that ffmpeg's `showinfo` filter logs for each frame.
FRAME_LINE = re.compile(
    r"^n:.* fmt:(?P<pixel_format>\S+).*"
    r" sar:(?P<pixel_width>\d+)/(?P<pixel_height>\d+)"  # The shape of a pixel, or 0/1 if unknown.
    r" s:(?P<width>\d+)x(?P<height>\d+)"
    r" i:(?P<scan>.)",  # "P" means progressive, and any other letter means interlaced.
    re.MULTILINE,
)


@dataclass(frozen=True)
class _Video:
    source: tuple[str, ...]  # ffmpeg's arguments that open the file and choose its stream.
    width: int  # The size at which a player shows it.
    height: int
    is_seekable: bool
    has_alpha: bool
    is_interlaced: bool
    color_filters: tuple[str, ...]


def video_size(path: Path) -> tuple[int, int]:
    """Return the width and height at which a player shows the video."""
    video = _probe(path)
    return video.width, video.height


class Framing(NamedTuple):
    """How a video sits in the frame."""

    width: int
    height: int
    fit: str
    dim: float = 0.0
    bars: tuple[int, ...] = (0, 0, 0)  # The colour beside the video, and behind its clear parts.
    focus: Point = CENTER  # The point of the video that a crop keeps.


def video_frames(
    path: Path, framing: Framing, fps: Fraction, first_frame: int, *, repeat: bool = True
) -> Generator[NDArray[np.uint8]]:
    """Yield RGB frames of shape (3, height, width) from `first_frame` on.

    With `repeat`, the video starts again whenever it ends.
    """
    video = _probe(path)
    filters = ",".join([*video.color_filters, *_fitting(video, framing)])
    shape = (3, framing.height, framing.width)
    had_frames = yield from _play(video, fps, first_frame, filters, shape)
    if not had_frames:
        # `first_frame` is past the video's end, so it lies in a later repeat. The video's length is
        # found by playing it at a tiny size and counting the frames.
        frame_count = sum(1 for _ in _play(video, fps, 0, "scale=2:2", (3, 2, 2)))
        first_frame %= max(frame_count, 1)
        had_frames = yield from _play(video, fps, first_frame, filters, shape)
    while had_frames and repeat:
        had_frames = yield from _play(video, fps, 0, filters, shape)
    if not had_frames:
        raise MediaError(f"{path.name} has no frames that can be read")


@cached_by_file
def _probe(path: Path) -> _Video:
    """Decode two frames, turned upright, and read what ffmpeg says about them."""
    try:
        description = check_container(path)
        alpha_codec = re.search(
            r"Video: (vp[89]).*alpha_mode *: 1", description, re.DOTALL | re.IGNORECASE
        )
        decoder = ["-c:v", ALPHA_DECODERS[alpha_codec[1]]] if alpha_codec else []
        track = AVIF_TRACK.search(description)
        stream = ("-map", track[1]) if track else FIRST_VIDEO_STREAM
        source = (*decoder, *input_file(path), *stream)
        log = describe([*source, "-vf", "showinfo", "-frames:v", "2"])
    except FfmpegError as error:
        raise MediaError(f"{path.name} is not a video that ffmpeg can read") from error
    frames = list(FRAME_LINE.finditer(log))
    if len(frames) < 2:
        raise MediaError(f"{path.name} is not a moving picture; for a still one, use `image`")
    first = frames[0]
    width = int(first["width"])
    height = int(first["height"])
    pixel_aspect = Fraction(int(first["pixel_width"]), int(first["pixel_height"]) or 1)
    has_alpha = first["pixel_format"].startswith(ALPHA_FORMATS)
    shown_width = round(width * pixel_aspect) or width  # An unknown aspect ratio is given as 0.
    return _Video(
        source,
        width=max(1, shown_width),
        height=height,
        is_seekable=any(f"Input #0, {name}" in description for name in SEEKABLE_CONTAINERS),
        has_alpha=has_alpha,
        is_interlaced=any(frame["scan"] != "P" for frame in frames),
        color_filters=tuple(filters_to_srgb(tags_in(log), (width, height), has_alpha)),
    )


def _fitting(video: _Video, framing: Framing) -> list[str]:
    """Return the filters that fit a video into the frame.

    They use each frame's own size and aspect ratio (`dar`), since a video may change its shape.
    """
    width, height, fit, dim, bars, (focus_x, focus_y) = framing
    dimmed_level = f"val*{1 - dim}+0.5"  # `val` is the input level, and adding 0.5 rounds.
    dimming = [_each_channel([dimmed_level] * 3)] if dim else []
    # These are the shares of the video's width and height that a crop to the frame would keep.
    width_share = f"min(1,{width}/{height}/dar)"
    height_share = f"min(1,dar*{height}/{width})"
    if fit == "cover":
        # If the crop passes the right or bottom edge, ffmpeg moves it back inside the picture.
        corner = f"'max(0,iw*{focus_x}-ow/2)':'max(0,ih*{focus_y}-oh/2)'"
        crop = f"crop='ceil(iw*{width_share})':'ceil(ih*{height_share})':{corner}"
        filters = [f"{crop},scale={width}:{height}:{SCALER}"]
    else:
        # The margins of "contain" mirror the crop of "cover", so the two shares swap places.
        scaled_size = (
            f"'max(1,round({width}*{height_share}))':'max(1,round({height}*{width_share}))'"
        )
        filters = [f"scale={scaled_size}:{SCALER}"]
    if video.has_alpha:
        # The alpha is removed before scaling, or the colour of clear pixels would bleed in.
        # A copy of the video is filled with the colour of the bars, and the video is laid over it.
        backdrop = f"split[front][back];[back]{_each_channel(bars)}:a=255[filled]"
        overlay = "[filled][front]overlay=format=gbrp"
        filters = [f"scale={SCALER},format=gbrap", *dimming, f"{backdrop};{overlay}", *filters]
        dimming = []  # The video has been dimmed already, without dimming the colour behind it.
    padding = f"pad={width}:{height}:(ow-iw)/2:(oh-ih)/2:0x{bytes(bars).hex()}"
    return [*filters, "format=gbrp", *dimming, padding]


def _each_channel(levels: Sequence[object]) -> str:
    return "lutrgb=r={}:g={}:b={}".format(*levels)


def _play(
    video: _Video, fps: Fraction, first_frame: int, filters: str, shape: tuple[int, int, int]
) -> Generator[NDArray[np.uint8], None, bool]:
    """Play from frame `first_frame` to the video's end. Returns whether there were any frames."""
    import numpy as np  # Checking a video does not need NumPy.

    # ffmpeg restarts its filters when a video changes size, so these filters use timestamps and
    # count no frames. The constant output rate fills any gap after a restart or at the start.
    timing = f"fps={fps}:eof_action=pass,trim=start_pts={first_frame},setpts=PTS-{first_frame}"
    if video.is_interlaced:
        timing = f"bwdif=deint=interlaced,{timing}"
    arguments = [
        *_input_arguments(video, _seek_s(video, first_frame / fps)),
        *("-vf", f"{timing},{filters},format=gbrp"),
        *("-fps_mode", "cfr", "-r", str(fps), "-f", "rawvideo", "pipe:1"),
    ]
    had_frames = False
    with Ffmpeg(arguments) as ffmpeg:
        while True:
            frame = np.empty(shape, np.uint8)
            red, green, blue = frame
            # ffmpeg's format "gbrp" sends the planes in the order green, blue, red.
            byte_count = sum(ffmpeg.read_into(plane) for plane in (green, blue, red))
            if byte_count < frame.size:
                return had_frames
            had_frames = True
            yield frame


def _input_arguments(video: _Video, seek_s: int) -> list[str]:
    """Return the arguments that open the video.

    Timestamps count from its start, even after a seek.
    """
    seek = ["-noaccurate_seek", "-ss", str(seek_s)] if seek_s else []
    return ["-copyts", "-start_at_zero", "-flags", "+bitexact", *seek, *video.source]


def _seek_s(video: _Video, wanted_s: Fraction) -> int:
    """Return the second to seek to, so that the first decoded frame is well before `wanted_s`.

    A file's index lists when each frame is decoded, not when it is shown. After a long pause,
    a frame is shown much later than it is decoded, so a seek can land too late. The margin before
    `wanted_s` therefore grows until the seek lands early enough.
    """
    margin_s = SEEK_MARGIN_S
    while video.is_seekable and int(wanted_s) > margin_s:
        seek_s = int(wanted_s) - margin_s
        log = describe([*_input_arguments(video, seek_s), "-vf", "showinfo", "-frames:v", "1"])
        first = re.search(r"pts_time:([-\d.]+)", log)
        if first and float(first[1]) <= wanted_s - LEAST_LEAD_S:
            return seek_s
        margin_s *= SEEK_MARGIN_GROWTH
    return 0
