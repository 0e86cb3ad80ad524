from pathlib import Path

import pytest

SCENE = """\
size: 64x36
fps: 10
duration: 1
vars: {hue: gold}
timeline:
  - {at: 0.2, effect: peony, color: $hue, launch: false}
"""


@pytest.fixture(autouse=True)
def card(folder):
    """Each test starts with card.yaml in its folder."""
    Path("card.yaml").write_text(SCENE)
