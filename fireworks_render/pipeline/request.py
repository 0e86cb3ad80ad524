"""A render's options: as they are given, and once they are understood."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypedDict, TypeVar, cast, get_args

from fireworks_render.encode.formats import Quality
from fireworks_render.errors import refusal
from fireworks_render.pipeline.cpus import cpu_count
from fireworks_render.pipeline.destinations import Destination, find_destination
from fireworks_render.pipeline.size_limit.byte_sizes import parse_bytes
from fireworks_render.scene import Scene, load, read_time
from fireworks_render.scene.document import Source
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.frame import SIZE, Size
from fireworks_render.scene.problems import Report, gather, near_match
from fireworks_render.scene.syntax.nodes import from_python

T = TypeVar("T")
Time = float | Fraction | str

# More than any machine has, and few enough that a slip of the finger cannot exhaust one.
MOST_THREADS = 1024


class Options(TypedDict, total=False):
    """The command line's options, spelled as there. None is the same as not given."""

    at: Time | None
    start: Time | None  # --from
    end: Time | None  # --to
    contact_sheet: bool
    quality: str | None
    max_size: int | str | None
    destination: str | None  # --for
    sizes: Sequence[object] | None  # --size, more than once
    mute: bool  # --no-audio
    threads: int | None


@dataclass(frozen=True)
class Request:
    """Options that have been read and checked. Times are in seconds."""

    at: Fraction | None
    start: Fraction | None
    end: Fraction | None
    contact_sheet: bool
    quality: Quality
    max_bytes: int | None
    destination: Destination
    sizes: tuple[Size, ...]  # In place of the scene's, if there are any.
    mute: bool
    threads: int


def as_scene(scene: Scene | Source) -> Scene:
    """The scene itself, or the one in a file or mapping."""
    return scene if isinstance(scene, Scene) else load(scene)


def read_options(options: Options, scene: Scene) -> Request:
    """Raises SceneError with every option that is wrong."""
    check_names(options, Options.__optional_keys__)
    report = Report()

    def read(value: Any, parse: Callable[[Any], T], default: T) -> T:
        with report:
            return default if value is None else parse(value)
        return default

    def time(value: Time | None, option: str) -> Fraction | None:
        return read(value, lambda given: _read_instant(given, option, scene), None)

    destination = read(options.get("destination"), find_destination, Destination())
    caps = [read(size, parse_bytes, 0) for size in (options.get("max_size"), destination.max_size)]
    request = Request(
        at=time(options.get("at"), "--at"),
        start=time(options.get("start"), "--from"),
        end=time(options.get("end"), "--to"),
        contact_sheet=options.get("contact_sheet", False),
        quality=read(options.get("quality"), _read_quality, "standard"),
        max_bytes=min(filter(None, caps), default=None),
        destination=destination,
        sizes=read(options.get("sizes"), read_sizes, ()),
        mute=bool(options.get("mute")),
        threads=read(options.get("threads"), read_count, cpu_count()),
    )
    report.check()
    return request


def check_names(options: Iterable[str], known: Collection[str]) -> None:
    """Raises TypeError for an unknown keyword, as any function would."""
    for name in (name for name in options if name not in known):
        raise TypeError(f"unknown option {name!r}{near_match(name, known)}")


def read_sizes(given: Sequence[object]) -> tuple[Size, ...]:
    """Each is spelled as a scene's `size`."""
    values = [given] if isinstance(given, str) else given
    nodes = (from_python(value, "--size", as_typed=True) for value in values)
    return tuple(dict.fromkeys(gather(lambda node: SIZE.read(node, Context()), nodes)))


def _read_instant(value: Time, option: str, scene: Scene) -> Fraction:
    seconds = read_time(value, option, scene)
    if seconds < 0:
        raise refusal(option, f"{value} is before the start; times count from 0")
    return seconds


def _read_quality(value: str) -> Quality:
    if (name := value.strip().lower()) not in get_args(Quality):
        raise refusal("--quality", f"expected draft, standard or high, not {value!r}")
    return cast(Quality, name)


def read_count(value: int, option: str = "--threads") -> int:
    """A number of threads or jobs."""
    if not isinstance(value, int) or not 1 <= value <= MOST_THREADS:
        raise refusal(option, f"expected a whole number from 1 to {MOST_THREADS}, not {value}")
    return value
