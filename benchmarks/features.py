"""What each feature costs, as a ratio to the same scene without it.

Each is timed at 360p and 4K, sparse and dense, through the command (whole process) and through
`fw.render` (in this process, so without start-up). Frames go to the null device unless the feature
is a format or sound.
"""

from __future__ import annotations

import contextlib
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from measuring import FFMPEG, Row, fwrender, seconds, write_scene
from PIL import Image

import fireworks_render as fw

SECONDS = 2
MASK_SKY = (0, 0, 255)
MASK_WALL = (128, 0, 0)
LOADS = {
    "360p sparse": ("640x360", 100),
    "360p dense": ("640x360", 3000),
    "4K sparse": ("3840x2160", 100),
    "4K dense": ("3840x2160", 3000),
}


class Feature(NamedTuple):
    scene: dict[str, Any] = {}  # noqa: RUF012 (never changed)
    effect: dict[str, Any] = {}  # noqa: RUF012
    cues: tuple[dict[str, Any], ...] = ()
    output: str = "-"


def write_photo(folder: Path) -> Path:
    """Twelve megapixels of dusky, grainy picture, as from a phone."""
    random = np.random.default_rng(1)
    photo = np.zeros((3000, 4000, 3), np.float32)
    for side, depth in ((6, 70), (60, 22), (1000, 12)):
        layer = Image.fromarray(random.integers(0, depth, (side, side, 3), np.uint8))
        photo += np.asarray(layer.resize((4000, 3000), Image.Resampling.BICUBIC))
    path = folder / "photo.jpg"
    # The comment differs in each run, so that no earlier run has left this photo in the cache.
    Image.fromarray(photo.astype(np.uint8)).save(path, quality=90, comment=folder.name)
    return path


def write_photos(photo: Path, folder: Path, count: int) -> Path:
    """A folder with copies of a photo."""
    folder.mkdir()
    for number in range(count):
        shutil.copy(photo, folder / f"{number}.jpg")
    return folder


def write_names(path: Path, count: int) -> Path:
    path.write_text("\n".join(f"Contributor {number}" for number in range(count)))
    return path


def write_mask(folder: Path) -> Path:
    """A mask for the photo, with sky above a row of buildings of different heights."""
    mask = np.full((300, 400, 3), MASK_SKY, np.uint8)
    for left in range(0, 400, 50):
        roof = 180 + left % 150 // 3
        mask[roof:, left : left + 50] = MASK_WALL
    Image.fromarray(mask).save(folder / "mask.png")
    return folder / "mask.png"


def features(folder: Path) -> dict[str, Feature]:
    photo = write_photo(folder)
    photos = write_photos(photo, folder / "photos", 2)
    names = write_names(folder / "names.txt", 6)
    street = {"photo": str(photo), "mask": str(write_mask(folder))}
    sprite = folder / "sprite.png"
    video = folder / "clip.mp4"
    Image.radial_gradient("L").point(lambda level: 255 - level).convert("RGBA").save(sprite)
    source = f"testsrc2=size=1920x1080:duration={SECONDS}"
    seconds([FFMPEG, "-v", "error", "-f", "lavfi", "-i", source, "-pix_fmt", "yuv420p", video])
    words = {"at": 0, "text": "Season's greetings"}
    shore = {"horizon": 0.7, "water": True}
    formats = ("mp4", "gif", "webm", "mov", "webp", "apng")
    return {
        "plain": Feature(),
        **{f"trails: {mode}": Feature({"trails": mode}) for mode in ("history", "hybrid", "none")},
        "smoke": Feature({"look": {"smoke": 1}}, {"smoke": 1}),
        "noise": Feature(effect={"noise": {"strength": 90, "octaves": 2}}),
        "forces": Feature({"forces": [{"type": "vortex", "strength": 200}]}),
        "sprites": Feature(effect={"sprite": {"image": str(sprite)}, "size": 12}),
        "normal blend": Feature(effect={"sprite": "circle", "blend": "normal"}),
        "text": Feature(cues=(words,)),
        "caption": Feature(cues=({"at": 0, "caption": "Season's greetings"},)),
        "photo": Feature({"background": str(photo)}),
        "video": Feature({"background": str(video)}),
        "harbour": Feature({"scenery": "harbour"}),
        "mountains": Feature({"scenery": "mountains"}),
        "photo with water": Feature({"background": str(photo), "scenery": shore}),
        "video with water": Feature({"background": str(video), "scenery": shore}),
        "photo as the place": Feature({"scenery": street}),
        "slideshow": Feature(cues=({"at": 0, "slideshow": str(photos)},)),
        "credits": Feature(cues=({"at": 0, "credits": str(names), "fade": 0.1},)),
        "torch": Feature(cues=({"at": -1, "effect": "hand-torch"},)),
        "portrait": Feature(cues=({"at": 0, "caption": {"image": str(photo), "crop": "circle"}},)),
        "fades": Feature({"fade_in": 1, "fade_out": 1}),
        "loop": Feature({"loop": True}),
        **{name: Feature(output=f"out.{name}") for name in formats},
        "png sequence": Feature(output="%03d.png"),
        "mov with alpha": Feature({"background": "transparent"}, output="out.mov"),
        "mp4 with sound": Feature(effect={"sound": "burst"}, output="out.mp4"),
    }


def rows() -> Iterator[Row]:
    """Seconds for the plain scene, and ratios to it for the rest, as command / API."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        all_features = features(folder)
        plain = _times(all_features.pop("plain"), folder)
        yield {"feature": "plain"} | {
            load: "{:.2f} s / {:.2f} s".format(*plain[load]) for load in LOADS
        }
        for name, feature in all_features.items():
            times = _times(feature, folder)
            yield {"feature": name} | {
                load: "{:.1f} / {:.1f}".format(*times[load] / plain[load]) for load in LOADS
            }


def _times(feature: Feature, folder: Path) -> dict[str, np.ndarray]:
    """The seconds of each load, through the command and through the API."""
    output = feature.output if feature.output == "-" else folder / feature.output
    # A tiny render compiles the feature's kernels, and loads them into this process.
    _in_process(write_scene(folder, "scene", _scene(feature, "64x36", stars=1)), output)
    times = {}
    for load, (size, stars) in LOADS.items():
        scene = write_scene(folder, "scene", _scene(feature, size, stars))
        times[load] = np.array([seconds(fwrender(scene, output)), _in_process(scene, output)])
    return times


def _scene(feature: Feature, size: str, stars: int) -> dict[str, Any]:
    shell = {"burst": stars, "spread": "sphere", "speed": 520, "drag": 1.4, "gravity": 80}
    shell |= {"life": "1.4..2", "size": 4, "brightness": 2, **feature.effect}
    volley = {"at": -1, "effect": shell, "position": ["0.2..0.8", "0.25..0.55"]}
    volley["repeat"] = {"count": 4 * SECONDS + 4, "every": 0.25}
    timeline = [volley, *feature.cues]
    plain = {"size": size, "fps": 25, "duration": SECONDS, "look": {"smoke": 0}}
    return {**plain, "timeline": timeline, **feature.scene}


def _in_process(scene: Path, output: object) -> float:
    began = time.perf_counter()
    with Path(os.devnull).open("w") as nowhere, contextlib.redirect_stdout(nowhere):
        fw.render(scene, str(output))
    return time.perf_counter() - began
