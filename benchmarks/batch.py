"""Batches against single renders, through the command line.

python benchmarks/batch.py [--rows 40] [--cpu]
"""

from __future__ import annotations

import argparse
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice, product
from pathlib import Path

from measuring import (
    FWRENDER,
    HERE,
    Command,
    Row,
    at_least,
    at_most,
    fwrender,
    peak_megabytes,
    print_table,
    seconds,
)

SCENE = HERE / "bench-batch.yaml"
FULL_ROWS = 40  # The other counts scale with this one.
FIRST_NAMES = ("Ada", "Grace", "Mateo", "Priya", "Zoë", "Oluwaseun", "Иван", "Yuki")
LAST_NAMES = ("Lee", "Okafor", "Nguyễn", "García", "Schmidt")
# A thousand full-size videos would take tens of gigabytes, and their frames would hide a leak.
SMALL = ("--size", "128x72", "--fps", 10)

Clock = Callable[[Command], float]


def rows(batch_rows: int = FULL_ROWS, clock: Clock = seconds) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        clock(fwrender(SCENE, folder / "warm.mp4", "--from", 17))
        yield from _against_singles(folder, batch_rows, clock)
        yield from _checking(folder, 250 * batch_rows, clock)
        yield _memory(folder, 25 * batch_rows)


def _against_singles(folder: Path, many: int, clock: Clock) -> list[Row]:
    def singles(option: str, values: Iterable[object], *more: str) -> float:
        one = folder / "one.mp4"
        return sum(clock(fwrender(SCENE, one, option, value, *more)) for value in values)

    against, names, rows = f"{many} single renders", [f"name={n}" for n in _names(many)], []
    for work, options, speedup in (("", (), 5), (" in a harbour", ("--scenery", "harbour"), 3.5)):
        ours = clock(_batch(folder, "--data", _data(folder, many), *options))
        theirs = singles("--var", names, *options)
        rows.append(at_least(f"batch of {many} names{work}", against, ours, theirs, speedup))
    seeds = clock(_batch(folder, "--seeds", f"1..{many}")), singles("--seed", range(1, many + 1))
    return [*rows, at_least(f"batch of {many} seeds", against, *seeds, 1)]


def _checking(folder: Path, many: int, clock: Clock) -> list[Row]:
    def check(data: Path) -> float:
        return clock([FWRENDER, "check", SCENE, "--data", data, "-o", folder / "{name}.mp4", "-q"])

    whole, tenth = check(_data(folder, many)), check(_data(folder, many // 10))
    ten = clock(_batch(folder, "--data", _data(folder, 10)))
    work = f"checking {many:,} rows"
    return [
        at_most(work, "a batch of 10", whole, ten, 1),
        at_most(work, f"checking {many // 10:,}", whole, tenth, 10),
    ]


def _memory(folder: Path, many: int) -> Row:
    # Each ffmpeg lasts one segment, and as it starts it is charged with all of its parent's memory,
    # which a longer run is likelier to catch.
    commands = (_batch(folder, "--data", _data(folder, n), *SMALL) for n in (many, many // 10))
    most, few = (peak_megabytes(command, with_children=False) for command in commands)
    return at_most(f"peak MB, {many:,} small rows", f"{many // 10:,} rows", most, few, 1.1)


def _batch(folder: Path, *options: object) -> Command:
    """Into an empty folder, so that nothing is up to date."""
    shutil.rmtree(folder / "out", ignore_errors=True)
    return [FWRENDER, "batch", SCENE, "-o", folder / "out/{row}.mp4", "--quiet", *options]


def _names(many: int) -> list[str]:
    """All different, since equal names would share their segment."""
    pairs = list(product(LAST_NAMES, FIRST_NAMES))
    names = (f"{first} {last} {lap or ''}".strip() for lap in count() for last, first in pairs)
    return list(islice(names, many))


def _data(folder: Path, many: int) -> Path:
    path = folder / f"{many}.csv"
    path.write_text("\n".join(["name", *_names(many)]), encoding="utf-8")
    return path


def cpu_seconds(command: Command) -> float:
    """Of a process and its children. Unlike wall time, it holds on a busy machine."""
    before = os.times()
    seconds(command)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=FULL_ROWS, help="the targets are for 40")
    parser.add_argument("--cpu", action="store_true", help="CPU time in place of wall time")
    arguments = parser.parse_args()
    print_table(rows(arguments.rows, cpu_seconds if arguments.cpu else seconds))


if __name__ == "__main__":
    main()
