import shutil
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest

from fireworks_render import catalog
from fireworks_render.preview import gallery
from fireworks_render.preview.project import PreviewArguments
from fireworks_render.preview.server import PreviewServer

PATIENCE_MS = 180_000  # The first frame may compile the kernels. Only a failure waits this long.
SCENE = """\
size: 160x90
fps: 10
duration: 6
vars: {name: Mia}
timeline:
  - {at: 2, effect: peony, color: red, launch: {rise: 1.5}}
  - {at: 3, text: $name, font: matrix, hold: 1}
"""
TEMPLATE = """\
# A tiny card. It is quick to draw.
vars:
  name: {sample: Sam}  # Who gets it.
  sender: ""
  color: red
  photo: ""
  focus: ""
size: 96x54
fps: 10
duration: 4
highlight: 1.6..2.4
timeline:
  # The words
  - {at: 0, effect: peony, color: $color}
  - {at: 1, text: $name, font: matrix, hold: 1, position: [0.5, 0.3]}
  - {at: 3, if: $sender, caption: $sender, fade: 0, position: [0.5, 0.8]}
  - {at: 0, if: $photo, caption: {image: $photo, crop: circle, focus: $focus}, fade: 0,
     position: [0.15, 0.7], height: 300}
"""


@pytest.fixture(autouse=True)
def card(folder):
    """Each test starts with card.yaml in its folder."""
    Path("card.yaml").write_text(SCENE)


@pytest.fixture(autouse=True)
def template(tmp_path_factory, monkeypatch):
    """The only template is `tiny`, and the gallery's pictures are small and start uncached."""
    folder = tmp_path_factory.mktemp("templates")
    (folder / "tiny.yaml").write_text(TEMPLATE)
    monkeypatch.setattr(catalog, "TEMPLATES", folder)
    monkeypatch.setattr(gallery, "cache_folder", lambda: folder)
    monkeypatch.setattr(gallery, "TEMPLATE_SHORT_SIDE_PX", 54)
    return folder / "tiny.yaml"


@pytest.fixture
def serve():
    """Start a preview on the loopback. Its `stop` ends it before the test does."""
    with ExitStack() as servers:

        def start(source="card.yaml", data=None, port=0, **options):
            stack = servers.enter_context(ExitStack())
            server = PreviewServer(PreviewArguments(source, data, options), port)
            stack.enter_context(server)
            threading.Thread(target=server.serve_forever, args=[0.01]).start()
            stack.callback(server.shutdown)
            server.stop = stack.close
            return server

        yield start


@pytest.fixture(scope="module")
def browser_context():
    playwright = pytest.importorskip("playwright.sync_api")
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("the preview's page needs Chromium on the PATH, as from apt install chromium")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program)
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
        context.set_default_timeout(PATIENCE_MS)
        yield context


@pytest.fixture
def visit(browser_context, serve):
    """Open the page of a new preview, and fail the test if its scripts raise an error."""
    page = browser_context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    # Drawing every place's picture for every test would be slow.
    page.route("**/gallery/{harbour,lake,city,mountains,none}", lambda route: route.abort())

    def open_page(*arguments, **options):
        page.server = serve(*arguments, **options)
        page.goto(page.server.url)
        page.wait_for_selector("body.drawn, body.broken, #templates a")
        return page

    yield open_page
    page.close()
    assert errors == []
