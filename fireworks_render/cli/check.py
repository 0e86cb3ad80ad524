"""`fwrender check`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument

import fireworks_render as fw
from fireworks_render.cli.options import ReportFlags, SceneFlags, with_flags
from fireworks_render.cli.session import Session


@with_flags
def check(
    *,
    scenes: Annotated[list[str], Argument(metavar="SCENE", help="YAML or JSON scenes.")],
    changes: SceneFlags,
    reporting: ReportFlags,
) -> None:
    """Show every problem in some scenes, rendering nothing."""
    with Session(reporting) as session:
        from fireworks_render.scene.problems import Report
        from fireworks_render.show.plan import plan

        report, passed = Report(), session.facts.setdefault("scenes", [])
        for scene in scenes:
            with report:
                seconds = plan(fw.load(scene, changes.variables(), **changes.overrides())).duration
                session.say(f"{scene}: ok, {float(seconds):.4g} s")
                passed.append({"path": scene, "duration": seconds})
        report.check()
