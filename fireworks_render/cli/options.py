"""The options, declared once in groups for every command that takes them."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields, is_dataclass
from typing import TYPE_CHECKING, Annotated, Any, cast

from typer import Option

from fireworks_render.errors import Place, Problem, SceneError

if TYPE_CHECKING:
    from fireworks_render.pipeline.request import Options


def _option(name: str, metavar: str, help: str) -> Any:
    return Option(name, metavar=metavar, help=help, show_default=False)


Text = str | None


@dataclass(frozen=True)
class SceneFlags:
    """What changes the scene."""

    var: Annotated[
        list[str] | None, _option("--var", "NAME=VALUE", "Set a variable. Repeatable.")
    ] = None
    size: Annotated[Text, _option("--size", "SIZE", "1280x720, 720p, 4k, portrait, 4:5...")] = None
    fps: Annotated[Text, _option("--fps", "RATE", "Frames per second: 60, 29.97...")] = None
    seed: Annotated[Text, _option("--seed", "SEED", "Another seed gives another show.")] = None
    duration: Annotated[Text, _option("--duration", "TIME", "The length, or auto.")] = None
    trails: Annotated[Text, _option("--trails", "MODE", "fade, history, hybrid or none.")] = None
    background: Annotated[
        Text, _option("--background", "WHAT", "A colour, transparent, a picture or a video.")
    ] = None
    no_audio: Annotated[bool, Option("--no-audio", help="No effect sounds and no music.")] = False

    def variables(self) -> dict[str, str]:
        """The values of --var. Raises SceneError."""
        pairs = [text.partition("=") for text in self.var or ()]
        for name, equals, value in pairs:
            if not (equals and name.strip()):
                message = f"expected NAME=VALUE, such as name=Ada, not {name + equals + value!r}"
                raise SceneError(Problem(message, Place("--var")))
        return {name.strip(): value for name, _, value in pairs}

    def overrides(self) -> dict[str, Text]:
        """The keyword arguments for `load`."""
        keys = ("size", "fps", "seed", "duration", "trails", "background")
        silence = {"sound": "false", "music": "false"} if self.no_audio else {}
        return {key: getattr(self, key) for key in keys} | silence


@dataclass(frozen=True)
class RenderFlags:
    """What is made of the scene."""

    at: Annotated[Text, _option("--at", "TIME", "A still of this moment.")] = None
    start: Annotated[Text, _option("--from", "TIME", "Start a part here.")] = None
    end: Annotated[Text, _option("--to", "TIME", "End a part here.")] = None
    contact_sheet: Annotated[
        bool, Option("--contact-sheet", help="A grid of stills with their times.")
    ] = False
    quality: Annotated[
        Text, _option("--quality", "LEVEL", "draft, standard (the default) or high.")
    ] = None
    max_size: Annotated[
        Text, _option("--max-size", "BYTES", "The best file under a limit, such as 5MB.")
    ] = None
    destination: Annotated[
        Text, _option("--for", "PLACE", "Suit a destination: whatsapp, github, email, reels...")
    ] = None
    threads: Annotated[
        int | None, _option("--threads", "N", "How many CPUs to use. Default: all.")
    ] = None

    def options(self) -> "Options":
        """The keyword arguments for `render`."""
        return cast("Options", asdict(self))


@dataclass(frozen=True)
class DataFlags:
    """Where a batch's rows come from."""

    data: Annotated[
        Text,
        _option("--data", "FILE", "CSV, TSV, XLSX, JSON or JSON Lines; columns are variables."),
    ] = None
    seeds: Annotated[Text, _option("--seeds", "SEEDS", "A variant for each: 1..50 or 3,7,9.")] = (
        None
    )
    encoding: Annotated[
        Text, _option("--encoding", "NAME", "Of the data, if it is not UTF-8: windows-1252, gbk...")
    ] = None
    worksheet: Annotated[Text, _option("--worksheet", "NAME", "The workbook's sheet to read.")] = (
        None
    )


Scheduler = Annotated[
    Text, _option("--scheduler", "ADDRESS", "Render on the workers of this Dask scheduler.")
]


@dataclass(frozen=True)
class BatchFlags:
    """Which rows are rendered, and where."""

    force: Annotated[bool, Option("--force", help="Also render what is up to date.")] = False
    shard: Annotated[Text, _option("--shard", "I/N", "Only this share of the rows: 2/8.")] = None
    jobs: Annotated[int | None, _option("--jobs", "N", "How many tasks run at once.")] = None
    scheduler: Scheduler = None


@dataclass(frozen=True)
class ReportFlags:
    """What is said about it."""

    quiet: Annotated[bool, Option("--quiet", "-q", help="Print nothing but errors.")] = False
    json: Annotated[bool, Option("--json", help="Print the result as JSON on stdout.")] = False


def with_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of each parameter that is a group, and gather them again to call it."""
    own = inspect.signature(command, eval_str=True).parameters.values()
    groups: dict[str, Any] = {p.name: p.annotation for p in own if is_dataclass(p.annotation)}
    flat: list[inspect.Parameter] = []
    for parameter in own:
        group = groups.get(parameter.name)
        members = inspect.signature(group).parameters.values() if group else [parameter]
        flat += [member.replace(kind=inspect.Parameter.KEYWORD_ONLY) for member in members]

    @functools.wraps(command)
    def gathered(**values: Any) -> None:
        given = {
            name: group(**{field.name: values.pop(field.name) for field in fields(group)})
            for name, group in groups.items()
        }
        command(**values, **given)

    gathered.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return gathered
