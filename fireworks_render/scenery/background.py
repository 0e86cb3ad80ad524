"""The scene's `background`: a colour, a gradient, stars, a picture or a video."""

from __future__ import annotations

from collections.abc import Generator
from fractions import Fraction
from itertools import islice

import numpy as np

from fireworks_render.grids.backdrop import Backdrop, flat_planes, tiles_in_use
from fireworks_render.grids.layout import TILE, Layout
from fireworks_render.kernels.arrays import Bytes, Floats
from fireworks_render.randomness import Rng
from fireworks_render.scene import Background, Scene
from fireworks_render.scenery.raster.exposure import dither
from fireworks_render.scenery.stars import SkyStars, add_stars

LONGEST_SKIP_SECONDS = 2  # To skip more of a video than this, seeking is quicker than decoding.
# These ranges run from the faintest star to the brightest.
STAR_RADIUS = (1.0, 2.3)  # Units.
STAR_LIGHT = (0.07, 1.0)  # Linear light.
WARM_STAR = np.array([1, 0.84, 0.66])
COOL_STAR = np.array([0.7, 0.82, 1])
# Toward the foot of the frame, stars become sparser and dimmer. At 0, neither would happen.
STAR_THINNING = 0.45
STAR_FADING = 0.6


class BackgroundFrames:
    """Gives the background of each frame. Only a video gives a new object for each frame."""

    def __init__(self, scene: Scene, layout: Layout, fps: Fraction) -> None:
        self._background = scene.background
        self._layout = layout
        self._fps = fps
        self._backdrop = _still_backdrop(scene, layout)
        self._video: Generator[Bytes] | None = None
        self._last_frame = -1

    def at(self, number: int) -> Backdrop:
        """Return the background of a frame. Frame numbers must never decrease."""
        if self._background.video and number != self._last_frame:
            if self._video is None or number - self._last_frame > LONGEST_SKIP_SECONDS * self._fps:
                self.close()
                self._video = self._play(number)
                self._last_frame = number - 1
            skipped = number - self._last_frame - 1
            planes = next(islice(self._video, skipped, None))
            self._backdrop = self._backdrop._replace(picture=flat_planes(planes))
            self._last_frame = number
        return self._backdrop

    def _play(self, first_frame: int) -> Generator[Bytes]:
        from fireworks_render.scenery.background_media import video_planes  # It loads Pillow.

        return video_planes(self._background, self._layout, self._fps, first_frame)

    def close(self) -> None:
        if self._video:
            self._video.close()


def _still_backdrop(scene: Scene, layout: Layout) -> Backdrop:
    """Make all of the background except a video's picture."""
    background = scene.background
    everywhere = np.ones((layout.bands, layout.tiles), bool)
    black = np.zeros((layout.bands * TILE, 3), np.float32)
    no_picture = np.zeros((3, 0), np.uint8)
    if background.video:
        return Backdrop(black, no_picture, everywhere)
    if background.image:
        from fireworks_render.scenery.background_media import picture_planes  # It loads Pillow.

        return Backdrop(black, flat_planes(picture_planes(background, layout)), everywhere)

    sky = black if background.transparent else _sky_rows(background, layout)
    # A gradient is rounded to integers before layers are drawn over it, so it is dithered here.
    is_dithered = background.gradient and (scene.scenery or scene.foreground)
    if not (background.stars or is_dithered):
        nowhere = ~everywhere
        return Backdrop(sky, no_picture, nowhere)
    planes = np.zeros((3, layout.height, layout.width), np.uint8)
    if is_dithered:
        planes[:] = sky.T[:, : layout.height, None] + dither(layout.height, layout.width)
        sky = black
    if background.stars:
        add_stars(planes, _stars(background, layout, Rng().of(scene.seed, "stars")))
    picture = flat_planes(planes)
    tiles_with_picture = tiles_in_use(picture.max(axis=0).reshape(-1, layout.tiles * TILE))
    return Backdrop(sky, picture, tiles_with_picture)


def _sky_rows(background: Background, layout: Layout) -> Floats:
    colors = np.array([color[:3] for color in background.gradient or [background.color]]) * 255
    positions = np.arange(layout.bands * TILE) * (len(colors) - 1) / max(layout.height - 1, 1)
    rows = [np.interp(positions, np.arange(len(colors)), channel) for channel in colors.T]
    return np.stack(rows, axis=1).astype(np.float32)


def _stars(background: Background, layout: Layout, rng: Rng) -> SkyStars:
    random_values = [
        [rng.between(0, 1, (star, purpose)) for purpose in range(4)]
        for star in range(background.stars)
    ]
    across, down, brightness, warmth = np.array(random_values).T
    brightness = brightness * brightness * brightness * brightness  # Most stars are faint.
    true_radius = np.interp(brightness, (0, 1), STAR_RADIUS) * layout.pixels_per_unit
    # A star is drawn at least a pixel wide, and is made fainter to make up for it.
    radius_squared = true_radius * true_radius + 1
    light = np.interp(brightness, (0, 1), STAR_LIGHT) * (1 - 1 / radius_squared)
    light *= 1 - STAR_FADING * down
    tint = COOL_STAR[:, None] + (WARM_STAR - COOL_STAR)[:, None] * warmth
    brightest_sky = max(max(color[:3]) for color in background.gradient or [background.color])
    return SkyStars(
        x=across * layout.width,
        y=down * (1 - STAR_THINNING + STAR_THINNING * down) * layout.height,
        radius=np.sqrt(radius_squared),
        # A display level is close to the square root of the light.
        peak=np.sqrt(light) * tint * 255 * (1 - brightest_sky),
    )
