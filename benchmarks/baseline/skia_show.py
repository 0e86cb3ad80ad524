"""The fade-trail baseline: the benchmark show drawn with Skia, the browsers' rasteriser.

Same workload as ../bench-fade.yaml, written the fast way: physics in NumPy, square dots, one
draw call per colour group. It has no glow, linear light or motion blur.

    pip install numpy skia-python imageio-ffmpeg     # Skia needs libegl1, libgl1, libfontconfig1
    python skia_show.py                              # frames only
    python skia_show.py out.mp4 -preset veryfast -crf 20
"""

import colorsys
import subprocess
import sys

import imageio_ffmpeg
import numpy as np
import skia

WIDTH, HEIGHT, FPS, SECONDS = 1920, 1080, 30, 10
BURSTS_PER_SECOND, SPARKS, GRAVITY, DRAG = 6, 500, 120.0, 0.907
ALPHA_GROUPS = 4


class Burst:
    def __init__(self, start: float, rng: np.random.Generator) -> None:
        angle = rng.uniform(0, 2 * np.pi, SPARKS)
        speed = 450 * np.sqrt(rng.random(SPARKS))
        self.start = start
        self.origin = np.array([WIDTH * rng.uniform(0.15, 0.85), HEIGHT * rng.uniform(0.15, 0.5)])
        self.velocity = np.c_[np.cos(angle), np.sin(angle)] * speed[:, None]
        self.life = np.sort(rng.uniform(1.2, 2.1, SPARKS))
        self.rgb = colorsys.hls_to_rgb(rng.random(), 0.65, 1)

    def points(self, age: float, sparks: np.ndarray) -> list[tuple[float, float]]:
        travel = (1 - np.exp(-DRAG * age)) / DRAG
        xy = self.origin + self.velocity[sparks] * travel + [0, GRAVITY / DRAG * (age - travel)]
        return list(map(tuple, xy.tolist()))

    def draw(self, canvas: skia.Canvas, now: float) -> None:
        age = now - self.start
        if not 0 < age < self.life[-1]:
            return
        paint = skia.Paint(AntiAlias=True, BlendMode=skia.BlendMode.kPlus, StrokeWidth=3.6)
        for sparks in np.array_split(np.flatnonzero(self.life > age), ALPHA_GROUPS):
            if not len(sparks):
                continue
            alpha = 1 - 0.7 * age / self.life[sparks].mean()
            paint.setColor4f(skia.Color4f(*self.rgb, alpha))
            canvas.drawPoints(skia.Canvas.kPoints_PointMode, self.points(age, sparks), paint)


def main(output: str | None = None, *x264_options: str) -> None:
    rng = np.random.default_rng(1)
    bursts = [Burst(i / BURSTS_PER_SECOND, rng) for i in range(SECONDS * BURSTS_PER_SECOND)]
    pixels = np.zeros((HEIGHT, WIDTH, 4), np.uint8)
    canvas = skia.Canvas(pixels, skia.kBGRA_8888_ColorType, skia.kPremul_AlphaType)
    canvas.clear(skia.Color(5, 7, 13))
    veil = skia.Color(5, 7, 13, round(255 * (1 - 0.89 ** (60 / FPS))))
    encoder = output and subprocess.Popen(
        [
            imageio_ffmpeg.get_ffmpeg_exe(),
            "-v",
            "error",
            "-y",
            "-f",
            "rawvideo",
            "-pix_fmt",
            "bgra",
            "-s",
            f"{WIDTH}x{HEIGHT}",
            "-r",
            str(FPS),
            "-i",
            "-",
            "-c:v",
            "libx264",
            *x264_options,
            "-pix_fmt",
            "yuv420p",
            output,
        ],
        stdin=subprocess.PIPE,
    )
    for frame in range(SECONDS * FPS):
        canvas.drawColor(veil)
        for burst in bursts:
            burst.draw(canvas, (frame + 1) / FPS)
        if encoder:
            encoder.stdin.write(pixels)
    if encoder:
        encoder.stdin.close()
        sys.exit(encoder.wait())


if __name__ == "__main__":
    main(*sys.argv[1:])
