"""A show in a place: against Skia's bare sparks, and against the same show in an open sky."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from pathlib import Path

from measuring import HERE, Row, at_least, at_most, fwrender, peak_megabytes, race, thread_seconds
from peers import SKIA, VERYFAST

SCENE = HERE / "bench-harbour.yaml"
SECONDS = 20
FRAMES = 600
SKIA_FRAMES = 300
OPEN_SKY = ("--scenery", "none")


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as temporary:
        out, other, still = (Path(temporary, name) for name in ("a.mp4", "b.mp4", "a.png"))
        show = fwrender(SCENE, out)
        ours, open_sky, skia = race(
            show, fwrender(SCENE, other, *OPEN_SKY), [*SKIA, other, *VERYFAST]
        )
        per_frame = 1000 * ours / FRAMES, 1000 * skia / SKIA_FRAMES
        yield at_least("a harbour show to MP4 (ms a frame)", "Skia's 5,000 sparks", *per_frame, 2)
        yield at_most("the same (s)", "an open sky", ours, open_sky, 1.5)
        yield at_most("its size (Mbps)", "the limit", out.stat().st_size * 8e-6 / SECONDS, 9.0, 1)
        yield at_most("its memory with ffmpeg (MB)", "the limit", peak_megabytes(show), 800.0, 1)
        threads = thread_seconds([*show, "--threads", 16])
        yield at_most(
            "its busiest thread of 16 (s)", "all CPU time", max(threads), sum(threads), 0.12
        )
        stills = (fwrender(SCENE, still, "--at", 10, *options) for options in ((), OPEN_SKY))
        yield at_most("a still of it (s)", "an open sky", *race(*stills, runs=5), 1.5)
