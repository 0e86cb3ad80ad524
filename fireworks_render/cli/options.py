"""The options, declared once in groups for every command that takes them."""

import inspect
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields, is_dataclass
from typing import TYPE_CHECKING, Annotated, Any, cast

from typer import Argument, Option

from fireworks_render.errors import refusal

if TYPE_CHECKING:
    from fireworks_render.pipeline.request import Options


OptionalText = str | None
VarOption = Annotated[
    list[str] | None,
    Option("--var", metavar="NAME=VALUE", help="Set a variable, as in name=Ada. Repeatable."),
]
CardWords = Annotated[
    OptionalText,
    Option("--text", metavar="WORDS", help="Make a card with these words. No scene is needed."),
]


def argument(name: str) -> Any:
    """Declare an argument, and hide Typer's terse entry for it. The command's help describes it."""
    return Argument(metavar=name, hidden=True)


@dataclass(frozen=True)
class SceneFlags:
    """The options that change the scene."""

    var: VarOption = None
    size: Annotated[
        list[str] | None,
        Option(
            "--size",
            metavar="SIZE",
            help="The size or shape, such as 1280x720, 720p, 4k, portrait or 4:5. Repeatable.",
        ),
    ] = None
    fps: Annotated[
        OptionalText,
        Option("--fps", metavar="RATE", help="Frames per second, such as 60 or 29.97."),
    ] = None
    seed: Annotated[
        OptionalText,
        Option("--seed", metavar="SEED", help="A different seed gives a different show."),
    ] = None
    duration: Annotated[
        OptionalText, Option("--duration", metavar="TIME", help="The length of the clip, or auto.")
    ] = None
    trails: Annotated[
        OptionalText,
        Option(
            "--trails",
            metavar="MODE",
            help="How the trails behind moving sparks are drawn: fade, history, hybrid or none.",
        ),
    ] = None
    background: Annotated[
        OptionalText,
        Option(
            "--background",
            metavar="WHAT",
            help="What is behind the fireworks: a colour, a picture, a video or transparent.",
        ),
    ] = None
    scenery: Annotated[
        OptionalText,
        Option(
            "--scenery",
            metavar="PLACE",
            help="The place: harbour, lake, city, mountains, none, or your own outdoor photo.",
        ),
    ] = None
    music: Annotated[
        OptionalText,
        Option(
            "--music",
            metavar="FILE",
            help="Add this song to the video. The fireworks follow its beat.",
        ),
    ] = None
    no_audio: Annotated[
        bool, Option("--no-audio", help="Leave out the sound effects and the music.")
    ] = False

    def variables(self) -> dict[str, str]:
        """Return the values of --var. Raises SceneError."""
        values: dict[str, str] = {}
        for text in self.var or ():
            name, equals, value = text.partition("=")
            if not (equals and name.strip()):
                raise refusal("--var", f"expected NAME=VALUE, such as name=Ada, not {text!r}")
            values[name.strip()] = value
        return values

    def overrides(self) -> dict[str, OptionalText]:
        """Return the keyword arguments for `load`. Only the first --size is among them."""
        keys = ("fps", "seed", "duration", "trails", "background", "scenery", "music")
        given = {key: getattr(self, key) for key in keys if getattr(self, key) is not None}
        silence = {"sound": "false", "music": "false"} if self.no_audio else {}
        # A song from --music overrides the silence, since it still times the show. The render's
        # `mute` option keeps it out of the file.
        return silence | given | {"size": self.size[0] if self.size else None}


@dataclass(frozen=True)
class RenderFlags:
    """The options that say what is made from the scene."""

    destination: Annotated[
        OptionalText,
        Option(
            "--for",
            metavar="SERVICE",
            help="Make a file that a service accepts, such as whatsapp, email, github or reels.",
        ),
    ] = None
    max_size: Annotated[
        list[str] | None,
        Option(
            "--max-size",
            metavar="SIZE",
            help="Make each file fit in a size, such as 5MB. To limit only one format, write "
            "gif=1MB. Repeatable.",
        ),
    ] = None
    quality: Annotated[
        OptionalText,
        Option(
            "--quality", metavar="LEVEL", help="The quality: draft, standard (default) or high."
        ),
    ] = None
    at: Annotated[
        OptionalText, Option("--at", metavar="TIME", help="Make a still picture of this moment.")
    ] = None
    start: Annotated[
        OptionalText, Option("--from", metavar="TIME", help="Render only the part from this time.")
    ] = None
    end: Annotated[
        OptionalText, Option("--to", metavar="TIME", help="Render only the part up to this time.")
    ] = None
    contact_sheet: Annotated[
        bool, Option("--contact-sheet", help="Make a grid of stills, labelled with their times.")
    ] = False
    threads: Annotated[
        int | None,
        Option(
            "--threads",
            metavar="N",
            help="The number of CPUs for drawing, and again for encoding. The default is all.",
        ),
    ] = None

    def options(self, changes: SceneFlags) -> "Options":
        """Return the keyword arguments for `render`."""
        return cast("Options", asdict(self) | {"sizes": changes.size, "mute": changes.no_audio})


@dataclass(frozen=True)
class DataFlags:
    """The options that say where a batch's rows come from."""

    data: Annotated[
        OptionalText,
        Option(
            "--data",
            metavar="FILE",
            help="A table with one row for each card: CSV, a workbook or JSON. "
            "Its columns fill the variables of the same names.",
        ),
    ] = None
    column: Annotated[
        list[str] | None,
        Option(
            "--column",
            metavar="NAME=HEADING",
            help='Fill a variable from the column with this heading, as in name="First Name". '
            "Repeatable.",
        ),
    ] = None
    header_row: Annotated[
        int | None,
        Option("--header-row", metavar="N", help="The number of the row that holds the headings."),
    ] = None
    worksheet: Annotated[
        OptionalText,
        Option("--worksheet", metavar="NAME", help="The sheet of the workbook to read."),
    ] = None
    encoding: Annotated[
        OptionalText,
        Option(
            "--encoding",
            metavar="NAME",
            help="The encoding of the data file, if it is not UTF-8, such as windows-1252.",
        ),
    ] = None
    seeds: Annotated[
        OptionalText,
        Option("--seeds", metavar="SEEDS", help="Make a version for each seed: 1..50 or 3,7,9."),
    ] = None

    def columns(self) -> dict[str, str]:
        """Return the heading that --column gives to each variable. Raises SceneError."""
        headings: dict[str, str] = {}
        for text in self.column or ():
            name, _, heading = (part.strip() for part in text.partition("="))
            if not (name and heading):
                message = f'expected NAME=HEADING, such as name="First Name", not {text!r}'
                raise refusal("--column", message)
            if headings.setdefault(name, heading) != heading:
                raise refusal("--column", f"{name!r} is given two columns; keep one")
        return headings


Scheduler = Annotated[
    OptionalText,
    Option("--scheduler", metavar="ADDRESS", help="Render on the workers of this Dask scheduler."),
]


@dataclass(frozen=True)
class BatchFlags:
    """The options that say which rows are rendered, and where."""

    only_rows: Annotated[
        OptionalText,
        Option("--rows", metavar="ROWS", help="Render only these rows, such as 1..4 or 2,7."),
    ] = None
    merge: Annotated[
        OptionalText,
        Option(
            "--merge",
            metavar="FILE",
            help="Write an .xlsx sheet for a mail merge, with each finished row's data and files.",
        ),
    ] = None
    force: Annotated[bool, Option("--force", help="Also render the rows that are up to date.")] = (
        False
    )
    shard: Annotated[
        OptionalText,
        Option("--shard", metavar="I/N", help="Render every Nth row, from row I, such as 2/8."),
    ] = None
    jobs: Annotated[
        int | None, Option("--jobs", metavar="N", help="How many tasks run at the same time.")
    ] = None
    scheduler: Scheduler = None


@dataclass(frozen=True)
class ReportFlags:
    """The options that say what a command prints."""

    quiet: Annotated[bool, Option("--quiet", "-q", help="Print nothing but errors.")] = False
    json: Annotated[bool, Option("--json", help="Print the result as JSON on stdout.")] = False


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Wrap a command whose parameters include dataclasses of options.

    Typer accepts only plain parameters. So the wrapper's signature lists the fields of each
    dataclass, and the wrapper builds the dataclasses from their values.
    """
    groups: dict[str, Any] = {}
    flat_parameters: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command, eval_str=True).parameters.items():
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            flat_parameters += inspect.signature(groups[name]).parameters.values()
        else:
            flat_parameters.append(parameter)

    def call(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field.name: values.pop(field.name) for field in fields(group)})
        command(**values)

    by_keyword = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in flat_parameters]
    call.__signature__ = inspect.Signature(by_keyword)  # type: ignore[attr-defined]
    call.__doc__ = command.__doc__
    return call
