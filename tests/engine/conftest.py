import subprocess

import numpy as np
import pytest
from imageio_ffmpeg import get_ffmpeg_exe
from PIL import Image

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">%s</svg>'


@pytest.fixture(scope="session")
def props(tmp_path_factory):
    """A folder of the files that the tests' scenes name."""
    folder = tmp_path_factory.mktemp("props")

    def save(name, pixels, zoom=1):
        pixels = np.array(pixels, np.uint8).repeat(zoom, axis=0).repeat(zoom, axis=1)
        Image.fromarray(pixels).save(folder / name)

    red, green, blue, white = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255,) * 4
    save("sheet.png", [[red, green], [blue, white]], 8)
    save("logo.png", np.pad([[red, blue]], ((1, 1), (1, 1), (0, 0))), 20)
    save("veil.png", [[(100, 60, 20, 128)]], 8)
    save("skyline.png", [[(0, 0, 0, 0)] * 2, [(9, 9, 9, 255)] * 2], 54)
    save("blank.png", [[(0, 0, 0, 0)]], 8)
    save("black.png", [[(0, 0, 0)]], 8)
    save("photo.png", np.random.default_rng(1).integers(0, 256, (108, 108, 3)))
    (folder / "broken.png").write_bytes((folder / "photo.png").read_bytes()[:200])
    (folder / "line.svg").write_text(SVG % '<path d="M 0 0 L 100 100" stroke="red"/>')
    (folder / "empty.svg").write_text(SVG % "")
    source = ["-f", "lavfi", "-i", "testsrc2=s=64x64:r=10:d=1", "-loglevel", "error"]
    subprocess.run([get_ffmpeg_exe(), *source, folder / "clip.y4m"], check=True)
    return folder


@pytest.fixture(autouse=True)
def among_props(props, monkeypatch):
    monkeypatch.chdir(props)
