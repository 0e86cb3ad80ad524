"""Video frames against the RGBA of the same frames."""

from fractions import Fraction

import numpy as np
import pytest
from engine.stage import dressed

from fireworks_render.draw.frames import FrameFormat, draw_frames

CUES = (
    "at: 0, effect: peony, launch: false, position: [0.9, 0.8], color: red",
    "at: 0, effect: confetti, burst: 40, layer: 1",
    "at: 0, caption: OK, font: matrix, position: [0.2, 0.3]",
)
SKIES = [
    "'#203040'",
    "{gradient: [black, '#204070', '#805030'], stars: 50}",
    f"{{gradient: [{'black, white, ' * 40}]}}",
    "skyline.png",
]
# BT.709, as the standard gives it.
RED, BLUE = 0.2126, 0.0722


def frame(size, sky, rgba=True):
    planned = dressed(*CUES, top=f"size: {size}, background: {sky}")
    form = FrameFormat(*planned.scene.size, Fraction(30), True, rgba)
    (only,) = draw_frames(planned, form, [18], 2)
    return only


def converted(rgba):
    red, green, blue = np.moveaxis(rgba[..., :3] / 255, 2, 0)
    luma = RED * red + (1 - RED - BLUE) * green + BLUE * blue
    differences = np.array([(blue - luma) / (1 - BLUE), (red - luma) / (1 - RED)])
    chroma = differences.reshape(2, len(luma) // 2, 2, -1, 2).mean(axis=(2, 4))
    return np.concatenate([16 + 219 * luma.ravel(), 128 + 112 * chroma.ravel()])


@pytest.mark.parametrize("sky", SKIES)
@pytest.mark.parametrize("size", ["190x106", "640x360", "1302x1334"])
def test_yuv_is_the_rgb_to_within_their_rounding(size, sky):
    yuv, rgba = frame(size, sky)
    errors = yuv - converted(rgba)
    assert np.abs(errors).max() < 2
    assert abs(errors.mean()) < 0.3


@pytest.mark.parametrize("sky", SKIES)
def test_yuv_is_the_same_with_or_without_rgba(sky):
    assert np.array_equal(frame("318x182", sky).yuv, frame("318x182", sky, rgba=False).yuv)


def test_a_flat_sky_shows_no_seam_round_a_faint_spark():
    top = "size: 640x360, background: '#203040', look: {glow: 0, sky_flash: 0, smoke: 0}"
    planned = dressed("at: 0, effect: {burst: 200, speed: 0..900, brightness: 1e-5}", top=top)
    ((yuv, _),) = draw_frames(planned, FrameFormat(640, 360, Fraction(30), True, False), [15], 1)
    assert [len(set(plane)) for plane in np.split(yuv, [640 * 360, 640 * 450])] == [1, 1, 1]
