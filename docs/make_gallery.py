"""Write docs/gallery.md and its pictures: `uv run docs/make_gallery.py`."""

from pathlib import Path
from typing import get_args

import numpy as np
from PIL import Image

import fireworks_render as fw
from fireworks_render import catalog
from fireworks_render.scene import builtin_effect
from fireworks_render.scene.model.scenery import PlaceName

DOCS = Path(__file__).parent
SIDE = 480
COLUMNS = 6
FIRES_AT = 2  # Seconds. This leaves time for a rocket to rise.
LATEST = 7  # Seconds. This leaves time for a stream to fill the frame.
LIT_LEVEL = 110
PLACES = get_args(PlaceName)
PLACE_SIZE = "1280x720"
PLACE_AT = 6.5  # Seconds

INTRODUCTION = """\
# Gallery

<!-- Written by docs/make_gallery.py. -->

Fire any of these effects with `{at: 2, effect: NAME}`. The cue's `color` changes its colour, and
`scale` changes its size. Any [emitter key](scene.md#emitter) on the cue replaces the effect's
value. To make an effect of your own, start from the most similar one:

```yaml
effects:
  silver-willow: {like: willow, color: "#dfe8ff", trails: {tint: "#6f86c8"}}
timeline:
  - {at: 2, effect: silver-willow}
```

No two shells are alike, and their small trailing sparks always turn gold and then red. For a
perfect sphere, set `lopsided: 0`, `missing: 0` and `speed_jitter: 0`. `torch` is a bare flame, for
a holder in your own picture. `hand-torch` and `lamp` include a holder.
"""


def page() -> str:
    names = catalog.effect_names()
    cells = [f"[![](gallery/{name}.jpg)<br>{name}](#{name})" for name in names]
    rows = [cells[start : start + COLUMNS] for start in range(0, len(cells), COLUMNS)]
    index = [" | " * (COLUMNS - 1), "|".join(["---"] * COLUMNS), *map(" | ".join, rows)]
    parts = sorted(catalog.effect_files().keys() - set(names))
    sections = [
        INTRODUCTION,
        "".join(f"| {row} |\n" for row in index),
        *(_section(name, f"![{name}](gallery/{name}.jpg)\n\n") for name in names),
        "# Places\n\nPut any show in one with `scenery: NAME`. See [Scenery](scenery.md).\n",
        *map(_place_section, PLACES),
        "# Building blocks\n\nThe effects above are made from these, which also work by name.\n",
        *(_section(name, "") for name in parts),
    ]
    return "\n".join(sections)


def _section(name: str, picture: str) -> str:
    lines = catalog.effect_source(name).splitlines(keepends=True)
    keys = "".join(f"    {line}" for line in lines if not line.startswith("description:"))
    listing = f"```yaml\neffects:\n  {name}:\n{keys}```\n"
    return f"## {name}\n\n{builtin_effect(name).description}\n\n{picture}{listing}"


def _place_section(name: str) -> str:
    description = catalog.place_recipe(name)["description"]
    return f"## {name}\n\n{description}\n\n![{name}](gallery/{name}.jpg)\n"


def place_picture(name: str) -> Image.Image:
    scene = {"size": PLACE_SIZE, "scenery": name, "timeline": [{"at": 0, "show": "celebration"}]}
    return Image.fromarray(fw.still({**scene, "seed": PLACES.index(name)}, PLACE_AT))


def picture(name: str) -> Image.Image:
    """The effect in full bloom: the last frame that has at least half its most lit pixels."""
    cue = {"at": FIRES_AT, "effect": name}
    scene = {"size": f"{SIDE}x{SIDE}", "fps": 20, "duration": LATEST, "seed": 3, "timeline": [cue]}
    frames = list(fw.frames(scene, start=FIRES_AT))
    lit = np.array([np.sum(frame.max(axis=2) > LIT_LEVEL) for frame in frames])
    return Image.fromarray(frames[np.flatnonzero(lit >= lit.max() / 2)[-1]])


if __name__ == "__main__":
    (DOCS / "gallery").mkdir(exist_ok=True)
    for effect in catalog.effect_names():
        picture(effect).save(DOCS / "gallery" / f"{effect}.jpg", quality=85, subsampling=0)
    for place in PLACES:
        place_picture(place).save(DOCS / "gallery" / f"{place}.jpg", quality=85, subsampling=0)
    (DOCS / "gallery.md").write_text(page(), encoding="utf-8")
