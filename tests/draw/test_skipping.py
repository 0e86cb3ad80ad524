"""Frames far apart are drawn from fresh starts, which must carry nothing over."""

from fractions import Fraction

from PIL import Image

import fireworks_render as fw
from fireworks_render.draw.frames import FrameFormat, draw_frames
from fireworks_render.show.plan import plan


def test_each_sprite_keeps_its_own_picture_after_a_skip(tmp_path):
    timeline = []
    for at, color in ((0, "red"), (10, "blue")):
        Image.new("RGBA", (8, 8), color).save(tmp_path / f"{color}.png")
        sprite = {"image": str(tmp_path / f"{color}.png")}
        effect = {"burst": 1, "size": 400, "blend": "normal", "trails": False, "sprite": sprite}
        timeline.append({"at": at, "effect": effect})
    planned = plan(fw.load({"size": "64x64", "timeline": timeline}))
    frames = draw_frames(planned, FrameFormat(64, 64, Fraction(10), False, True), [2, 102], 1)
    assert [frame.rgba[26, 32, :3].tolist() for frame in frames] == [[255, 0, 0], [0, 0, 255]]
