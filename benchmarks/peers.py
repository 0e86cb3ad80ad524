"""Against other renderers, and start-up."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measuring import (
    HERE,
    Row,
    at_least,
    at_most,
    fwrender,
    race,
    seconds,
    write_scene,
)

from fireworks_render.encode.codecs import X264_SETTINGS, encoder_threads
from fireworks_render.pipeline.request import cpu_count

FADE, HISTORY = HERE / "bench-fade.yaml", HERE / "bench-history.yaml"
SKIA = [sys.executable, HERE / "baseline" / "skia_show.py"]
CANVAS = ["node", HERE / "baseline" / "canvas_show.mjs", "history"]
VERYFAST = ["-preset", "veryfast", "-crf", "20"]


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        yield at_least("bench-fade, frames only", "Skia", *race(fwrender(FADE), SKIA, runs=5), 3.3)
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
    yield at_least(work, "Skia, our x264 settings", warm, skia_alike, 2.2)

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
    threads = encoder_threads(cpu_count())
    return f"-preset {preset} -crf {crf} -x264-params {parameters} -threads {threads}".split()
