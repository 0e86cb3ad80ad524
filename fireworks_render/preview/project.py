"""The scene and data that are being previewed, and what the page's choices make of them."""

from __future__ import annotations

import os
import re
import shlex
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from fireworks_render.batches.batch_request import BatchOptions, BatchRequest
from fireworks_render.batches.checking import check_batch
from fireworks_render.encode.formats import PNG, Encoding
from fireworks_render.errors import Problem, SceneError, refusal
from fireworks_render.pipeline import framing
from fireworks_render.pipeline.plans import plan_each_size
from fireworks_render.pipeline.request import Request, read_request
from fireworks_render.pipeline.watching import Watcher
from fireworks_render.scene import Document, PixelSize, read
from fireworks_render.scene.card import CardText
from fireworks_render.show.plan import Plan

SHORT_SIDE_PX = 540  # Sharp beside an editor, and quick enough to play on two cores.


@dataclass(frozen=True)
class Choices:
    """What has been set on the page. What has not comes from the row, the options or the scene."""

    size: str | None = None
    seed: str | None = None
    row: int = 0  # From 0.
    variables: Mapping[str, str] = field(default_factory=dict)


class View(NamedTuple):
    """A scene as the page shows it."""

    plan: Plan
    encoding: Encoding
    request: Request


class Loaded(NamedTuple):
    """With problems there is no view, but the page may still get fields with which to mend them."""

    view: View | None
    controls: dict[str, Any]
    problems: Sequence[Problem] = ()


class Project:
    """Reads files, and never writes one. Not for several threads at once."""

    def __init__(self, source: str | CardText, data: str | None, options: BatchOptions) -> None:
        self._source, self._data, self._options = source, data, options
        self._watcher = Watcher(Path(name) for name in (source, data) if isinstance(name, str))
        self._name = source if isinstance(source, str) else "card"
        self._read: tuple[Document, BatchRequest | None] | None = None
        self._saves = 0

    def saves(self) -> int:
        """How many times its files have been seen to change."""
        if self._watcher.has_changed():
            self._saves, self._read = self._saves + 1, None
        return self._saves

    def read(self) -> tuple[Document, BatchRequest | None]:
        """Raises SceneError."""
        if self._read is None:
            has_rows = self._data is not None or self._options.get("seeds") is not None
            batch = None
            if has_rows:
                batch = check_batch(
                    self._source, self._data, [], self._options, check_outputs=False
                )
            self._read = batch.document if batch else read(self._source), batch
        return self._read

    def load(self, choices: Choices) -> Loaded:
        controls: dict[str, Any] = {}
        try:
            with self._watcher.noting_problems():
                return Loaded(self._view(choices, controls), controls)
        except SceneError as error:
            return Loaded(None, controls, error.problems)

    def _view(self, choices: Choices, controls: dict[str, Any]) -> View:
        """Fills `controls` as far as it gets."""
        document, batch = self.read()
        variables = {name: str(value) for name, value in (self._options.get("vars") or {}).items()}
        overrides = dict(self._options.get("overrides") or {})
        if batch:
            index = min(choices.row, len(batch.rows) - 1)
            row = batch.rows[index]
            variables = batch.scene_variables(row) | dict(row.displayed)
            overrides["seed"] = batch.seed(row) or overrides.get("seed")
            controls |= {"row": index, "rows": len(batch.rows)}
        variables |= {k: v for k, v in choices.variables.items() if k in document.variables}
        overrides |= {k: v for k, v in (("size", choices.size), ("seed", choices.seed)) if v}
        controls |= {
            "name": self._name,
            "variables": document.variables | document.chosen(variables) | variables,
        }

        self._refuse_distant_files(choices.variables)
        if batch:
            typed = {k: v for k, v in choices.variables.items() if k in document.variables}
            scene = batch.scene_for(row, typed, overrides)
        else:
            scene = document.bind(variables, plain=None, **overrides)
        self._watcher.follow(scene.files)
        request = read_request(scene, [], {"mute": self._options.get("mute", False)})
        (planned,) = plan_each_size(scene, request)
        changed = {k: v for k, v in variables.items() if v != document.variables[k]}
        controls |= {"seed": scene.seed, "command": self._command(planned, changed, overrides)}
        size = framing.frame_size(planned, PNG)
        is_exact = overrides.get("size") is not None and isinstance(scene.size, PixelSize)
        if min(size) > SHORT_SIDE_PX and not is_exact:
            size = framing.with_short_side(planned.aspect, SHORT_SIDE_PX)
        return View(planned, Encoding(PNG, *size, fps=scene.fps or Fraction(PNG.fps)), request)

    def _refuse_distant_files(self, typed: Mapping[str, str]) -> None:
        """Any variable may name a file, and any program on this machine may reach the page."""
        home = Path(os.path.realpath(Path(self._name).parent))
        for name, value in typed.items():
            path = os.path.expanduser(value.replace("\0", "").strip())  # noqa: PTH111
            for folder in (home, Path.cwd()):
                if not Path(os.path.normpath(folder / path)).is_relative_to(folder):
                    message = "the page can name files only within the scene's folder; use --var"
                    raise refusal(f"${name}", message)

    def _command(
        self, planned: Plan, variables: Mapping[str, str], overrides: Mapping[str, object]
    ) -> dict[str, str]:
        """The command lines for the video, and for a still once its time is added."""
        source = self._source
        words = (
            ["fwrender", source]
            if isinstance(source, str)
            else ["fwrender", "--text", source.words]
        )
        for name, value in variables.items():
            words += ["--var", f"{name}={value}"]
        for name, given in overrides.items():
            if name == "sound":
                words.append("--no-audio")
            elif given is not None and (name, given) != ("music", "false"):
                words += [f"--{name}", str(given)]
        output = ["-o", f"{planned.scene.name}.mov"] * planned.scene.background.transparent
        return {"video": _typed([*words, *output]), "still": _typed([*words, "--at"])}


def _typed(words: Sequence[str]) -> str:
    """For a POSIX shell, or on Windows for PowerShell, where a quote is doubled."""
    if sys.platform != "win32":
        return shlex.join(words)
    quotes = str.maketrans({quote: 2 * quote for quote in "'‘’‚‛"})
    is_plain = re.compile(r"[\w./\\:=-]+").fullmatch
    return " ".join(word if is_plain(word) else f"'{word.translate(quotes)}'" for word in words)
