"""An *order* describes one card. Both the render and its command line are made from it."""

from __future__ import annotations

import re
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from fireworks_render.batches.data.rows import DataRow
from fireworks_render.encode.formats import GIF, MOV, MP4, Format
from fireworks_render.pipeline.request import Options, Request, default_extension, read_request
from fireworks_render.scene import Scene
from fireworks_render.scene.card import CardText

POWERSHELL_PLAIN_WORD = re.compile(r"[\w./\\:=-]+")
POWERSHELL_QUOTES = "'‘’‚‛"  # PowerShell treats each of these as a single quote.


class Commands(NamedTuple):
    """Command lines that work from any folder."""

    clip: str
    still: str  # This ends with `--at`, and the page adds the time.


@dataclass(frozen=True)
class CardOrder:
    """A scene, with everything that the command line, the data and the page have set."""

    source: str | CardText
    row: DataRow | None
    inherited: Mapping[str, str]  # The variables that --var or the row sets.
    edits: Mapping[str, str]  # The variables that the page sets. They outrank the others.
    overrides: Mapping[str, object]  # Top-level keys of the scene, as `load` takes them.
    is_muted: bool
    destination: str | None
    wants_gif: bool

    @property
    def variables(self) -> dict[str, str]:
        return {**self.inherited, **self.edits}

    def format(self, scene: Scene) -> Format:
        return GIF if self.wants_gif else video_format(scene)

    def output(self, scene: Scene, folder: Path) -> Path:
        return folder / f"card.{self.format(scene).name}"

    def request(self, scene: Scene, folder: Path) -> Request:
        """The request that renders this card into a folder. Raises SceneError."""
        return read_request(scene, [self.output(scene, folder)], self._options)

    def commands(self, scene: Scene) -> Commands:
        """The commands that make the same file as `request` does, or a still of it."""
        clip = self._scene_arguments()
        if self.is_muted:
            clip.append("--no-audio")
        if self.destination:
            clip += ["--for", self.destination]
        extension = self.format(scene).name
        # -o is left out if possible, since a default name never replaces the user's own file.
        if extension != default_extension(self._options):
            clip += ["-o", f"{scene.name}.{extension}"]
        still = self._scene_arguments()
        # Most destinations take no stills, but the frame must still have the destination's size.
        if size := self.request(scene, Path()).destination.size:
            still += ["--size", "x".join(map(str, size))]
        return Commands(_command_line(clip), _command_line([*still, "--at"]))

    @property
    def _options(self) -> Options:
        return {"destination": self.destination, "mute": self.is_muted}

    def _scene_arguments(self) -> list[str]:
        source = self.source
        words = ["--text", source.words] if isinstance(source, CardText) else [source]
        for name, value in self.variables.items():
            words += ["--var", f"{name}={value}"]
        for key, setting in self.overrides.items():
            words += [f"--{key}", str(setting)]
        return words


def video_format(scene: Scene) -> Format:
    return MOV if scene.background.transparent else MP4


def _command_line(arguments: Sequence[str]) -> str:
    """Return a command that starts with `cd`, because the names of files may be relative."""
    words = [*_program(), *arguments]
    folder = str(Path.cwd())
    if sys.platform == "win32":
        command = " ".join(map(_quoted_for_powershell, words))
        return f"cd -LiteralPath {_quoted_for_powershell(folder)}; & {command}"
    return f"cd {shlex.quote(folder)} && {shlex.join(words)}"


def _program() -> list[str]:
    """The words that start this installation of fwrender in a new terminal."""
    scripts = sysconfig.get_path("scripts")
    installed = shutil.which("fwrender", path=scripts)
    if not installed:
        return [sys.executable, "-m", "fireworks_render"]
    on_path = shutil.which("fwrender")
    # A link on the PATH, as pipx makes, is permanent. A virtual environment's folder is on the
    # PATH only while the environment is active, as under `uv run`.
    is_linked = on_path and Path(on_path) != Path(installed) and Path(on_path).samefile(installed)
    if is_linked:
        return ["fwrender"]
    return [installed]


def _quoted_for_powershell(word: str) -> str:
    if POWERSHELL_PLAIN_WORD.fullmatch(word):
        return word
    doubled = word.translate({ord(quote): 2 * quote for quote in POWERSHELL_QUOTES})
    return f"'{doubled}'"
