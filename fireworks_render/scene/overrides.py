"""Applying options such as `--size` and `--music`, which replace a scene's top-level keys."""

from collections.abc import Mapping
from contextlib import suppress

from fireworks_render.errors import SceneError
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.model.music_clock import is_song, with_song
from fireworks_render.scene.model.scene import Scene
from fireworks_render.scene.model.settings import Background
from fireworks_render.scene.syntax.nodes import Node, Scalar, Table, from_python
from fireworks_render.suggestions import near_match

# When one of these options is a single value, it replaces only this key of the scene's mapping.
PARTLY_OVERRIDDEN = {"trails": "mode"}


def with_overrides(root: Table, overrides: Mapping[str, object], context: Context) -> Table:
    """Return the scene's keys with the overrides applied. An override that is None is ignored."""
    written_music = root.get("music")
    for name, value in overrides.items():
        if name not in Scene.keys:
            raise SceneError(f"{name!r} cannot be overridden{near_match(name, Scene.keys)}")
        if value is None:
            continue
        node = from_python(value, f"--{name}", verbatim=True)
        written = root.get(name)
        if name in PARTLY_OVERRIDDEN and isinstance(written, Table) and isinstance(node, Scalar):
            node = written.updated(Table.holding(PARTLY_OVERRIDDEN[name], node))
        root = root.updated(Table.holding(name, node))
        is_new_background = name == "background" and overrides.get("scenery") is None
        if is_new_background and _replaces_scenery(node, context):
            root = root.without("scenery")
    song = root.get("music")
    is_replaced = song is not written_music
    # An option that gives only a file keeps the scene's other music keys, such as `volume`.
    if is_song(song, context) and is_replaced and isinstance(song, Scalar):
        root = root.updated(Table.holding("music", with_song(written_music, song, root, context)))
    return root


def _replaces_scenery(node: Node, context: Context) -> bool:
    """Whether a background is a picture, a video or transparent, none of which suits scenery."""
    with suppress(SceneError):  # Its problems are reported when the whole scene is read.
        background = Scene.keys["background"].kind.read(node, context)
        assert isinstance(background, Background)
        return bool(background.image or background.video or background.transparent)
    return False
