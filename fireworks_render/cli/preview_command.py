"""`fwrender preview`."""

from __future__ import annotations

import os
import threading
from typing import Annotated

from typer import Argument, Option

from fireworks_render.cli.batch_command import row_options
from fireworks_render.cli.options import SCENE_HELP, CardWords, DataFlags, SceneFlags
from fireworks_render.cli.session import Session
from fireworks_render.cli.sources import choose_source
from fireworks_render.errors import SceneError, refusal

HIGHEST_PORT = 65535


def preview(
    *,
    scene: Annotated[str | None, Argument(metavar="SCENE", help=SCENE_HELP)] = None,
    text: CardWords = None,
    rows: DataFlags,
    port: Annotated[
        int | None, Option("--port", metavar="N", help="Where to listen. Default: any free port.")
    ] = None,
    no_open: Annotated[bool, Option("--no-open", help="Only print the address.")] = False,
    changes: SceneFlags,
) -> None:
    """Play and scrub a scene in the browser. Saving it refreshes the picture."""
    with Session() as session:
        import webbrowser

        from fireworks_render.preview.project import Choices, Project
        from fireworks_render.preview.server import PreviewServer

        if not 0 <= (port or 0) <= HIGHEST_PORT:
            raise refusal("--port", f"expected a number from 1 to {HIGHEST_PORT}, not {port}")
        if len(changes.size or ()) > 1:
            raise refusal("--size", "a preview shows one size; the page has a switch for shapes")
        source = choose_source(scene, text, changes, has_data=rows.data is not None)
        project = Project(source, rows.data, row_options(rows, changes))
        # The page shows what a save can mend, but nothing can mend the command line.
        for problem in project.load(Choices()).problems:
            file = problem.place.file if problem.place else ""
            if not os.path.isfile(file):  # noqa: PTH113
                raise SceneError(problem)
        with PreviewServer(project, port or 0) as server:
            print(server.url, flush=True)
            session.say("Previewing. Press Ctrl-C to stop.")
            if not no_open:  # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
            server.serve_forever()
