"""`fwrender batch`."""

from __future__ import annotations

import time
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Option

import fireworks_render as fw
from fireworks_render.cli.options import (
    SCENE_HELP,
    BatchFlags,
    DataFlags,
    RenderFlags,
    ReportFlags,
    SceneFlags,
)
from fireworks_render.cli.session import Session

if TYPE_CHECKING:
    from fireworks_render.batches.batch_request import BatchOptions

OUTPUT_HELP = (
    "Each row's file; repeatable. {column}, {row}, {seed} and {size} are filled in, and {row:04} "
    "pads with zeros. Default: SCENE/{row}.mp4"
)


def batch(
    *,
    scene: Annotated[str, Argument(metavar="SCENE", help=SCENE_HELP)],
    outputs: Annotated[
        list[str] | None, Option("--output", "-o", metavar="PATTERN", help=OUTPUT_HELP)
    ] = None,
    rows: DataFlags,
    running: BatchFlags,
    changes: SceneFlags,
    flags: RenderFlags,
    reporting: ReportFlags,
) -> None:
    """Render a variant for each row of a table. A re-run skips those that are up to date.

    \b
      fwrender batch card.yaml --data people.xlsx -o 'out/{name}.mp4'
    """
    with Session(reporting) as session:
        started = time.monotonic()
        options = row_options(rows, changes)
        options.update(cast("BatchOptions", asdict(flags) | asdict(running)))

        def show(done: int, total: int) -> None:
            session.progress(scene, done, total, "rows")

        try:
            _tell(session, fw.batch(scene, rows.data, *outputs or (), progress=show, **options))
        except fw.BatchError as error:
            _tell(session, error.result)
            raise
        finally:
            session.facts["seconds"] = round(time.monotonic() - started, 3)


def row_options(rows: DataFlags, changes: SceneFlags) -> BatchOptions:
    """The options that decide what the rows are."""
    return {
        "vars": changes.variables(),
        "overrides": changes.overrides(),
        "sizes": changes.size,
        "mute": changes.no_audio,
        "seeds": rows.seeds,
        "encoding": rows.encoding,
        "worksheet": rows.worksheet,
    }


def _tell(session: Session, result: fw.BatchResult) -> None:
    from fireworks_render.batches.state.manifest import INDEX, MANIFEST
    from fireworks_render.batches.state.variants import relative_name

    counts = {"rendered": result.rendered, "up_to_date": result.up_to_date, "failed": result.failed}
    session.facts |= {"manifest": str(result.folder / MANIFEST), "rows": len(result.rows)}
    session.facts |= counts
    counts["for_other_shards"] = len(result.rows) - sum(counts.values())
    facts = ", ".join(f"{n:,} {name.replace('_', ' ')}" for name, n in counts.items() if n)
    session.say(f"Rows: {facts}. Review them in {relative_name(result.folder / INDEX, Path.cwd())}")
