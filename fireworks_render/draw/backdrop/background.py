"""What lies behind the light: a colour, a gradient, stars, a picture or a video."""

from __future__ import annotations

from collections.abc import Generator
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.draw.backdrop.dimmed_colors import restore_color
from fireworks_render.grids.layout import TILE, Layout
from fireworks_render.kernels.arrays import Bytes, Floats
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Color, rgb
from fireworks_render.kernels.memory import load_rgb
from fireworks_render.randomness import Rng
from fireworks_render.scene import Background, Rgba, Scene

LONGEST_SKIP_SECONDS = 2  # Further ahead in a video, seeking is quicker than decoding.
STAR_RADIUS = (1.0, 2.3)  # Units, from the faintest to the brightest.
STAR_LIGHT = (0.07, 1.0)  # Linear.
WARM_STAR, COOL_STAR = np.array([1, 0.84, 0.66]), np.array([0.7, 0.82, 1])


class Backdrop(NamedTuple):
    """Sky plus picture, in levels from 0 to 255."""

    sky: Floats  # [pixel row, channel]
    picture: Bytes  # [channel, pixel]; see `flattened`
    pictured: NDArray[np.bool_]  # [band, tile]: where the picture has anything


class Backdrops:
    """The backdrop of each frame. Only a video's changes."""

    def __init__(self, scene: Scene, layout: Layout, fps: Fraction) -> None:
        self._background, self._layout, self._fps = scene.background, layout, fps
        self._backdrop = still_backdrop(scene.background, layout, Rng().of(scene.seed, "stars"))
        self._video: Generator[Bytes] | None = None
        self._number = -1

    def at(self, number: int) -> Backdrop:
        """Frame numbers never go back."""
        if (path := self._background.video) and number != self._number:
            if self._video is None or number - self._number > LONGEST_SKIP_SECONDS * self._fps:
                self.close()
                self._video, self._number = self._play(path, number), number - 1
            planes = next(islice(self._video, number - self._number - 1, None))
            restore_color(planes, self._background.dim, _levels(self._background.color))
            self._backdrop = self._backdrop._replace(picture=flattened(planes))
            self._number = number
        return self._backdrop

    def _play(self, path: Path, first_frame: int) -> Generator[Bytes]:
        from fireworks_render.media.video import Framing, video_frames

        background, size = self._background, (self._layout.width, self._layout.height)
        framing = Framing(*size, background.fit, background.dim, _levels(background.color))
        return video_frames(path, framing, self._fps, first_frame)

    def close(self) -> None:
        if self._video:
            self._video.close()


def still_backdrop(background: Background, layout: Layout, rng: Rng) -> Backdrop:
    """All but a video's picture."""
    is_covered = bool(background.video or background.image)
    sky = _sky_rows(background, layout) * np.float32(not is_covered)
    picture = np.zeros((3, 0), np.uint8)
    pictured = np.full((layout.bands, layout.tiles), is_covered)
    if background.image:
        picture = flattened(_photo(background, layout))
    elif background.stars and not is_covered:
        picture = flattened(_stars(background, layout, rng))
        rows, columns = np.divmod(np.flatnonzero(picture.any(axis=0)), layout.tiles * TILE)
        pictured[rows // TILE, columns // TILE] = True
    return Backdrop(sky, picture, pictured)


def flattened(planes: Bytes) -> Bytes:
    """Planes as the compositor reads them: whole tiles wide, and an even number of rows."""
    spare = [(0, 0), (0, planes.shape[1] % 2), (0, -planes.shape[2] % TILE)]
    return (np.pad(planes, spare) if np.any(spare) else planes).reshape(len(planes), -1)


@helper
def sky_at(backdrop: Backdrop, y: int) -> Color:
    return rgb(backdrop.sky[y, 0], backdrop.sky[y, 1], backdrop.sky[y, 2])


@helper
def picture_at(backdrop: Backdrop, y: int, tile: int) -> Color:
    """A row of a tile that is `pictured`."""
    return load_rgb(backdrop.picture, (0, (y * backdrop.pictured.shape[1] + tile) * TILE))


def _sky_rows(background: Background, layout: Layout) -> Floats:
    colors = np.array([color[:3] for color in background.gradient or [background.color]]) * 255
    shares = np.arange(layout.bands * TILE) * (len(colors) - 1) / max(layout.height - 1, 1)
    rows = [np.interp(shares, np.arange(len(colors)), channel) for channel in colors.T]
    return np.stack(rows, axis=1).astype(np.float32) * np.float32(not background.transparent)


def _photo(background: Background, layout: Layout) -> Bytes:
    """The picture, dimmed, over the background's colour."""
    from PIL import Image

    from fireworks_render.media.pictures import fit_picture

    assert background.image
    pixels = fit_picture(background.image, layout.width, layout.height, background.fit)
    photo = Image.fromarray(pixels)
    if background.dim:
        dimmed = [round(level * (1 - background.dim)) for level in range(256)]
        photo = photo.point(3 * dimmed + list(range(256)))
    ground = Image.new("RGB", photo.size, _levels(background.color))
    ground.paste(photo, mask=photo)
    planes = np.stack([np.asarray(plane) for plane in ground.split()])
    return restore_color(planes, background.dim, _levels(background.color))


def _stars(background: Background, layout: Layout, rng: Rng) -> Bytes:
    """The levels that stars add to the sky. Most are faint, and they thin toward the horizon."""
    planes = np.zeros((3, layout.height, layout.width), np.uint8)
    draws = [
        [rng.between(0, 1, (star, purpose)) for purpose in range(4)]
        for star in range(background.stars)
    ]
    across, down, rank, warmth = np.array(draws).T
    x, y = across * layout.width, down * (0.55 + 0.45 * down) * layout.height
    rank = rank * rank * rank * rank
    true_radius = np.interp(rank, (0, 1), STAR_RADIUS) * layout.pixels_per_unit
    radius_squared = true_radius * true_radius + 1
    light = np.interp(rank, (0, 1), STAR_LIGHT) * (1 - 0.6 * down) * (1 - 1 / radius_squared)
    tint = COOL_STAR[:, None] + (WARM_STAR - COOL_STAR)[:, None] * warmth
    headroom = 255 * (
        1 - max(max(color[:3]) for color in background.gradient or [background.color])
    )

    reach = int(np.sqrt(radius_squared.max())) + 1
    for step_y, step_x in np.ndindex(2 * reach + 1, 2 * reach + 1):
        column, row = x.astype(int) + step_x - reach, y.astype(int) + step_y - reach
        off_x, off_y = column + 0.5 - x, row + 0.5 - y
        # The square root of the brush's profile, since levels are near the root of light.
        level = np.maximum(1 - (off_x * off_x + off_y * off_y) / radius_squared, 0) * np.sqrt(light)
        inside = (column >= 0) & (column < layout.width) & (row >= 0) & (row < layout.height)
        levels = (level * tint * headroom)[:, inside].astype(np.uint8)
        for plane, channel in zip(planes, levels, strict=True):
            np.maximum.at(plane, (row[inside], column[inside]), channel)
    return planes


def _levels(color: Rgba) -> tuple[int, ...]:
    return tuple(round(255 * channel) for channel in color[:3])
