"""The scenes that people start from all become an MP4 with light and sound in it."""

import re
from pathlib import Path

import pytest
from end_to_end.playing import SMALL, lit, played

import fireworks_render as fw
from fireworks_render import catalog
from fireworks_render.scene import builtin_effect

ROOT = Path(__file__).parents[2]
TEMPLATES = sorted(catalog.TEMPLATES.glob("*.yaml"))
# With a mask, the listings need no model.
PHOTO_WITH_MASK = r"scenery: {photo: \1, mask: our-street-mask.png}"


def listings():
    """The manual's YAML. The gallery's other listings are the effects' own files."""
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        for n, text in enumerate(re.findall(r"```yaml\n(.*?)```", page.read_text("utf-8"), re.S)):
            if "timeline" in text or page.stem != "gallery":
                yield pytest.param(text, id=f"{page.stem}-{n}")


@pytest.mark.parametrize("name", catalog.effect_names())
def test_an_effect_in_a_scene_of_one_line(name, tmp_path):
    (tmp_path / "scene.yaml").write_text(f"timeline: [{{at: 0, effect: {name}}}]")
    frames, sound = played(fw.load(tmp_path / "scene.yaml", **SMALL), tmp_path / "out.mp4")
    assert lit(frames, levels=10).any()
    assert sound is not None or not builtin_effect(name).sound


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: path.stem)
def test_a_template(path, tmp_path):
    opaque = {"background": "black"} if fw.load(path).background.transparent else {}
    frames, sound = played(fw.load(path, **SMALL, **opaque), tmp_path / "out.mp4")
    assert lit(frames).mean() > 0.7
    assert sound is not None


@pytest.mark.parametrize("listing", list(listings()))
def test_a_listing_of_the_manual(listing, desk, tmp_path):
    listing = re.sub(r"scenery: (our-street\.jpg|\$home)", PHOTO_WITH_MASK, listing)
    if not re.search("^timeline", listing, re.MULTILINE):
        listing += "timeline: [{at: 1, effect: peony}]\n"
    (path := desk / f"{tmp_path.name}.yaml").write_text(listing, "utf-8")
    opaque = {"background": "black"} if fw.load(path).background.transparent else {}
    frames, sound = played(fw.load(path, **SMALL, **opaque), tmp_path / "out.mp4")
    assert lit(frames).any()
    assert sound is not None or "music" not in listing
