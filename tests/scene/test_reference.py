"""The reference page and the JSON Schema agree with the loader."""

import json
import re
import runpy
from pathlib import Path

import pytest

from fireworks_render.scene import json_schema
from fireworks_render.scene.schema import MODELS, describe_keys

DOCS = Path(__file__).parents[2] / "docs"
EFFECT = "timeline: [{at: 0, effect: {like: peony, %s}}]"
CUE = "timeline: [{<<: {at: 0, effect: peony, until: 99}, %s}]"

# What an emitter key needs beside it.
NEEDED = {
    "emit_for": "rate: 1",
    "radius": "shape: circle",
    "box": "shape: rectangle",
    "cone_angle": "shape: cone",
    "size_easing": "end_size: 1",
    "color_easing": "end_color: red",
    "strobe_from": "strobe: 5",
    "core_at": "sprite: circle, core_color: red",
    **dict.fromkeys(("rotation", "spin", "flutter", "outline"), "sprite: square"),
}

# A scene around each mapping. What is merged in is what its keys need, unless they replace it.
SURROUNDINGS = {
    "Scene": "{<<: {timeline: [{at: 0, text: a}]}, %s}",
    "Background": "background: {%s}",
    "Background.fit": "background: {image: logo.png, %s}",
    "Background.focus": "background: {image: logo.png, %s}",
    "Background.dim": "background: {image: logo.png, %s}",
    "Scenery": "scenery: {<<: {place: city}, %s}",
    **{
        f"Scenery.{name}": "size: square\nscenery: {<<: {photo: street.jpg}, %s}"
        for name in ("photo", "mask", "night", "focus")
    },
    "Trails": "trails: {%s}",
    "Look": "look: {%s}",
    "Force": "forces: [{<<: {type: directional, strength: 1, radius: 9}, %s}]",
    "Music": "music: {<<: {file: song.mp3, bpm: 90}, %s}",
    "Music.beats": "music: {file: song.mp3, %s}",
    "Music.peak_at": "music: {%s}",
    "Cue": CUE,
    "EffectCue": CUE,
    "TextCue": CUE.replace("effect: peony", "text: ab"),
    "ImageCue": CUE.replace("effect: peony", "image: logo.png"),
    "CaptionCue": CUE.replace("effect: peony", "caption: a"),
    "CaptionPicture": "timeline: [{at: 0, caption: {<<: {image: logo.png}, %s}}]",
    "CaptionPicture.focus": "timeline: [{at: 0, caption: {image: logo.png, crop: auto, %s}}]",
    "SlideshowCue": CUE.replace("effect: peony", "slideshow: logo.png"),
    "CreditsCue": CUE.replace("effect: peony", "credits: [Ada]"),
    "ShowCue": CUE.replace("effect: peony", "show: calm"),
    "Launch": CUE % "launch: {%s}",
    "Repeat": CUE % "repeat: {<<: {count: 2}, %s}",
    "Waypoint": CUE % "path: [{<<: {at: 0, position: [0, 0]}, %s}]",
    "Trace": CUE % "path: {<<: {text: a, duration: 1}, %s}",
    "Trace.svg": CUE % "path: {duration: 1, %s}",
    "Emitter": "timeline: [{at: 0, effect: {<<: {burst: 1}, %s}}]",
    **{
        f"Emitter.{name}": f"timeline: [{{at: 0, effect: {{burst: 1, {needed}, %s}}}}]"
        for name, needed in NEEDED.items()
    },
    **{
        f"EffectCue.{name}": f"timeline: [{{at: 0, effect: {{burst: 1}}, {needed}, %s}}]"
        for name, needed in NEEDED.items()
    },
    "Child": EFFECT % "children: [{<<: {effect: pop, on: flight}, %s}]",
    "Sound": EFFECT % "sound: {<<: {name: hiss}, %s}",
    "SpriteSheet": EFFECT % "sprite: {<<: {image: sheet.png}, %s}",
    "EffectTrails": EFFECT % "trails: {%s}",
    **{name: EFFECT % f"{name.lower()}: {{%s}}" for name in ("Orbit", "Noise", "Floor")},
    "Outline": EFFECT % "sprite: circle, outline: {%s}",
}


def test_the_page_is_current():
    expected = runpy.run_path(str(DOCS / "make_reference.py"))["page"]()
    page = (DOCS / "scene.md").read_text(encoding="utf-8")
    assert page == expected, "run python docs/make_reference.py"
    headings = {
        title.lower().replace(" ", "-") for title in re.findall(r"^#+ (.*)", page, re.MULTILINE)
    }
    assert set(re.findall(r"\]\(#([\w-]+)\)", page)) <= headings


def test_the_pages_scene_loads(desk):
    page = (DOCS / "scene.md").read_text(encoding="utf-8")
    text = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)[0]
    assert desk.scene(text).timeline[-1].text == ("Cheers, World!",)


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.__name__)
def test_every_example_is_valid(desk, model):
    files = "logo.png sheet.png skyline.png harbour.jpg harbour.mp4 song.mp3 heart.svg"
    files += " street.jpg street-mask.png"
    for name in files.split():
        desk.write(name)
    desk.write("brand.yaml", "palettes: {}")
    desk.write("names.txt", "Ada")
    desk.write("song.beats", "1\n2")
    for name, key in describe_keys(model).items():
        around = SURROUNDINGS.get(f"{model.__name__}.{name}", SURROUNDINGS[model.__name__])
        assert desk.scene(around % f"{name}: {key.example}").timeline
        assert key.description.endswith(".")


def test_the_schema_is_json_whose_references_all_resolve():
    schema = json_schema()
    assert set(re.findall(r'"#/\$defs/(\w+)"', json.dumps(schema))) == set(schema["$defs"])
    assert schema["required"] == ["timeline"]
    assert "from" in schema["$defs"]["Launch"]["properties"]
    assert "launch" not in schema["$defs"]["CaptionCue"]["properties"]
