"""The filter that zooms a slideshow's photos."""

import numpy as np
import pytest
from PIL import Image

from fireworks_render.draw.marks.zoom import ZoomingPicture

MARGIN = 40  # Texels.


def zoomed(texels, center, scale):
    """The pixels in rows and columns, and their bounds."""
    blocks, bounds = ZoomingPicture(texels, center, 1.25).blocks_at(scale)
    split = blocks.reshape(bounds.height // 4, bounds.width // 4, 4, 4, 4)
    return split.transpose(0, 3, 1, 4, 2).reshape(blocks.shape), bounds


@pytest.mark.parametrize("shape", [(30, 41), (17, 8), (1, 1)])
@pytest.mark.parametrize(("center", "scale"), [((50, 40), 1), ((33.3, 20.7), 0.93), ((-2, 3), 0.6)])
def test_it_agrees_with_pillows_bicubic_filter(shape, center, scale):
    texels = np.random.default_rng(1).integers(60, 200, (*shape, 4), np.uint8)
    pixels, (left, top, width, height) = zoomed(texels, center, scale)

    step = 1.25 / scale
    x = (left - center[0]) * step + shape[1] / 2 + MARGIN
    y = (top - center[1]) * step + shape[0] / 2 + MARGIN
    source = (x, y, x + width * step, y + height * step)
    for channel in range(4):
        plane = Image.fromarray(np.pad(texels[..., channel], MARGIN))
        expected = np.asarray(plane.resize((width, height), Image.Resampling.BICUBIC, source))
        assert np.abs(pixels[..., channel] - expected.astype(int)).max() <= 2


def test_an_opaque_photo_stays_opaque_and_keeps_its_area():
    pixels, _ = zoomed(np.full((50, 100, 4), 255, np.uint8), (60.2, 30.9), 0.9)
    assert (pixels[8:-8, 8:-8] == 255).all()
    assert pixels[..., 3].sum() / 255 == pytest.approx(50 * 100 * (0.9 / 1.25) ** 2, rel=0.005)
