import shutil

import numpy as np
import pytest
from decoding import ffmpeg
from PIL import Image

from fireworks_render import catalog


@pytest.fixture(scope="session")
def desk(tmp_path_factory):
    """A folder with the files that the manual's examples name."""
    folder = tmp_path_factory.mktemp("desk")
    dusk = np.linspace((10, 10, 40), (70, 40, 60), 36).astype(np.uint8)[:, None].repeat(64, axis=1)
    for name in ("harbour.jpg", "bay.jpg"):
        Image.fromarray(dusk).save(folder / name)
    Image.new("RGB", (32, 32), "teal").save(folder / "logo.png")
    (folder / "us").mkdir()
    for name in ("photo.jpg", "mia.jpg", "us/1.jpg", "us/2.jpg"):
        Image.new("RGB", (48, 64), "peru").save(folder / name)
    (folder / "names.txt").write_text("Ada\nGrace\n")
    Image.fromarray(dusk).save(folder / "our-street.jpg")
    mask = Image.new("RGB", (64, 36), "blue")
    mask.paste("black", (0, 27, 64, 36))
    mask.save(folder / "our-street-mask.png")
    shutil.copy(catalog.TEMPLATES / "company-card-logo.svg", folder / "logo.svg")
    drum = "aevalsrc=sin(600*t)*exp(-20*mod(t\\,0.5))/2:s=8000:d=100"
    ffmpeg("-f", "lavfi", "-i", drum, "-compression_level", "9", folder / "song.mp3")
    return folder
