"""Reading outputs back, as a player would."""

import os
import re
import subprocess
from fractions import Fraction
from unittest import mock

import numpy as np
from PIL import Image, ImageSequence

from fireworks_render.media.ffmpeg import executable, input_file

# The packaged ffmpeg always judges, also when IMAGEIO_FFMPEG_EXE puts another under test.
with mock.patch.dict(os.environ, IMAGEIO_FFMPEG_EXE=""):
    JUDGE = executable()


def ffmpeg(*arguments):
    command = [JUDGE, "-hide_banner", "-y", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True)


def streams(path):
    """ffmpeg's description of each stream, by kind."""
    log = ffmpeg(*input_file(path), "-t", "0", "-f", "null", "-").stderr.decode(errors="replace")
    return dict(re.findall(r"Stream #0:\d.*?: (Video|Audio): (.*)", log.split("Stream mapping")[0]))


def raw_video(path, pixel_format):
    # ffmpeg's own VP9 decoder leaves the alpha out.
    decoder = ["-c:v", "libvpx-vp9"] if path.suffix == ".webm" else []
    output = (
        f"-fps_mode passthrough -sws_flags accurate_rnd+full_chroma_int -pix_fmt {pixel_format}"
    )
    decoded = ffmpeg(*decoder, *input_file(path), *output.split(), "-f", "rawvideo", "-")
    width, height = re.search(r"Video: .*?, (\d+)x(\d+)", decoded.stderr.decode()).groups()
    return np.frombuffer(decoded.stdout, np.uint8), int(width), int(height)


def rgba_frames(path):
    """(frames, height, width, 4)"""
    if path.suffix.lower() in (".mp4", ".webm", ".mov", ".y4m"):
        data, width, height = raw_video(path, "rgba")
        return data.reshape(-1, height, width, 4)
    with Image.open(path) as picture:
        return np.stack([np.asarray(f.convert("RGBA")) for f in ImageSequence.Iterator(picture)])


def over_black(rgba):
    return rgba[..., :3] * (rgba[..., 3:] / 255)


def samples(path):
    """(samples, 2) at 48 kHz"""
    data = ffmpeg(*input_file(path), "-map", "0:a", "-ar", "48000", "-f", "f32le", "-").stdout
    return np.frombuffer(data, np.float32).reshape(-1, 2)


def frame_times(path):
    """When each frame is shown, in seconds, as the file itself has it."""
    copied = ffmpeg(
        "-copyts", *input_file(path), "-map", "0:v", "-c", "copy", "-f", "framecrc", "-"
    )
    text = copied.stdout.decode()
    tick = Fraction(re.search(r"#tb 0: (\S+)", text)[1])
    return sorted(int(line.split(",")[2]) * tick for line in text.splitlines() if line[0] != "#")


def picture_types(path):
    """A letter for each frame: I, P or B."""
    log = ffmpeg(*input_file(path), "-vf", "showinfo", "-f", "null", "-").stderr.decode()
    return "".join(re.findall(r" type:([IPB]) ", log))
