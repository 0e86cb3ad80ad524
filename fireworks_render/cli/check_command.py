"""`fwrender check`."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

from typer import Option

import fireworks_render as fw
from fireworks_render.cli.batch_command import row_options
from fireworks_render.cli.options import CardWords, DataFlags, ReportFlags, SceneFlags, argument
from fireworks_render.cli.session import Session
from fireworks_render.cli.sources import choose_source, load_scene
from fireworks_render.errors import Report

if TYPE_CHECKING:
    from fireworks_render.scene.document import SceneSource

OUTPUT_HELP = "The name of a batch's outputs, which is then checked too. Repeatable."


def check(
    *,
    scenes: Annotated[list[str] | None, argument("SCENE")] = None,
    text: CardWords = None,
    rows: DataFlags,
    outputs: Annotated[
        list[str] | None, Option("--output", "-o", metavar="PATTERN", help=OUTPUT_HELP)
    ] = None,
    changes: SceneFlags,
    reporting: ReportFlags,
) -> None:
    """List every problem in scenes and their data. Nothing is rendered.

    Each SCENE is a scene file in YAML or JSON, or the name of a template.
    """
    with Session(reporting) as session:
        # Each command imports the renderer only when it runs, so that --help stays quick.
        from fireworks_render.show.photos import without_model

        report = Report()
        valid_scenes = session.facts.setdefault("scenes", [])
        # With --text or --music no scene is named, so the loop runs once with None.
        given: Sequence[str | None] = scenes or ()
        for scene in given or [None]:
            with report, without_model():
                name = scene or ("--music" if text is None else "--text")
                has_data_options = rows != DataFlags()
                if outputs or has_data_options:
                    source = choose_source(scene, text, changes, has_data=rows.data is not None)
                    row_count = _check_rows(source, rows, outputs or (), changes)
                    session.say(f"{name}: ok, {row_count:,} {'row' if row_count == 1 else 'rows'}")
                    valid_scenes.append({"path": name, "rows": row_count})
                else:
                    seconds = _check_scene(load_scene(scene, text, changes), changes)
                    session.say(f"{name}: ok, {float(seconds):.4g} s")
                    valid_scenes.append({"path": name, "duration": seconds})
        report.check()


def _check_scene(scene: fw.Scene, changes: SceneFlags) -> Fraction:
    """Plan the scene as a render would, and return the scene's duration."""
    from fireworks_render.pipeline.plans import plan_each_size, warn_about_words
    from fireworks_render.pipeline.request import read_request

    plans = plan_each_size(scene, read_request(scene, [], {"sizes": changes.size}))
    warn_about_words(plans)
    return plans[0].duration


def _check_rows(
    source: SceneSource, rows: DataFlags, outputs: Sequence[str], changes: SceneFlags
) -> int:
    """Check a batch, and return its number of rows."""
    from fireworks_render.batches.checking import check_batch

    options = row_options(rows, changes)
    return len(check_batch(source, rows.data, outputs, options, check_outputs=bool(outputs)).rows)
