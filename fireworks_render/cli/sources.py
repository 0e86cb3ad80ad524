"""Choosing what to render: a scene, a template, a card for --text, or a show for --music."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from fireworks_render import catalog
from fireworks_render.cli.options import SceneFlags
from fireworks_render.errors import SceneError, refusal

if TYPE_CHECKING:
    from fireworks_render.scene import Scene
    from fireworks_render.scene.card import CardText

# The show starts a second early, so that the first frame already has fireworks.
SONG_SHOW = {"scenery": "harbour", "timeline": [{"at": -1, "show": "music"}]}
SCENE_SUFFIXES = (".yaml", ".yml", ".json")
PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".webp", ".gif")
SONG_SUFFIXES = (".mp3", ".m4a", ".wav", ".flac", ".ogg", ".opus", ".aac")


def load_scene(scene: str | None, text: str | None, changes: SceneFlags) -> Scene:
    """Load the scene, or make a show for the song if only --music is given. Raises SceneError."""
    from fireworks_render.scene import load  # Importing this would slow --help down.

    variables = changes.variables()
    if scene is None and text is None:
        if changes.music is None:
            message = "give a scene, a template's name, --text or --music (see fwrender --help)"
            raise SceneError(message)
        show = load(SONG_SHOW, variables, **changes.overrides())
        return show.changed(name=Path(changes.music).stem)
    return load(choose_source(scene, text, changes), variables, **changes.overrides())


def choose_source(
    scene: str | None, text: str | None, changes: SceneFlags, *, has_data: bool = False
) -> str | CardText:
    """Return the named scene or the card for --text. Raise SceneError for both or neither."""
    from fireworks_render.scene.card import CardText  # Importing this would slow --help down.
    from fireworks_render.scene.syntax.nodes import VARIABLE_USE, variable_name

    if text is None:
        if scene is None:
            raise SceneError("give a scene, a template's name or --text")
        return scene
    if scene is not None:
        message = "this makes a card without a scene; to set the words of a scene, use --var"
        raise refusal("--text", message)
    if not text.strip():
        raise refusal("--text", "this is empty; give the words of the card")
    if "text" in changes.variables():
        raise refusal("--var", "--text also gives the words of the card; keep one of the two")
    names_in_text = {variable_name(use) for use in VARIABLE_USE.finditer(text)}
    is_set_by_var = not names_in_text.isdisjoint(changes.variables())
    return CardText(text, has_variables=has_data or is_set_by_var)


def refuse_non_scene(word: str, commands: Iterable[str]) -> None:
    """Explain a first argument that was meant as a command, a template, a greeting or a song."""
    path = Path(word)
    names = [*commands, *catalog.templates()]
    if path.suffix.lower() in SONG_SUFFIXES:
        raise refusal(
            word, f"this is a song, not a scene; try: fwrender --music {shlex.quote(word)}"
        )
    if path.suffix.lower() in PICTURE_SUFFIXES:
        card = f"fwrender --text Hello --scenery {shlex.quote(word)}"
        raise refusal(word, f"this is a picture, not a scene; try: {card}")
    is_like_a_file = word.startswith(("-", ".", "/")) or path.suffix.lower() in SCENE_SUFFIXES
    if is_like_a_file or word.strip().lower() in names or os.path.exists(word):  # noqa: PTH110
        return
    from fireworks_render.suggestions import near_file, near_match

    card = f"; for a card of these words, run: fwrender --text {shlex.quote(word)}"
    hint = ""
    if " " not in word:  # Several words are a greeting, and not a mistyped name.
        hint = near_match(word, names) or near_file(path)
    raise refusal(word, f"there is no such file, template or command{hint or card}")
