from pathlib import Path

import pytest
from batches.cards import CARD

from fireworks_render.batches.executors import tasks


@pytest.fixture(autouse=True)
def card(folder):
    """Each test starts with card.yaml in its folder."""
    Path("card.yaml").write_text(CARD)


@pytest.fixture
def segments(monkeypatch):
    """The frames of each segment that is rendered in this process."""
    rendered, write_frames = [], tasks.write_frames

    def noting(targets, *rest):
        rendered.append(targets[0].frames)
        write_frames(targets, *rest)

    monkeypatch.setattr(tasks, "write_frames", noting)
    return rendered
