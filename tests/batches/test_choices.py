"""Rows that choose their words, and leave cues out."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from decoding import rgba_frames
from PIL import Image

import fireworks_render as fw

CARD = """\
size: 96x54
fps: 5
duration: 10
vars: {photo: "", greeting: {by: $lang, en: Hi, de: Tag}}
timeline:
  - {at: 0, effect: torch}
  - {at: 2, caption: $greeting, until: 2.9, fade: 0}
  - {at: 7, if: $photo, caption: {image: $photo}, position: [0.2, 0.3], height: 400}
trails: none
"""
ROWS = [{"lang": "en"}, {"lang": "de"}, {"lang": "EN", "photo": "me.png"}]


@pytest.fixture(autouse=True)
def card(folder):
    Path("card.yaml").write_text(CARD)
    Image.new("RGB", (8, 8), "lime").save("me.png")


def test_rows_share_all_that_their_choices_agree_on(segments):
    fw.batch("card.yaml", ROWS, "{row}-{greeting}.mp4")
    made = Counter(frame for frames in segments for frame in frames)
    assert [made[frame] for frame in (0, 11, 30, 40)] == [1, 2, 1, 2]
    for name, row in zip(("1-Hi", "2-Tag", "3-Hi"), ROWS, strict=True):
        alone = np.array(list(fw.frames(fw.load("card.yaml", row))), int)
        assert np.abs(rgba_frames(Path(f"{name}.mp4"))[..., :3] - alone).mean() < 3


def test_a_cell_replaces_a_choice_unless_it_is_empty():
    rows = [{"lang": "de", "greeting": "Moin"}, {"lang": "de", "greeting": ""}]
    done = fw.batch("card.yaml", rows, "{greeting}.png", at=0)
    assert [list(row.outputs) for row in done.rows] == [["Moin.png"], ["Tag.png"]]
    assert [row.variables["greeting"] for row in done.rows] == ["Moin", "Tag"]


def test_no_match_names_the_row():
    with pytest.raises(fw.SceneError, match="row 4: 'greeting' has no value for 'fr'"):
        fw.batch("card.yaml", [*ROWS, {"lang": "fr"}], "{row}.mp4")
