"""ffmpeg's arguments for each format and quality."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NamedTuple

from fireworks_render.encode.formats import MOV, MP4, WEBM, Encoding, Quality
from fireworks_render.encode.signature import FFMPEG_FIELDS, SIGNATURE


class X264Settings(NamedTuple):
    preset: str
    crf: int
    parameters: str


X264_SETTINGS: Mapping[Quality, X264Settings] = {
    "draft": X264Settings("ultrafast", 28, "scenecut=0"),
    # The encoder is the slowest stage, and sparks gain little from its costlier searches.
    "standard": X264Settings(
        "superfast",
        29,
        "psy=0:b-adapt=0:weightp=0:scenecut=0:partitions=none"
        # Lookahead spends more bits on the static scenery, which all the following frames reuse.
        ":mbtree=1:rc-lookahead=10"
        # A spark that crosses still scenery leaves coloured specks, so small errors are coded too,
        # and key frames come often.
        ":deadzone-inter=4:dct-decimate=0:chroma-qp-offset=-2:keyint=60",
    ),
    # aq-mode 3 spends more bits on dark, flat areas, where a sky would otherwise show bands.
    "high": X264Settings("fast", 18, "aq-mode=3"),
}
X264_COARSEST_CRF = 40
X264_CRF_PER_HALVING = 3


class RateLimit(NamedTuple):
    """The steady bit rate that a stream keeps to, and the buffer that allows bursts above it."""

    mbps: float
    buffer_mbit: float


# A player may refuse a stream that exceeds the limits of its H.264 level. These are the limits of
# levels 4.1 and 4.2, which all players support, and of 5.1 and 5.2. A smaller buffer would often
# throttle the encoder, and the file's bytes would then vary from run to run.
HD_LIMIT = RateLimit(50.0, 62.5)
UHD_LIMIT = RateLimit(240.0, 240.0)
HD_PIXELS = 2048 * 1088
HD_PIXELS_PER_S = HD_PIXELS * 60
# One second of video can hold the steady rate plus the whole buffer. So if a site limits the peak
# rate, this share of the limit goes to the buffer and the rest to the steady rate.
BUFFER_SHARE = 0.2


class Vp9Settings(NamedTuple):
    deadline: str
    speed: int
    crf: int


VP9_SETTINGS: Mapping[Quality, Vp9Settings] = {
    "draft": Vp9Settings("realtime", 8, 47),
    "standard": Vp9Settings("realtime", 6, 45),
    "high": Vp9Settings("good", 4, 26),
}
VP9_COARSEST_CRF = 62
VP9_CRF_PER_HALVING = 4

# The constant rate factors (CRFs) above suit a 1080p frame. A screen enlarges a smaller frame and
# its errors. So the CRF is lowered for each halving of the frame's side, up to MOST_HALVINGS times.
TUNED_PIXELS = 1920 * 1080
MOST_HALVINGS = 2

# The ProRes profiles are 422 LT, 422 and 422 HQ. With alpha, the profile is always 4444.
PRORES_PROFILES: Mapping[Quality, int] = {"draft": 1, "standard": 2, "high": 3}
PRORES_4444 = 4
# With straight alpha, faint light has noisy colour. A fixed bit rate would take bits from the
# sparks for that noise, and would encode each slice several times. So the quantiser is fixed.
PRORES_4444_QUANTISERS: Mapping[Quality, int] = {"draft": 9, "standard": 4, "high": 2}

# Each encoder thread buffers frames, and more threads than this use memory but add no speed.
MOST_THREADS = 16

# Newer ffmpeg takes the colour tags from the frames, and older ffmpeg takes them from options.
BT709_FRAMES = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709"
BT709_OPTIONS = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709"
RGB_TO_BT709 = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_inp"


def video_arguments(encoding: Encoding, threads: int) -> list[str]:
    """Return the arguments that encode a stream of raw frames."""
    codec = {MP4: _h264, WEBM: _vp9, MOV: _prores}[encoding.format]
    return f"{codec(encoding)} -threads {encoder_threads(threads)}".split()


def encoder_threads(cpus: int) -> int:
    """Return how many threads the encoder gets, when it may use this many CPUs."""
    if cpus == 1:
        return 1  # On one CPU, a second thread would only add the cost of taking turns.
    return min(cpus * 2, MOST_THREADS)  # The encoder's threads often wait for each other.


def sound_arguments(encoding: Encoding) -> list[str]:
    """Return the arguments that encode a stream of raw samples."""
    bit_rate = f"-b:a {encoding.sound_kbps}k"
    codecs = {
        # ffmpeg's default coder, PNS and TNS each overshoot on crackle, and the sound clips.
        MP4: f"-c:a aac -aac_coder fast -aac_pns 0 -aac_tns 0 {bit_rate}",
        WEBM: f"-c:a libopus {bit_rate}",
        MOV: "-c:a pcm_s16le",
    }
    return codecs[encoding.format].split()


def container_arguments(encoding: Encoding, finished: bool) -> list[str]:
    """Return the container's arguments. `finished` is false for a file that will be joined.

    A finished MP4 has its index first, so that it plays while it downloads.
    """
    arguments = ["-f", encoding.format.name]
    if finished:
        arguments += ["-metadata", f"{FFMPEG_FIELDS[encoding.format]}={SIGNATURE}"]
    if encoding.format == MP4:
        # Older ffmpeg would round the sound's length to a millisecond.
        arguments += ["-movie_timescale", "48000"]
        if finished:
            arguments += ["-movflags", "+faststart"]
        if finished and not encoding.edit_lists:
            # Without an edit list, the audio packets before time zero would delay the sound. The
            # `noise` filter adds no noise here, and only drops those packets.
            arguments += ["-use_editlist", "0", "-bsf:a", "noise=drop='lt(pts,0)'"]
    return arguments


def _h264(encoding: Encoding) -> str:
    settings = X264_SETTINGS[encoding.quality]
    # `stitchable` keeps the headers independent of the pictures, so that segments can be joined.
    parameters = [settings.parameters, "stitchable=1"]
    if not encoding.has_b_frames:
        parameters.append("bframes=0")
    if encoding.simple_h264 or encoding.loss or encoding.peak_mbps:
        parameters.append("cabac=1")  # The draft preset turns CABAC off, but it saves bytes.
    profile = "-profile:v main" if encoding.simple_h264 else ""
    limit = _rate_limit(encoding)
    crf = _crf(encoding, settings.crf, X264_COARSEST_CRF, X264_CRF_PER_HALVING)
    return (
        f"{_bt709(encoding, 'yuv420p')} -c:v libx264 -preset {settings.preset} {profile} "
        f"-x264-params {':'.join(parameters)} -crf {crf:.1f} "
        f"-maxrate {limit.mbps:g}M -bufsize {limit.buffer_mbit:g}M"
    )


def _rate_limit(encoding: Encoding) -> RateLimit:
    if peak := encoding.peak_mbps:
        return RateLimit(peak * (1 - BUFFER_SHARE), peak * BUFFER_SHARE)
    pixels = encoding.pixel_count
    is_hd = pixels <= HD_PIXELS and pixels * encoding.fps <= HD_PIXELS_PER_S
    return HD_LIMIT if is_hd else UHD_LIMIT


def _vp9(encoding: Encoding) -> str:
    settings = VP9_SETTINGS[encoding.quality]
    pixel_format = "yuva420p" if encoding.transparent else "yuv420p"
    crf = _crf(encoding, settings.crf, VP9_COARSEST_CRF, VP9_CRF_PER_HALVING)
    return (
        f"{_bt709(encoding, pixel_format)} -c:v libvpx-vp9 -deadline {settings.deadline} "
        f"-cpu-used {settings.speed} -row-mt 1 -b:v 0 -crf {round(crf)}"
    )


def _crf(encoding: Encoding, usual: int, coarsest: int, per_halving: int) -> float:
    """Return the CRF for the encoding's loss, lowered for a frame that is smaller than 1080p."""
    # Each halving of the frame's side divides the pixel count by 4.
    halvings = math.log2(TUNED_PIXELS / encoding.pixel_count) / 2
    return encoding.level(usual, coarsest) - per_halving * min(max(halvings, 0), MOST_HALVINGS)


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
