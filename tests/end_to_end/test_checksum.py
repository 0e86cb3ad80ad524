"""Promise 1 across systems: a scene with everything but video has the same raw frames everywhere.

After a deliberate change of look, or a new version of a font, Pillow or resvg, renew the checksum
as the reference pictures are renewed.
"""

import os
import wave
from fractions import Fraction
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest
import yaml
from PIL import Image

from fireworks_render.draw.frames import FrameFormat, draw_frames
from fireworks_render.scene import load
from fireworks_render.show.plan import plan

pytestmark = pytest.mark.usefixtures("among_props")

CHECKSUM = Path(__file__).with_name("everything.sha256")
RATE = 16_000
SCENE = """
size: 320x180
duration: 8
fade_in: 0.5
fade_out: 1
wind: -10
music: song.wav
foreground: corner.png
forces: {type: vortex, strength: 40}
timeline:
  - {at: -1, show: music}
  - {at: 0, effect: hand-torch, position: [0.1, 0.9]}
  - {at: 0, effect: confetti}
  - {at: 0, effect: {rate: 9, speed: 200, size: 80, spin: 90, sprite: {image: photo.png}}}
  - {at: 0, effect: sparkler, path: {text: Zoë, font: script, duration: 2}}
  - {at: 1, snap: bar, text: Łukasz 新年 سلام, font: serif, weight: 500, position: [0.5, 0.6]}
  - {at: beat 8, text: "2027", font: matrix, color: rainbow, position: [0.3, 0.3]}
  - {at: 5, image: logo.svg, position: [0.7, 0.3], height: 300}
  - {at: 0, until: 3, slideshow: [photo.png, corner.png], position: [0.8, 0.25], height: 300}
  - {at: 3, caption: Happy 🎉 नमस्ते, shadow: true}
  - {at: 3, caption: {image: photo.png, crop: circle, border: gold}, position: [0.85, 0.7]}
"""
SETTINGS = (
    "scenery: harbour",
    "scenery: mountains",
    "{background: {image: photo.png, dim: 0.4}, scenery: {horizon: 0.7, water: true}}",
)


def write_files():
    """From whole numbers alone, so that they are the same on every system."""
    time = np.arange(9 * RATE)
    since_beat = time % (RATE // 2)
    drum = ((time * time * 7919 >> 5) % 2001 - 1000) * np.maximum(1500 - since_beat, 0) // 200
    bass = (time // (100 + time // (2 * RATE) % 3 * 15) % 2 * 2 - 1) * (2000 - since_beat // 5)
    with wave.open("song.wav", "wb") as song:
        song.setparams((1, 2, RATE, 0, "NONE", ""))
        song.writeframes(((drum + bass) * (1 + 2 * (time >= 4 * RATE))).astype("<i2").tobytes())
    y, x = np.mgrid[:60, :90]
    Image.fromarray(np.dstack([x * 2, y * 3, (x ^ y) * 2]).astype(np.uint8)).save("photo.png")
    Image.fromarray(np.dstack([x, y, y, (x + y > 130) * 255]).astype(np.uint8)).save("corner.png")
    disc = '<circle cx="5" cy="5" r="4" fill="oklch(0.7 0.2 30)"/>'
    Path("logo.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{disc}</svg>'
    )


def test_a_scene_with_everything_has_our_checksum(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files()
    checksum, form = sha256(), FrameFormat(320, 180, Fraction(10), True, True)
    for setting in SETTINGS:
        planned = plan(load(yaml.safe_load(SCENE) | yaml.safe_load(setting)))
        for frame in draw_frames(planned, form, range(2, 80, 5), 2):
            checksum.update(bytes(frame.yuv) + bytes(frame.rgba))
    if os.environ.get("FWRENDER_REGENERATE"):
        CHECKSUM.write_text(f"{checksum.hexdigest()}\n")
        pytest.fail("the checksum was written again; run without FWRENDER_REGENERATE")
    assert checksum.hexdigest() == CHECKSUM.read_text().strip()
