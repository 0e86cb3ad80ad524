"""The main command, which renders a scene to files."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import fireworks_render as fw
from fireworks_render.cli.messages import result_text
from fireworks_render.cli.options import (
    CardWords,
    RenderFlags,
    ReportFlags,
    SceneFlags,
    Scheduler,
    argument,
)
from fireworks_render.cli.process import INTERRUPTED
from fireworks_render.cli.session import Session
from fireworks_render.cli.sources import load_scene
from fireworks_render.errors import refusal
from fireworks_render.pipeline.watching import Watcher

if TYPE_CHECKING:
    from fireworks_render.pipeline.request import Options

OUTPUT_HELP = (
    "The file to write. Repeatable. Its extension chooses the format: .mp4 .gif .webm .mov .webp "
    ".apng .png .jpg or .y4m. A name like frames/%04d.png gives a file for each frame, and - "
    "sends Y4M to stdout. The default is SCENE.mp4."
)
WATCH_HELP = "Render again whenever the scene or its files change. The default quality is draft."


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"fwrender {version('fireworks-render')}")
        sys.exit()


def render(
    *,
    scene: Annotated[str | None, argument("SCENE")] = None,
    text: CardWords = None,
    outputs: Annotated[
        list[str] | None, Option("--output", "-o", metavar="FILE", help=OUTPUT_HELP)
    ] = None,
    changes: SceneFlags,
    flags: RenderFlags,
    watch: Annotated[bool, Option("--watch", help=WATCH_HELP)] = False,
    scheduler: Scheduler = None,
    reporting: ReportFlags,
    version: Annotated[
        bool, Option("--version", help="Show the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Render a fireworks scene to a video, an animation or still pictures.

    SCENE is a scene file in YAML or JSON, or the name of a template.

    \b
      fwrender --text "Happy Birthday, Mia"
      fwrender --music song.mp3
      fwrender birthday --var name=Mia
      fwrender new -o card.yaml
      fwrender card.yaml -o card.mp4 -o card.gif
    """
    if watch:
        flags = replace(flags, quality=flags.quality or "draft")
    watcher = Watcher([Path(scene)] if scene else [])

    def render_once() -> None:
        with Session(reporting) as session:
            started = time.monotonic()
            _check_stdout(outputs or (), reporting)
            with watcher.noting_problems():
                loaded = load_scene(scene, text, changes)
            watcher.follow(loaded.files)
            results = _render(loaded, outputs or (), flags.options(changes), scheduler, session)
            for result in results:
                session.say(result_text(result))
            session.facts["outputs"] = list(map(asdict, results))
            session.facts["seconds"] = round(time.monotonic() - started, 3)

    if watch:
        _keep_rendering(render_once, watcher, reporting)
    else:
        render_once()


def _render(
    scene: fw.Scene,
    names: Sequence[str],
    options: Options,
    scheduler: str | None,
    session: Session,
) -> list[fw.Result]:
    def show(step: fw.Progress) -> None:
        session.progress(*step)

    if scheduler is None:
        return fw.render(scene, *names, progress=show, **options)
    from fireworks_render.batches.cluster_render import render_on_cluster  # It loads Dask.

    return render_on_cluster(scene, names, scheduler, show, options)


def _check_stdout(names: Sequence[str], reporting: ReportFlags) -> None:
    if "-" not in names:
        return
    if reporting.json:
        message = "video and --json cannot share stdout; write the video to a .y4m file"
    elif sys.stdout is None or sys.stdout.isatty():
        message = "raw video must go to a pipe or a file; try `-o - | mpv -`"
    else:
        return
    raise refusal("-o -", message)


def _keep_rendering(render: Callable[[], None], watcher: Watcher, reporting: ReportFlags) -> None:
    """Render after each change, even after a failure, until the user interrupts."""
    while True:
        try:
            render()
        except SystemExit as failure:
            if failure.code == INTERRUPTED:
                raise
        with Session(ReportFlags(quiet=reporting.quiet)) as session:
            session.say("Watching for changes. Press Ctrl-C to stop.")
            watcher.wait()
