"""Batches against single renders, through the command line.

python benchmarks/batch.py [--rows 40] [--cpu] [--only templates]
"""

from __future__ import annotations

import argparse
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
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
TEMPLATES = ("company-card", "new-year", "christmas", "diwali", "eid", "spring-festival")
PARTS = ("templates", "bench", "checking", "memory")
FULL_ROWS = 40  # The other counts scale with this one.
FIRST_NAMES = ("Ada", "Grace", "Mateo", "Priya", "Zoë", "Oluwaseun", "Иван", "Yuki")
LAST_NAMES = ("Lee", "Okafor", "Nguyễn", "García", "Schmidt")
# A thousand full-size videos would take tens of gigabytes, and their frames would hide a leak.
SMALL = ("--size", "128x72", "--fps", 10)
# A batch of this many cards already pays for starting up and for all the shared segments.
FIRST_CARDS = 2

Clock = Callable[[Command], float]


def rows(
    batch_rows: int = FULL_ROWS, clock: Clock = seconds, parts: Sequence[str] = PARTS
) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # These compile any kernels that are not in the cache yet.
        clock(fwrender(SCENE, folder / "warm.mp4", "--from", 17))
        clock(fwrender(Path(TEMPLATES[0]), folder / "warm.mp4", "--from", "end - 1"))
        if "templates" in parts:
            for template in TEMPLATES:
                yield _further_card(folder, template, max(batch_rows // 5, 1), clock)
        if "bench" in parts:
            yield from _against_single_renders(folder, batch_rows, clock)
        if "checking" in parts:
            yield from _checking(folder, 250 * batch_rows, clock)
        if "memory" in parts:
            yield _memory(folder, 25 * batch_rows)


def _further_card(folder: Path, template: str, further_cards: int, clock: Clock) -> Row:
    """The time that one more card adds to a batch, with every setting at its default."""
    scene = Path(template)
    single = clock(fwrender(scene, folder / "one.mp4", "--var", f"name={_names(1)[0]}"))
    short = clock(_batch(scene, folder, "--data", _data(folder, FIRST_CARDS)))
    long = clock(_batch(scene, folder, "--data", _data(folder, FIRST_CARDS + further_cards)))
    each = (long - short) / further_cards
    return at_least(f"each further `{template}` in a batch", "a single render", each, single, 4.5)


def _against_single_renders(folder: Path, row_count: int, clock: Clock) -> Iterator[Row]:
    def single_renders(option: str, values: Iterable[object], *more: str) -> float:
        output = folder / "one.mp4"
        return sum(clock(fwrender(SCENE, output, option, value, *more)) for value in values)

    against = f"{row_count} single renders"
    names = [f"name={name}" for name in _names(row_count)]
    for where, options, speedup in (("", (), 5), (" in a harbour", ("--scenery", "harbour"), 3.5)):
        ours = clock(_batch(SCENE, folder, "--data", _data(folder, row_count), *options))
        theirs = single_renders("--var", names, *options)
        yield at_least(f"batch of {row_count} names{where}", against, ours, theirs, speedup)
    ours = clock(_batch(SCENE, folder, "--seeds", f"1..{row_count}"))
    theirs = single_renders("--seed", range(1, row_count + 1))
    yield at_least(f"batch of {row_count} seeds", against, ours, theirs, 1)


def _checking(folder: Path, row_count: int, clock: Clock) -> Iterator[Row]:
    def check(data: Path) -> float:
        return clock([FWRENDER, "check", SCENE, "--data", data, "-o", folder / "{name}.mp4", "-q"])

    all_rows = check(_data(folder, row_count))
    a_tenth = check(_data(folder, row_count // 10))
    batch_of_ten = clock(_batch(SCENE, folder, "--data", _data(folder, 10)))
    work = f"checking {row_count:,} rows"
    yield at_most(work, "a batch of 10", all_rows, batch_of_ten, 1)
    yield at_most(work, f"checking {row_count // 10:,}", all_rows, a_tenth, 10)


def _memory(folder: Path, row_count: int) -> Row:
    def peak(count: int) -> float:
        # ffmpeg is left out. Just after it is started, it is charged with all of its parent's
        # memory, and a longer run is more likely to be sampled at such a moment.
        command = _batch(SCENE, folder, "--data", _data(folder, count), *SMALL)
        return peak_megabytes(command, with_children=False)

    work = f"peak MB, {row_count:,} small rows"
    return at_most(work, f"{row_count // 10:,} rows", peak(row_count), peak(row_count // 10), 1.1)


def _batch(scene: Path, folder: Path, *options: object) -> Command:
    """The command for a batch. Its folder is emptied first, so that no row is up to date."""
    shutil.rmtree(folder / "out", ignore_errors=True)
    return [FWRENDER, "batch", scene, "-o", folder / "out/{row}.mp4", "--quiet", *options]


def _names(name_count: int) -> list[str]:
    """The names are all different, since equal names would share their segment."""
    pairs = list(product(LAST_NAMES, FIRST_NAMES))
    names = (f"{first} {last} {lap or ''}".strip() for lap in count() for last, first in pairs)
    return list(islice(names, name_count))


def _data(folder: Path, row_count: int) -> Path:
    path = folder / f"{row_count}.csv"
    path.write_text("\n".join(["name", *_names(row_count)]), encoding="utf-8")
    return path


def cpu_seconds(command: Command) -> float:
    """The CPU time of a command and its children, which a busy machine changes little."""
    before = os.times()
    seconds(command)
    after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=FULL_ROWS, help="the targets are for 40")
    parser.add_argument("--cpu", action="store_true", help="CPU time in place of wall time")
    parser.add_argument("--only", choices=PARTS, action="append", help="run only this part")
    arguments = parser.parse_args()
    clock = cpu_seconds if arguments.cpu else seconds
    print_table(rows(arguments.rows, clock, arguments.only or PARTS))


if __name__ == "__main__":
    main()
