"""Choosing the command. Rendering needs no name."""

from __future__ import annotations

import inspect
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import typer
from typer.core import TyperCommand

from fireworks_render.cli.batch_command import batch
from fireworks_render.cli.beats_command import beats
from fireworks_render.cli.catalog_commands import effects, new, schema
from fireworks_render.cli.check_command import check
from fireworks_render.cli.options import ReportFlags, with_option_groups
from fireworks_render.cli.preview_command import preview
from fireworks_render.cli.render_command import render
from fireworks_render.cli.session import Session
from fireworks_render.cli.sources import refuse_non_scene
from fireworks_render.errors import SceneError

COMMANDS: dict[str, Callable[..., None]] = {
    command.__name__: command for command in (preview, batch, beats, check, new, effects, schema)
}
HELP_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100}


class _Command(TyperCommand):
    """An option's last value holds. Refuse that where the user must have meant each to count."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        values, _, given = self.make_parser(ctx).parse_args(list(args))
        counts = Counter(option.opts[0] for option in given if not option.multiple)
        counts.update(f"--var {text.partition('=')[0]}" for text in values.get("var", ()))
        for name, count in counts.items():
            if count > 1 and (name == "--data" or len(values.get("outputs", ())) > 1):
                advice = "it holds for all the outputs, so run one command for each value"
                raise typer.TyperException(f"{name} is given {count} times; {advice}")
        return super().parse_args(ctx, args)


def run(arguments: Sequence[str]) -> None:
    """Run a command line, and exit with its status."""
    first, *rest = arguments or ["--help"]
    reporting = ReportFlags(json="--json" in arguments)
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    if first in COMMANDS:
        command, name, words, epilog = COMMANDS[first], f"fwrender {first}", rest, None
    else:
        command, name, words, epilog = render, "fwrender", [first, *rest], _other_commands()
    app.command(cls=_Command, epilog=epilog, context_settings=HELP_SETTINGS)(
        with_option_groups(command)
    )
    try:
        refuse_non_scene(first, COMMANDS)
        sys.exit(app(words, prog_name=name, standalone_mode=False))
    except typer.TyperException as error:
        with Session(reporting):
            raise SceneError(f"{error.format_message()} (see {name} --help)") from error
    except OSError:
        raise  # Stdout cannot be written, so there can be no JSON.
    except Exception:
        with Session(reporting):
            raise


def _other_commands() -> str:
    lines = [
        f"  fwrender {name:<8} {(inspect.getdoc(command) or '').partition('.')[0]}."
        for name, command in COMMANDS.items()
    ]
    # \b keeps the lines from being wrapped into a paragraph.
    return "\n".join(["\b", "Other commands, each with its own --help:", *lines])
