"""`fwrender check`."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import fireworks_render as fw
from fireworks_render.cli.batch_command import row_options
from fireworks_render.cli.options import CardWords, DataFlags, ReportFlags, SceneFlags
from fireworks_render.cli.session import Session
from fireworks_render.cli.sources import choose_source
from fireworks_render.errors import Report

if TYPE_CHECKING:
    from fireworks_render.scene.document import SceneSource

SCENES_HELP = "Scene files in YAML or JSON, or the names of templates."
OUTPUT_HELP = "The name of a batch's outputs, which is then checked too. Repeatable."


def check(
    *,
    scenes: Annotated[list[str] | None, Argument(metavar="SCENE", help=SCENES_HELP)] = None,
    text: CardWords = None,
    rows: DataFlags,
    outputs: Annotated[
        list[str] | None, Option("--output", "-o", metavar="PATTERN", help=OUTPUT_HELP)
    ] = None,
    changes: SceneFlags,
    reporting: ReportFlags,
) -> None:
    """List every problem in scenes and their data. Nothing is rendered."""
    with Session(reporting) as session:
        # Each command imports the renderer only when it runs, so that --help stays quick.
        from fireworks_render.show.photos import without_model

        report = Report()
        valid_scenes = session.facts.setdefault("scenes", [])
        # With --text no scene is named, so the loop runs once with None.
        given: Sequence[str | None] = scenes or ()
        for scene in given or [None]:
            with report, without_model():
                source = choose_source(scene, text, changes, has_data=rows.data is not None)
                name = scene or "--text"
                has_data_options = rows != DataFlags()
                if outputs or has_data_options:
                    row_count = _check_rows(source, rows, outputs or (), changes)
                    session.say(f"{name}: ok, {row_count:,} {'row' if row_count == 1 else 'rows'}")
                    valid_scenes.append({"path": name, "rows": row_count})
                else:
                    seconds = _check_scene(source, changes)
                    session.say(f"{name}: ok, {float(seconds):.4g} s")
                    valid_scenes.append({"path": name, "duration": seconds})
        report.check()


def _check_scene(source: SceneSource, changes: SceneFlags) -> Fraction:
    """Load and plan the scene as a render would, and return the scene's duration."""
    from fireworks_render.pipeline.plans import plan_each_size, warn_about_words
    from fireworks_render.pipeline.request import read_request

    scene = fw.load(source, changes.variables(), **changes.overrides())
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
