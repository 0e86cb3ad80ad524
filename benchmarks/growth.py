"""How time and memory grow with the job."""

from __future__ import annotations

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from features import write_names, write_photo, write_photos
from measuring import FFMPEG, Row, at_most, fwrender, peak_megabytes, race, seconds, write_scene

import fireworks_render as fw

CELEBRATION = {
    "duration": 14,
    "wind": 20,
    "background": {"gradient": ["#02030a", "#0b1030"], "stars": 200},
    "timeline": [{"at": 0.5, "show": "celebration"}],
}


def sparks(alive: int = 50_000, cues: int = 20, duration: int = 4, size: str = "720p") -> Any:
    """Steady streams that keep so many sparks alive."""
    stream = {"rate": alive / cues, "life": 1, "speed": "50..400", "gravity": 120, "size": 2.5}
    place = {"position": ["0.1..0.9", "0.2..0.7"], "brightness": 0.3}
    timeline = [{"at": -1, "effect": stream, **place} for _ in range(cues)]
    return {"size": size, "duration": duration, "timeline": timeline}


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        yield from _celebration(folder)
        few, many = (_milliseconds_a_frame(sparks(alive)) for alive in (50_000, 500_000))
        yield at_most("a frame of 500,000 particles (ms)", "of 50,000", many, few, 10)
        yield from _sequences(folder)
        usual = fwrender(write_scene(folder, "usual", sparks()))
        tenfold = {
            "500,000 particles": sparks(alive=500_000),
            "10x the cues": sparks(cues=200),
            "10x the duration": sparks(duration=40),
            "10x the pixels": sparks(size="4048x2276"),
        }
        for work, scene in tenfold.items():
            command, against = (
                fwrender(write_scene(folder, "large", scene)),
                "50,000 sparks, 720p, 4 s",
            )
            yield at_most(f"{work} (s)", against, *race(command, usual, runs=1), 10)
            yield at_most(f"{work} (MB)", against, *map(peak_megabytes, (command, usual)), 10)


def _sequences(folder: Path) -> Iterator[Row]:
    """Ten times the photos of a slideshow, and ten times the names of credits."""
    photo = write_photo(folder)

    def slideshow(count: int) -> dict[str, str]:
        return {"slideshow": str(write_photos(photo, folder / f"photos-{count}", count))}

    def credits(count: int) -> dict[str, str]:
        return {"credits": str(write_names(folder / f"names-{count}.txt", count))}

    for things, cue_for, few in (("photos", slideshow, 2), ("names", credits, 30)):
        commands = []
        for count in (10 * few, few):
            scene = {"size": "640x360", "fps": 10, "timeline": [{"at": 0, **cue_for(count)}]}
            commands.append(fwrender(write_scene(folder, f"{things}-{count}", scene)))
        work = f"{10 * few} {things}"
        yield at_most(f"{work} (s)", f"{few} {things}", *race(*commands, runs=1), 10)
        yield at_most(f"{work} (MB)", f"{few} {things}", *map(peak_megabytes, commands), 10)


def _milliseconds_a_frame(scene: Any) -> float:
    """Through the Python API, without start-up or the first frame's warm-up."""
    arrivals = [time.perf_counter() for _ in fw.frames(scene)]
    return 1000 * (arrivals[-1] - arrivals[0]) / (len(arrivals) - 1)


def _celebration(folder: Path) -> Iterator[Row]:
    scene, frames = write_scene(folder, "show", CELEBRATION), folder / "show.y4m"
    out = folder / "show.mp4"
    seconds(fwrender(scene, frames))
    x264 = [FFMPEG, "-v", "error", "-y", "-i", frames, "-preset", "veryfast", "-crf", "20", out]
    times = race(fwrender(scene), x264, runs=2)
    yield at_most("1080p celebration, frames only (s)", "x264 veryfast alone", *times, 1)
    frames.unlink()

    photo = ("--background", write_photo(folder))
    times = race(fwrender(scene, out, *photo), fwrender(scene, out, "--background", "#05070d"))
    yield at_most("the same to MP4 over a photo (s)", "a plain sky", *times, 1.15)

    long, short = (peak_megabytes(fwrender(scene, out, "--duration", s)) for s in (100, 10))
    yield at_most("peak memory with ffmpeg, 100 s (MB)", "10 s", long, short, 1.1)
    yield at_most("peak memory with ffmpeg, 100 s (MB)", "the limit", long, 700.0, 1)
