"""`fwrender preview`."""

from __future__ import annotations

import os
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Option

from fireworks_render import catalog
from fireworks_render.cli.batch_command import row_options
from fireworks_render.cli.options import CardWords, DataFlags, SceneFlags, argument
from fireworks_render.cli.process import INTERRUPTED
from fireworks_render.cli.session import Session
from fireworks_render.cli.sources import choose_source
from fireworks_render.errors import SceneError, refusal

if TYPE_CHECKING:
    from fireworks_render.preview.project import PreviewArguments, Project

HIGHEST_PORT = 65535


def preview(
    *,
    scene: Annotated[str | None, argument("SCENE")] = None,
    text: CardWords = None,
    rows: DataFlags,
    port: Annotated[
        int | None,
        Option("--port", metavar="N", help="The port to listen on. Default: any free port."),
    ] = None,
    no_open: Annotated[
        bool, Option("--no-open", help="Print the address, and do not open a browser.")
    ] = False,
    changes: SceneFlags,
) -> None:
    """Make a card in the browser, or watch a scene while you edit it.

    SCENE is a scene file in YAML or JSON, or the name of a template. Without one, the page offers
    the templates.

    \b
      fwrender preview
      fwrender preview card.yaml
    """
    with Session() as session:
        # These imports would slow --help down.
        import webbrowser

        from fireworks_render.preview.server import PreviewServer

        if not 0 <= (port or 0) <= HIGHEST_PORT:
            raise refusal("--port", f"expected a number from 1 to {HIGHEST_PORT}, not {port}")
        arguments = _read_arguments(scene, text, rows, changes)
        with PreviewServer(arguments, port or 0) as server:
            # The options are checked against the user's scene or, without a scene, a template.
            any_template = min(catalog.templates())
            _refuse_wrong_options(server.routes.project(any_template))
            with suppress(KeyboardInterrupt):  # Ctrl-C is the usual way to stop, so it is no error.
                print(server.url, flush=True)
                session.say("The preview is running. Press Ctrl-C to stop it.")
                if not no_open:  # Some browsers do not return until they are closed.
                    threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
                server.serve_forever()
    sys.exit(INTERRUPTED)


def _read_arguments(
    scene: str | None, text: str | None, rows: DataFlags, changes: SceneFlags
) -> PreviewArguments:
    from fireworks_render.preview.project import PreviewArguments

    if len(changes.size or ()) > 1:
        raise refusal("--size", "a preview shows one size at a time; choose others on the page")
    source = None
    if scene is not None or text is not None:
        source = choose_source(scene, text, changes, has_data=rows.data is not None)
    elif changes.var or rows != DataFlags():
        raise SceneError("variables and data need a scene, as in: fwrender preview birthday")
    # The page can turn the sound on again, so --no-audio must not remove it from the scene.
    options = row_options(rows, replace(changes, no_audio=False))
    options["mute"] = changes.no_audio
    return PreviewArguments(source, rows.data, options)


def _refuse_wrong_options(project: Project) -> None:
    """Raise errors in the command line. Errors in files are left for the page to show."""
    from fireworks_render.preview.choices import Choices

    try:
        with project.lock:
            project.scene_for(project.order(Choices()))
    except SceneError as error:
        locations = [problem.place.file if problem.place else "" for problem in error.problems]
        are_all_in_files = all(map(os.path.isfile, locations))
        if not are_all_in_files:
            raise
