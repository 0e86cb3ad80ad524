"""Our GIF stage against ffmpeg's palette recipe, and gifski if on PATH, on the same frames."""

from __future__ import annotations

import math
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

import fireworks_render as fw
from fireworks_render.encode.gif.palette import SAMPLE_FRAMES, choose_palette
from fireworks_render.encode.gif.quality import GIF_LADDER
from fireworks_render.encode.gif.writer import GifWriter
from fireworks_render.media.ffmpeg import Ffmpeg, file_argument, input_file
from fireworks_render.pipeline.request import cpu_count

WIDTH, HEIGHT, FPS = 640, 360, 25
RAW_VIDEO = ["-f", "rawvideo", "-pixel_format", "rgba", "-s", f"{WIDTH}x{HEIGHT}", "-r", str(FPS)]
RECIPE = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"
STANDARD = GIF_LADDER[1]
# Each encoder's time is the least of this many runs.
RUNS = 2


def rows() -> list[dict[str, Any]]:
    """A row for each scene and encoder, with size, time and PSNR relative to ffmpeg's."""
    encoders = {"ffmpeg": with_ffmpeg, "fwrender": with_fwrender}
    if shutil.which("gifski"):
        encoders["gifski"] = with_gifski
    table = []
    with tempfile.TemporaryDirectory() as temporary:
        for name, scene in scenes(Path(temporary)).items():
            raw = Path(temporary, name, "frames.rgba")
            draw(scene, raw, pngs="gifski" in encoders)
            results = {encoder: measure(encode, raw) for encoder, encode in encoders.items()}
            baseline = results["ffmpeg"]
            for encoder, result in results.items():
                relative = {
                    "size_ratio": result["bytes"] / baseline["bytes"],
                    "time_ratio": result["seconds"] / baseline["seconds"],
                    "psnr_gain_db": result["psnr_db"] - baseline["psnr_db"],
                }
                facts = {"scene": name, "encoder": encoder, "MB": result["bytes"] / 1e6}
                table.append(facts | {"psnr_db": result["psnr_db"]} | relative)
    return table


def scenes(folder: Path) -> dict[str, Any]:
    """A busy show on a starry gradient, words on a flat sky, and a few shells over a picture."""
    picture = folder / "dusk.png"
    dusk().save(picture)
    shells = [("peony", 0.3), ("willow", 0.65), ("chrysanthemum", 0.45)]
    return {
        "celebration": {
            "duration": 8,
            "background": {"gradient": ["#02030a", "#14204a"], "stars": 200},
            "timeline": [{"at": 0.5, "show": "celebration", "until": 7}],
        },
        "words": Path(__file__).parents[1] / "scenes" / "happynewyear2022.yaml",
        "picture": {
            "duration": 6,
            "background": {"image": str(picture)},
            "timeline": [
                {"at": 1 + n, "effect": effect, "position": [x, 0.3]}
                for n, (effect, x) in enumerate(shells)
            ],
        },
    }


def dusk() -> Image.Image:
    """A stand-in for a photograph: a graded sky, clouds, textured hills and sensor grain."""
    random = np.random.default_rng(1)

    def blotches(across: int, down: int) -> NDArray[np.float64]:
        coarse = Image.fromarray(random.normal(size=(down, across)).astype(np.float32))
        return np.asarray(coarse.resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC))[..., None]

    y = np.linspace(0, 1, HEIGHT)[:, None, None]
    clouds = sum(blotches(3 << n, 5 << n) / 2**n for n in range(5))
    sky = [8, 16, 48] + y * [30, 40, 60] + y**4 * [330, 120, -60] + clouds * y * [16, 10, 9]
    land = [26, 34, 24] + blotches(40, 50) * [7, 6, 3] + blotches(240, 140) * 6
    ridge = 0.76 + 0.04 * blotches(7, 1) + 0.006 * blotches(60, 1)
    pixels = np.where(y < ridge, sky, land) + random.normal(0, 1.2, (HEIGHT, WIDTH, 3))
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def draw(scene: Any, raw: Path, pngs: bool) -> None:
    """Store the scene's frames as raw RGBA, and as the PNGs that gifski needs."""
    raw.parent.mkdir()
    with raw.open("wb") as file:
        for n, frame in enumerate(fw.frames(fw.load(scene, size=f"{WIDTH}x{HEIGHT}", fps=FPS))):
            picture = Image.fromarray(frame)
            file.write(picture.convert("RGBA").tobytes())
            if pngs:
                picture.save(raw.with_name(f"{n:04d}.png"), compress_level=1)


def stored_frames(raw: Path) -> NDArray[np.uint8]:
    return np.asarray(np.memmap(raw, np.uint8, "c")).reshape(-1, HEIGHT, WIDTH, 4)


def with_fwrender(raw: Path, gif: Path) -> None:
    frames = stored_frames(raw)
    samples = (frames[int((n + 0.5) * len(frames) / SAMPLE_FRAMES)] for n in range(SAMPLE_FRAMES))
    palette = choose_palette(samples, STANDARD, transparent=False)
    with GifWriter(gif, WIDTH, HEIGHT, Fraction(FPS), palette, STANDARD, cpu_count()) as writer:
        for frame in frames:
            writer.write(frame)


def with_ffmpeg(raw: Path, gif: Path) -> None:
    with Ffmpeg(
        [*RAW_VIDEO, "-i", file_argument(raw), "-filter_complex", RECIPE, file_argument(gif)]
    ):
        pass


def with_gifski(raw: Path, gif: Path) -> None:
    pngs = sorted(png.name for png in raw.parent.glob("*.png"))
    options = ["--quiet", "--fps", str(FPS), "--width", str(WIDTH), "--output", str(gif)]
    subprocess.run(["gifski", *options, *pngs], cwd=raw.parent, check=True)


def measure(encode: Callable[[Path, Path], None], raw: Path) -> dict[str, float]:
    gif = raw.with_name(f"{encode.__name__}.gif")
    seconds = math.inf
    for _ in range(RUNS):
        started = time.perf_counter()
        encode(raw, gif)
        seconds = min(seconds, time.perf_counter() - started)
    return {"bytes": gif.stat().st_size, "seconds": seconds, "psnr_db": psnr_db(raw, gif)}


def psnr_db(raw: Path, gif: Path) -> float:
    """Over red, green and blue of the whole clip."""
    frames = stored_frames(raw)
    shown = np.empty_like(frames[0])
    squared_error = 0.0
    decode = [*input_file(gif), "-vf", f"fps={FPS}", "-pix_fmt", "rgba", "-f", "rawvideo", "pipe:1"]
    with Ffmpeg(decode) as ffmpeg:
        for frame in frames:
            ffmpeg.read_into(shown)  # If the GIF ends early, its last frame stays on show.
            squared_error += np.square(shown[..., :3].astype(np.int32) - frame[..., :3]).mean()
        ffmpeg.read()
    return 10 * math.log10(255**2 * len(frames) / squared_error)
