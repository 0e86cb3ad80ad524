import shutil
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest

from fireworks_render.preview.project import Project
from fireworks_render.preview.server import PreviewServer

SCENE = """\
size: 160x90
fps: 10
duration: 6
vars: {name: Mia}
timeline:
  - {at: 2, effect: peony, color: red, launch: {rise: 1.5}}
  - {at: 3, text: $name, font: matrix, hold: 1}
"""


@pytest.fixture(autouse=True)
def card(folder):
    """Each test starts with card.yaml in its folder."""
    Path("card.yaml").write_text(SCENE)


@pytest.fixture
def serve():
    """Start a preview of card.yaml, on a free port of the loopback."""
    with ExitStack() as stack:

        def start(data=None, **options):
            server = stack.enter_context(PreviewServer(Project("card.yaml", data, options), 0))
            threading.Thread(target=server.serve_forever, args=[0.01]).start()
            stack.callback(server.shutdown)
            return server

        yield start


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("the preview's page needs Chromium on the PATH, as from apt install chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)
