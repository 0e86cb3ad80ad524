from pathlib import Path
from typing import NamedTuple

import pytest

from fireworks_render.cli.app import run

SCENE = """\
size: 64x36
fps: 10
duration: 1
vars: {hue: gold}
timeline:
  - {at: 0.2, effect: peony, color: $hue, launch: false}
"""


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test works in a folder that holds only card.yaml."""
    monkeypatch.chdir(tmp_path)
    Path("card.yaml").write_text(SCENE)
    return tmp_path


@pytest.fixture
def fwrender(capsys):
    """Run a command line in this process."""

    def call(line):
        with pytest.raises(SystemExit) as ended:
            run(line.split())
        return Ran(ended.value.code or 0, *capsys.readouterr())

    return call
