"""Choosing the command. Rendering needs no name."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from fireworks_render.cli.batch_command import batch
from fireworks_render.cli.catalog_commands import effects, new, schema
from fireworks_render.cli.check_command import check
from fireworks_render.cli.commands import as_command
from fireworks_render.cli.options import ReportFlags
from fireworks_render.cli.process import INTERRUPTED
from fireworks_render.cli.render_command import render
from fireworks_render.cli.session import Session
from fireworks_render.errors import Place, Problem, SceneError

COMMANDS: dict[str, Callable[..., None]] = {
    "batch": batch,
    "check": check,
    "new": new,
    "effects": effects,
    "schema": schema,
}


def run(arguments: Sequence[str]) -> None:
    """Run a command line, and exit with its status."""
    first, *rest = arguments or ["--help"]
    reporting = ReportFlags(json="--json" in arguments)
    if first in COMMANDS:
        command = as_command(COMMANDS[first])
        name, words = f"fwrender {first}", rest
    else:
        _refuse_misspelled_command(first, reporting)
        command = as_command(render, _other_commands())
        name, words = "fwrender", [first, *rest]
    try:
        sys.exit(command.main(words, prog_name=name, standalone_mode=False))
    except click.Abort:
        sys.exit(INTERRUPTED)
    except click.ClickException as error:
        with Session(reporting):
            raise SceneError(f"{error.format_message()} (see {name} --help)") from error


def _other_commands() -> str:
    lines = [
        f"  fwrender {name:<8} {(inspect.getdoc(command) or '').partition('.')[0]}."
        for name, command in COMMANDS.items()
    ]
    # \b keeps the lines from being wrapped into a paragraph.
    return "\n".join(["\b", "Other commands, each with its own --help:", *lines])


def _refuse_misspelled_command(word: str, reporting: ReportFlags) -> None:
    if word.isalpha() and not Path(word).exists():
        from fireworks_render.scene.problems import near_match

        hint = near_match(word, COMMANDS) or "; see fwrender --help"
        with Session(reporting):
            raise SceneError(Problem(f"there is no such file or command{hint}", Place(word)))
