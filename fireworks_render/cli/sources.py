"""What to render: a scene, a template, or with neither a card of --text or a show to --music."""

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

SONG_SHOW = {"scenery": "harbour", "timeline": [{"at": -1, "show": "music"}]}
SCENE_SUFFIXES = (".yaml", ".yml", ".json")
PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".webp", ".gif")
SONG_SUFFIXES = (".mp3", ".m4a", ".wav", ".flac", ".ogg", ".opus", ".aac")


def load_scene(scene: str | None, text: str | None, changes: SceneFlags) -> Scene:
    """Raises SceneError."""
    from fireworks_render.scene.document import load, read_template

    variables, overrides = changes.variables(), changes.overrides()
    if scene is not None and text is not None:
        raise refusal("--text", "this makes a card with no scene; set a scene's words with --var")
    if scene is not None:
        return load(scene, variables, **overrides)
    if text is not None:
        if not text.strip():
            raise refusal("--text", "this is empty; give the card's words")
        if "text" in variables:
            raise refusal("--var", "--text gives the card's words too; keep one of them")
        lines = text.replace("\\n", "\n")  # A shell passes \n on as two characters.
        return read_template("card").bind(variables | {"text": lines}, **overrides)
    if changes.music is None:
        raise SceneError("give a scene, a template's name, --text or --music (see fwrender --help)")
    return load(SONG_SHOW, variables, **overrides).changed(name=Path(changes.music).stem)


def refuse_non_scene(word: str, commands: Iterable[str]) -> None:
    """Explain a first argument that was meant as a command, a template, a greeting or a song."""
    path, names = Path(word), [*commands, *catalog.templates()]
    if path.suffix.lower() in SONG_SUFFIXES:
        raise refusal(
            word, f"this is a song, not a scene; try: fwrender --music {shlex.quote(word)}"
        )
    if path.suffix.lower() in PICTURE_SUFFIXES:
        card = f"fwrender --text Hello --background {shlex.quote(word)}"
        raise refusal(word, f"this is a picture, not a scene; try: {card}")
    is_like_a_file = word.startswith(("-", ".", "/")) or path.suffix.lower() in SCENE_SUFFIXES
    if is_like_a_file or word.strip().lower() in names or os.path.exists(word):  # noqa: PTH110
        return
    from fireworks_render.scene.problems import near_match
    from fireworks_render.scene.syntax.hints import near_file

    card = f"; for a card of these words, run: fwrender --text {shlex.quote(word)}"
    hint = (near_match(word, names) or near_file(path)) if " " not in word else ""
    raise refusal(word, f"there is no such file, template or command{hint or card}")
