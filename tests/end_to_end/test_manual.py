"""The manual, the gallery and the example scenes are true to the product."""

import json
import re
import runpy
from pathlib import Path

import numpy as np
import pytest

import fireworks_render as fw
from fireworks_render.scene import TextCue, json_schema

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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


@pytest.mark.parametrize("mode", ["fade", "history", "hybrid", "none"])
def test_the_first_scene_shows_its_words_in_each_trail_mode(mode):
    path = ROOT / "scenes" / "happynewyear2022.yaml"
    scene = fw.load(path, size="480x270", trails=mode, scenery="none")
    words = scene.changed(timeline=tuple(c for c in scene.timeline if isinstance(c, TextCue)))
    lit_rows = np.flatnonzero((fw.still(words, at=3).max(axis=2) > 200).sum(axis=1) > 8)
    assert np.count_nonzero(np.diff(lit_rows) > 5) == 2  # The gaps between three lines.
