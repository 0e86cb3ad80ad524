"""The options, declared once in groups for every command that takes them."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated, cast

from fireworks_render.cli.commands import flag, option
from fireworks_render.errors import Place, Problem, SceneError

if TYPE_CHECKING:
    from fireworks_render.pipeline.request import Options


Text = str | None


@dataclass(frozen=True)
class SceneFlags:
    """What changes the scene."""

    var: Annotated[
        tuple[str, ...], option("--var", "NAME=VALUE", "Set a variable. Repeatable.", multiple=True)
    ] = ()
    size: Annotated[Text, option("--size", "SIZE", "1280x720, 720p, 4k, portrait, 4:5...")] = None
    fps: Annotated[Text, option("--fps", "RATE", "Frames per second: 60, 29.97...")] = None
    seed: Annotated[Text, option("--seed", "SEED", "Another seed gives another show.")] = None
    duration: Annotated[Text, option("--duration", "TIME", "The length, or auto.")] = None
    trails: Annotated[Text, option("--trails", "MODE", "fade, history, hybrid or none.")] = None
    background: Annotated[
        Text, option("--background", "WHAT", "A colour, transparent, a picture or a video.")
    ] = None
    no_audio: Annotated[bool, flag("--no-audio", "No effect sounds and no music.")] = False

    def variables(self) -> dict[str, str]:
        """The values of --var. Raises SceneError."""
        pairs = [text.partition("=") for text in self.var]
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

    at: Annotated[Text, option("--at", "TIME", "A still of this moment.")] = None
    start: Annotated[Text, option("--from", "TIME", "Start a part here.")] = None
    end: Annotated[Text, option("--to", "TIME", "End a part here.")] = None
    contact_sheet: Annotated[
        bool, flag("--contact-sheet", "A grid of stills with their times.")
    ] = False
    quality: Annotated[
        Text, option("--quality", "LEVEL", "draft, standard (the default) or high.")
    ] = None
    max_size: Annotated[
        Text, option("--max-size", "BYTES", "The best file under a limit, such as 5MB.")
    ] = None
    destination: Annotated[
        Text, option("--for", "PLACE", "Suit a destination: whatsapp, github, email, reels...")
    ] = None
    threads: Annotated[
        int | None, option("--threads", "N", "How many CPUs to use. Default: all.", type=int)
    ] = None

    def options(self) -> "Options":
        """The keyword arguments for `render`."""
        return cast("Options", asdict(self))


@dataclass(frozen=True)
class DataFlags:
    """Where a batch's rows come from."""

    data: Annotated[
        Text,
        option("--data", "FILE", "CSV, TSV, XLSX, JSON or JSON Lines; columns are variables."),
    ] = None
    seeds: Annotated[Text, option("--seeds", "SEEDS", "A variant for each: 1..50 or 3,7,9.")] = None
    encoding: Annotated[
        Text, option("--encoding", "NAME", "Of the data, if it is not UTF-8: windows-1252, gbk...")
    ] = None
    worksheet: Annotated[Text, option("--worksheet", "NAME", "The workbook's sheet to read.")] = (
        None
    )


Scheduler = Annotated[
    Text, option("--scheduler", "ADDRESS", "Render on the workers of this Dask scheduler.")
]


@dataclass(frozen=True)
class BatchFlags:
    """Which rows are rendered, and where."""

    force: Annotated[bool, flag("--force", "Also render what is up to date.")] = False
    shard: Annotated[Text, option("--shard", "I/N", "Only this share of the rows: 2/8.")] = None
    jobs: Annotated[int | None, option("--jobs", "N", "How many tasks run at once.", type=int)] = (
        None
    )
    scheduler: Scheduler = None


@dataclass(frozen=True)
class ReportFlags:
    """What is said about it."""

    quiet: Annotated[bool, flag("--quiet -q", "Print nothing but errors.")] = False
    json: Annotated[bool, flag("--json", "Print the result as JSON on stdout.")] = False
