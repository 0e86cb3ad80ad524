"""Choosing and running the command. Without a command's name, the scene is rendered."""

from __future__ import annotations

import inspect
import shlex
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import typer
from typer.core import TyperCommand, TyperOption

from fireworks_render.cli.batch_command import batch
from fireworks_render.cli.beats_command import beats
from fireworks_render.cli.catalog_commands import effects, new, schema
from fireworks_render.cli.check_command import check
from fireworks_render.cli.mask_command import mask
from fireworks_render.cli.options import ReportFlags, with_option_groups
from fireworks_render.cli.preview_command import preview
from fireworks_render.cli.render_command import render
from fireworks_render.cli.session import Session
from fireworks_render.cli.sources import SCENE_SUFFIXES, refuse_non_scene
from fireworks_render.errors import SceneError

COMMANDS: dict[str, Callable[..., None]] = {
    command.__name__: command
    for command in (preview, batch, beats, mask, check, new, effects, schema)
}
HELP_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
# These options take NAME=VALUE, and may be repeated with a different name each time.
KEYED_OPTIONS = ("--var", "--max-size")
# The values of these options often hold spaces.
OPTIONS_WITH_SPACES = ("--text", "--var", "--column")


class GivenOption(NamedTuple):
    """An option as it stands on the command line."""

    option: TyperOption
    value: str
    following: list[str]  # The arguments between its value and the next option.

    @property
    def name(self) -> str:
        return self.option.opts[0]


class _Command(TyperCommand):
    """A command that explains repeated options and missing quotes, which Typer does not."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = [param for param in self.params if isinstance(param, TyperOption)]
        given = list(_given_options(args, options))
        _refuse_repeats(given)
        for given_option in given:
            has_stray_words = given_option.following and not _is_scene_file(
                given_option.following[0]
            )
            if given_option.name == "--text" and has_stray_words:
                raise typer.TyperException(_quoting_advice(given_option))
        try:
            return super().parse_args(ctx, args)
        except typer.TyperException as error:
            if "extra argument" in error.format_message():
                for given_option in given:
                    if given_option.name in OPTIONS_WITH_SPACES and given_option.following:
                        raise typer.TyperException(_quoting_advice(given_option)) from error
            raise


def run(arguments: Sequence[str]) -> None:
    """Run a command line, and exit with its status."""
    arguments = list(arguments) or ["--help"]
    first = arguments[0]
    reporting = ReportFlags(json="--json" in arguments)
    if first in COMMANDS:
        app = _app_for(COMMANDS[first])
        program = f"fwrender {first}"
        del arguments[0]
    else:
        app = _app_for(render, epilog=_list_of_commands())
        program = "fwrender"
    # Raising an error inside a Session prints the error, in JSON too if asked, and then exits.
    try:
        refuse_non_scene(first, COMMANDS)
        sys.exit(app(arguments, prog_name=program, standalone_mode=False))
    except typer.TyperException as error:
        with Session(reporting):
            raise SceneError(f"{error.format_message()} (see {program} --help)") from error
    except OSError:
        raise  # Stdout cannot be written, so there can be no JSON.
    except Exception:
        with Session(reporting):
            raise


def _is_scene_file(argument: str) -> bool:
    return Path(argument).suffix in SCENE_SUFFIXES


def _is_option(argument: str) -> bool:
    return argument.startswith("-") and argument != "-"  # A lone dash names stdout.


def _app_for(command: Callable[..., None], epilog: str | None = None) -> typer.Typer:
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    register = app.command(cls=_Command, epilog=epilog, context_settings=HELP_SETTINGS)
    register(with_option_groups(command))
    return app


def _list_of_commands() -> str:
    lines = ["\b"]  # This keeps Typer from wrapping the lines into a paragraph.
    lines.append("Other commands, each with its own --help:")
    for name, command in COMMANDS.items():
        first_sentence = (inspect.getdoc(command) or "").partition(".")[0]
        lines.append(f"  fwrender {name:<8} {first_sentence}.")
    return "\n".join(lines)


def _given_options(
    arguments: Sequence[str], options: Collection[TyperOption]
) -> Iterator[GivenOption]:
    """Yield the options that take a value, in order. Unknown options are left to Typer."""
    by_spelling = {spelling: option for option in options for spelling in option.opts}
    remaining = list(arguments)
    while remaining and remaining[0] != "--":
        argument = remaining.pop(0)
        if argument.startswith("--"):
            spelling, _, value = argument.partition("=")
        else:
            spelling = argument[:2]
            value = argument[2:]  # A value may be attached, as in -ocard.mp4.
        option = by_spelling.get(spelling)
        if option is None or option.is_flag:
            continue
        if argument == spelling and remaining:
            value = remaining.pop(0)
        following = []
        while remaining and not _is_option(remaining[0]):
            following.append(remaining.pop(0))
        yield GivenOption(option, value, following)


def _refuse_repeats(given: Sequence[GivenOption]) -> None:
    """Refuse a repeated option if the user seems to expect every value to count.

    Typer keeps only the last value. That would lose a table for `--data`, and would surprise a user
    who gives one value for each of several outputs.
    """
    counts = Counter[str]()
    for given_option in given:
        if given_option.name in KEYED_OPTIONS:
            key, equals, _ = given_option.value.partition("=")
            counts[f"{given_option.name} {key}" if equals else given_option.name] += 1
        elif not given_option.option.multiple:
            counts[given_option.name] += 1
    has_several_outputs = sum(1 for given_option in given if given_option.name == "--output") > 1
    for name, count in counts.items():
        if count > 1 and (name == "--data" or has_several_outputs):
            advice = "it applies to all the outputs, so run one command for each value"
            raise typer.TyperException(f"{name} is given {count} times; {advice}")


def _quoting_advice(given: GivenOption) -> str:
    words = " ".join([given.value, *given.following])
    # Double quotes work in every shell, unless a shell would expand one of the characters.
    quoted = shlex.quote(words) if set(words) & set('"$`\\!') else f'"{words}"'
    return f"put quotes around a value that has spaces: {given.name} {quoted}"
