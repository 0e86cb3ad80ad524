"""Video frames against the RGBA of the same frames."""

from fractions import Fraction

import numpy as np
import pytest
from stage import dot, dressed

from fireworks_render.draw.frames import FrameFormat, draw_frames

pytestmark = pytest.mark.usefixtures("among_props")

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


def frame(size, sky, cues=CUES, rgba=True):
    planned = dressed(*cues, top=f"size: {size}, background: {sky}")
    form = FrameFormat(*planned.scene.size, Fraction(30), True, rgba)
    (only,) = draw_frames(planned, form, [18], 2)
    return only


def converted(rgba):
    """Luma, and the chroma of each of the four pixels that share a sample."""
    red, green, blue = np.moveaxis(rgba[..., :3] / 255, 2, 0)
    luma = RED * red + (1 - RED - BLUE) * green + BLUE * blue
    differences = np.array([(blue - luma) / (1 - BLUE), (red - luma) / (1 - RED)])
    fours = differences.reshape(2, len(luma) // 2, 2, -1, 2).transpose(0, 1, 3, 2, 4)
    return 16 + 219 * luma.ravel(), 128 + 112 * fours.reshape(-1, 4)


@pytest.mark.parametrize("sky", SKIES)
@pytest.mark.parametrize("size", ["190x106", "640x360", "1302x1334"])
def test_yuv_is_the_rgb_to_within_their_rounding(size, sky):
    yuv, rgba = frame(size, sky, CUES[1:])
    luma, chroma = converted(rgba)
    errors = yuv - np.concatenate([luma, chroma.mean(axis=1)])
    assert np.abs(errors).max() < 2
    assert abs(errors.mean()) < 0.3


@pytest.mark.parametrize("sky", SKIES)
def test_sparks_have_their_luma_and_the_chroma_of_their_own_pixels(sky):
    yuv, rgba = frame("640x360", sky)
    luma, chroma = converted(rgba)
    samples = yuv[len(luma) :]
    assert np.abs(yuv[: len(luma)] - luma).max() < 2
    assert (samples > chroma.min(axis=1) - 2).all()
    assert (samples < chroma.max(axis=1) + 2).all()


def test_a_thin_spark_keeps_more_colour_than_the_mean_would_leave():
    planned = dot("burst: 50, speed: 0..400, size: 9, brightness: 2, color: red")
    ((yuv, rgba),) = draw_frames(planned, FrameFormat(108, 108, Fraction(1), True, True), [1], 1)
    luma, chroma = converted(rgba)
    reddest = chroma.max(axis=1) > 200
    kept, own = yuv[len(luma) :][reddest] - 128.0, chroma[reddest] - 128
    assert kept.sum() > 0.8 * own.max(axis=1).sum() > 1.1 * own.mean(axis=1).sum()


@pytest.mark.parametrize("sky", SKIES)
def test_yuv_is_the_same_with_or_without_rgba(sky):
    assert np.array_equal(frame("318x182", sky).yuv, frame("318x182", sky, rgba=False).yuv)


def test_a_flat_sky_shows_no_seam_round_a_faint_spark():
    top = "size: 640x360, background: '#203040', look: {glow: 0, sky_flash: 0, smoke: 0}"
    planned = dressed("at: 0, effect: {burst: 200, speed: 0..900, brightness: 1e-5}", top=top)
    ((yuv, _),) = draw_frames(planned, FrameFormat(640, 360, Fraction(30), True, False), [15], 1)
    assert [len(set(plane)) for plane in np.split(yuv, [640 * 360, 640 * 450])] == [1, 1, 1]
