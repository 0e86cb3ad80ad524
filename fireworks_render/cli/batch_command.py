"""`fwrender batch`."""

from __future__ import annotations

import time
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from typer import Option

import fireworks_render as fw
from fireworks_render.cli.options import (
    BatchFlags,
    CardWords,
    DataFlags,
    RenderFlags,
    ReportFlags,
    SceneFlags,
    argument,
)
from fireworks_render.cli.session import Session
from fireworks_render.cli.sources import choose_source

if TYPE_CHECKING:
    from fireworks_render.batches.batch_request import BatchOptions

OUTPUT_HELP = (
    "The name of each row's file. Repeatable. It may hold {row}, {seed}, {size} and any column's "
    "heading in braces. {row:04} pads the number with zeros. Default: SCENE/{row}.mp4"
)


def batch(
    *,
    scene: Annotated[str | None, argument("SCENE")] = None,
    text: CardWords = None,
    outputs: Annotated[
        list[str] | None, Option("--output", "-o", metavar="PATTERN", help=OUTPUT_HELP)
    ] = None,
    rows: DataFlags,
    batch_flags: BatchFlags,
    changes: SceneFlags,
    render_flags: RenderFlags,
    reporting: ReportFlags,
) -> None:
    """Render a card for each row of a table. A second run skips rows that are up to date.

    SCENE is a scene file in YAML or JSON, or the name of a template.

    \b
      fwrender batch card.yaml --data people.xlsx -o 'out/{name}.mp4'
      fwrender batch --text 'Thank you, $name!' --data people.csv
    """
    with Session(reporting) as session:
        started = time.monotonic()
        source = choose_source(scene, text, changes, has_data=rows.data is not None)
        options = row_options(rows, changes)
        options.update(cast("BatchOptions", asdict(render_flags) | asdict(batch_flags)))

        def show_progress(done: int, total: int) -> None:
            session.progress(scene or "--text", done, total, "rows")

        try:
            result = fw.batch(source, rows.data, *outputs or (), progress=show_progress, **options)
            _report(session, result, batch_flags.merge)
        except fw.BatchError as error:
            _report(session, error.result, batch_flags.merge)
            raise
        finally:
            session.facts["seconds"] = round(time.monotonic() - started, 3)


def row_options(rows: DataFlags, changes: SceneFlags) -> BatchOptions:
    """Return the batch's options that decide the contents of its rows."""
    return {
        "vars": changes.variables(),
        "overrides": changes.overrides(),
        "sizes": changes.size,
        "mute": changes.no_audio,
        "columns": rows.columns(),
        "header_row": rows.header_row,
        "seeds": rows.seeds,
        "encoding": rows.encoding,
        "worksheet": rows.worksheet,
    }


def _report(session: Session, result: fw.BatchResult, merge: str | None) -> None:
    from fireworks_render.batches.state.manifest import INDEX, MANIFEST
    from fireworks_render.batches.state.variants import relative_name

    session.facts |= {
        "manifest": str(result.folder / MANIFEST),
        "rows": len(result.rows),
        "rendered": result.rendered,
        "up_to_date": result.up_to_date,
        "failed": result.failed,
    }
    counts = {
        "rendered": result.rendered,
        "up to date": result.up_to_date,
        "failed": result.failed,
        "still pending": sum(1 for row in result.rows if row.status == "pending"),
    }
    summary = ", ".join(f"{count:,} {label}" for label, count in counts.items() if count)
    index = relative_name(result.folder / INDEX, Path.cwd())
    session.say(f"Rows: {summary or 'none selected'}. Review them in {index}")
    if merge:
        finished = sum(1 for row in result.rows if row.status == "done")
        session.facts["merge"] = str(Path(merge).expanduser().resolve())
        session.say(f"Mail merge: {merge} lists {finished:,} of the {len(result.rows):,} rows.")
