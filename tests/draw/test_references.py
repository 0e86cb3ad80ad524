"""Small pictures of one behaviour each, and of a few effects as they are shipped.

To accept a change, run this file with FWRENDER_REGENERATE=1, and look at the new pictures. That run
fails, since it has compared nothing.
"""

import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from stage import dressed, picture, staged

FOLDER = Path(__file__).with_name("references")
TOLERANCE = 4  # Levels.

ARC = (
    "effect: dot, position: [0.1, 0.8], velocity: [800, -1300], gravity: 1800, size: 40, "
    "color: gold"
)
SHELL = "launch: false, position: [0.5, 0.45], scale: 1.1"
SHIPPED = "size: 216x216, trails: fade"
LAMP = "{burst: 1, life: 2, size: 60, brightness: 8, color: '#ff3346', position: [0.5, 0.35]}"
PLACES = ("harbour", "lake", "city", "mountains")
SCENES = {
    "fade": (ARC, "trails: {length: 2}"),
    "gradient": (ARC, "trails: {mode: history, length: 0.9}"),
    "segments": (f"{ARC}, trails: {{stroke: segments, points: 8}}", "trails: {length: 0.9}"),
    "ribbon": (ARC, "trails: {mode: history, length: 0.9, stroke: ribbon}"),
    "sphere": ("effect: dot, burst: 200, spread: sphere, speed: 450, size: 16", ""),
    "glow": ("effect: dot, size: 40, brightness: 30, color: '#ff3346'", "look: {glow: 1}"),
    "diamond": (
        "effect: dot, sprite: diamond, blend: normal, size: 700, rotation: 20, color: gold, "
        "core_color: red, outline: {width: 60, color: teal}",
        "",
    ),
    "caption": ("caption: Hi 27, font: matrix, height: 300, position: [0.5, 0.5]", ""),
    "peony": (f"effect: peony, color: '#ff1424', {SHELL}", SHIPPED),
    "chrysanthemum": (f"at: -0.2, effect: chrysanthemum, color: '#2858ff', {SHELL}", SHIPPED),
    "willow": (f"at: -1.4, effect: willow, {SHELL}", SHIPPED),
    "torch": ("effect: torch, scale: 2.2", SHIPPED),
    "words": (
        "at: -1, text: Hi, font: sans, launch: false, height: 500, position: [0.5, 0.5]",
        SHIPPED,
    ),
    "water": (f"effect: {LAMP}", "size: 216x216, scenery: {horizon: 0.5, water: 1}"),
    **{place: (f"at: 0.5, effect: {LAMP}", f"scenery: {place}") for place in PLACES},
}


@pytest.mark.parametrize("name", SCENES)
def test_a_picture_matches_its_reference(name, tmp_path):
    cue, top = SCENES[name]
    # The bare stage has a black background, which would replace a place's sky.
    planned = dressed(cue, top=top) if name in PLACES else staged(cue, top=top)
    actual = picture(planned, 1)
    path = FOLDER / f"{name}.png"
    if os.environ.get("FWRENDER_REGENERATE"):
        Image.fromarray(actual.astype(np.uint8)).save(path, optimize=True)
        pytest.fail(f"regenerated: look at {path}, and run again without FWRENDER_REGENERATE")
    expected = np.array(Image.open(path))
    difference = np.abs(actual - expected)
    if difference.max() > TOLERANCE:
        sheet = np.hstack([expected, np.minimum(8 * difference, 255), actual])
        Image.fromarray(sheet.astype(np.uint8)).save(report := tmp_path / f"{name}.png")
        pytest.fail(f"off by {difference.max()}; {report} has expected, difference and actual")
