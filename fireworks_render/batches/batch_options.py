"""A batch's own options."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple, cast

from fireworks_render.pipeline.request import MOST_THREADS, Options, refusal
from fireworks_render.scene.problems import near_match

MOST_ROWS = 1_048_576
TOO_MANY = f"a batch has at most {MOST_ROWS:,} rows; split it"
SEED_RANGE = re.compile(r"([0-9]{1,18})\s*\.\.\s*([0-9]{1,18})")
SHARD = re.compile(r"([0-9]{1,7})\s*/\s*([0-9]{1,7})")


class BatchOptions(Options, total=False):
    """Those of a render, and these. None is the same as not given."""

    vars: Mapping[str, object] | None  # For every row that has no value of its own.
    overrides: Mapping[str, object] | None  # Top-level keys, as `load` takes them.
    seeds: str | Iterable[object] | None
    encoding: str | None
    worksheet: str | None
    shard: str | None
    jobs: int | None
    scheduler: str | None
    force: bool


class Shard(NamedTuple):
    """Every nth row, so that shards stay even however the data is sorted."""

    number: int = 1
    of: int = 1

    def takes(self, index: int) -> bool:
        return index % self.of == self.number - 1


def render_options(options: BatchOptions) -> Options:
    """The options that apply to each row. Raises TypeError for an unknown one."""
    known = BatchOptions.__optional_keys__
    for name in options.keys() - known:
        raise TypeError(f"unknown option {name!r}{near_match(name, known)}")
    return cast(Options, {k: v for k, v in options.items() if k in Options.__optional_keys__})


def read_shard(text: str | None) -> Shard:
    if text is None:
        return Shard()
    match = SHARD.fullmatch(str(text).strip())
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise refusal("--shard", f"expected one of 1/N to N/N, such as 2/8, not {text!r}")
    return Shard(int(match[1]), int(match[2]))


def check_jobs(jobs: int | None) -> None:
    if jobs is not None and not (isinstance(jobs, int) and 1 <= jobs <= MOST_THREADS):
        raise refusal("--jobs", f"expected a whole number from 1 to {MOST_THREADS}, not {jobs}")


def read_seeds(given: str | Iterable[object]) -> list[str]:
    """`1..50`, `3,7,gold` or both; from Python, also the seeds themselves."""
    if isinstance(given, str | int):
        given = (seed for part in str(given).split(",") for seed in _seeds_in(part.strip()))
    seeds = list(map(str, islice(given, MOST_ROWS + 1)))
    if not 1 <= len(seeds) <= MOST_ROWS:
        raise refusal("--seeds", TOO_MANY if seeds else "give at least one seed")
    return seeds


def _seeds_in(part: str) -> Iterable[object]:
    if (match := SEED_RANGE.fullmatch(part)) and int(match[1]) <= int(match[2]):
        return range(int(match[1]), int(match[2]) + 1)
    if not part or ".." in part or re.fullmatch("[0-9]+[-:][0-9]+", part):
        raise refusal("--seeds", f"expected a range such as 1..50 or a list, not {part!r}")
    return [part]
