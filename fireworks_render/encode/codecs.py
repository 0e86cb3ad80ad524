"""ffmpeg's arguments for each format and quality."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from fireworks_render.encode.formats import MOV, MP4, WEBM, Encoding, Quality
from fireworks_render.encode.signature import FFMPEG_FIELDS, SIGNATURE


class X264(NamedTuple):
    preset: str
    rate_control: str
    level: int
    tuning: str


X264_SETTINGS: Mapping[Quality, X264] = {
    "draft": X264("ultrafast", "-crf", 26, "scenecut=0"),
    # The encoder is the slowest stage, and sparks gain little from its costlier searches.
    "standard": X264(
        "superfast",
        "-crf",
        30,
        "mbtree=1:rc-lookahead=10:psy=0:b-adapt=0:weightp=0:scenecut=0:partitions=none"
        # A spark that crosses still scenery leaves coloured specks, until small errors are coded
        # or a key frame comes.
        ":deadzone-inter=10:dct-decimate=0:chroma-qp-offset=-4:keyint=60",
    ),
    # aq-mode 3 spends more on dark, flat areas, which is where a sky would band.
    "high": X264("medium", "-crf", 16, "aq-mode=3"),
}
X264_COARSEST = 40
# A player may refuse a stream that passes its level's bit rate and buffer, here in Mbps and Mbit.
# x264 names the level that holds them: 4.1 or 4.2, which all players have, and above HD 5.1 or 5.2.
# A smaller buffer would often hold the encoder back, and its bytes then vary from run to run.
HD_LIMITS, UHD_LIMITS = (50.0, 62.5), (240.0, 240.0)
HD_PIXELS, HD_PIXELS_PER_S = 2048 * 1088, 2048 * 1088 * 60
# One second can hold the steady rate and all of the buffer, so the two share a destination's peak.
BUFFER_SHARE = 0.2


class Vp9(NamedTuple):
    deadline: str
    speed: int
    crf: int


VP9_SETTINGS: Mapping[Quality, Vp9] = {
    "draft": Vp9("realtime", 8, 36),
    "standard": Vp9("realtime", 6, 28),
    "high": Vp9("good", 3, 20),
}
VP9_COARSEST = 58

# ProRes profiles: 422 LT, 422 and 422 HQ; with alpha, 4444.
PRORES_PROFILES: Mapping[Quality, int] = {"draft": 1, "standard": 2, "high": 3}
PRORES_4444 = 4
# Faint light has noisy colour under straight alpha. Aiming at a bit rate would take bits for that
# from the sparks, and encode each slice several times.
PRORES_4444_QUANTISERS: Mapping[Quality, int] = {"draft": 9, "standard": 4, "high": 2}

# Each encoder thread holds frames of its own, and past this many they add only memory.
MOST_THREADS = 16

# Newer ffmpeg takes the tags from the frames, and older from the options.
BT709_FRAMES = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709"
BT709_OPTIONS = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709"
RGB_TO_BT709 = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_inp"


def video_arguments(encoding: Encoding, threads: int) -> list[str]:
    """Everything between a stream of raw frames and the container."""
    codec = {MP4: _h264, WEBM: _vp9, MOV: _prores}[encoding.format]
    # Twice the CPUs: its threads often wait for one another, and for the frames being drawn.
    return f"{codec(encoding)} -threads {min(threads * 2, MOST_THREADS)}".split()


def sound_arguments(encoding: Encoding) -> list[str]:
    """Everything between a stream of raw samples and the container."""
    bit_rate = f"-b:a {encoding.sound_kbps}k"
    codecs = {
        # The default coder and these two tools overshoot on crackle, and clip.
        MP4: f"-c:a aac -aac_coder fast -aac_pns 0 -aac_tns 0 {bit_rate}",
        WEBM: f"-c:a libopus {bit_rate}",
        MOV: "-c:a pcm_s16le",
    }
    return codecs[encoding.format].split()


def container_arguments(encoding: Encoding, finished: bool) -> list[str]:
    """The container. A finished MP4 has its index first, so that it plays while it downloads."""
    arguments = ["-f", encoding.format.name]
    if finished:
        arguments += ["-metadata", f"{FFMPEG_FIELDS[encoding.format]}={SIGNATURE}"]
    if encoding.format == MP4:
        # Older ffmpeg would round the sound's length to a millisecond.
        arguments += ["-movie_timescale", "48000", *(["-movflags", "+faststart"] * finished)]
        if finished and not encoding.edit_lists:
            # The sound's lead-in, which is before zero, would otherwise make all of it late.
            arguments += ["-use_editlist", "0", "-bsf:a", "noise=drop='lt(pts,0)'"]
    return arguments


def _h264(encoding: Encoding) -> str:
    preset, rate_control, level, tuning = X264_SETTINGS[encoding.quality]
    # `stitchable` keeps the headers independent of the pictures, so segments can be joined.
    arguments = f"-c:v libx264 -preset {preset} -x264-params {tuning}:stitchable=1"
    if not encoding.has_b_frames:
        arguments += ":bframes=0"
    if encoding.simple_h264:
        arguments += ":cabac=1 -profile:v main"
    elif encoding.loss or encoding.peak_mbps:  # Here bytes saved are spent on the picture.
        arguments += ":cabac=1"
    pixels = encoding.width * encoding.height
    is_hd = pixels <= HD_PIXELS and pixels * encoding.fps <= HD_PIXELS_PER_S
    rate, buffer = HD_LIMITS if is_hd else UHD_LIMITS
    if peak := encoding.peak_mbps:
        rate, buffer = peak * (1 - BUFFER_SHARE), peak * BUFFER_SHARE
    arguments += f" -maxrate {rate:g}M -bufsize {buffer:g}M"
    level = encoding.level(level, X264_COARSEST)
    return f"{_bt709(encoding, 'yuv420p')} {arguments} {rate_control} {level}"


def _vp9(encoding: Encoding) -> str:
    deadline, speed, crf = VP9_SETTINGS[encoding.quality]
    pixels = _bt709(encoding, "yuva420p" if encoding.transparent else "yuv420p")
    return (
        f"{pixels} -c:v libvpx-vp9 -deadline {deadline} -cpu-used {speed} -row-mt 1 "
        f"-b:v 0 -crf {encoding.level(crf, VP9_COARSEST)}"
    )


def _prores(encoding: Encoding) -> str:
    if encoding.transparent:
        return (
            f"{_bt709(encoding, 'yuva444p10le')} -c:v prores_ks -profile:v {PRORES_4444} "
            f"-alpha_bits 8 -q:v {PRORES_4444_QUANTISERS[encoding.quality]} -vendor apl0"
        )
    profile = PRORES_PROFILES[encoding.quality]
    return f"{_bt709(encoding, 'yuv422p10le')} -c:v prores -profile:v {profile} -vendor apl0"


def _bt709(encoding: Encoding, pixel_format: str) -> str:
    convert = "" if encoding.takes_yuv else f"{RGB_TO_BT709},format={pixel_format},"
    return f"-vf {convert}{BT709_FRAMES} {BT709_OPTIONS}"
