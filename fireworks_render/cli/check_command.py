"""`fwrender check`."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from typer import Argument, Option

import fireworks_render as fw
from fireworks_render.cli.batch_command import row_options
from fireworks_render.cli.options import DataFlags, ReportFlags, SceneFlags
from fireworks_render.cli.session import Session

OUTPUT_HELP = "The batch's outputs, to check their names too."


def check(
    *,
    scenes: Annotated[
        list[str], Argument(metavar="SCENE", help="YAML or JSON scenes, or templates' names.")
    ],
    rows: DataFlags,
    outputs: Annotated[
        list[str] | None, Option("--output", "-o", metavar="PATTERN", help=OUTPUT_HELP)
    ] = None,
    changes: SceneFlags,
    reporting: ReportFlags,
) -> None:
    """Show every problem in some scenes and their data, rendering nothing."""
    with Session(reporting) as session:
        from fireworks_render.errors import Report
        from fireworks_render.show.photos import without_model

        report, passed = Report(), session.facts.setdefault("scenes", [])
        for scene in scenes:
            with report, without_model():
                if outputs or rows != DataFlags():
                    count = _count_rows(scene, rows, outputs or (), changes)
                    session.say(f"{scene}: ok, {count:,} row{'s' * (count > 1)}")
                    passed.append({"path": scene, "rows": count})
                else:
                    seconds = _duration(scene, changes)
                    session.say(f"{scene}: ok, {float(seconds):.4g} s")
                    passed.append({"path": scene, "duration": seconds})
        report.check()


def _duration(scene: str, changes: SceneFlags) -> Fraction:
    from fireworks_render.pipeline.plans import warn_about_words
    from fireworks_render.pipeline.request import read_sizes
    from fireworks_render.show.plan import plan

    loaded = fw.load(scene, changes.variables(), **changes.overrides())
    sizes = read_sizes(changes.size or ()) or [loaded.size]
    plans = [plan(loaded.changed(size=size)) for size in sizes]
    warn_about_words(plans)
    return plans[0].duration


def _count_rows(scene: str, rows: DataFlags, outputs: Sequence[str], changes: SceneFlags) -> int:
    from fireworks_render.batches.checking import check_batch

    options = row_options(rows, changes)
    return len(check_batch(scene, rows.data, outputs, options, check_outputs=bool(outputs)).rows)
