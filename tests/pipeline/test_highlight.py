"""The scene key `highlight`."""

from pathlib import Path

import numpy as np
import pytest
from decoding import rgba_frames
from pipeline.scenes import tiny

import fireworks_render as fw


def test_animations_and_stills_show_the_highlight_and_videos_show_everything():
    scene = tiny(highlight="0.2..0.6")
    whole = np.stack(list(fw.frames(scene))).astype(int)
    results = fw.render(scene, "a.gif", "a.webp", "a.apng", "a.mp4", "a.png", "f/%d.png")
    assert [result.frames for result in results] == [4, 4, 4, 10, 1, 10]
    assert [result.highlight for result in results] == [(0.2, 0.6)] * 3 + [None] * 3
    assert np.abs(rgba_frames(Path("a.apng"))[..., :3] - whole[2:6]).max() <= 1
    assert np.abs(rgba_frames(Path("a.png"))[0, ..., :3] - whole[4]).max() <= 1


@pytest.mark.parametrize(
    ("keys", "options", "frames"),
    [
        ("", "", 4),
        ("", "--from 0", 10),
        ("", "--to 0.8", 8),
        ("", "--at 0.9", 1),
        ("", "--duration 0.5", 5),
        ("", "--duration 2", 4),
        ("loop: true", "", 10),
    ],
)
def test_options_and_loops_replace_the_highlight(fwrender, keys, options, frames):
    Path("a.yaml").write_text(
        f"size: 32x18\nfps: 10\nduration: 1\nhighlight: 200..600ms\n{keys}\n"
        "timeline: [{at: 0, effect: pop}]"
    )
    ran = fwrender(f"a.yaml -o a.apng {options}")
    assert len(rgba_frames(Path("a.apng"))) == frames
    assert ("the highlight, 0.2 to 0.6 s" in ran.err) == (frames == 4)


@pytest.mark.parametrize(
    ("passage", "message"),
    [
        ("0.5", "a start and an end"),
        ("0.6..0.2", "end after it starts"),
        ("0.5..3", "lasts 1 s"),
        ("-1..0.5", "within the clip"),
    ],
)
def test_a_wrong_highlight_is_refused(passage, message):
    with pytest.raises(fw.SceneError, match=message):
        fw.render(tiny(highlight=passage), "a.mp4")
