"""What a batch is asked for, and what that comes to for one row."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, cast

from fireworks_render.batches.data.columns import Columns
from fireworks_render.batches.data.reading import Data, read_data
from fireworks_render.batches.data.rows import Row, read_seeds, rows_from, with_seeds
from fireworks_render.batches.name_patterns import OWN_FIELDS, NamePattern
from fireworks_render.batches.sharing.dependence import Dependence, find_dependence
from fireworks_render.errors import SceneError, refusal
from fireworks_render.pipeline.outputs import OutputName
from fireworks_render.pipeline.request import (
    GivenOutputs,
    Options,
    Request,
    check_names,
    default_extension,
    read_count,
    read_request,
    read_sizes,
)
from fireworks_render.scene import Document, Scene, read
from fireworks_render.scene.document import Source, variables_as_text
from fireworks_render.scene.problems import near_match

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


class BoundRow(NamedTuple):
    """A row's own scene, and the request for its render."""

    row: Row
    scene: Scene
    request: Request
    variables: Mapping[str, str]  # Of its columns, with what stands for an empty cell.


@dataclass(frozen=True)
class BatchRequest:
    document: Document
    dependence: Dependence
    rows: Sequence[Row]
    patterns: Sequence[NamePattern]
    defaults: Mapping[str, str]  # The scene's, and over them those of --var.
    overrides: Mapping[str, object]
    options: Options  # Of each row's render.
    shard: slice

    @property
    def folder(self) -> Path:
        """Where the manifest and the index go."""
        return self.patterns[0].folder

    def bind(self, row: Row) -> BoundRow:
        """Raises SceneError."""
        for name, value in row.values.items():
            has_default = name in self.defaults or name in self.document.choices
            if not (value or has_default or self._is_seed(name)):
                raise SceneError(
                    f"{name!r} is empty and has no default; fill it in, or give it one under "
                    "`vars` or with --var"
                )
        values, seed = self.values(row), self.seed(row)
        known = {name: value for name, value in values.items() if name in self.document.variables}
        scene = self.document.bind(known, **{**self.overrides, **({"seed": seed} if seed else {})})
        values |= self.document.chosen(known)
        own = {name: values.get(name, "") for name in row.values}
        values |= {"row": str(row.number), "seed": scene.seed}
        # With several sizes, `{size}` is the size of the frame, even if a column has that name.
        if len(read_sizes(self.options.get("sizes") or ())) > 1:
            values.pop("size", None)
        names = [OutputName(pattern.fill(values)) for pattern in self.patterns]
        return BoundRow(row, scene, read_request(scene, names, self.options), own)

    def values(self, row: Row) -> dict[str, str]:
        """Its cells, with defaults for those that are empty."""
        return {**self.defaults, **{name: value for name, value in row.values.items() if value}}

    def seed(self, row: Row) -> str | None:
        return row.seed or (self.values(row).get("seed") if self._is_seed("seed") else None)

    def _is_seed(self, column: str) -> bool:
        """A `seed` column sets the seed, unless the scene has a use of its own for `$seed`."""
        return column == "seed" and column not in self.document.variables


def read_batch(
    source: Source, data: Data | None, outputs: GivenOutputs, options: BatchOptions
) -> BatchRequest:
    """Raises SceneError for what is wrong with the data or the options as a whole."""
    if isinstance(source, Scene):
        raise TypeError("a batch fills in the variables itself: give it a path or a mapping")
    check_names(options, BatchOptions.__optional_keys__)
    if (jobs := options.get("jobs")) is not None:
        read_count(jobs, "--jobs")
    shard, document = _read_shard(options.get("shard")), read(source)
    names = outputs or [_default_name(document, data, options)]
    patterns = [NamePattern(name, document.variables) for name in names]
    fields = [field for pattern in patterns for field in pattern.fields if field not in OWN_FIELDS]
    columns = Columns([*document.variables, *fields, "seed"])
    rows = _read_rows(data, columns, options)

    given = variables_as_text(options.get("vars"))
    for name in given.keys() - {*document.variables, *fields}:
        hint = near_match(name, document.variables)
        raise refusal("--var", f"the scene has no variable {name!r}{hint}")
    defaults = {k: v for k, v in document.variables.items() if v is not None} | given
    known = [*rows[0].values, *defaults, *document.choices, *OWN_FIELDS, "size"]
    for pattern in patterns:
        for field in (field for field in pattern.fields if field not in known):
            hint = near_match(field, known) or f"; there are {', '.join(dict.fromkeys(known))}"
            raise refusal(pattern.text, f"no column or variable fills {{{field}}}{hint}")
    overrides = options.get("overrides") or {}
    dependence = find_dependence(document)
    per_row = cast(Options, {k: v for k, v in options.items() if k in Options.__optional_keys__})
    return BatchRequest(document, dependence, rows, patterns, defaults, overrides, per_row, shard)


def _read_rows(data: Data | None, columns: Columns, options: BatchOptions) -> list[Row]:
    seeds, reading = options.get("seeds"), (options.get("encoding"), options.get("worksheet"))
    if seeds is not None and (options.get("overrides") or {}).get("seed") is not None:
        raise refusal("--seeds", "give --seed or --seeds, not both")
    if data is not None:
        source = os.fspath(data) if isinstance(data, str | os.PathLike) else "rows"
        rows = rows_from(read_data(data, columns, *reading), columns, source)
        return rows if seeds is None else with_seeds(rows, read_seeds(seeds))
    if seeds is None:
        raise SceneError("a batch needs rows; give --data people.csv, or --seeds 1..50")
    if reading != (None, None):
        raise SceneError("--encoding and --worksheet describe a data file; add --data")
    return with_seeds(None, read_seeds(seeds))


def _default_name(document: Document, data: Data | None, options: BatchOptions) -> str:
    """Numbered files, in a folder named after the scene."""
    fields = ["{row}"] * (data is not None) + ["{seed}"] * (options.get("seeds") is not None)
    fields += ["{size}"] * (len(read_sizes(options.get("sizes") or ())) > 1)
    folder = document.name.replace("{", "{{").replace("}", "}}")
    return f"{folder}/{'-'.join(fields)}.{default_extension(options)}"


def _read_shard(text: str | None) -> slice:
    """Every nth row, so that shards stay even however the data is sorted."""
    match = SHARD.fullmatch("1/1" if text is None else str(text).strip())
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise refusal("--shard", f"expected one of 1/N to N/N, such as 2/8, not {text!r}")
    return slice(int(match[1]) - 1, None, int(match[2]))
