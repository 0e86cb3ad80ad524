"""The templates and places on offer, each with a picture that is drawn once and then cached."""

from __future__ import annotations

import hashlib
import io
import threading
from http import HTTPStatus
from pathlib import Path
from typing import get_args

from PIL import Image

from fireworks_render import catalog
from fireworks_render.cache_folder import cache_folder
from fireworks_render.pipeline import framing
from fireworks_render.pipeline.frame_arrays import still
from fireworks_render.pipeline.staging import staging
from fireworks_render.preview.choices import RefusedError
from fireworks_render.preview.outline import opening_time
from fireworks_render.scene.document import read_template
from fireworks_render.scene.model.scenery import PlaceName
from fireworks_render.show.plan import plan
from fireworks_render.source_digest import PACKAGE, source_digest

# The gallery starts with these templates, in this order. Any others follow.
TITLES = {
    "birthday": "Birthday",
    "wedding": "Wedding",
    "congratulations": "Congratulations",
    "new-year": "New Year",
    "christmas": "Christmas",
    "diwali": "Diwali",
    "eid": "Eid",
    "spring-festival": "Spring Festival",
    "card": "Your own words",
    "company-card": "Company card",
    "release": "Software release",
    "happynewyear2022": "New Year in dots",
    "overlay": "Overlay for a video",
}
TEMPLATE_SHORT_SIDE_PX = 400
PLACE_SIZE = "384x240"
PLACE_CUE = {"at": 0, "effect": "peony", "position": [0.62, 0.42], "scale": 0.4, "color": "gold"}
PLACE_MOMENT_S = 0.9
WEBP_QUALITY = 88
DIGEST_LENGTH = 16


def title_of(template: str) -> str:
    return TITLES.get(template) or template.replace("-", " ").capitalize()


def template_facts() -> list[dict[str, str]]:
    names = dict.fromkeys([*TITLES, *catalog.templates()])
    return [
        {"name": name, "title": title_of(name), "description": _first_sentence(name)}
        for name in names
        if name in catalog.templates()
    ]


def template_source(name: str) -> str:
    """What a command line must say to get this template, and not a user's file of that name."""
    if Path(name).is_file() or Path(f"{name}.yaml").is_file():
        return str(catalog.templates()[name])
    return name


class Gallery:
    """The gallery draws one picture at a time, to leave processor time for the card itself."""

    def __init__(self, fallback_folder: Path) -> None:
        """The pictures go in `fallback_folder` if there is no cache that can be written."""
        self._folder = (cache_folder() or fallback_folder) / "gallery"
        self._lock = threading.Lock()

    def picture(self, name: str) -> bytes:
        """A WebP picture of a template or a place."""
        if name not in (*catalog.templates(), *get_args(PlaceName), "none"):
            raise RefusedError(HTTPStatus.NOT_FOUND)
        self._folder.mkdir(exist_ok=True)
        path = self._folder / f"{name}.{_version()}.webp"
        with self._lock:
            if not path.exists():
                content = _draw(name)
                for outdated in self._folder.glob(f"{name}.*.webp"):
                    outdated.unlink(missing_ok=True)
                with staging([self._folder]) as (stage,):
                    (stage.finished / path.name).write_bytes(content)
            return path.read_bytes()


def _first_sentence(template: str) -> str:
    """Return the start of a description. Its other sentences are about the command line."""
    return catalog.template_description(template).split(". ")[0].removesuffix(".") + "."


def _version() -> str:
    """Return a hash that changes whenever the code, the catalogue or a template changes."""
    suffixes = (".py", ".yaml", ".svg")
    digests = source_digest(PACKAGE, suffixes) + source_digest(catalog.TEMPLATES, suffixes)
    return hashlib.sha256(digests.encode()).hexdigest()[:DIGEST_LENGTH]


def _draw(name: str) -> bytes:
    if name in catalog.templates():
        scene = read_template(name).bind()
        planned = plan(scene)
        size = framing.with_short_side(planned.aspect, TEMPLATE_SHORT_SIDE_PX)
        pixels = still(scene.changed(size=size), opening_time(planned))
    else:
        pixels = still(
            {"size": PLACE_SIZE, "scenery": name, "timeline": [PLACE_CUE]}, PLACE_MOMENT_S
        )
    encoded = io.BytesIO()
    Image.fromarray(pixels).save(encoded, "WEBP", quality=WEBP_QUALITY)
    return encoded.getvalue()
