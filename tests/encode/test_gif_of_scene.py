"""GIFs of rendered fireworks."""

import numpy as np
from PIL import Image, ImageSequence

import fireworks_render as fw
from fireworks_render.media.ffmpeg import Ffmpeg, file_argument

SCENE = {
    "size": "320x180",
    "fps": 25,
    "background": {"gradient": ["#02030a", "#14204a"]},
    "timeline": [
        {"at": 0.2, "effect": "peony", "position": [0.35, 0.4], "color": "red", "launch": False},
        {"at": 0.6, "effect": "peony", "position": [0.6, 0.3], "color": "cyan", "launch": False},
    ],
}


def decode(path):
    with Image.open(path) as gif:
        return np.array([frame.convert("RGB") for frame in ImageSequence.Iterator(gif)])


def psnr_db(path, frames):
    return 10 * np.log10(255**2 / np.square(decode(path) - frames.astype(np.float32)).mean())


def test_every_unlit_pixel_of_every_frame_is_the_same_as_in_the_first(tmp_path):
    scene = fw.load(SCENE)
    fw.render(scene, tmp_path / "a.gif")
    frames, decoded = np.array(list(fw.frames(scene))), decode(tmp_path / "a.gif")
    is_unlit = (frames == frames[0]).all(axis=-1)
    assert (is_unlit[-1] & ~is_unlit.all(axis=0)).mean() > 0.1
    assert (decoded == decoded[0]).all(axis=-1)[is_unlit].all()


def test_it_is_smaller_than_ffmpegs_at_a_like_fidelity(tmp_path):
    scene, ours, theirs = fw.load(SCENE), tmp_path / "ours.gif", tmp_path / "theirs.gif"
    fw.render(scene, ours)
    frames = np.array(list(fw.frames(scene)))
    raw = ["-f", "rawvideo", "-pixel_format", "rgb24", "-s", "320x180", "-i", "pipe:0"]
    recipe = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"
    with Ffmpeg([*raw, "-filter_complex", recipe, file_argument(theirs)]) as ffmpeg:
        ffmpeg.write(frames)
    assert ours.stat().st_size < 0.85 * theirs.stat().st_size
    assert psnr_db(ours, frames) > psnr_db(theirs, frames) - 1.5
