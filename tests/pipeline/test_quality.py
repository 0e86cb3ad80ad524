"""What each quality costs and keeps."""

from pathlib import Path

import pytest
from decoding import rgba_frames

import fireworks_render as fw

SHOW = {"scenery": "harbour", "sound": False, "timeline": [{"at": -3, "show": "celebration"}]}


@pytest.mark.parametrize("name", ["a.mp4", "a.webm"])
def test_high_is_larger_than_standard_and_closer_to_the_frames(name):
    scene = fw.load(SHOW, size="256x144", duration=0.5)
    fw.render(scene, "drawn.y4m")
    drawn = rgba_frames(Path("drawn.y4m"))[..., 1].astype(int)
    sizes = []
    errors = []
    for quality in ("standard", "high"):
        (result,) = fw.render(scene, name, quality=quality)
        sizes.append(result.bytes)
        errors.append((rgba_frames(Path(name))[..., 1] - drawn).std())
    assert sizes[1] > 1.3 * sizes[0]
    assert errors[1] < errors[0]


def test_a_default_show_stays_under_9_mbps():
    (result,) = fw.render(fw.load(SHOW, duration=1), "a.mp4")
    assert (result.width, result.height) == (1920, 1080)
    assert result.bytes * 8 < 9_000_000
