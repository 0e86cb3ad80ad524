"""The first step of a render: reading and checking its options."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, TypedDict, TypeVar, cast, get_args

from fireworks_render.encode.formats import Quality
from fireworks_render.errors import Report, gather, refusal
from fireworks_render.pipeline.destinations import (
    Destination,
    FileSizeLimits,
    GivenLimits,
    find_destination,
    read_size_limits,
)
from fireworks_render.pipeline.outputs import OutputName
from fireworks_render.scene import Scene, load, read_time
from fireworks_render.scene.document import SceneSource
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.frame import SIZE, Size
from fireworks_render.scene.syntax.nodes import from_python
from fireworks_render.suggestions import near_match

T = TypeVar("T")
GivenTime = float | Fraction | str
GivenOutputs = Sequence[str | os.PathLike[str]]

# The limit keeps a mistyped number from starting so many threads that the machine stalls.
MOST_THREADS = 1024
CGROUP = Path("/sys/fs/cgroup")
# The files that hold a container's CPU quota and its period, in versions 2 and 1 of cgroups.
QUOTA_FILES = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))


class Options(TypedDict, total=False):
    """The keyword arguments of `render`. Passing None is the same as leaving one out."""

    at: GivenTime | None
    start: GivenTime | None  # --from
    end: GivenTime | None  # --to
    contact_sheet: bool
    quality: str | None
    max_size: GivenLimits | None
    destination: str | None  # --for
    sizes: Sequence[object] | None  # --size, given once or more
    mute: bool  # --no-audio
    threads: int | None


@dataclass(frozen=True)
class Request:
    """The outputs and options of a render, read and checked. Times are in seconds."""

    outputs: tuple[OutputName, ...]
    at: Fraction | None
    start: Fraction | None
    end: Fraction | None
    contact_sheet: bool
    quality: Quality
    size_limits: FileSizeLimits
    destination: Destination
    sizes: tuple[Size, ...]  # If there are any, they replace the scene's size.
    mute: bool
    threads: int


def as_scene(scene: Scene | SceneSource) -> Scene:
    """Load a scene from a file or a mapping, unless it is loaded already."""
    return scene if isinstance(scene, Scene) else load(scene)


def read_request(
    scene: Scene, outputs: Sequence[str | os.PathLike[str] | OutputName], options: Options
) -> Request:
    """Read the outputs and options, or raise SceneError with every mistake in them.

    If there are no outputs, one is named after the scene.
    """
    check_names(options, Options.__optional_keys__)
    report = Report()

    def read(name: str, parse: Callable[[Any], T], default: T) -> T:
        value = options.get(name)
        if value is not None:
            with report:  # This collects an error, and the default is then returned.
                return parse(value)
        return default

    def read_instant(name: str, flag: str) -> Fraction | None:
        return read(name, lambda value: _read_instant(value, flag, scene), None)

    sizes: tuple[Size, ...] = read("sizes", read_sizes, ())
    names = tuple(map(OutputName.of, outputs))
    if not names:
        with report:
            names = (_default_name(scene, sizes, options),)
    request = Request(
        outputs=names,
        destination=read("destination", find_destination, Destination()),
        size_limits=read("max_size", read_size_limits, FileSizeLimits()),
        at=read_instant("at", "--at"),
        start=read_instant("start", "--from"),
        end=read_instant("end", "--to"),
        contact_sheet=options.get("contact_sheet", False),
        quality=read("quality", _read_quality, "standard"),
        sizes=sizes,
        mute=bool(options.get("mute")),
        threads=read("threads", read_count, cpu_count()),
    )
    report.check()
    _check_several_sizes(request)
    return request


def default_extension(options: Options) -> str:
    """Return the extension of an output that the user has not named."""
    if options.get("at") is not None or options.get("contact_sheet"):
        return "png"
    if destination := options.get("destination"):
        return find_destination(destination).formats[0]
    return "mp4"


def check_names(options: Iterable[str], known: Collection[str]) -> None:
    """Raise TypeError for an unknown keyword argument, as any function would."""
    for name in options:
        if name not in known:
            raise TypeError(f"unknown option {name!r}{near_match(name, known)}")


def read_sizes(given: Sequence[object]) -> tuple[Size, ...]:
    """Read the values of `--size`, which are spelled like a scene's `size`."""
    values = [given] if isinstance(given, str) else given
    nodes = (from_python(value, "--size", verbatim=True) for value in values)
    sizes = gather(lambda node: SIZE.read(node, Context()), nodes)
    return tuple(dict.fromkeys(sizes))


def read_count(value: int, option: str = "--threads") -> int:
    """Check a number of threads or jobs."""
    if not isinstance(value, int) or not 1 <= value <= MOST_THREADS:
        raise refusal(option, f"expected an integer from 1 to {MOST_THREADS}, not {value}")
    return value


def cpu_count(cgroup: Path = CGROUP) -> int:
    """Return the number of CPUs that this process may use, within its container's quota."""
    if hasattr(os, "sched_getaffinity"):
        count = len(os.sched_getaffinity(0))
    else:
        count = os.cpu_count() or 1
    return min(count, _cpu_quota(cgroup) or count)


@cache  # A batch asks once for every row.
def _cpu_quota(cgroup: Path) -> int | None:
    for names in QUOTA_FILES:
        with suppress(OSError, ValueError):  # The system is not Linux, or the quota is "max".
            text = " ".join((cgroup / name).read_text() for name in names)
            quota, period = map(int, text.split())
            if quota > 0:
                return math.ceil(quota / period)
    return None


def _default_name(scene: Scene, sizes: Sequence[Size], options: Options) -> OutputName:
    extension = default_extension(options)
    if len(sizes) > 1:  # The size is filled in between the two parts of the name.
        return OutputName((f"{scene.name}-", f".{extension}"), is_default=True)
    return OutputName((f"{scene.name}.{extension}",), is_default=True)


def _check_several_sizes(request: Request) -> None:
    if len(request.sizes) < 2:
        return
    if request.destination.size:
        message = f"{request.destination.name} takes only one size; leave out --size or --for"
        raise refusal("--size", message)
    for name in request.outputs:
        if not name.has_size:
            message = "with several sizes, an output's name needs {size}, as in card-{size}.mp4"
            raise refusal(name.text, message)


def _read_instant(value: GivenTime, option: str, scene: Scene) -> Fraction:
    seconds = read_time(value, option, scene)
    if seconds < 0:
        raise refusal(option, f"{value} is before the start; times count from 0")
    return seconds


def _read_quality(value: str) -> Quality:
    name = value.strip().lower()
    if name not in get_args(Quality):
        raise refusal("--quality", f"expected draft, standard or high, not {value!r}")
    return cast(Quality, name)
