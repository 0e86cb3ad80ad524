from pathlib import Path

import pytest
from batch.cards import CARD

from fireworks_render.batches.executors import tasks


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test works in a folder that holds only card.yaml."""
    monkeypatch.chdir(tmp_path)
    Path("card.yaml").write_text(CARD)
    return tmp_path


@pytest.fixture
def stretches(monkeypatch):
    """The frames of each stretch that is rendered in this process."""
    rendered, shoot = [], tasks.shoot

    def noting(takes, *rest):
        rendered.append(takes[0].target.frames)
        shoot(takes, *rest)

    monkeypatch.setattr(tasks, "shoot", noting)
    return rendered
