"""The manual, the gallery and the example scenes are true to the product."""

import json
import re
import runpy
import shutil
import wave
from pathlib import Path

import numpy as np
import pytest
import yaml
from PIL import Image

import fireworks_render as fw
from fireworks_render.scene import json_schema
from fireworks_render.show.plan import plan

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SCENES = sorted((ROOT / "scenes").glob("*.yaml"))


def listings():
    for page in PAGES:
        found = re.findall(r"```yaml\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        yield from (pytest.param(text, id=f"{page.stem}-{n}") for n, text in enumerate(found))


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """A folder with the files that the manual's examples name."""
    folder = tmp_path_factory.mktemp("manual")
    Image.new("RGB", (32, 18)).save(folder / "harbour.jpg")
    shutil.copy(ROOT / "scenes" / "company-card-logo.svg", folder / "logo.svg")
    with wave.open(str(folder / "song.mp3"), "wb") as song:
        song.setparams((1, 1, 8000, 0, "NONE", ""))
        song.writeframes(bytes(8000 * 100))
    return folder


@pytest.mark.parametrize("listing", list(listings()))
def test_every_listing_is_a_valid_scene(listing, desk):
    keys = yaml.load(listing, yaml.BaseLoader)
    if "timeline" not in keys:
        listing += "timeline: [{at: 1, effect: peony}]\n"
    (desk / "scene.yaml").write_text(listing, "utf-8")
    assert plan(fw.load(desk / "scene.yaml")).duration > 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    broken = []
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        if not target.exists():
            broken.append(name)
        elif anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", line).lower().replace(" ", "-") for line in headings]
            broken += [f"{name}#{anchor}"] * (anchor not in slugs)
    assert broken == []


def test_the_gallery_is_current():
    page = runpy.run_path(str(ROOT / "docs" / "make_gallery.py"))["page"]()
    assert (ROOT / "docs" / "gallery.md").read_text("utf-8") == page


def test_the_schema_beside_the_scenes_is_current():
    assert json.loads((ROOT / "scenes" / "fwrender.schema.json").read_bytes()) == json_schema()


@pytest.mark.parametrize("path", SCENES, ids=lambda path: path.stem)
def test_every_scene_renders_from_start_to_end(path):
    size = "90x160" if "portrait" in path.read_text("utf-8") else "160x90"
    frames = np.array(list(fw.frames(fw.load(path, size=size, fps=5))), int)
    lit = (frames - frames.min(axis=0)).max(axis=(1, 2, 3)) > 60
    assert lit.mean() > 0.7


@pytest.mark.parametrize("mode", ["fade", "history", "hybrid", "none"])
def test_the_founding_scene_shows_its_words_in_each_trail_mode(mode):
    scene = fw.load(ROOT / "scenes" / "happynewyear2022.yaml", size="320x180", trails=mode)
    lit_rows = np.flatnonzero(
        (fw.still(scene, at=6.2).max(axis=2) > 150)[:, 40:280].sum(axis=1) > 8
    )
    assert np.count_nonzero(np.diff(lit_rows) > 5) == 2  # The gaps between three lines.
