"""Against other renderers, and start-up."""

from __future__ import annotations

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measuring import (
    FFMPEG,
    HERE,
    Command,
    Row,
    at_least,
    at_most,
    fwrender,
    race,
    seconds,
    write_scene,
)

from fireworks_render.encode.codecs import X264_SETTINGS
from fireworks_render.pipeline.request import cpu_count

FADE, HISTORY = HERE / "bench-fade.yaml", HERE / "bench-history.yaml"
SKIA = [sys.executable, HERE / "baseline" / "skia_show.py"]
CANVAS = ["node", HERE / "baseline" / "canvas_show.mjs", "history"]
VERYFAST = ["-preset", "veryfast", "-crf", "20"]
INDEX_FIRST = ["-movflags", "+faststart"]


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        yield at_least("bench-fade, frames only", "Skia", *race(fwrender(FADE), SKIA, runs=5), 4)
        history, canvas = race(fwrender(HISTORY))[0], seconds(CANVAS)
        yield at_least("bench-history, frames only", "Node canvas", history, canvas, 20)
        yield from _to_mp4(folder)
        yield from _start_up(folder)


def _to_mp4(folder: Path) -> Iterator[Row]:
    ours, theirs, work = folder / "ours.mp4", folder / "theirs.mp4", "bench-fade to MP4"
    warm, skia, skia_alike = race(
        fwrender(FADE, ours), [*SKIA, theirs, *VERYFAST], [*SKIA, theirs, *_our_settings()]
    )
    yield at_least(work, "Skia, x264 veryfast CRF 20", warm, skia, 2.4)
    yield at_least(work, "Skia, our x264 settings", warm, skia_alike, 1) | {"target": "", "met": ""}

    frames = _frames_of(FADE, folder)
    seconds(_encode(frames, VERYFAST, theirs))
    against = "veryfast CRF 20 on our frames"
    sizes = (file.stat().st_size / 1e6 for file in (ours, theirs))
    yield at_most("its size (MB)", against, *sizes, 1.3)
    our_db, their_db = _psnr(ours, frames), _psnr(theirs, frames)
    verdict = {"ratio": "", "target": "within 0.3 dB", "met": our_db >= their_db - 0.3}
    yield at_most("its PSNR (dB)", against, our_db, their_db, 1) | verdict

    cold = min(
        seconds(fwrender(FADE, ours), FWRENDER_CACHE=str(folder / f"cache-{run}"))
        for run in range(3)
    )
    yield at_most("the extra time of a cold cache", "Skia's MP4", cold - warm, skia, 1.2)


def _start_up(folder: Path) -> Iterator[Row]:
    cues = [{"at": 0, "show": "celebration"}, {"at": 0, "effect": "torch", "until": "end"}]
    show = write_scene(folder, "ten-minutes", {"duration": 600, "timeline": cues})
    stills = (fwrender(show, folder / "still.png", "--at", at) for at in ("9:50", "0:10"))
    yield at_most("a still at 9:50", "a still at 0:10", *race(*stills), 1.5)


def _our_settings() -> list[str]:
    preset, crf, parameters = X264_SETTINGS["standard"]
    return (
        f"-preset {preset} -crf {crf} -x264-params {parameters} -threads {cpu_count() * 2}".split()
    )


def _frames_of(scene: Path, folder: Path) -> Path:
    seconds(fwrender(scene, folder / "frames.y4m"))
    return folder / "frames.y4m"


def _encode(frames: Path, settings: list[str], output: Path) -> Command:
    return [
        FFMPEG,
        "-v",
        "error",
        "-y",
        "-i",
        frames,
        "-c:v",
        "libx264",
        *settings,
        *INDEX_FIRST,
        output,
    ]


def _psnr(video: Path, frames: Path) -> float:
    # Both sides get the same tags, or ffmpeg would convert one to the other's colours.
    same = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709"
    graph = f"[0]{same}[a];[1]{same}[b];[a][b]psnr"
    command = [FFMPEG, "-i", video, "-i", frames, "-lavfi", graph, "-f", "null", "-"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return float(re.findall(r"average:(\S+)", report)[0])
