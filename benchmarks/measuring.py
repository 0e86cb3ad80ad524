"""Timing commands, and printing the results side by side."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import imageio_ffmpeg
import psutil

HERE = Path(__file__).parent
SCENES = HERE.parent / "scenes"
FWRENDER = Path(sys.executable).with_name("fwrender")
FFMPEG = imageio_ffmpeg.get_ffmpeg_exe()

Command = Sequence[object]
Row = dict[str, Any]


def start(command: Command, **environment: str) -> subprocess.Popen[bytes]:
    arguments = [str(argument) for argument in command]
    return subprocess.Popen(arguments, stdout=subprocess.DEVNULL, env=os.environ | environment)


def seconds(command: Command, **environment: str) -> float:
    """The wall time of a whole process."""
    began = time.perf_counter()
    if start(command, **environment).wait():
        raise SystemExit(f"failed: {command}")
    return time.perf_counter() - began


def race(*commands: Command, runs: int = 3) -> list[float]:
    """Each command's least time. They take turns, so that a busy spell slows all alike."""
    laps = [[seconds(command) for command in commands] for _ in range(runs)]
    return [min(times) for times in zip(*laps, strict=True)]


def _watched(command: Command) -> Iterator[psutil.Process]:
    """Run a command, and give its process fifty times a second."""
    process = start(command)
    watched = psutil.Process(process.pid)
    while process.poll() is None:
        yield watched
        time.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"failed: {command}")


def peak_megabytes(command: Command, *, with_children: bool = True) -> float:
    """The most resident memory that a process and its children hold together."""
    peak = 0
    for parent in _watched(command):
        with contextlib.suppress(psutil.Error):
            family = [parent, *(parent.children(recursive=True) if with_children else ())]
            peak = max(peak, sum(member.memory_info().rss for member in family))
    return peak / 1e6


def thread_seconds(command: Command) -> list[float]:
    """The CPU time of each thread of a process and of its children."""
    times = {}
    for parent in _watched(command):
        with contextlib.suppress(psutil.Error):
            for member in (parent, *parent.children(recursive=True)):
                times |= {t.id: t.user_time + t.system_time for t in member.threads()}
    return list(times.values())


def fwrender(scene: Path, output: object = "-", *options: object) -> Command:
    return [FWRENDER, scene, "-o", output, "--quiet", *options]


def write_scene(folder: Path, name: str, scene: Mapping[str, Any]) -> Path:
    path = folder / f"{name}.json"
    path.write_text(json.dumps(scene))
    return path


def at_least(work: str, against: str, ours: float, theirs: float, speedup: float) -> Row:
    ratio = theirs / ours
    return _row(work, against, ours, theirs, ratio, f"{speedup:g}x faster", ratio >= speedup)


def at_most(work: str, against: str, ours: float, theirs: float, share: float) -> Row:
    ratio = ours / theirs
    return _row(work, against, ours, theirs, ratio, f"at most {share:g}x", ratio <= share)


def _row(*cells: object) -> Row:
    names = ("work", "against", "ours", "theirs", "ratio", "target", "met")
    return dict(zip(names, cells, strict=True))


def print_table(rows: Iterable[Row]) -> None:
    """As Markdown, a row at a time."""
    for number, row in enumerate(rows):
        if not number:
            print("|", " | ".join(name.replace("_", " ") for name in row), "|")
            print("|" + "---|" * len(row))
        print("|", " | ".join(map(_cell, row.values())), "|", flush=True)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "**no**"
    return f"{value:.2f}" if isinstance(value, float) else str(value)
